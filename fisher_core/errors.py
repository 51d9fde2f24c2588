"""Why some data have no discriminant, or a statistic no value."""

from enum import Enum


class Reason(Enum):
    NO_ROWS = "there are no rows"
    NO_FEATURES = "there are no features"
    ONE_CLASS = "all rows are in one class"
    IDENTICAL_MEANS = "the class means are identical"


class NoDiscriminantError(ValueError):
    """The input is valid, but no direction separates its classes."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"no discriminant: {self.reason.value}"


class Undefined(Enum):
    """Why a statistic has no value for these data."""

    NO_SPREAD = "there is no within-class spread to compare with"
    CONSTANT = "the feature is constant"
    TOO_FEW_ROWS = "there are too few rows for this many features and classes"
    SINGULAR_CLASS = "a class's covariance is singular"
