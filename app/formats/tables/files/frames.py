"""Some tables arrive as whole columns, with their names apart from their cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from app.document import limits
from app.errors import Progress, no_progress
from app.formats.tables.columns import Part, text_part
from app.formats.tables.source import ColumnBlock, Declared, RowBlock, Source, take_head
from app.text.names import tidy_name


@dataclass(kw_only=True)
class FrameSource(Source):
    parts: list[Part]
    first: int = 1  # the number of the first row

    def __post_init__(self) -> None:
        limits.check_size(self._height, len(self.parts))
        self.head = take_head(self.rows(self.first, no_progress))

    @property
    def _height(self) -> int:
        return len(self.parts[0]) if self.parts else 0

    def rows(self, start: int, progress: Progress) -> Iterator[RowBlock]:
        for place in range(max(start - self.first, 0), self._height):
            progress(place / self._height)
            yield RowBlock(self.first + place, [[part.cell(place) for part in self.parts]])

    def blocks(self, start: int, plain: Sequence[bool], progress: Progress) -> Iterator[ColumnBlock]:
        yield ColumnBlock(self.first, self.parts)


def frame_source(columns: Sequence[tuple[str, np.ndarray]], label: int | None = None) -> FrameSource:
    """Make a source of named arrays: numbers with NaN, or str objects with "", where a value is missing."""
    texts = frozenset(place for place, (_name, cells) in enumerate(columns) if cells.dtype == object)
    parts = [text_part(cells.tolist()) if cells.dtype == object else Part(doubles(cells)) for _name, cells in columns]
    return FrameSource(parts=parts, declared=Declared(tuple(tidy_name(name) for name, _cells in columns), label, texts))


def doubles(numbers: np.ndarray) -> np.ndarray:
    """Widen numbers so that a single-precision 5.1 stays 5.1, as its own program shows it."""
    single = numbers.dtype.kind == "f" and numbers.dtype.itemsize == 4
    return (numbers.astype(np.float32).astype(np.dtypes.StringDType()) if single else numbers).astype(float)
