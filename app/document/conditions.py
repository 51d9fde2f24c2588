"""Pick rows by a condition on a column, or by their ids."""

import operator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from app.document.rows import NO_IDS, Chunk
from app.document.table import Table, category_places
from app.text.typed_numbers import parse_typed
from fisher_core.arrays import Flags, Floats, Integers

Relation = Literal["=", "!=", "<", "<=", ">", ">="]
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Condition:
    """It tests one column. The values are spelt out, so that they mean the same for numbers and for text."""

    column: int
    relation: Relation
    values: tuple[str, ...]  # one number for a comparison

    def holds(self, table: Table, chunk: Chunk) -> Flags:
        """Test each row of a chunk. An empty cell passes only ``!=``."""
        return self.holds_of(table, chunk.values[:, self.column])

    def holds_of(self, table: Table, cells: Floats) -> Flags:
        """Test stored cells of the column."""
        if not table.is_text(self.column):
            return self._test(cells, _numbers(self.values))
        places, rows = np.unique(category_places(cells), return_inverse=True)
        texts = [str(table.categories[self.column][place]) if place >= 0 else "" for place in places.tolist()]
        if self.relation in COMPARISONS:
            return self._test(_numbers(texts), _numbers(self.values))[rows]
        return self._test(np.array(texts, dtype=object), np.array(self.values, dtype=object))[rows]

    def _test(self, cells: np.ndarray, values: np.ndarray) -> Flags:
        if self.relation in COMPARISONS:
            return np.asarray(COMPARISONS[self.relation](cells, values[0]))
        return np.isin(cells, values, invert=self.relation == "!=")


@dataclass(frozen=True, eq=False)
class RowSet:
    """It names rows by their ascending ids. Two sets are compared by identity, which is instant at any size."""

    ids: Integers = field(default_factory=lambda: NO_IDS)

    def __len__(self) -> int:
        return len(self.ids)

    def holds(self, ids: Integers) -> Flags:
        if not len(self.ids):
            return np.zeros(len(ids), dtype=bool)
        return np.asarray(self.ids[self.ids.searchsorted(ids).clip(max=len(self.ids) - 1)] == ids)


NO_ROWS = RowSet()


def _numbers(texts: tuple[str, ...] | list[str]) -> np.ndarray:
    return np.array([parse_typed(text) for text in texts], dtype=float)
