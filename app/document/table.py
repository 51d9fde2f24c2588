"""A table keeps every column and every row of the user's data, with no word on what they are used for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from app.document.rows import Chunk, Rows
from app.text.typed_numbers import parse_typed
from fisher_core.arrays import Floats, Integers

TEXT = np.dtypes.StringDType()


@dataclass(frozen=True, eq=False)
class Table:
    """A column holds numbers or text. A cell of text is stored as its place among that column's categories."""

    names: tuple[str, ...]  # distinct
    rows: Rows
    categories: Mapping[int, np.ndarray] = field(default_factory=dict)  # the distinct texts of each column of text

    def is_text(self, column: int) -> bool:
        return column in self.categories

    @property
    def numeric_columns(self) -> list[int]:
        return [column for column in range(len(self.names)) if column not in self.categories]

    def cells(self, column: int) -> Floats:
        """Return a whole column as it is stored."""
        return np.concatenate([np.empty(0), *(chunk.values[:, column] for chunk in self.rows.chunks)])

    def texts(self, column: int, chunk: Chunk) -> np.ndarray:
        """Return a chunk's cells in a column of text. An empty cell is an empty string."""
        places, texts = category_places(chunk.values[:, column]), np.zeros(len(chunk), dtype=TEXT)
        texts[places >= 0] = self.categories[column][places[places >= 0]]
        return texts

    def value_counts(self, column: int, most: int) -> dict[str, int] | None:
        """Count the rows with each value of a column, in sorted order. Return None if there are over ``most``."""
        cells = self.cells(column)
        values, counts = np.unique(cells[~np.isnan(cells)], return_counts=True)
        if len(values) > most:
            return None
        texts = (
            self.categories[column][values.astype(np.intp)].tolist() if self.is_text(column) else map(numeral, values)
        )
        found = dict(zip(texts, counts.tolist(), strict=True))
        return {text: found[text] for text in in_sorted_order(found)}

    def with_texts(self, column: int, texts: Sequence[str]) -> tuple["Table", Floats]:
        """Return the table with these texts among a column's categories, and the cell that stands for each."""
        known = self.categories[column]
        if len(texts) == 1 and texts[0]:  # a typed cell must not cost a dictionary of a million names
            found = np.flatnonzero(known == texts[0])
            places = {texts[0]: int(found[0])} if len(found) else {}
        else:
            places = {text: place for place, text in enumerate(known.tolist())}
        new = [text for text in dict.fromkeys(texts) if text and text not in places]
        places |= {text: len(known) + place for place, text in enumerate(new)}
        cells = np.array([places[text] if text else np.nan for text in texts], dtype=float)
        return self.with_categories(column, np.concatenate([known, np.array(new, dtype=TEXT)])) if new else self, cells

    def with_categories(self, column: int, categories: np.ndarray) -> "Table":
        return replace(self, categories={**self.categories, column: categories})

    def with_text_columns(self, names: Sequence[str]) -> "Table":
        """Add empty columns of text after the last."""
        if not names:
            return self
        width = len(self.names) + len(names)
        rows = self.rows.with_values(
            width, lambda chunk: np.pad(chunk.values, ((0, 0), (0, len(names))), constant_values=np.nan)
        )
        empty = dict.fromkeys(range(len(self.names), width), np.zeros(0, dtype=TEXT))
        return Table((*self.names, *names), rows, {**self.categories, **empty})

    def as_text(self, column: int) -> "Table":
        """Store a column of numbers as categories."""
        if self.is_text(column):
            return self
        values = np.unique(cells := self.cells(column), equal_nan=True)[: -1 if np.isnan(cells).any() else None]
        table = self._recoded(column, lambda cells: np.where(np.isnan(cells), np.nan, values.searchsorted(cells)))
        return table.with_categories(column, np.array([numeral(value) for value in values], dtype=TEXT))

    def as_numbers_if_possible(self, column: int) -> "Table":
        """Store a column of text as numbers, if that changes the spelling of none."""
        texts = self.categories[column].tolist()
        numbers = [parse_typed(text) for text in texts]
        if not texts or any(text and (n is None or numeral(n) != text) for n, text in zip(numbers, texts, strict=True)):
            return self
        lookup = np.array([*numbers, None], dtype=float)
        table = self._recoded(column, lambda cells: lookup[category_places(cells)])
        return replace(table, categories={other: kept for other, kept in self.categories.items() if other != column})

    def _recoded(self, column: int, recode: Callable[[Floats], Floats]) -> "Table":
        def values_of(chunk: Chunk) -> Floats:
            values = chunk.values.copy(order="F")
            values[:, column] = recode(values[:, column])
            return values

        return replace(self, rows=self.rows.with_values(len(self.names), values_of))


def category_places(cells: Floats) -> Integers:
    """Turn stored cells of text into indices, with -1 for an empty cell."""
    return np.asarray(np.fmax(cells, -1).astype(np.intp))


def numeral(value: float) -> str:
    """Spell a number exactly and briefly."""
    return repr(float(value) + 0.0).removesuffix(".0")


def in_sorted_order(texts: Iterable[str]) -> list[str]:
    """Sort texts by their value if all are numbers, and otherwise by their characters."""
    numbers = {text: parse_typed(text) for text in texts}
    if None in numbers.values():
        return sorted(numbers)
    return sorted(numbers, key=lambda text: (numbers[text], text))


def categorised(blocks: Iterable[tuple[Sequence[str], Integers | None]]) -> tuple[np.ndarray, Floats]:
    """Turn a column's texts into its categories and stored cells.

    Each block has some texts, and either each cell's place among them or None if they are the cells themselves.
    """
    places: dict[str, float] = {"": np.nan}
    parts = [np.empty(0)]
    for texts, codes in blocks:
        cells = np.array([places.setdefault(text, len(places) - 1) for text in texts], dtype=float)
        parts.append(cells if codes is None else cells[codes])
    return np.array(list(places)[1:], dtype=TEXT), np.concatenate(parts)
