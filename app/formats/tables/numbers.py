"""Read numbers as they are written in tables."""

import math
import re
from typing import NamedTuple

from app.text.typed_numbers import FOLD_WIDTH
from app.text.vocabulary import EXCEL_ERRORS
from fisher_core.arrays import Floats

# A workbook's numbers arrive as floats. Everything else is text.
Cell = str | float

_MISSING = {error.lower() for error in EXCEL_ERRORS} | {
    "", "?", "？", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "none", "missing", "\\n", ".", "..", "...", "…",
    "-", "--", "---", "–", "—", "―", "−", "－", "ー", "欠損", "欠測", "不明",
    "inf", "+inf", "-inf", "infinity", "+infinity", "-infinity", "∞", "-∞",
}  # fmt: skip
_CURRENCY = "[$€£¥￥＄\\\\]"  # CP932 keeps the yen sign where ASCII has the backslash
_UNITS = "[%％‰°℃円個人点歳回秒]|°[CF]|[kcmµμn]?[mgsLl]|k?Hz|k?Pa|hPa|min|lbs?|in|ft|ppm|USD|EUR|JPY|GBP"
_SIGN = "[-+–▲△]"
_DRESSED = re.compile(
    rf"(?P<sign>{_SIGN})?(?:(?P<before>{_CURRENCY})\s?(?P<late_sign>{_SIGN})?)?"
    rf"(?P<digits>[0-9.,](?:[0-9.,'’\s]*[0-9.,])?)(?:[eE](?P<power>[-+]?[0-9]+))?\s?(?P<after>{_CURRENCY}|{_UNITS})?"
)
_DIGITS = {
    mark: re.compile(
        rf"(?:[1-9][0-9]{{0,2}}([{other}'’\s])[0-9]{{3}}(?:\1[0-9]{{3}})*|[0-9]+|(?=\{mark}[0-9]))(?:\{mark}[0-9]*)?"
    )
    for mark, other in (".,", ",.")
}
_SIMPLE = re.compile(r"-?[0-9]{1,99}(?:[.,][0-9]{0,99})?(?:[eE][-+]?[0-9]{1,3})?")
_LONGEST = 400
_MOST_DECIMALS = 10
_CODE = re.compile(r"\s*(0[0-9]+|\+[0-9]+|[0-9]{16,})\s*")


class Number(NamedTuple):
    value: float
    unit: str


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().lower() in _MISSING


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()


def is_number(cell: Cell) -> bool:
    """Tell whether a cell is a number, with either decimal mark."""
    if not isinstance(cell, str) or _SIMPLE.fullmatch(cell):
        return True
    return parse(cell, ".") is not None or parse(cell, ",") is not None


def is_unit(text: str) -> bool:
    return bool(re.fullmatch(_UNITS, text))


def is_code(cell: Cell) -> bool:
    """Say whether it is digits, such as 007, whose spelling a float would not keep."""
    return isinstance(cell, str) and bool(_CODE.fullmatch(cell))


def parse(text: str, mark: str) -> Number | None:
    if text[:1].isalpha():
        return None
    text = text.strip().translate(FOLD_WIDTH)
    if text.startswith("(") and text.endswith(")"):  # accountants' ways to write a minus
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    found = _DRESSED.fullmatch(text) if len(text) < _LONGEST else None
    digits = found and _DIGITS[mark].fullmatch(found["digits"])
    if not found or not digits:
        return None
    plain = digits[0].replace(digits[1], "") if digits[1] else digits[0]
    value = float(f"{plain.replace(',', '.')}e{found['power'] or 0}")
    negative = (found["sign"] or found["late_sign"] or "+") != "+"
    return Number(-value if negative else value, (found["before"] or found["after"] or "").replace("％", "%"))


def written(cell: Cell) -> str:
    """Return a cell as text, with 1.0 shown as 1 and nothing for a missing number."""
    if isinstance(cell, str):
        return cell
    return "" if math.isnan(cell) else repr(cell).removesuffix(".0")


def last_place(values: Floats) -> float:
    """Return the place value of the last digit that is written."""
    exact = (n for n in range(_MOST_DECIMALS) if abs(values - values.round(n)).max() < 1e-13)
    return float(10.0 ** -next(exact, _MOST_DECIMALS))
