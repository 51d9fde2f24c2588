"""Apply the rule of "auto": Ledoit and Wolf's shrinkage, unless rows that are held out clearly ask for another."""

import numpy as np

from fisher_core.arrays import Floats, Integers
from fisher_core.temperature import Tempered

SHRINKAGES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1.0)
LEAST_SHRINKAGE = 1e-9  # of a class's own covariance, whose distances lose as many digits as it has zeros

_ODDS = np.array([g / (1 - g) for g in (*SHRINKAGES[:-1], 0.97)])  # the last, 1, has no odds of its own
_PULL = 1 / 3  # in log loss, for a factor of e in the odds; it grows with the square


def needs_shrinkage(independent_rows: int, features: int, classes: int) -> bool:
    """Return whether there are so few rows for each feature that "auto" shrinks: d > 2 and n - K < 2 d."""
    return features > 2 and independent_rows - classes < 2 * features


def estimated_odds(residual_squares: Floats, square_sum: Floats | float, features: int, freedom: int) -> Floats:
    """Return Ledoit and Wolf's (2004) estimate of ``g / (1 - g)``, from the rows standardised so that diag(S_T) is I.

    Parameters
    ----------
    residual_squares : ndarray of shape (..., n)
        Each row's squared distance from its class's mean.
    square_sum : ndarray of shape (...)
        The sum of the squares of S_W's entries.
    features, freedom : int
        The number of features that vary, and that of independent rows less K.
    """
    rows, trace = residual_squares.shape[-1], residual_squares.sum(axis=-1)
    noise = (rows * (residual_squares**2).sum(axis=-1) - square_sum) / max(freedom, 1)
    signal = square_sum - trace**2 / features - noise
    odds = np.divide(trace / features * noise, signal, out=np.full(np.shape(signal), np.inf), where=signal > 0)
    bounded: Floats = np.clip(odds, _ODDS[0], _ODDS[-1])
    return bounded


def best_shrinkage(tempered: Tempered, odds: Floats) -> tuple[Integers, Floats]:
    """Return the place among `SHRINKAGES` to use and its temperature, from (..., G) results and (...) estimated odds.

    On few rows the least loss is a noisy guide, so each g also pays for its distance from the estimate.
    """
    best = (tempered.loss + _PULL * np.log(_ODDS / odds[..., None]) ** 2).argmin(axis=-1)
    return best, np.take_along_axis(tempered.temperature, best[..., None], axis=-1)[..., 0]
