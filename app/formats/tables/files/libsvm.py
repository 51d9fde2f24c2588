"""Read LIBSVM and SVMlight text: the class, and then index:value for each value that is not 0."""

import re
from collections.abc import Iterable

import numpy as np

from app.document import limits
from app.errors import UserError
from app.formats.tables.files.frames import frame_source
from app.formats.tables.source import Source
from app.text.i18n import _

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_LINE = re.compile(rf"\s*([^\s:,;]+)(?:\s+qid:[0-9]+)?((?:\s+[0-9]{{1,15}}:(?:{_NUMBER}|(?i:nan)))*+)\s*")


def is_libsvm(lines: list[str]) -> bool:
    """Tell it from a list of times such as 12:30 by its low indices, or by several on a line."""
    found = [_LINE.fullmatch(text) for line in lines[:20] if (text := line.partition("#")[0].strip())]
    pairs = [match[2].split() for match in found if match]
    return len(pairs) == len(found) and any(some[2:] or (some and some[0].startswith(("0:", "1:"))) for some in pairs)


def open_libsvm(lines: Iterable[str]) -> Source:
    labels, rows, width, first = [], [], 0, 1
    for number, line in enumerate(lines, 1):
        if not (text := line.partition("#")[0].strip()):
            continue
        if not (match := _LINE.fullmatch(text)):
            raise UserError(_("Row {row} is not a class followed by index:value pairs.").format(row=number))
        labels.append(match[1].removeprefix("+"))
        rows.append(pairs := np.array(match[2].replace(":", " ").split(), dtype=float).reshape(-1, 2))
        width, first = int(pairs[:, 0].max(initial=width)), int(pairs[:, 0].min(initial=first))
        limits.check_size(len(rows), width + 2 - first)
    values = np.zeros((len(rows), width + 1), order="F")
    for row, pairs in zip(values, rows, strict=True):
        row[pairs[:, 0].astype(int)] = pairs[:, 1]
    features = [(f"x{index}", values[:, index]) for index in range(first, width + 1)]
    return frame_source([(_("class"), np.array(labels, dtype=object)), *features], label=0)
