"""Prepare a row as a fitted recipe does, before its classifier sees it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Flags, Floats
from fisher_core.classifiers.linear import LinearRule, Metric
from fisher_core.inputs import as_matrix, as_rows
from fisher_core.preprocessing.components import Components
from fisher_core.preprocessing.logarithm import Logarithm
from fisher_core.preprocessing.selection import Selection


@dataclass(frozen=True, eq=False)
class Preparation:
    """Rows of ``features`` columns go through these steps, in this order. Any of them may be None."""

    features: int
    logarithm: Logarithm | None = None
    selection: Selection | None = None
    components: Components | None = None

    @property
    def changes_rows(self) -> bool:
        """Return whether there is any step."""
        return bool(self.logarithm or self.selection or self.components)

    def accepts(self, X: ArrayLike) -> Flags:
        """Flag the (n, d) rows that the transform is defined for."""
        rows = as_matrix(X, self.features)
        return self.logarithm.accepts(rows) if self.logarithm else np.ones(len(rows), dtype=bool)

    def apply(self, X: ArrayLike) -> Floats:
        """Return the (n, d) rows after every step."""
        rows = as_rows(X, self.features)
        for step in self.logarithm, self.selection, self.components:
            if step:
                rows = step.apply(rows)
        return rows

    def pull_back(self, rule: LinearRule) -> LinearRule | None:
        """Restate a rule for prepared rows as a rule for plain ones. Return None if the transform bends it."""
        if self.logarithm:
            return None
        if self.components:
            weights, centre = self.components.weights, rule.origin

            def turned(metric: Metric) -> Metric:
                return Metric(weights @ metric.basis, metric.centres + centre @ metric.basis)

            perfect = rule.perfect and turned(rule.perfect)
            rule = LinearRule(self.components.origin, turned(rule.pooled), rule.bonus, perfect)
        if self.selection:
            selected = list(self.selection.selected)

            def padded(values: Floats) -> Floats:
                whole = np.zeros((self.features, *values.shape[1:]))
                whole[selected] = values
                return whole

            perfect = rule.perfect and Metric(padded(rule.perfect.basis), rule.perfect.centres)
            pooled = Metric(padded(rule.pooled.basis), rule.pooled.centres)
            rule = LinearRule(padded(rule.origin), pooled, rule.bonus, perfect)
        return rule
