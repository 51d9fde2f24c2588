"""Say why some data have no discriminant, or a statistic no value."""

from collections.abc import Iterable
from enum import Enum
from typing import Any


class Reason(Enum):
    """This says why no rule can be fitted; see `NoDiscriminantError`."""

    NO_ROWS = "there are no rows"
    NO_FEATURES = "there are no features"
    ONE_CLASS = "all rows are in one class"
    IDENTICAL_MEANS = "the class means are identical"
    NOT_POSITIVE = "a value of 0 or less has no logarithm"
    NOTHING_SELECTED = "no feature was selected"
    SINGULAR_CLASS = "a class's covariance is singular; use shrinkage"


class NoDiscriminantError(ValueError):
    """The input is valid, but no rule can be fitted to it.

    Attributes
    ----------
    reason : Reason
    columns, rows : tuple of int
        The places in X of the cells at fault, if any are.
    label : object
        The class at fault, if one is.

    Examples
    --------
    >>> from fisher_core import fit
    >>> try:
    ...     fit([[1], [2]], ["a", "a"])
    ... except NoDiscriminantError as fault:
    ...     print(fault.reason)
    Reason.ONE_CLASS
    """

    def __init__(
        self, reason: Reason, *, columns: Iterable[int] = (), rows: Iterable[int] = (), label: Any = None
    ) -> None:
        super().__init__(reason)
        self.reason, self.columns, self.rows, self.label = reason, tuple(columns), tuple(rows), label

    def __str__(self) -> str:
        return f"no discriminant: {self.reason.value}"


class Undefined(Enum):
    """This says why a statistic has no value for these data.

    Examples
    --------
    >>> from fisher_core import box_m
    >>> box_m([[1], [2], [3]], list("aab")).test
    <Undefined.TOO_FEW_ROWS: 'there are too few rows for this many features and classes'>
    """

    NO_SPREAD = "there is no within-class spread to compare with"
    CONSTANT = "the feature is constant"
    TOO_FEW_ROWS = "there are too few rows for this many features and classes"
    SINGULAR_CLASS = "a class's covariance is singular"
