"""Hold out rows from Fisher's model of principal components, for a part of the cost of refitting.

Each fold has its own standardising and its own components. Scaled to length 1, they make S_T the identity, so the
fold's model follows from its class means alone. That is worked out for many folds at once.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from fisher_core.arrays import Flags, Floats, Integers
from fisher_core.lda.factoring import CLEAR_SPREAD, products
from fisher_core.lda.leading import leading_eigenvectors
from fisher_core.lda.left_out import LEAST_SLACK, LeftOut
from fisher_core.lda.standardising import standardise
from fisher_core.progress import Progress, part, steps
from fisher_core.sample import Sample

_LEAST_KEPT = 1e-3  # of a column's scatter; subtracting more would cost too many digits
_LEAST_GAP = 1e-7  # of the largest eigenvalue; rounding must not choose the last component
_MOST_ROUNDING = 1e-6  # of a component's spread


def folds_on_components(
    sample: Sample, folds: Sequence[Integers], count: int, shrinkage: float, progress: Progress | None
) -> Iterator[LeftOut]:
    """Yield the folds of each size, with ``count`` components. Those that are not trusted must be refitted."""
    finder = _Finder(sample, count, part(progress, 0, 0.1))
    found = [finder.without(places, own) for places, own in steps(sorted(folds, key=len), part(progress, 0.1, 1))]
    for _, batch in groupby(found, key=lambda fold: len(fold[0])):
        places, counts, means, rows, trusted = map(np.array, zip(*batch, strict=True))
        yield _left_out(places, counts, means, rows, trusted, shrinkage)


class _Finder:
    """This finds each fold's components from the smaller of two products: that of the columns, or that of the rows."""

    def __init__(self, sample: Sample, count: int, progress: Progress) -> None:
        self._sample, self._scatter = sample, standardise(sample.moments)
        self._count = min(count, int(np.count_nonzero(self._scatter.varying)))
        self._shift = self._scatter.counts @ self._scatter.means / len(sample.X)  # the rounding of the origin
        self._sums = (self._scatter.means - self._shift) * self._scatter.counts[:, None]
        self._guess: Floats | None = None
        progress(0)
        self._is_wide = sample.X.shape[1] > len(sample.X)
        self._whole = self._standard(slice(None)) if self._is_wide else products(self._scatter.total(), progress)

    def without(self, places: Integers, progress: Progress) -> tuple[Integers, Floats, Floats, Floats, bool]:
        """Return a fold's places, (K,) counts, (K, N) means and (m, N) held-out rows, and whether to trust them."""
        held, classes = self._standard(places), len(self._sums)
        members = (self._sample.codes[places] == np.arange(classes)[:, None]).astype(float)
        counts, sums = self._scatter.counts - members.sum(axis=1), self._sums - members @ held
        rows = max(float(counts.sum()), 1)
        centre = sums.sum(axis=0) / rows
        scale = self._scale(places, 1 - np.einsum("ij,ij->j", held, held) - rows * centre**2)
        if scale is not None and counts.all() and self._count < rows:
            if self._is_wide:
                squares, turn = self._by_rows(places, centre, scale, progress)
            else:
                squares, turn = self._by_columns(held, centre * rows**0.5, scale, progress)
            if self._are_clear(squares, scale):
                weights = turn * scale[:, None] / np.sqrt(squares[: self._count])
                return places, counts, (sums / counts[:, None] - centre) @ weights, (held - centre) @ weights, True
        return places, counts, np.zeros((classes, self._count)), np.zeros((len(places), self._count)), False

    def _standard(self, places: Integers | slice) -> Floats:
        rows: Floats = self._sample.X[places] - self._scatter.origin
        rows *= self._scatter.inverse_scale
        rows -= self._shift
        return rows

    def _scale(self, places: Integers, kept: Floats) -> Floats | None:
        """Return what standardises the fold's columns, or None if one keeps little scatter and is not constant."""
        lost = kept < _LEAST_KEPT
        if lost.any() and np.diff(np.delete(self._sample.X[:, lost], places, axis=0), axis=0).any():
            return None
        return (self._scatter.varying & ~lost) / np.sqrt(np.maximum(kept, _LEAST_KEPT))

    def _by_columns(self, held: Floats, shift: Floats, scale: Floats, progress: Progress) -> tuple[Floats, Floats]:
        lost = np.vstack([held, shift])
        matrix = self._whole - lost.T @ lost
        matrix *= scale
        matrix *= scale[:, None]
        squares, self._guess = leading_eigenvectors(matrix, self._count, self._guess, progress)
        return squares, self._guess[:, : self._count]

    def _by_rows(self, places: Integers, centre: Floats, scale: Floats, progress: Progress) -> tuple[Floats, Floats]:
        rows = self._whole - centre
        rows *= scale
        rows[places] = 0  # they keep their places, so that one fold's vectors are a guess at the next one's
        matrix = products(rows.T, part(progress, 0, 0.5))
        squares, self._guess = leading_eigenvectors(matrix, self._count, self._guess, part(progress, 0.5, 1))
        spreads = np.sqrt(np.maximum(squares[: self._count], 1e-300))
        return squares, (self._guess[:, : self._count].T @ rows).T / spreads

    def _are_clear(self, squares: Floats, scale: Floats) -> bool:
        last, after = squares[self._count - 1], squares[self._count :].max(initial=0)
        rounding = self._scatter.noise * scale / _MOST_ROUNDING
        least = max(CLEAR_SPREAD**2 * squares[0], rounding @ rounding)
        return bool(last > least and last - after > _LEAST_GAP * squares[0])


def _left_out(
    places: Integers, counts: Floats, means: Floats, rows: Floats, trusted: Flags, shrinkage: float
) -> LeftOut:
    """Fit b folds from their (b, K) counts and (b, K, N) means, and measure their (b, m, N) rows."""
    between, turn = np.linalg.eigh(means.mT @ (means * counts[..., None]))
    most = between.max(axis=1)
    trusted = trusted & (most > LEAST_SLACK**2) & (most < 1 - LEAST_SLACK)
    freedom = np.maximum(counts.sum(axis=1, keepdims=True) - counts.shape[1], 1)
    turn *= np.sqrt(freedom / (1 - (1 - shrinkage) * between * trusted[:, None]))[:, None]
    rows, means = rows @ turn, means @ turn
    mean_products = means @ means.mT
    distances = np.einsum("bmn,bmn->bm", rows, rows)[..., None] - 2 * rows @ means.mT
    distances += mean_products.diagonal(axis1=1, axis2=2)[:, None]
    return LeftOut(places, counts, np.maximum(distances, 0)[None], trusted, lambda: mean_products[None])
