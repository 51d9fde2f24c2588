"""A document is the user's work: a table, a study of it, and any live clouds. It is immutable."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from app.document.classes import ClassStyle, styled
from app.document.rows import Chunk, Rows
from app.document.study import RoleRules, Roles, Study
from app.document.table import TEXT, Table
from fisher_core import Recipe
from fisher_core.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Cloud:
    """Its Gaussian points stay live: the attached row ``first_id + i`` is ``mean + shape @ draws[i]``."""

    key: int  # names the cloud through its edits
    label: int
    columns: tuple[int, int]
    mean: Floats  # (2,)
    shape: Floats  # (2, 2)
    seed: int
    first_id: int
    draws: Floats  # (count, 2)

    @property
    def covariance(self) -> Floats:
        return self.shape @ self.shape.T

    @property
    def ids(self) -> Integers:
        return np.arange(self.first_id, self.first_id + len(self.draws))


@dataclass(frozen=True, eq=False)
class Provenance:
    """It keeps what an import found, so that a report can say how the data came to be as they are."""

    ids: Integers  # of the rows that were read
    notes: Mapping[str, tuple[str, ...]]  # on how the file was read, in each language


@dataclass(frozen=True, eq=False)
class Document:
    table: Table = field(default_factory=lambda: _DRAWING.table)
    study: Study = field(default_factory=lambda: _DRAWING.study)
    clouds: tuple[Cloud, ...] = ()
    provenance: Provenance | None = None
    credit: str = ""  # where public data came from

    @property
    def rows(self) -> Rows:
        return self.table.rows

    @property
    def columns(self) -> tuple[str, ...]:
        return self.table.names

    @property
    def classes(self) -> tuple[ClassStyle, ...]:
        return self.study.classes

    @property
    def features(self) -> tuple[int, ...]:
        return self.study.features

    @property
    def recipe(self) -> Recipe:
        return self.study.recipe

    @property
    def label_name(self) -> str:
        return self.columns[self.study.class_column]

    @cached_property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(self.columns[column] for column in self.features)

    @property
    def is_drawable(self) -> bool:
        """Say whether the features are two numbers, so that a place on the plane stands for exactly one point."""
        return len(self.features) == 2 and not any(map(self.table.is_text, self.features))

    @property
    def is_drawing(self) -> bool:
        """Say whether these are only points on a plane, with no table behind them."""
        return self.provenance is None and self.is_drawable and len(self.columns) == 3

    @cached_property
    def role_rules(self) -> RoleRules:
        return RoleRules.of(self.table, self.study)

    def roles(self, chunk: Chunk) -> Roles:
        return chunk.remembered("roles", self.role_rules, lambda: self.role_rules.apply(self.table, chunk))

    @cached_property
    def label_counts(self) -> list[int]:
        """Count the included rows of each class, then those to classify, so that ``[UNLABELLED]`` works."""
        counts = np.zeros(len(self.classes) + 1, dtype=np.int64)
        for chunk in self.rows.chunks:
            own = self.roles(chunk).counts
            counts[: len(own)] += own
        return [*counts[1:].tolist(), int(counts[0])]

    def cloud(self, key: int | None) -> Cloud | None:
        return next((cloud for cloud in self.clouds if cloud.key == key), None)


def empty_document(features: Sequence[str], classes: Sequence[str], label_name: str = "class") -> Document:
    """Make a document with no rows, whose columns are these features and then the class."""
    width = len(features)
    table = Table((*features, label_name), Rows(width + 1), {width: np.array(list(classes), dtype=TEXT)})
    return Document(table, Study(width, styled(classes), tuple(range(width))))


_DRAWING: Document = empty_document(("x", "y"), ("A", "B"))
