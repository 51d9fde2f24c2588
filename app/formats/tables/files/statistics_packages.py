"""Read SPSS, Stata and SAS files through pyreadstat."""

import faulthandler
import io
import warnings
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np
import pyreadstat

from app.document import limits
from app.errors import Progress, UserError
from app.formats.tables.choices import Choices
from app.formats.tables.files.faults import faults_of
from app.formats.tables.files.frames import frame_source
from app.formats.tables.files.workspace import Columns
from app.formats.tables.numbers import written
from app.formats.tables.source import Source
from app.text.i18n import _

_CELLS_AT_ONCE = 4_000_000
_ITEMS_OF_A_SCALE = 3


def open_statistics_file(data: bytes, program: str, kind: str, choices: Choices, progress: Progress) -> Source:
    """Read in a second process, since some damaged files crash pyreadstat. ``kind`` is its name for the format."""
    encoding = {"encoding": choices.encoding.replace("_", "-")} if choices.encoding and kind != "por" else {}
    with _second_process(program) as process, faults_of(program, pyreadstat.PyreadstatError):
        try:
            about, columns = _columns(
                lambda **options: process.submit(_read, data, kind, **encoding, **options).result(), progress
            )
        except (pyreadstat.ReadstatError, UnicodeError) as fault:
            message = _(
                "This {kind} file could not be read ({cause}). Give its encoding (--encoding), or save it as CSV."
            )
            raise UserError(message.format(kind=program, cause=fault)) from fault
    labels = _category_labels(about.variable_value_labels)
    source = frame_source([(name or "", _labelled(cells, labels.get(name))) for name, cells in columns])
    source.offers, source.encoding = frozenset({"encoding"}), choices.encoding
    return source


def _second_process(program: str) -> ProcessPoolExecutor:
    try:
        return ProcessPoolExecutor(1)
    except OSError as fault:  # as where there is no shared memory; the file is not to blame
        message = _("{kind} files are read by a second process, which could not be started ({cause}).")
        raise UserError(message.format(kind=program, cause=fault.strerror or fault)) from fault


def _columns(read: Callable[..., tuple[list[np.ndarray], Any]], progress: Progress) -> tuple[Any, Columns]:
    """Read some rows at a time, because not every file says how many it has."""
    about = read(metadataonly=True)[1]
    names, total = about.column_names, about.number_rows
    limits.check_size(total or 0, len(names))
    step, rows, blocks = _CELLS_AT_ONCE // max(len(names), 1), 0, list[list[np.ndarray]]()
    while names and rows == step * len(blocks) != total:
        progress(min(rows / (total or limits.MAX_ROWS), 1))
        blocks.append(read(row_offset=rows, row_limit=step)[0])
        rows += len(blocks[-1][0])
        limits.check_size(rows, len(names))
    return about, [(name, np.concatenate(parts)) for name, parts in zip(names, zip(*blocks, strict=True), strict=False)]


def _read(data: bytes, kind: str, **options: Any) -> tuple[list[np.ndarray], Any]:
    """Return the columns and what the file says of them. Values that it declares missing come as missing."""
    faulthandler.disable()  # a crash here is reported as damage
    warnings.simplefilter("ignore")
    cells, about = getattr(pyreadstat, f"read_{kind}")(io.BytesIO(data), output_format="dict", **options)
    return [_array(found, about.readstat_variable_types[name]) for name, found in cells.items()], about


def _array(cells: list[Any], stored_as: str) -> np.ndarray:
    """Return numbers as floats, and text, dates and times as text."""
    if stored_as != "string" and set(map(type, cells)) <= {float, int, type(None)}:
        return np.array(cells, dtype=np.float32 if stored_as == "float" else float)
    return np.array(["" if cell is None else str(cell) for cell in cells], dtype=object)


def _category_labels(labels: Mapping[str, Mapping[Any, str]]) -> dict[str, Mapping[Any, str]]:
    """Leave out rating scales, whose numbers are the measurements: several items with the same three or more labels."""
    items = Counter(tuple(named.items()) for named in labels.values())
    return {
        name: named
        for name, named in labels.items()
        if len(named) < 3 or items[tuple(named.items())] < _ITEMS_OF_A_SCALE
    }


def _labelled(cells: np.ndarray, labels: Mapping[Any, str] | None) -> np.ndarray:
    """Put labels in place of values, unless most values have none, as in ages with only 99 labelled."""
    if cells.dtype == object:  # a block of dates that were all missing came as NaN
        cells = np.array(list(map(written, cells.tolist())), dtype=object)
    if not labels:
        return cells
    distinct, places = np.unique(cells, return_inverse=True)
    values = [value for value in distinct.tolist() if written(value)]
    if 2 * sum(value in labels for value in values) <= len(values):
        return cells
    return np.array([labels.get(value) or written(value) for value in distinct.tolist()], dtype=object)[places]
