"""Provide coordinates in which the within-class scatter is diagonal."""

from typing import NamedTuple

import numpy as np

from fisher_core.arrays import Floats, seal
from fisher_core.lda.factoring import lower_product
from fisher_core.lda.standardising import Standardised


class Directions(NamedTuple):
    """A (d, rank) matrix T holds directions among the standardised features, each with its within-class spread.

    T is ``span @ mixing``, or ``span`` itself. For wide data, multiplying the two out would take longer than the fit.
    """

    span: Floats
    spreads: Floats
    mixing: Floats | None = None
    unseen: Floats | None = None  # (d, any) orthonormal directions in which no row varies, where T is not orthonormal
    factor_rows: Floats | None = None  # (any, rank) the coordinates of the rows of S_W's factor, where they come free

    @property
    def is_principal(self) -> bool:
        """Return whether the directions are orthonormal."""
        return self.unseen is None

    def times(self, axes: Floats) -> Floats:
        """Return the (d, m) ``T @ axes``."""
        return self.span @ axes if self.mixing is None else ((self.mixing @ axes).T @ self.span.T).T

    def leading(self, count: int | None = None) -> Floats:
        """Return T's first ``count`` columns, or by default all."""
        return self.span[:, :count] if self.mixing is None else (self.mixing[:, :count].T @ self.span.T).T

    def coordinates(self, columns: Floats) -> Floats:
        """Return the (rank, m) ``T.T @ columns``."""
        if self.unseen is not None and len(self.spreads) == len(self.span):
            return lower_product(self.span.T, columns)
        return self.span.T @ columns if self.mixing is None else self.mixing.T @ (self.span.T @ columns)

    def outside(self, columns: Floats) -> Floats:
        """Return the (d, m) parts of standardised columns that lie where no row varies."""
        if self.unseen is None:
            return columns - self.times(self.coordinates(columns))
        return self.unseen @ (self.unseen.T @ columns)


class Frame(NamedTuple):
    """In the coordinates ``((x - origin) * inverse_scale) @ T``, S_W is ``diag(spreads ** 2)``.

    In a *principal* frame the directions T are orthonormal, so diag(S_T) is the identity, and a spread is exactly 0
    where the classes separate perfectly. In a *whitened* one every spread is 1. That is many times quicker to find, but
    serves one shrinkage only: S_W as shrunk is then the identity, which `whitening` leaves as it is.
    """

    inverse_scale: Floats  # (d,)
    noise: Floats  # (d,) the length of each standardised column's rounding error
    directions: Directions
    spreads: Floats  # (rank,)
    means: Floats  # (K, rank) class means
    between: Floats  # (K, rank) a factor of S_B

    @classmethod
    def of(cls, scatter: Standardised, directions: Directions) -> "Frame":
        """Return the frame along some directions."""
        classes, noise = len(scatter.counts), scatter.noise
        both = np.concatenate([scatter.centred_means, scatter.between_factor]) * scatter.inverse_scale
        both = directions.coordinates(both.T).T
        seal(scatter.inverse_scale, noise, both, *(own for own in directions if own is not None))
        return cls(scatter.inverse_scale, noise, directions, directions.spreads, both[:classes], both[classes:])

    def in_units(self, axes: Floats) -> Floats:
        """Return the (d, m) weights on the features as given that make (rank, m) weights on the coordinates."""
        weights: Floats = self.inverse_scale[:, None] * self.directions.times(axes)
        return weights

    def whitening(self, shrinkage: float) -> Floats:
        """Return the (rank,) reciprocal spreads of (1 - g) S_W + g diag(S_T), with 0 where there is none."""
        spreads = np.sqrt((1 - shrinkage) * self.spreads**2 + shrinkage) if shrinkage else self.spreads
        if np.count_nonzero(spreads) == len(spreads):
            return 1 / spreads
        return np.reciprocal(spreads, out=np.zeros(len(spreads)), where=spreads > 0)

    def rounding(self, axes: Floats) -> Floats:
        """Return how much of the scatter factor along each of (rank, m) axes may be mere rounding."""
        return self.noise @ abs(self.directions.times(axes))

    def worst_rounding(self, shrinkage: float) -> float:
        """Return the most that rounding may add to any spread, as a part of it."""
        return float((self.noise @ abs(self.directions.leading()) * self.whitening(shrinkage)).max())
