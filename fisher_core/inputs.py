"""Turn what callers pass into arrays, or say what is wrong with it."""

import contextlib
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, Integers, Labels

Priors = str | Sequence[float] | Floats
Shrinkage = float | Literal["auto"]

LARGEST_VALUE = 1e300
_COUNTABLE_LABELS = 1024


def as_matrix(X: ArrayLike, features: int | None = None) -> Floats:
    """Return X as an (n, d) array of floats. Its values are checked by `require_finite`."""
    try:
        matrix = np.asarray(X)
        if matrix.dtype.kind == "c":
            raise TypeError("it holds complex numbers")
        matrix = matrix.astype(float, copy=False)
    except (TypeError, ValueError) as fault:
        raise ValueError(f"X must be a rectangular table of real numbers: {fault}") from None
    if matrix.ndim != 2:
        raise ValueError(f"X must have shape (rows, features), not {matrix.shape}")
    if features is not None and matrix.shape[1] != features:
        raise ValueError(f"X has {matrix.shape[1]} features, but the model was fitted on {features}")
    return matrix


def as_rows(X: ArrayLike, features: int | None = None) -> Floats:
    """Return X as an (n, d) array of finite floats."""
    rows = as_matrix(X, features)
    require_finite(rows)
    return rows


def require_finite(X: Floats) -> None:
    """Raise ValueError for the first cell that is not finite, or is too large to work with."""
    if X.size and not (X.min() >= -LARGEST_VALUE and X.max() <= LARGEST_VALUE):
        row, column = np.argwhere(~(abs(X) <= LARGEST_VALUE))[0]
        raise ValueError(f"X must be finite and within ±{LARGEST_VALUE}, but X[{row}, {column}] is {X[row, column]}")


def encode_labels(y: ArrayLike, rows: int, name: str = "y") -> tuple[Labels, Integers]:
    """Return the sorted distinct labels, and each row's position among them."""
    labels = np.asarray(y)
    if labels.shape != (rows,):
        raise ValueError(f"{name} must have one label for each of X's {rows} rows, but its shape is {labels.shape}")
    if labels.dtype.kind in "iu" and rows and labels.min() >= 0 and labels.max() < _COUNTABLE_LABELS:
        # Counting is many times faster than sorting.
        present = np.bincount(labels.astype(np.intp, copy=False)) > 0
        classes = present.nonzero()[0].astype(labels.dtype)
        are_positions = len(classes) == len(present) and labels.dtype.kind == "i"  # unsigned ones mix badly
        return classes, labels if are_positions else (present.cumsum() - 1)[labels]
    if labels.dtype.kind in "fO" and (labels != labels).any():
        raise ValueError(f"{name} must not contain NaN")
    try:
        classes = np.unique(labels)
    except TypeError as fault:
        raise ValueError(f"the labels in {name} must be of one sortable kind: {fault}") from None
    return classes, np.searchsorted(classes, labels)


def as_priors(priors: Priors) -> str | tuple[float, ...]:
    """Return the name of some priors, or their numbers as a tuple."""
    if isinstance(priors, str):
        if priors in ("equal", "proportional"):
            return priors
    else:
        with contextlib.suppress(TypeError, ValueError):
            return tuple(map(float, priors))
    raise ValueError(f'priors must be "equal", "proportional" or numbers, not {priors!r}')


def resolve_priors(priors: Priors, counts: Floats | Integers) -> Floats:
    """Return one positive probability for each class."""
    priors = as_priors(priors)
    if priors == "equal":
        return np.array([1 / len(counts)] * len(counts))
    if priors == "proportional":
        return counts / float(counts.sum())
    given = np.array(priors)
    if given.shape != counts.shape:
        raise ValueError(f"priors must have one number for each of the {len(counts)} classes, not {given.tolist()}")
    if not (np.isfinite(given).all() and (given > 0).all()):
        raise ValueError(f"priors must be positive and finite, not {given.tolist()}")
    if abs(given.sum() - 1) > 1e-6:
        raise ValueError(f"priors must sum to 1, not {given.sum()}")
    given /= given.sum()
    return given


def check_shrinkage(shrinkage: Shrinkage) -> float:
    """Return the shrinkage, which must be a number by now."""
    if np.ndim(shrinkage) or isinstance(shrinkage, str | None) or not 0 <= shrinkage <= 1:
        raise ValueError(f"shrinkage must be between 0 and 1, not {shrinkage!r}")
    return float(shrinkage)
