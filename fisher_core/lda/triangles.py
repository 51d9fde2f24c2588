"""Shorten a factor of a scatter matrix to the triangle of its QR decomposition."""

from functools import lru_cache

import numpy as np

from fisher_core.arrays import Flags, Floats
from fisher_core.progress import Progress, steps

_MOST_AT_ONCE, _PANEL = 600, 96  # columns


def triangle(stack: Floats, progress: Progress | None = None) -> Floats:
    """Return a matrix of at most d rows with the same scatter as ``stack``."""
    features = stack.shape[1]
    if len(stack) <= features:
        return stack
    if features == 2 and (narrow := _two_column_triangle(stack)) is not None:
        return narrow
    if features > _MOST_AT_ONCE:
        return _triangle_by_panels(stack, progress)
    # Mode "r" spends as long on clearing the lower triangle as on a small decomposition.
    factor: Floats = np.linalg.qr(stack, mode="raw")[0].T[:features] * _upper_triangle(features)
    return factor


def _triangle_by_panels(stack: Floats, progress: Progress | None) -> Floats:
    """Do as LAPACK's QR does, a few columns at a time, so that it can be stopped."""
    columns = stack.T.copy()
    for start, _ in steps(range(0, len(columns), _PANEL), progress):
        panel, rest = columns[start : start + _PANEL, start:], columns[start + _PANEL :, start:]
        panel[:], scales = np.linalg.qr(panel.T, mode="raw")
        mirrors = np.triu(panel, 1) + np.eye(*panel.shape)
        # Each reflection acts on what the earlier ones leave, which makes a triangular system.
        coupling = np.eye(len(panel)) + scales[:, None] * np.tril(mirrors @ mirrors.T, -1)
        rest -= rest @ mirrors.T @ np.linalg.solve(coupling, np.diag(scales)).T @ mirrors
    return np.triu(columns.T[: len(columns)])


def _two_column_triangle(stack: Floats) -> Floats | None:
    """Use Gram-Schmidt, as exact as LAPACK's QR and five times quicker. Return None if the squares leave the range."""
    first, second = stack.T
    with np.errstate(all="ignore"):
        square = first @ first
        slope = first @ second / square
        rest = second - slope * first
        residual = rest @ rest
    if not (1e-280 < square < 1e280 and 1e-280 < residual < 1e280):
        return None
    return np.array([[square**0.5, slope * square**0.5], [0, residual**0.5]])


@lru_cache(maxsize=4)
def _upper_triangle(size: int) -> Flags:
    return np.tri(size, dtype=bool).T
