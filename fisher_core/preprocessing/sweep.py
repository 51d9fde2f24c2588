"""Keep regressions on a set of features that changes by one at a time, as stepwise selection needs."""

import numpy as np

from fisher_core.arrays import EPS, Floats, column_norms
from fisher_core.lda.triangles import triangle
from fisher_core.progress import Progress

TOLERANCE = 0.001  # the least part of its within-class variance that a feature must have to itself


class Sweep:
    """A sweep holds every feature's within-class regression on the chosen ones.

    It works on factors of S_W and S_B and never forms either, so a step costs one pass over ``within``.
    A feature's *gain* is how much it divides Wilks' lambda by, less 1. Its partial F is a multiple of that.

    Parameters
    ----------
    within : ndarray of shape (any, d)
        A factor of S_W whose columns have length 1, or 0 for features that must stay out.
    between : ndarray of shape (contrasts, d)
        A factor of S_B in the same units.
    progress : callable
        Is told of each change. Their number is not known beforehand, so it never reaches 1.
    """

    def __init__(self, within: Floats, between: Floats, progress: Progress) -> None:
        self._progress, self._changes = progress, 0
        self.chosen: list[int] = []
        self._within, self._between = within, between
        self._unexplained = column_norms(within) ** 2
        self._adjusted = between.copy()  # the class means of the regressions' residuals
        self._columns = np.empty((0, len(within)))  # the chosen columns of ``within``, as rows
        self._duals = np.empty((0, len(within)))  # their pseudo-inverse: duals @ duals.T is the inverse of their S_W

    def tolerates(self, feature: int) -> bool:
        """Return whether enough of a feature is left unexplained for it to enter."""
        return bool(self._unexplained[feature] >= TOLERANCE)

    def enter(self, feature: int) -> None:
        """Add a feature to the chosen ones."""
        column = self._within[:, feature]
        slopes = self._duals @ column
        residual = column - slopes @ self._columns
        residual -= (self._duals @ residual) @ self._columns  # once more, for what rounding left
        dual = residual / (residual @ residual)
        self._duals = np.vstack([self._duals - slopes[:, None] * dual, dual])
        self._columns = np.vstack([self._columns, column])
        self.chosen.append(feature)
        self._explain(len(self.chosen) - 1, 1.0)

    def remove(self, feature: int) -> None:
        """Take a feature out of the chosen ones."""
        place = self.chosen.index(feature)
        self._explain(place, -1.0)
        dual, others = self._duals[place], np.delete(self._duals, place, axis=0)
        self._duals = others - (others @ dual / (dual @ dual))[:, None] * dual
        self._columns = np.delete(self._columns, place, axis=0)
        del self.chosen[place]

    def gains(self) -> tuple[Floats, Floats, float]:
        """Return the chosen features' gains, all d features' gains (-1 if they cannot enter), and Wilks' lambda."""
        whitened = self._between[:, self.chosen] @ self._duals
        # The triangle is a root of I + whitened @ whitened.T, found without squaring means that are far apart.
        root = triangle(np.vstack([whitened.T, np.eye(len(whitened))]))
        damping = np.linalg.inv(root.T)
        own = damping @ whitened @ self._duals.T
        parts = np.einsum("ij,ij->j", own, own) / np.einsum("ij,ij->i", self._duals, self._duals)
        added = damping @ self._adjusted
        entering = np.full(len(self._unexplained), -1.0)
        np.divide(
            np.einsum("ij,ij->j", added, added), self._unexplained, entering, where=self._unexplained >= TOLERANCE
        )
        return parts / np.maximum(1 - parts, EPS), entering, float(np.prod(damping.diagonal() ** 2))

    def _explain(self, place: int, sign: float) -> None:
        """Add to every regression, or take from it, the direction that one chosen feature has to itself."""
        direction = self._duals[place] / np.linalg.norm(self._duals[place])
        along = direction @ self._within
        means = self._between[:, self.chosen] @ (self._duals @ direction)
        self._unexplained -= sign * along**2
        self._adjusted -= (sign * means)[:, None] * along
        self._changes += 1
        self._progress(self._changes / (self._changes + len(along)))
