"""Make the numbers that a recipe is given: numeric features as they are, and text features as columns of 0 and 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.document.classes import UNLABELLED
from app.document.document import Document
from app.document.rows import NO_IDS, Chunk
from app.document.table import Table, in_sorted_order
from fisher_core.arrays import Flags, Floats, Integers


@dataclass(frozen=True, eq=False)
class Sample:
    """These rows have a value for every input."""

    ids: Integers
    X: Floats
    labels: Integers

    def __len__(self) -> int:
        return len(self.ids)

    def select(self, which: Flags) -> "Sample":
        return self if which.all() else Sample(self.ids[which], self.X[which], self.labels[which])


@dataclass(frozen=True)
class Inputs:
    """These are the columns of X. A text feature has one for each value in the fitted rows, except the first."""

    features: tuple[int, ...]
    levels: tuple[tuple[int, tuple[int, ...]], ...] = ()  # each text feature, with those values as stored cells

    @classmethod
    def of(cls, document: Document) -> "Inputs":
        plain, table = cls(document.features), document.table
        texts = sorted(table.categories.keys() & set(document.features))
        if not texts:
            return plain
        fitted = [np.empty((0, len(texts)))]
        for chunk in table.rows.chunks:
            complete = ~np.isnan(plain.matrix(chunk)).any(axis=1) & (document.roles(chunk).labels != UNLABELLED)
            fitted.append(chunk.values[:, texts][complete])
        levels = []
        for column, cells in zip(texts, np.concatenate(fitted).T, strict=True):
            places = {str(table.categories[column][place]): place for place in np.unique(cells).astype(int).tolist()}
            levels.append((column, tuple(places[text] for text in in_sorted_order(places))))
        return cls(document.features, tuple(levels))

    def __len__(self) -> int:
        return len(self.columns)

    @cached_property
    def columns(self) -> tuple[int, ...]:
        """Return the table's column behind each input."""
        return tuple(column for column, _level in self._sources) if self.levels else self.features

    @cached_property
    def indicators(self) -> tuple[int, ...]:
        """Return the places of the inputs that were made from text."""
        return tuple(k for k, (_column, level) in enumerate(self._sources) if level is not None) if self.levels else ()

    def names(self, table: Table) -> tuple[str, ...]:
        return tuple(
            table.names[column] + ("" if level is None else f"={table.categories[column][level]}")
            for column, level in self._sources
        )

    def matrix(self, chunk: Chunk) -> Floats:
        """Return X for a chunk's rows. NaN stands for an empty cell, and for a text that the fit has not seen."""
        X = chunk.values[:, self._index]
        for place in self.indicators:
            column, level = self._sources[place]
            X[:, place] = X[:, place] == level
        for column, levels in self.levels:
            X[~np.isin(chunk.values[:, column], levels)] = np.nan
        return X

    def lacks_logarithm(self, X: Floats) -> Flags:
        """Flag the rows of X that have a measurement of 0 or less."""
        return np.asarray(np.delete(X <= 0, self.indicators, axis=1).any(axis=1))

    @cached_property
    def _sources(self) -> list[tuple[int, int | None]]:
        later: dict[int, Sequence[int | None]] = {column: levels[1:] for column, levels in self.levels}
        return [(column, level) for column in self.features for level in later.get(column, [None])]

    @cached_property
    def _index(self) -> slice | Integers:
        """Return a slice where possible, since that copies nothing."""
        columns = self.columns
        if columns and not self.levels and columns[-1] - columns[0] == len(columns) - 1:
            return slice(columns[0], columns[-1] + 1)
        return np.array(columns, dtype=np.intp)


def usable_rows(document: Document, inputs: Inputs, chunk: Chunk) -> Sample:
    """Return the rows of a chunk that the study includes and that have every input, with or without a class."""
    roles = document.roles(chunk)
    rows = Sample(chunk.ids, inputs.matrix(chunk), roles.labels)

    def usable() -> Flags | None:
        found = roles.included & ~np.isnan(rows.X.T).any(axis=0)
        return None if found.all() else found

    which = chunk.remembered("usable", (document.role_rules, inputs), usable)
    return rows if which is None else rows.select(which)


def joined(samples: Sequence[Sample], width: int) -> Sample:
    if len(samples) < 2:
        return samples[0] if samples else Sample(NO_IDS, np.empty((0, width)), np.empty(0, dtype=np.int16))
    return Sample(*(np.concatenate([getattr(part, name) for part in samples]) for name in ("ids", "X", "labels")))
