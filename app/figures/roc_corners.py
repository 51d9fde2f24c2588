"""Thin an ROC curve for a picture or a workbook's chart, without importing matplotlib."""

import numpy as np

from fisher_core.arrays import Floats
from fisher_core.validation import Roc

_STEPS = 500  # finer than a picture's pixels


def corners(roc: Roc) -> Floats:
    """Return the curve's (m, 2) corners, without those that are too close together to see."""
    travelled = ((roc.false_positive_rate + roc.true_positive_rate) * _STEPS).astype(int)
    moves = np.diff(travelled) > 0
    kept = np.append(True, moves) | np.append(moves, True)
    return np.column_stack([roc.false_positive_rate[kept], roc.true_positive_rate[kept]])
