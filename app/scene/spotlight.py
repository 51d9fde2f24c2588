"""The plane lights up the part of the calculation that is being pointed at."""

from enum import Enum, auto
from typing import NamedTuple


class Subject(Enum):
    MEAN = auto()
    DEVIATION = auto()  # from the class's mean to a row
    PRODUCT = auto()  # of that deviation with itself
    SCATTER = auto()
    WITHIN = auto()
    GAP = auto()  # from the first mean to the second
    BETWEEN = auto()  # from the mean of all rows to a class's
    AXIS = auto()
    PROJECTED_MEAN = auto()
    THRESHOLD = auto()
    POINT = auto()
    PROJECTED_POINT = auto()
    DISTANCE = auto()  # from a row to a class's mean


class Spotlight(NamedTuple):
    subject: Subject
    label: int | None = None  # a class, or None for all
    row: int | None = None  # an id, or None for all
    axis: int = 0
