"""Bring every feature of the classes' scatter to the same total spread."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fisher_core.arrays import EPS, Flags, Floats, column_norms, seal
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.lda.moments import MANY_FEATURES, Moments

# Spreadsheets and R write 15 digits, which is up to this many times coarser than a float.
_WRITTEN_ROUNDING = 16
_SMALLEST_SPREAD = 1e-305  # below this its reciprocal, and so w, would overflow


class Standardised(NamedTuple):
    """This is the scatter of ``(X - origin) * inverse_scale``, whose columns have length 1, or 0 if they are constant.

    The fields are in the units given, and the properties in the standardised ones.
    """

    classes: Sequence[Moments]
    counts: Floats  # (K,)
    origin: Floats  # (d,) the mean of all rows
    inverse_scale: Floats  # (d,)
    centred_means: Floats  # (K, d)
    between_factor: Floats  # (K, d)
    within_sizes: Floats  # (d,) square roots of diag(S_W)
    between_sizes: Floats  # (d,) and of diag(S_B)
    rounding: Floats  # (d,) the length of each column's rounding error
    varying: Flags  # (d,) False for constant columns
    means_differ: bool  # by more than floats are rounded

    @property
    def count(self) -> int:  # type: ignore[override]
        """Return the number of rows, n."""
        return int(self.counts.sum())

    @property
    def means(self) -> Floats:
        """Return the (K, d) class means."""
        return self.centred_means * self.inverse_scale

    @property
    def noise(self) -> Floats:
        """Return the (d,) lengths of the columns' rounding errors."""
        return self.rounding * self.inverse_scale

    @property
    def between(self) -> Floats:
        """Return a (K, d) factor of S_B."""
        return self.between_factor * self.inverse_scale

    @property
    def inverse_deviations(self) -> Floats:
        """Return the (d,) reciprocals of the features' standard deviations, with 0 for constant ones."""
        return self.inverse_scale * float(np.sqrt(self.count - 1))

    def within(self) -> Floats:
        """Return an (any, d) factor of S_W."""
        return self._stacked([moments.factor for moments in self.classes])

    def total(self) -> Floats:
        """Return an (any, d) factor of S_T."""
        return self._stacked([*(moments.factor for moments in self.classes), self.between_factor])

    def require_distinct_means(self) -> None:
        """Raise NoDiscriminantError if the class means differ by no more than rounding, as no linear rule can help."""
        if not (self.varying & (self.between_sizes > self.rounding)).any():
            raise NoDiscriminantError(Reason.IDENTICAL_MEANS)

    def _stacked(self, factors: list[Floats]) -> Floats:
        if len(self.origin) <= MANY_FEATURES:
            return np.concatenate(factors) * self.inverse_scale
        stack, start = np.empty((sum(map(len, factors)), len(self.origin))), 0
        for factor in factors:
            np.multiply(factor, self.inverse_scale, out=stack[start : start + len(factor)])
            start += len(factor)
        return stack


def standardise(classes: Sequence[Moments]) -> Standardised:
    """Standardise the features of one or more classes, whose means may coincide."""
    sizes = [moments.count for moments in classes]
    counts, rows = np.array(sizes, dtype=float), float(sum(sizes))
    shares = counts / rows
    anchors, offsets = np.array([m.anchor for m in classes]), np.array([m.offset for m in classes])
    origin = anchors[0] + shares @ ((anchors - anchors[0]) + offsets)
    means = (anchors - origin) + offsets
    between = np.sqrt(counts)[:, None] * (means - shares @ means)
    factors = [moments.factor for moments in classes]
    # Many columns are measured where they lie, since stacking them would cost as much again.
    stack = np.concatenate(factors) if len(origin) <= MANY_FEATURES else np.array([*map(column_norms, factors)])
    within_sizes, between_sizes = column_norms(stack), column_norms(between)
    scale = np.hypot(within_sizes, between_sizes)
    stored, rounding = column_rounding(rows, abs(origin) + classes[0].source_sizes, scale)
    varying = scale > np.maximum(stored, _SMALLEST_SPREAD)
    inverse = varying / np.maximum(scale, _SMALLEST_SPREAD)
    differ = bool(np.count_nonzero(varying & (between_sizes > stored)))
    seal(counts, origin, inverse, means, between, within_sizes, between_sizes, rounding, varying)
    return Standardised(
        classes, counts, origin, inverse, means, between, within_sizes, between_sizes, rounding, varying, differ
    )


def column_rounding(rows: float, sizes: Floats, scale: Floats) -> tuple[Floats, Floats]:
    """Return the length of each centred column's rounding error: as it is stored, and at worst as it was written.

    ``sizes`` says how large the numbers were that got rounded, and ``scale`` is the centred column's length.
    """
    stored = (EPS * rows**0.5) * sizes + (4 * EPS) * scale
    return stored, np.maximum(stored, np.minimum(_WRITTEN_ROUNDING * stored, 1e-6 * scale))
