"""Read the values of options. Each reader raises ArgumentTypeError with what it wants."""

import csv
import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import NamedTuple, cast

from app.document.conditions import Relation
from app.text.i18n import _
from app.text.names import tidy_name
from app.text.typed_numbers import parse_typed

_CONDITION = re.compile(r'\s*("(?:[^"]|"")+"|.+?)\s*(!=|<=|>=|==?|<|>)(.*)', re.DOTALL)


class TypedCondition(NamedTuple):
    column: str
    relation: Relation
    values: tuple[str, ...]


def _listed(text: str) -> tuple[str, ...]:
    """Read as a CSV row, so that a name with a comma can be quoted."""
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    return tuple(tidy_name(name) for row in rows for name in row if name.strip())


def names(text: str) -> tuple[str, ...]:
    if not (found := _listed(text)):
        raise ArgumentTypeError(_("name at least one column"))
    return found


def condition(text: str) -> TypedCondition:
    if not (match := _CONDITION.fullmatch(text)) or not (values := _listed(match[3])):
        raise ArgumentTypeError(_("write it as COLUMN=A,B, or with != < <= > >="))
    column = match[1][1:-1].replace('""', '"') if match[1][0] == match[1][-1] == '"' else match[1]
    return TypedCondition(column, cast(Relation, match[2].replace("==", "=")), values)


def number(is_allowed: Callable[[float], bool], wanted: str) -> Callable[[str], float]:
    def read(text: str) -> float:
        if (value := parse_typed(text)) is None or not is_allowed(value):
            raise ArgumentTypeError(wanted)
        return value

    return read


def whole_number(low: int, high: int) -> Callable[[str], int]:
    wanted = _("it must be a whole number from {low:,} to {high:,}").format(low=low, high=high)
    read = number(lambda value: low <= value <= high and value.is_integer(), wanted)
    return lambda text: int(read(text))


def row_numbers(text: str) -> list[int]:
    wanted = _("give row numbers with commas between them")
    read = number(lambda value: 0 <= value < 1e15 and value.is_integer(), wanted)
    return [int(read(part)) for part in text.split(",")]


def shrinkage(text: str) -> float | str:
    read = number(lambda value: 0 <= value <= 1, _("it must be a number from 0 to 1, or auto"))
    return text if text == "auto" else read(text)
