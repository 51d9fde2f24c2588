"""Find numbers such as -999 that stand for a missing value."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from app.errors import UserError
from app.formats.tables.choices import Choices
from app.formats.tables.columns import Column
from app.formats.tables.numbers import written
from app.formats.tables.roles import names_rows
from app.formats.tables.summary import column_list
from app.formats.tables.table import Question, Table
from app.text.i18n import _
from app.text.names import name_list
from app.text.typed_numbers import parse_typed
from fisher_core.arrays import Floats

_NINES = (99, 999, 9999, 99999, 999999, 9999999, 99.9, 999.9, 9999.9, 99.99, 999.99, 9999.99)
_CODES = frozenset({-9, -9.9, -9.99, -32768, *_NINES, *(-code for code in _NINES)})
_FEWEST_OTHERS = 8


def parse_codes(text: str) -> tuple[float, ...]:
    """Read typed codes, such as "-999, 9999" or "none"."""
    codes = [parse_typed(code) for code in re.split("[,;、，]", text) if code.strip().lower() not in ("", "none")]
    if None in codes:
        raise UserError(_("Give the codes for a missing value as numbers, with commas between them."))
    return tuple(code for code in codes if code is not None)


def settle_missing_codes(table: Table, choices: Choices) -> None:
    """Make the chosen codes missing values in every column, or else the likely ones, with a question."""
    table.missing = choices.missing or ()
    if choices.missing is None and not table.layout.marks and (suspects := _suspects(table, choices.features)):
        table.missing = tuple(suspects)
        codes, columns = (
            list(map(written, suspects)),
            list(dict.fromkeys(c for some in suspects.values() for c in some)),
        )
        doubt = _("{codes} is far from the other values of {names}, and seems to stand for a missing value.")
        doubt = doubt.format(codes=name_list(codes), names=column_list(columns))
        table.questions.append(Question(doubt, "--missing=" + ",".join(codes), "--missing none"))
    if not table.missing:
        return
    for column, reading in table.readings.items():
        if (coded := (reading.values[:, None] == table.missing).any(axis=1)).any():
            count = reading.count - int(np.count_nonzero(coded))
            table.readings[column] = replace(reading, values=np.where(coded, np.nan, reading.values), count=count)
            column.blanks = frozenset(map(written, table.missing))


def _suspects(table: Table, features: tuple[str, ...] | None) -> dict[float, list[Column]]:
    """Return each code with the columns in which it stands apart."""
    found: dict[float, list[Column]] = {}
    ordinary: Counter[float] = Counter()
    wanted = features and frozenset(features)
    for column, reading in table.readings.items():
        if reading.count <= _FEWEST_OTHERS or (wanted and not wanted & {column.name, str(column.place + 1)}):
            continue
        for code in _CODES.intersection(map(float, (np.fmin.reduce(reading.values), np.fmax.reduce(reading.values)))):
            if not _stands_apart(code, reading.values):
                ordinary[code] += 1
            elif not names_rows(table, column):
                found.setdefault(float(code), []).append(column)
    # Among thousands of columns of counts, one will have a lone 99 by chance.
    chance = len(table.columns) // 500
    return {code: some for code, some in found.items() if len(some) > chance and len(some) >= ordinary[code]}


def _stands_apart(code: float, values: Floats) -> bool:
    others = values[~np.isnan(values) & (abs(values) != abs(code))]
    if len(others) < _FEWEST_OTHERS:
        return False
    low, high = others.min(), others.max()
    return bool(max(low - code, code - high) > 3 * (high - low) > 0 or (code <= -99 and low >= 0))
