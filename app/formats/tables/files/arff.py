"""Read Weka's ARFF: its declarations, and its dense and sparse rows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from app.errors import UserError
from app.formats.tables.source import Declared
from app.text.i18n import _
from app.text.meanings import means_class

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{},]|[^\s,{}%]+""")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC = ("numeric", "real", "integer")


@dataclass(frozen=True)
class Arff:
    declared: Declared
    lines: int  # of declarations
    zeros: tuple[str, ...]  # what each column holds where a sparse row leaves it out

    def row(self, line: str, number: int) -> tuple[list[str], bool]:
        """Return a line's cells, and whether it ends in a weight."""
        tokens = _tokens(line)
        if weighted := len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
            tokens = tokens[: -4 if tokens[-4] == "," else -3]
        if tokens[:1] != ["{"]:
            return _dense(tokens, len(self.zeros)), weighted
        cells, entries = list(self.zeros), [token for token in tokens[1:] if token not in (",", "}")]
        try:
            for place, value in zip(entries[::2], entries[1::2], strict=True):
                cells[int(place.replace("-", "?"))] = _unquoted(value)
        except (ValueError, IndexError) as fault:
            raise UserError(_("Row {row} does not fit the file's declarations.").format(row=number)) from fault
        return cells, weighted


def read_declarations(lines: Iterable[str]) -> Arff | None:
    """Return None if the text is not ARFF."""
    names: list[str] = []
    kinds, zeros = [], []
    for number, line in enumerate(lines, 1):
        if line.strip()[:1] not in ("", "%", "@") and not names:
            return None
        keyword, *rest = _tokens(line) or [""]
        if keyword.lower() == "@attribute" and len(rest) > 1:
            names.append(_unquoted(rest[0]))
            kinds.append(rest[1].lower().partition("[")[0])
            zeros.append("0" if kinds[-1] in _NUMERIC else _unquoted(rest[2]) if rest[1] == "{" and rest[2:] else "")
        elif keyword.lower() == "@data" and names:
            if "relational" in kinds:
                raise UserError(_("This ARFF file has a table inside each row. Flatten it, and save it as CSV."))
            # The format names no class. Weka takes the last attribute.
            label = len(names) - 1 if kinds[-1] == "{" and not any(map(means_class, names)) else None
            unused = frozenset(place for place, kind in enumerate(kinds) if kind not in _NUMERIC)
            return Arff(Declared(tuple(names), label, unused), number, tuple(zeros))
    return None


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _dense(tokens: list[str], width: int) -> list[str]:
    """Commas, tabs or spaces part the values. Files that forget quotes or a ? are read by their commas."""
    values = [_unquoted(token) for token in tokens if token != ","]
    if len(values) == width or "," not in tokens:
        return values
    cells = [""]
    for token in tokens:
        cells[-1:] = [cells[-1], ""] if token == "," else [f"{cells[-1]} {_unquoted(token)}".strip()]
    return cells


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[0] != token[-1]:
        return token
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), token[1:-1])
