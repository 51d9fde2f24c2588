"""Measure how well rows were classified, with confidence intervals."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, Frozen, Integers

_NORMAL_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class Roc(Frozen):
    """This is a ROC curve; see `roc`.

    Attributes
    ----------
    false_positive_rate, true_positive_rate : ndarray of shape (corners,)
        The curve's corners, from (0, 0) to (1, 1).
    area : float
    """

    false_positive_rate: Floats
    true_positive_rate: Floats
    area: float


def confusion(actual: ArrayLike, predicted: ArrayLike, classes: int) -> Integers:
    """Count the rows of each actual class (down) by predicted class (across).

    Parameters
    ----------
    actual, predicted : array_like of shape (n,)
        Positions among the classes.
    classes : int
        Their number, K.

    Returns
    -------
    ndarray of shape (K, K)

    Examples
    --------
    >>> confusion([0, 0, 1], [0, 1, 1], 2).tolist()
    [[1, 1], [0, 1]]
    """
    rows, columns = np.asarray(actual, dtype=np.intp), np.asarray(predicted, dtype=np.intp)
    strays = any(own.size and not 0 <= own.min() <= own.max() < classes for own in (rows, columns))
    if strays or rows.shape != columns.shape:
        raise ValueError(f"actual and predicted must be as long as each other, with positions from 0 to {classes - 1}")
    return np.bincount(rows * classes + columns, minlength=classes**2).reshape(classes, classes)


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share p of n independent trials.

    It is ``(p + z²/2n ± z sqrt(p (1 - p) / n + z²/4n²)) / (1 + z²/n)``, with z = 1.96.

    Examples
    --------
    >>> np.round(wilson_interval(0.7, 120), 4).tolist()
    [0.6128, 0.7747]
    """
    if not (0 <= share <= 1 and count > 0):
        raise ValueError(f"the share must be from 0 to 1 and the count above 0, but they are {share} and {count}")
    pull = _NORMAL_95**2 / count
    middle, half = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return (middle - half) / (1 + pull) if share else 0.0, (middle + half) / (1 + pull) if share < 1 else 1.0


def roc(negatives: ArrayLike, positives: ArrayLike) -> Roc:
    """Return the ROC curve of two classes' scores, where a higher score speaks for the positive class.

    The area is the chance that a positive row outscores a negative one. Ties count half.

    Parameters
    ----------
    negatives, positives : array_like of shapes (n_1,) and (n_2,)

    Examples
    --------
    >>> roc([1, 3], [2, 4]).area
    0.75
    """
    low, high = _sorted_scores(negatives, positives)
    firsts = np.concatenate([[True], high[1:] != high[:-1]]).nonzero()[0]
    thresholds = high[firsts]
    # Each distinct positive score is one rise of the curve, slanted if negatives tie with it.
    false = len(low) - np.column_stack([low.searchsorted(thresholds), low.searchsorted(thresholds, side="right")])
    true = len(high) - np.column_stack([firsts, np.append(firsts[1:], len(high))])
    across = np.concatenate([[0], false.ravel()[::-1], [len(low)]])
    up = np.concatenate([[0], true.ravel()[::-1], [len(high)]])
    twice_area = int((np.diff(across) * (up[1:] + up[:-1])).sum())
    # Most of the points lie in a straight rise, where no negative comes between the positives.
    corners = np.concatenate([[True], across[:-2] != across[2:], [True]])
    return Roc(across[corners] / len(low), up[corners] / len(high), twice_area / (2 * len(low) * len(high)))


def auc_interval(negatives: ArrayLike, positives: ArrayLike) -> tuple[float, float] | None:
    """Return DeLong's 95% interval for the area under the ROC curve, or None if a class has only one score.

    Each row's placement is the share of the other class that it is ranked rightly against. The area's variance is the
    sum, over both classes, of the variance of the placements divided by their number.

    Parameters
    ----------
    negatives, positives : array_like of shapes (n_1,) and (n_2,)

    Examples
    --------
    >>> np.round(auc_interval([1, 2, 3, 5], [4, 6, 7, 8]), 3).tolist()
    [0.764, 1.0]
    """
    low, high = _sorted_scores(negatives, positives)
    if min(len(low), len(high)) < 2:
        return None
    placements = [
        (others.searchsorted(own) + others.searchsorted(own, side="right")) / (2 * len(others))
        for own, others in ((high, low), (low, high))
    ]
    area = float(placements[0].mean())
    half = _NORMAL_95 * math.sqrt(sum(own.var(ddof=1) / len(own) for own in placements))
    return max(area - half, 0.0), min(area + half, 1.0)


def _sorted_scores(negatives: ArrayLike, positives: ArrayLike) -> tuple[Floats, Floats]:
    low, high = np.sort(np.asarray(negatives, dtype=float)), np.sort(np.asarray(positives, dtype=float))
    if low.ndim != 1 or high.ndim != 1 or not len(low) or not len(high) or np.isnan([low[-1], high[-1]]).any():
        raise ValueError("each class needs a list of at least one score, and no score may be NaN")
    return low, high
