"""Array types, and lengths that neither overflow nor underflow."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

EPS = float(np.finfo(float).eps)


def column_norms(matrix: Floats) -> Floats:
    """Euclidean length of each column; squaring would fail on values near 1e160."""
    norms: Floats = np.hypot.reduce(matrix, axis=0, initial=0.0)
    return norms


def unit(vector: Floats) -> Floats:
    return vector / column_norms(vector)
