"""Hold the rules by which a study is honest without being asked."""

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.sample import Sample

_LEAST_GROUPS_IN_A_CLASS = 3


def names_groups(values: ArrayLike, y: ArrayLike, named_as_specimen: bool = False) -> bool:
    """Return whether a column tells which rows are repeated measurements of one specimen.

    At least half the rows must share their value with another. Unless the column's name says what it is, each value
    must also lie in one class, and each class must have at least three values.

    Parameters
    ----------
    values, y : array_like of shape (n,)
        The column and the classes. Give each row that lacks a value one of its own.
    named_as_specimen : bool
        Whether the column's name means specimen, subject or patient.

    Examples
    --------
    >>> y = list("aaaaaabbbbbb")
    >>> names_groups(list("ppqqrrssttuu"), y), names_groups(list("FFFMMMFFFMMM"), y)
    (True, False)
    """
    sample = Sample.of(np.empty((np.size(y), 0)), y, values)
    sizes = np.bincount(sample.units)
    if len(sizes) < 2 or 2 * sizes[sizes > 1].sum() < len(sample.codes):
        return False
    classes = sample.class_of_units
    return named_as_specimen or bool(classes.min() >= 0 and np.bincount(classes).min() >= _LEAST_GROUPS_IN_A_CLASS)


def opens_held_out(rows: int, features: int, classes: int, grouped: bool = False) -> bool:
    """Return whether fitted scores could flatter, so that a picture should show held-out ones first.

    That is so with groups, or if d > 2 and n - K < 10 d. Count the features before any reduction.

    Examples
    --------
    >>> opens_held_out(150, 4, 3), opens_held_out(40, 30, 3)
    (False, True)
    """
    return grouped or (features > 2 and rows - classes < 10 * features)
