"""The user may decide how a table is read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    """A choice of None is guessed. A column is given by its name, or by its number from 1."""

    label: str | None = None  # "" for no class column
    features: tuple[str, ...] | None = None
    encoding: str | None = None
    sheet: str | None = None
    header_row: int | None = None  # from 1; 0 for no header
    separator: str | None = None
    decimal: str | None = None
    transpose: bool | None = None  # each column is a sample
    stack: bool | None = None  # each sheet or block is a class
    missing: tuple[float, ...] | None = None  # numbers that stand for a missing value
    hidden: str | None = None  # "skip" or "use" a sheet's hidden rows
    exact_sum: bool | None = None  # rescale rounded parts of a whole
    merge_labels: bool = False  # join labels that differ only by case, width or a full stop


@dataclass(frozen=True)
class Glimpse:
    """A glimpse shows a table's first rows as they stand, even if no sense can be made of them."""

    rows: dict[int, list[str]]  # by row number
    choices: Choices  # with the sheet, encoding and separator that were found
    sheets: tuple[str, ...]
    offers: frozenset[str]  # the choices of form that mean something for this file
