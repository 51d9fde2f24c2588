"""Make histograms of each class's scores, on bars that keep still while the data change a little."""

import math
from collections.abc import Sequence

import numpy as np

from fisher_core.arrays import Floats, Integers


def class_histograms(blocks: Sequence[tuple[Floats, Integers]], classes: int, anchor: float) -> tuple[Floats, Integers]:
    """Count each class's scores in equal bins.

    The width is the power of the square root of 2 that gives about ``2.5 sqrt(n)`` bins, and from 20 to 120.

    Parameters
    ----------
    blocks : sequence of (scores, codes)
        Arrays of shape (m,), with at least one score in all. A code is a class's number from 0.
    classes : int
    anchor : float
        A score that is to be the edge of a bin.

    Returns
    -------
    edges : ndarray of shape (bins + 1,)
    counts : ndarray of shape (classes, bins)

    Examples
    --------
    >>> edges, counts = class_histograms([(np.array([0.0, 0.1, 9.9]), np.array([0, 0, 1]))], 2, anchor=5)
    >>> edges[:3], counts[:, 0]
    (array([0. , 0.5, 1. ]), array([2, 0]))
    """
    blocks = [(scores, codes) for scores, codes in blocks if len(scores)]
    low, high = min(float(scores.min()) for scores, _ in blocks), max(float(scores.max()) for scores, _ in blocks)
    rows = sum(len(scores) for scores, _ in blocks)
    span = max(high - low, 1e-12 * max(abs(low), abs(high)), 1e-300)
    width = 2 ** (round(2 * math.log2(span / min(max(2.5 * rows**0.5, 20), 120))) / 2)
    anchor = anchor if low - span < anchor < high + span else low
    start = anchor + math.floor((low - anchor) / width) * width
    bins = int((high - start) / width) + 1
    counts = np.zeros(classes * bins, dtype=np.intp)
    for scores, codes in blocks:
        cells = ((scores - start) / width).astype(np.intp).clip(0, bins - 1) + codes.astype(np.intp) * bins
        counts += np.bincount(cells, minlength=len(counts))
    return start + width * np.arange(bins + 1.0), counts.reshape(classes, bins)


def coarser(edges: Floats, counts: Integers, together: int, anchor: float) -> tuple[Floats, Integers]:
    """Join equal bins, so many together, keeping the edge that is nearest to ``anchor``.

    Examples
    --------
    >>> coarser(np.arange(4.0), np.array([[1, 2, 4]]), 2, anchor=1)
    (array([-1.,  1.,  3.]), array([[1, 6]]))
    """
    before, (classes, bins) = -int(abs(edges - anchor).argmin()) % together, counts.shape
    padded = np.zeros((classes, -(-(before + bins) // together), together), dtype=counts.dtype)
    padded.reshape(classes, -1)[:, before : before + bins] = counts
    width = (edges[-1] - edges[0]) / bins
    return edges[0] + width * (together * np.arange(padded.shape[1] + 1) - before), padded.sum(axis=2)
