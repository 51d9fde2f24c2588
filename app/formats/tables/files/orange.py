"""Read what Orange's headers declare: rows of types and flags under the names, or prefixes such as cD#."""

import re

from app.formats.tables.numbers import written
from app.formats.tables.source import Declared, Row

_NUMERIC = {"", "c", "continuous", "n", "numeric"}
_TYPES = _NUMERIC | {"d", "discrete", "categorical", "s", "string", "text", "t", "time", "basket"}
_FLAGS = {"class", "c", "meta", "m", "ignore", "i", "weight", "w"}
_PREFIX = re.compile(r"([cmiwCDNST]{1,2})#(.+)")
_BETWEEN_FLAGS = re.compile(r"(?<!\\)\s+")


def read_orange_header(header: list[str], rows: list[Row]) -> tuple[Declared, int]:
    """Return what is declared, if anything, and how many of the rows under the header that took."""
    cells = [[written(cell).strip() for cell in row] for row in rows]
    types: list[str] = []
    flags: list[set[str]] = []
    taken = 0
    if cells and _is_row_of_types(cells[0]):
        types, taken = cells[0], 1
    # A row of types may be left empty, if it has one of flags under it.
    if cells[taken:] and (found := _flags(cells[taken])) and (taken or any(some & {"class", "meta"} for some in found)):
        flags, taken = found, taken + 1
    prefixes = [_PREFIX.fullmatch(name) for name in header]
    if not taken and any(prefixes):
        header = [found[2] if found else name for found, name in zip(prefixes, header, strict=True)]
        flags = [set(found[1]) & _FLAGS if found else set() for found in prefixes]
        types = [found[1].strip("cmiw").lower() if found else "" for found in prefixes]
    roles = [{flag[0] for flag in some} for some in flags[: len(header)]]
    set_aside = frozenset(place for place, role in enumerate(roles) if role - {"c"})
    classes = [place for place, role in enumerate(roles) if role == {"c"}]
    unused = set_aside | {*classes, *(place for place, kind in enumerate(types) if kind not in _NUMERIC)}
    weighted = any("w" in role for role in roles)
    return Declared(tuple(header), classes[0] if classes else None, unused, set_aside, weighted), taken


def _is_row_of_types(cells: list[str]) -> bool:
    """Say whether each cell is a type or a list of values. An s or a t alone is more likely a unit."""
    return all(cell in _TYPES or " " in cell for cell in cells) and bool(_TYPES & set(cells) - {"", "s", "t"})


def _flags(cells: list[str]) -> list[set[str]]:
    """Return each cell's flags without its key=value attributes, or nothing if this is no row of flags."""
    found = [{word for word in _BETWEEN_FLAGS.split(cell) if word and "=" not in word} for cell in cells]
    return found if all(some <= _FLAGS for some in found) else []
