"""Give class scores that are affine in the row."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, Frozen
from fisher_core.inputs import as_rows

_BLOCK_CELLS = 1 << 16
_FAR_APART = 1e3  # standard deviations; beyond it, linear scores cancel too many digits
_TIE = 1e-11


@dataclass(frozen=True, eq=False)
class Metric(Frozen):
    """In the coordinates ``(x - origin) @ basis``, Euclidean distance to the class ``centres`` decides."""

    basis: Floats  # (d, r)
    centres: Floats  # (K, r)

    @property
    def weights(self) -> Floats:
        """Return the (d, K) slopes of `closeness`."""
        return self.basis @ self.centres.T

    @property
    def biases(self) -> Floats:
        """Return the (K,) values of `closeness` at the origin."""
        biases: Floats = -0.5 * (self.centres**2).sum(axis=1)
        return biases

    def tempered(self, temperature: float) -> "Metric":
        """Return the metric with every squared distance divided by ``temperature``."""
        return self if temperature == 1 else Metric(self.basis * temperature**-0.5, self.centres * temperature**-0.5)

    def closeness(self, centred: Floats) -> Floats:
        """Return (K, n) minus half the squared distance to each centre, up to a constant for each row."""
        if abs(self.centres).max(initial=0) < _FAR_APART:
            return self.centres @ (self.basis.T @ centred.T) + self.biases[:, None]
        return -0.5 * self.squared_distances(centred)

    def squared_distances(self, centred: Floats) -> Floats:
        """Return the (K, n) squared distances from the centres to the rows."""
        places = self.basis.T @ centred.T
        return np.array([((places - centre[:, None]) ** 2).sum(axis=0) for centre in self.centres])


@dataclass(frozen=True, eq=False)
class LinearRule(Frozen):
    """The class scores are affine in the row: ``(x - origin) @ pooled.weights + pooled.biases + bonus``.

    Attributes
    ----------
    origin : ndarray of shape (d,)
        A point among the rows, so that data far from zero keep their digits.
    pooled : Metric
        The part of the scores that depends on the row.
    bonus : ndarray of shape (K,)
        The log priors, and the shift of a cut-off.
    perfect : Metric or None
        Directions with no spread within classes. Only the classes that are nearest there take part.

    Examples
    --------
    >>> rule = LinearRule.from_weights(np.zeros(1), np.array([[-1.0, 1.0]]), np.array([0.0, 0.5]))
    >>> rule.scores([[2.0]])
    array([[-2. ,  2.5]])
    """

    origin: Floats
    pooled: Metric
    bonus: Floats
    perfect: Metric | None = None

    @classmethod
    def from_weights(cls, origin: Floats, weights: Floats, constants: Floats) -> "LinearRule":
        """Return the rule ``(x - origin) @ weights + constants``, for (d, K) weights and (K,) constants."""
        return cls(origin, Metric(weights, np.eye(len(constants))), constants + 0.5)

    def scores(self, X: ArrayLike) -> Floats:
        """Return the (n, K) scores of (n, d) rows. A class that the perfect directions rule out has minus infinity."""
        blocks = centred_blocks(X, self.origin, len(self.bonus))
        return np.concatenate([self._block_scores(block) for block in blocks], axis=1).T

    def _block_scores(self, centred: Floats) -> Floats:
        scores: Floats = self.pooled.closeness(centred) + self.bonus[:, None]
        if self.perfect is not None:
            distances = np.sqrt(self.perfect.squared_distances(centred))
            scores[distances > distances.min(axis=0) + _TIE * distances.max(axis=0)] = -np.inf
        return scores


def centred_blocks(X: ArrayLike, origin: Floats, width: int = 1) -> Iterator[Floats]:
    """Yield checked rows less the origin, in blocks that stay in the cache even with ``width`` results for each row."""
    rows = as_rows(X, len(origin))
    size = max(_BLOCK_CELLS // max(len(origin), width), 256)
    for start in range(0, max(len(rows), 1), size):
        yield np.subtract(rows[start : start + size].T, origin[:, None], order="C").T
