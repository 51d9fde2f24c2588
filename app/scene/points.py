"""Hold the rows' places in the plane, and find rows by place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from app.bounds import Bounds
from app.document.rows import NO_IDS, Chunk, find_ids
from app.projected_points import ProjectedPoints, gather, points_within
from app.scene.lasso import Lasso
from fisher_core.arrays import Floats, Integers
from fisher_core.geometry.hull import convex_hull

_NEWEST_SHOWS = 2500  # points; among so few, a sample always has the last, which a click has just added


@dataclass(frozen=True, eq=False)
class Points:
    """Every row's place is kept chunk by chunk, so that an edit places only the chunks it changed."""

    by_chunk: dict[Chunk, ProjectedPoints]

    @cached_property
    def parts(self) -> list[ProjectedPoints]:
        return [placed for placed in self.by_chunk.values() if len(placed.ids)]

    @cached_property
    def count(self) -> int:
        return sum(len(placed.ids) for placed in self.parts)

    def few(self, most: int) -> ProjectedPoints:
        """Return all the points, or about ``most`` of them, evenly spaced among the rows."""
        least = -(-self.count // most)
        # It grows in steps, so that adding rows seldom changes the sample, and is odd, since classes often alternate.
        step = 1 << max(least.bit_length() - 4, 0)
        stride = -(-least // step) * step | 1
        if stride not in self._samples:
            found, start = [], 0
            for placed in self.parts:
                if start < len(placed.ids):
                    found.append(placed.every(stride, start))
                start = (start - len(placed.ids)) % stride
            if self.count <= _NEWEST_SHOWS and (self.count - 1) % stride:
                found += [placed.select(slice(-1, None)) for placed in self.parts[-1:]]
            self._samples[stride] = gather(found)
        return self._samples[stride]

    @cached_property
    def _samples(self) -> dict[int, ProjectedPoints]:
        return {}

    def inside(self, bounds: Bounds) -> ProjectedPoints:
        return points_within(self.parts, bounds)

    def hull(self, label: int) -> Floats:
        """Return the corners of a class's convex hull, anticlockwise."""
        corners = [placed.hulls[label] for placed in self.parts if label in placed.hulls]
        return corners[0] if len(corners) == 1 else convex_hull(*np.concatenate([np.empty((0, 2)), *corners]).T)

    def with_ids(self, ids: Integers) -> ProjectedPoints:
        found = find_ids([placed.ids for placed in self.parts], ids)
        return gather([self.parts[index].select(places) for index, places in found])

    def nearest(self, place: Floats, reach: Floats) -> int | None:
        """Return the id of the closest point within reach, and of equals the newest."""
        ids, distances = points_near(self.parts, np.array([place, place]), reach)
        return int(ids[::-1][distances[::-1].argmin()]) if len(ids) else None

    def enclosed(self, outline: Floats) -> Integers:
        """Return the ids inside a polygon, by the even-odd rule."""
        low, high = outline.min(axis=0), outline.max(axis=0)
        if not (low < high).all():
            return NO_IDS
        box, lasso = Bounds(low[0], high[0], low[1], high[1]), Lasso((outline - low) / (high - low))
        found = [NO_IDS]
        for placed in self.parts:
            close = placed.within(box).nonzero()[0]
            inside = lasso.holds((placed.x[close] - box.left) / box.width, (placed.y[close] - box.bottom) / box.height)
            found.append(placed.ids[close[inside]])
        return np.concatenate(found)


def points_near(parts: Sequence[ProjectedPoints], path: Floats, reach: Floats) -> tuple[Integers, Floats]:
    """Return the ids in an ellipse with semi-axes ``reach`` swept along a path, and their distances in reaches."""
    low, high = path.min(axis=0) - reach, path.max(axis=0) + reach
    close = points_within(parts, Bounds(low[0], high[0], low[1], high[1]))
    squares = np.full(len(close), np.inf)
    for start, end in pairwise(path):
        x, y = (close.x - start[0]) / reach[0], (close.y - start[1]) / reach[1]
        dx, dy = (end - start) / reach
        along = ((x * dx + y * dy) / (dx * dx + dy * dy or 1.0)).clip(0, 1)
        np.minimum(squares, (x - along * dx) ** 2 + (y - along * dy) ** 2, out=squares)
    is_near = squares <= 1
    return close.ids[is_near], np.sqrt(squares[is_near])
