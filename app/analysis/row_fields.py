"""Define the columns of the list of rows: the table's own, and what the fit and the check say of each row."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from app.analysis.analysis import Analysis
from app.analysis.predictions import Predictions, predict
from app.analysis.row_checks import RowChecks, row_checks
from app.document.rows import Chunk
from app.text.i18n import _
from fisher_core.arrays import Integers

_FEW_COLUMNS = 12  # more than this would push the probabilities out of reach, so they come after them


class Kind(Enum):
    CLASS = auto()
    VALUE = auto()
    TEXT = auto()
    PREDICTED = auto()
    PROBABILITY = auto()
    SCORE = auto()
    HELD_OUT = auto()
    HELD_OUT_PROBABILITY = auto()
    TYPICALITY = auto()


FROM_CHECK = Kind.HELD_OUT, Kind.HELD_OUT_PROBABILITY, Kind.TYPICALITY


@dataclass(frozen=True)
class Field:
    kind: Kind
    index: int  # of the table's column, the class or the axis
    title: str


class Fields:
    """The fields form a sequence. Those of the table's own columns are made on demand, as there may be 100,000."""

    def __init__(self, analysis: Analysis) -> None:
        document, fit, model = analysis.document, analysis.fit, analysis.model
        self._table, class_column = document.table, document.study.class_column
        own = Field(Kind.CLASS, class_column, _("class") if document.label_name == "class" else document.label_name)
        self._before = [own, Field(Kind.PREDICTED, 0, _("predicted"))]
        self._columns: Integers = np.delete(np.arange(len(document.columns)), class_column)
        names = list(enumerate(analysis.class_names)) if fit and fit.has_probabilities else []
        axes = range(len(model.eigenvalues) if model else 0)
        checks = [Field(Kind.HELD_OUT, 0, _("held out")), Field(Kind.TYPICALITY, 0, _("typicality"))] if fit else []
        self._after = [
            *(Field(Kind.PROBABILITY, index, f"P({name})") for index, name in names),
            *(Field(Kind.SCORE, index, f"LD{index + 1}") for index in axes),
            *(checks if document.is_drawing else ()),
            *(Field(Kind.HELD_OUT_PROBABILITY, k, _("held-out P({name})").format(name=name)) for k, name in names),
        ]
        if not document.is_drawing:
            self._before += checks
        if len(self._columns) > _FEW_COLUMNS:
            self._before, self._after = self._before + self._after, []

    def __len__(self) -> int:
        return len(self._before) + len(self._columns) + len(self._after)

    def __getitem__(self, place: int) -> Field:
        if (place := place - len(self._before)) < 0:
            return self._before[place]
        if place >= len(self._columns):
            return self._after[place - len(self._columns)]
        column = int(self._columns[place])
        return Field(Kind.TEXT if self._table.is_text(column) else Kind.VALUE, column, self._table.names[column])

    @property
    def layout(self) -> object:
        """Return a value that is equal for equal fields."""
        return self._before, self._table.names, self._table.categories.keys(), self._after


@dataclass(frozen=True, eq=False)
class Cells:
    """This gives the values of some rows in any field. Predictions and checks are worked out on first use."""

    analysis: Analysis
    chunk: Chunk

    @cached_property
    def predictions(self) -> Predictions:
        return predict(self.analysis, self.chunk)

    @cached_property
    def checks(self) -> RowChecks:
        return row_checks(self.analysis, self.chunk)

    def of(self, field: Field) -> np.ndarray:
        """Return a field's value in each row. A predicted class is a label, and a row's own class a text."""
        match field.kind:
            case Kind.VALUE:
                return self.chunk.values[:, field.index]
            case Kind.CLASS | Kind.TEXT:
                return self.analysis.document.table.texts(field.index, self.chunk)
            case Kind.PREDICTED:
                return self.predictions.labels
            case Kind.PROBABILITY:
                return self.predictions.posterior[:, field.index]
            case Kind.SCORE:
                return self.predictions.scores[:, field.index]
            case Kind.HELD_OUT:
                return self.checks.held_out_labels
            case Kind.HELD_OUT_PROBABILITY:
                return self.checks.held_out_posterior[:, field.index]
            case Kind.TYPICALITY:
                return self.checks.typicality
