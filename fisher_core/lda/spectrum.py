"""Decompose the within-class scatter in standardised coordinates, with the rule for singular data.

The rule is: drop constant columns, then take the limit of S_W + e diag(S_T) as e goes to 0.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fisher_core.arrays import Flags, Floats
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.lda.frames import Frame
from fisher_core.lda.moments import MANY_FEATURES, Moments, require_classes
from fisher_core.lda.principal import principal_directions
from fisher_core.lda.standardising import Standardised, standardise
from fisher_core.lda.whitening import whitened_directions
from fisher_core.progress import Progress, part


@dataclass(frozen=True, eq=False)
class Spectrum:
    """A spectrum holds the directions in which the data vary, and the within-class spread along each.

    With many features the eigenvectors take most of the time, so `principal` and `spreads` may be left until they are
    asked for. A fit to well-conditioned rows does not need them.
    """

    scatter: Standardised
    frames: Mapping[float, Frame]  # by the shrinkage that each was made for; there is always one for 0
    pointlike: bool  # S_W is zero, and the coordinates keep the units given

    @property
    def unshrunk(self) -> Frame:
        """Return a frame in which S_W itself is diagonal."""
        return self.frames[0.0]

    @property
    def counts(self) -> Floats:
        """Return the (K,) numbers of rows in the classes."""
        return self.scatter.counts

    @property
    def inverse_scale(self) -> Floats:
        """Return the (d,) reciprocals of the columns' total spreads, with 0 for constant columns."""
        return self.scatter.inverse_scale

    @property
    def varying(self) -> Flags:
        """Flag the (d,) columns that are not constant."""
        return self.scatter.varying

    @property
    def within_sizes(self) -> Floats:
        """Return the (d,) roots of the columns' scatter within classes."""
        return self.scatter.within_sizes

    @property
    def noise(self) -> Floats:
        """Return the (d,) lengths of the columns' rounding errors, in their own units."""
        return self.scatter.rounding

    @property
    def total_sizes(self) -> Floats:
        """Return the (d,) roots of the columns' total scatter."""
        return np.hypot(self.scatter.within_sizes, self.scatter.between_sizes)

    @property
    def degrees_of_freedom(self) -> float:
        """Return n - K, but at least 1."""
        counts = self.scatter.counts.tolist()
        return max(float(sum(counts)) - len(counts), 1.0)

    @property
    def rank(self) -> int:
        """Return the number of directions in which the rows vary."""
        return len(self.unshrunk.spreads)

    @property
    def flat_directions(self) -> int:
        """Return the number of those in which no class has any spread."""
        return self.rank - int(np.count_nonzero(self.unshrunk.spreads))

    @property
    def is_regular(self) -> bool:
        """Return whether S_W has an inverse."""
        return self.rank - self.flat_directions == len(self.scatter.origin)

    @cached_property
    def principal(self) -> Frame:
        """Return the frame of S_W's eigenvectors."""
        return (
            self.unshrunk
            if self.unshrunk.directions.is_principal
            else Frame.of(self.scatter, principal_directions(self.scatter))
        )

    @property
    def spreads(self) -> Floats:
        """Return the (rank,) roots of the standardised S_W's eigenvalues, largest first."""
        return self.principal.spreads

    def frame(self, shrinkage: float) -> Frame:
        """Return the cheapest frame in which (1 - g) S_W + g diag(S_T) is diagonal."""
        return self.frames.get(shrinkage) or self.principal

    def whitening(self, shrinkage: float) -> Floats:
        """Return the (rank,) reciprocals of the shrunk spreads in that frame, with 0 where there is none."""
        return self.frame(shrinkage).whitening(0.0 if self.pointlike else shrinkage)

    def whitener(self, shrinkage: float, features: int | None = None) -> Floats:
        """Return a (d, rank) W for which W W' is the inverse of the shrunk S_W, or its rows for the first features."""
        turn = self.frame(shrinkage).directions.leading()[:features]
        whitener: Floats = self.scatter.inverse_scale[:features, None] * turn * self.whitening(shrinkage)
        return whitener


def decompose(classes: Sequence[Moments], shrinkage: float | None, progress: Progress | None = None) -> Spectrum:
    """Return the spectrum of some classes. Raises NoDiscriminantError if nothing separates their means.

    ``shrinkage`` is the one that will be used, or None if several will be, which takes the principal frame.
    """
    require_classes(classes)
    scatter = standardise(classes)
    if not scatter.means_differ:
        raise NoDiscriminantError(Reason.IDENTICAL_MEANS)
    pointlike, quick = not np.count_nonzero(scatter.within_sizes[scatter.varying]), {}
    if pointlike:
        scatter = scatter._replace(inverse_scale=scatter.varying / scatter.between_sizes.max())
    elif len(scatter.origin) > MANY_FEATURES and shrinkage is not None:
        quick, progress = whitened_directions(scatter, shrinkage, part(progress, 0, 0.9)), part(progress, 0.9, 1)
    found = quick or {0.0: principal_directions(scatter, progress)}
    return Spectrum(scatter, {own: Frame.of(scatter, directions) for own, directions in found.items()}, pointlike)
