"""All the steps share Fisher's model, its scatter matrices, and the number of digits to print."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.analysis.analysis import Analysis
from app.report.digits import Digits, Use
from app.report.functions import own_model
from app.report.steps.notation import MOST_SHOWN, Matrix, matrix
from fisher_core import Fit, Model
from fisher_core.arrays import Floats
from fisher_core.coefficients import LinearFunctions, boundary, classification_functions
from fisher_core.lda.scatter import Scatter, scatter_matrices
from fisher_core.lda.working import is_redundant

_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class Calculation:
    analysis: Analysis
    fit: Fit
    model: Model

    @classmethod
    def of(cls, analysis: Analysis) -> "Calculation | None":
        """Return None unless Fisher's discriminant is fitted, and is the classifier."""
        model = own_model(analysis)
        return cls(analysis, analysis.fit, model) if analysis.fit and model else None

    @property
    def features(self) -> int:
        return len(self.model.origin)

    @property
    def classes(self) -> list[tuple[int, int]]:
        """List the first few classes, each as the number in its symbols and its label."""
        return list(enumerate(self.model.classes[:MOST_SHOWN].tolist(), 1))

    @cached_property
    def scatter(self) -> Scatter:
        return scatter_matrices(self.model, MOST_SHOWN, MOST_SHOWN)

    @cached_property
    def boundary(self) -> LinearFunctions | None:
        """Return the function w'x - c of two classes, with the cut-off in it."""
        linear = self.fit.rule.linear
        return boundary(linear) if len(self.fit.classes) == 2 and linear else None

    @cached_property
    def digits(self) -> int:
        """Count the significant figures from which a reader could work out a row's class."""
        functions = self.boundary or classification_functions(self.model).main
        return Digits(self.analysis, Use.SCREEN, prepared=True).of(functions)

    @property
    def within_symbol(self) -> str:
        return r"\tilde{S}_W" if self.model.shrinkage else "S_W"

    @property
    def inverse_symbol(self) -> str:
        return self.within_symbol + ("^{-}" if is_redundant(self.model) else "^{-1}")

    def vector(self, values: Floats) -> Matrix:
        return matrix(values, digits=self.digits)

    def square(self, corner: Floats) -> Matrix:
        return matrix(corner, (self.features, self.features))

    def without_rounding(self, weights: Floats) -> Floats:
        """Return a vector of weights, or columns of them, with 0 for those that are only rounding error."""
        inverse_scale = self.model.spectrum.inverse_scale
        influence = abs(weights.T) / np.where(inverse_scale > 0, inverse_scale, 1)
        return np.where((influence > _ROUNDING * influence.max(axis=-1, keepdims=True)).T, weights, 0.0)
