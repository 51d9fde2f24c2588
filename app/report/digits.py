"""Give a printed coefficient enough digits to yield the model's own classes."""

import math
from enum import Enum

import numpy as np

from app.analysis.analysis import Analysis
from fisher_core.arrays import Floats
from fisher_core.coefficients import LinearFunctions, digits_needed
from fisher_core.lda.moments import Moments
from fisher_core.terms import term_values

_CELLS_IN_A_FRAME = 5_000


class Use(Enum):
    """Digits have a use, whose value is how many should outlast cancellation, for the sake of new rows."""

    SCREEN = 3.3
    REPORT = 5.0
    COPY = 6.5


class Digits:
    """This finds one analysis's digits. The screen cannot wait to try every row of a long table, and adds some."""

    def __init__(self, analysis: Analysis, use: Use, prepared: bool = False, most_cells: float = math.inf) -> None:
        """Take the rows in the user's own columns, or else as they are ``prepared``, to try the functions on.

        A table of over ``most_cells`` is spared the trial, as on the screen.
        """
        rows, fit = analysis.document.rows, analysis.fit
        assert fit is not None
        self._spare = use.value
        if len(rows) * len(analysis.inputs) > (_CELLS_IN_A_FRAME if use is Use.SCREEN else most_cells):
            self._spare = max(use.value, math.log10(len(rows)) + 3)
            X = np.vstack([_typical_rows(moments) for moments in analysis.moments.values()])
            X = X[fit.accepts(X)]
        else:
            X = analysis.rows(rows.joined()).X
        self._X = fit.prepare(X) if prepared else term_values(fit.preparation, X)

    def of(self, functions: LinearFunctions) -> int:
        return digits_needed(functions, self._X, self._spare)


def _typical_rows(moments: Moments) -> Floats:
    """Return a class's mean, and two rows that lie as far from it as its real rows do."""
    step = moments.factor[:1].sum(axis=0) / moments.count**0.5
    return np.array([moments.mean, moments.mean - step, moments.mean + step])
