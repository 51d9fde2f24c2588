"""Provide array types, results that cannot be written to, and lengths that neither overflow nor underflow."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Labels = NDArray[Any]

_Array = TypeVar("_Array", bound=NDArray[Any])

EPS = float(np.finfo(float).eps)
_FEW_CELLS = 2000


def read_only(array: _Array) -> _Array:
    """Return a view that cannot be written to. The array itself stays as it is, since it may be the caller's."""
    view = array.view()
    view.setflags(write=False)
    return view


def seal(*arrays: NDArray[Any]) -> None:
    """Make arrays read-only that nobody else holds, which is quicker than making views."""
    for array in arrays:
        array.setflags(write=False)


class Frozen:
    """This base for frozen dataclasses makes the arrays in their fields read-only too."""

    def __post_init__(self) -> None:
        fields = self.__dict__
        for name, value in fields.items():
            if type(value) is np.ndarray:
                fields[name] = read_only(value)


def column_norms(matrix: Floats) -> Floats:
    """Return the Euclidean length of each column. Squaring would fail on values near 1e160."""
    if matrix.ndim == 1 or matrix.size < _FEW_CELLS:
        careful: Floats = np.hypot.reduce(matrix, axis=0, initial=0.0)
        return careful
    with np.errstate(all="ignore"):  # ten times faster, so hypot is kept for the columns that need it
        norms: Floats = np.sqrt(np.einsum("ij,ij->j", matrix, matrix))
    extreme = ~((norms > 1e-140) & (norms < 1e140))
    norms[extreme] = np.hypot.reduce(matrix[:, extreme], axis=0, initial=0.0)
    return norms


def unit(vector: Floats) -> Floats:
    """Return the vector at length 1."""
    return vector / column_norms(vector)
