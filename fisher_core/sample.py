"""Hold checked rows with their classes and groups, and split them into folds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Flags, Floats, Frozen, Integers, Labels
from fisher_core.inputs import as_matrix, encode_labels
from fisher_core.lda.moments import Moments, class_members, class_moments


@dataclass(frozen=True, eq=False)
class Sample(Frozen):
    """A sample holds rows to learn from. A *unit* is what is held out at a time: a group, or else a row."""

    classes: Labels  # (K,) sorted, and each has rows
    X: Floats  # (n, d)
    codes: Integers  # (n,) positions in ``classes``
    groups: Integers | None = None  # (n,) from 0 on, with no gaps
    source_sizes: Floats | float = 0.0  # as in `Moments`

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> "Sample":
        """Check the shapes of what a caller passed. The values of X are checked when they are first used."""
        rows = as_matrix(X)
        classes, codes = encode_labels(y, len(rows))
        units = None if groups is None else encode_labels(groups, len(rows), "groups")[1].astype(np.intp, copy=False)
        return cls(classes, rows, codes, units)

    def with_moments(self, moments: Sequence[Moments]) -> "Sample":
        """Return the sample with its classes' moments, which are at hand."""
        if [own.count for own in moments] != self.counts.tolist():
            raise ValueError("moments must be those of these rows' classes")
        known = replace(self, source_sizes=moments[0].source_sizes) if moments else replace(self)
        known.__dict__["moments"] = tuple(moments)
        return known

    def copy(self) -> "Sample":
        """Return a sample to keep, whatever the caller then does to its arrays."""
        groups = None if self.groups is None else self.groups.copy()
        return replace(self, X=self.X.copy(), codes=self.codes.copy(), groups=groups)

    @cached_property
    def moments(self) -> tuple[Moments, ...]:
        """Return each class's moments."""
        return tuple(self._moments_of(range(len(self.classes))).values())

    @property
    def counts(self) -> Floats:
        """Return the (K,) numbers of rows in the classes."""
        return np.bincount(self.codes, minlength=len(self.classes)).astype(float)

    @property
    def members(self) -> Flags:
        """Return (K, n) flags of whether each row is in each class."""
        members: Flags = self.codes == np.arange(len(self.classes))[:, None]
        return members

    @property
    def units(self) -> Integers:
        """Return the (n,) units of the rows."""
        return np.arange(len(self.codes)) if self.groups is None else self.groups

    @property
    def unit_count(self) -> int:
        """Return the number of units."""
        return len(self.codes) if self.groups is None else int(self.groups.max(initial=-1)) + 1

    @cached_property
    def independent_counts(self) -> Integers:
        """Return the (K,) numbers of rows in the classes, if those that share a group count as one."""
        classes = len(self.classes)
        if self.groups is None:
            return np.bincount(self.codes, minlength=classes)
        return np.bincount(np.unique(self.groups * classes + self.codes) % classes, minlength=classes)

    @property
    def independent_rows(self) -> int:
        """Return the sum of `independent_counts`."""
        return int(self.independent_counts.sum())

    @property
    def class_of_units(self) -> Integers:
        """Return the position of the class that each unit lies in, or -1 if it has rows in several."""
        classes = np.empty(self.unit_count, dtype=np.intp)
        classes[self.units] = self.codes
        classes[self.units[classes[self.units] != self.codes]] = -1
        return classes

    def without(self, places: Integers) -> "Sample":
        """Return the other rows. Their ``classes`` are positions among ours."""
        kept = np.ones(len(self.codes), dtype=bool)
        kept[places] = False
        rest = Sample.of(self.X[kept], self.codes[kept], None if self.groups is None else self.groups[kept])
        rest = replace(rest, source_sizes=self.source_sizes)
        lost, positions = set(self.codes[places].tolist()), rest.classes.tolist()
        changed = rest._moments_of([k for k, own in enumerate(positions) if own in lost])
        # A class that loses no row keeps its moments.
        rest.__dict__["moments"] = tuple(changed.get(k) or self.moments[own] for k, own in enumerate(positions))
        return rest

    def each_unit(self) -> list[Integers]:
        """Return the places of each unit's rows."""
        return list(class_members(self.units, range(self.unit_count)).values())

    def units_by_size(self) -> list[Integers]:
        """Return the (units, m) places of the units' rows, for each size m that units have."""
        sizes = np.bincount(self.units)
        order, starts = self.units.argsort(kind="stable"), sizes.cumsum() - sizes
        return [order[starts[sizes == size, None] + np.arange(size)] for size in np.bincount(sizes).nonzero()[0]]

    def stratified_folds(self, count: int, seed: int) -> list[Integers]:
        """Return the places of the rows in at most ``count`` folds, which share out each class and keep units whole."""
        units = self.unit_count
        rarity = self.counts.argsort(kind="stable").argsort()
        rarest = np.full(units, len(rarity))
        np.minimum.at(rarest, self.units, rarity[self.codes])
        shuffled = np.random.default_rng(seed).permutation(units)
        folds = np.empty(units, dtype=np.intp)
        folds[shuffled[rarest[shuffled].argsort(kind="stable")]] = np.arange(units) % count
        return list(class_members(folds[self.units], range(min(count, units))).values())

    def _moments_of(self, positions: Sequence[int]) -> dict[int, Moments]:
        found = class_moments(self.X, self.codes, positions)
        return {position: replace(own, source_sizes=self.source_sizes) for position, own in found.items()}
