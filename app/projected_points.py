"""Scenes and figures share these points in a plane."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.bounds import Bounds
from fisher_core.arrays import Flags, Floats, Integers
from fisher_core.geometry.hull import convex_hull

_KEPT_SAMPLES = 8


@dataclass(frozen=True, eq=False)
class ProjectedPoints:
    """These rows have every feature in use, and stand where the plane shows them."""

    ids: Integers
    x: Floats
    y: Floats
    labels: Integers

    def __len__(self) -> int:
        return len(self.ids)

    def select(self, which: Flags | Integers | slice) -> "ProjectedPoints":
        return ProjectedPoints(self.ids[which], self.x[which], self.y[which], self.labels[which])

    def every(self, stride: int, start: int) -> "ProjectedPoints":
        """Take one point in so many. The small samples are kept, since an edit leaves most chunks as they are."""
        if stride == 1:
            return self
        if (sample := self._samples.get((stride, start))) is None:
            if len(self._samples) > _KEPT_SAMPLES:
                self._samples.clear()
            sample = self._samples[stride, start] = self.select(np.arange(start, len(self), stride))
        return sample

    @cached_property
    def _samples(self) -> dict[tuple[int, int], "ProjectedPoints"]:
        return {}

    def along(self, weights: Floats) -> Floats:
        return np.asarray(self.x * weights[0] + self.y * weights[1])

    def within(self, bounds: Bounds) -> Flags:
        return bounds.holds(self.x, self.y)

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.around(self.x, self.y)

    @property
    def places(self) -> Floats:
        return np.array([self.x, self.y]).T

    @cached_property
    def hulls(self) -> dict[int, Floats]:
        """Return the corners of each label's convex hull."""
        members = {label: self.labels == label for label in np.unique(self.labels).tolist()}
        return {label: convex_hull(self.x[own], self.y[own]) for label, own in members.items()}


NOWHERE = ProjectedPoints(np.empty(0, dtype=np.int64), np.empty(0), np.empty(0), np.empty(0, dtype=np.int16))


def gather(parts: Sequence[ProjectedPoints]) -> ProjectedPoints:
    if len(parts) < 2:
        return parts[0] if parts else NOWHERE
    return ProjectedPoints(*map(np.concatenate, zip(*((p.ids, p.x, p.y, p.labels) for p in parts), strict=True)))


def points_within(parts: Sequence[ProjectedPoints], bounds: Bounds) -> ProjectedPoints:
    found = ((part, part.within(bounds).nonzero()[0]) for part in parts)
    return gather([part.select(places) for part, places in found if len(places)])
