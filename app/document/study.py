"""A study says what to do with a table: which column is the class, what takes part, the recipe and the check."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from app.document.classes import UNLABELLED, ClassStyle
from app.document.conditions import COMPARISONS, NO_ROWS, Condition, RowSet
from app.document.rows import ADDED, Chunk
from app.document.table import Table, category_places
from fisher_core import Recipe
from fisher_core.arrays import Flags, Integers

# Given priors are positive weights, one for each class; they are normalised over the classes that have rows.
PriorChoice = Literal["equal", "proportional"] | tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Study:
    """A row's class is the one named in its cell of the class column. A name that is no class's marks an unknown row.

    The recipe names a class by its label, which is its place in ``classes``.
    """

    class_column: int  # a column of text
    classes: tuple[ClassStyle, ...]  # never empty; each name is one of that column's categories
    features: tuple[int, ...]  # ascending
    recipe: Recipe = field(default_factory=Recipe)
    merged: Mapping[str, str] = field(default_factory=dict)  # other names, and the class that each was merged into
    filters: tuple[Condition, ...] = ()
    excluded: RowSet = NO_ROWS
    group: int | None = None  # the column whose groups are held out whole
    test_rows: Condition | None = None  # these are scored, and never fitted
    permutations: int = 0
    seed: int = 0

    def uses(self, column: int) -> bool:
        """Say whether a column is a feature."""
        place = bisect_left(self.features, column)
        return self.features[place : place + 1] == (column,)

    def with_merged_names(self, condition: Condition) -> Condition:
        """Widen a condition that names a class to the names that were merged into that class."""
        if condition.column != self.class_column or condition.relation in COMPARISONS:
            return condition
        others = (name for name, target in self.merged.items() if target in condition.values)
        return replace(condition, values=tuple(dict.fromkeys([*condition.values, *others])))


@dataclass(frozen=True, eq=False)
class Roles:
    """These are the parts that the rows of a chunk play in a study."""

    classes: Integers  # (n,) int16 label of the row's class, or UNLABELLED
    included: Flags  # (n,) neither filtered out nor excluded
    tested: Flags  # (n,) kept back as a test
    labels: Integers  # (n,) the label that the fit is given: UNLABELLED unless the row is included and not tested

    @cached_property
    def all_included(self) -> bool:
        return bool(self.included.all())

    @cached_property
    def counts(self) -> Integers:
        """Count the included rows with each label, the unlabelled first."""
        labels = self.labels if self.all_included else self.labels[self.included]
        if len(labels) > 1000 and (highest := int(labels.max())) < 4:  # quicker than counting one by one
            return np.array([np.count_nonzero(labels == label) for label in range(UNLABELLED, highest + 1)])
        return np.bincount(labels + 1)


@dataclass(frozen=True)
class RoleRules:
    """A row's role depends on these. Chunks remember their roles for as long as they stay equal."""

    class_column: int
    category_labels: tuple[int, ...]
    filters: tuple[Condition, ...]
    excluded: RowSet
    test_rows: Condition | None

    @classmethod
    def of(cls, table: Table, study: Study) -> "RoleRules":
        labels = {style.name: label for label, style in enumerate(study.classes)}
        names = table.categories[study.class_column].tolist()
        by_category = tuple(labels.get(study.merged.get(name, name), UNLABELLED) for name in names)
        filters = tuple(map(study.with_merged_names, study.filters))
        return cls(study.class_column, by_category, filters, study.excluded, study.test_rows)

    def apply(self, table: Table, chunk: Chunk) -> Roles:
        lookup = np.array([*self.category_labels, UNLABELLED], dtype=np.int16)
        classes = lookup.take(category_places(chunk.values[:, self.class_column]))
        included = ~self.excluded.holds(chunk.ids)
        for condition in self.filters:
            included &= condition.holds(table, chunk) | self._is_exempt(condition, chunk, classes)
        tested = self.test_rows.holds(table, chunk) if self.test_rows else np.zeros(len(chunk), dtype=bool)
        restricted = self.filters or len(self.excluded) or self.test_rows
        return Roles(
            classes, included, tested, np.where(included & ~tested, classes, UNLABELLED) if restricted else classes
        )

    def _is_exempt(self, condition: Condition, chunk: Chunk, classes: Integers) -> Flags:
        """Leaving classes out keeps the rows to classify, and no filter hides a new row for lack of that column."""
        if condition.column == self.class_column:
            return np.asarray(classes == UNLABELLED)
        return np.asarray(chunk.flagged(ADDED) & np.isnan(chunk.values[:, condition.column]))
