"""The rows' places in the plane, and finding rows by place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from app.model.rows import NO_IDS, Chunk
from app.model.view import Bounds
from fisher_core.arrays import Flags, Floats, Integers


@dataclass(frozen=True, eq=False)
class Placed:
    """Some rows with every feature in use, where the plane shows them."""

    ids: Integers
    x: Floats
    y: Floats
    labels: Integers

    def __len__(self) -> int:
        return len(self.ids)

    def select(self, which: Flags | Integers | slice) -> "Placed":
        return Placed(self.ids[which], self.x[which], self.y[which], self.labels[which])

    def within(self, bounds: Bounds) -> Flags:
        return (self.x >= bounds.left) & (self.x <= bounds.right) & (self.y >= bounds.bottom) & (self.y <= bounds.top)

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(float(self.x.min()), float(self.x.max()), float(self.y.min()), float(self.y.max()))


NOWHERE = Placed(NO_IDS, np.empty(0), np.empty(0), np.empty(0, dtype=np.int16))


def gather(parts: Sequence[Placed]) -> Placed:
    if len(parts) < 2:
        return parts[0] if parts else NOWHERE
    return Placed(*(np.concatenate([getattr(part, name) for part in parts]) for name in ("ids", "x", "y", "labels")))


@dataclass(frozen=True, eq=False)
class Points:
    """Every row's place, chunk by chunk, so that an edit places only the chunks it changed."""

    by_chunk: dict[Chunk, Placed]

    @cached_property
    def parts(self) -> list[Placed]:
        return [placed for placed in self.by_chunk.values() if len(placed.ids)]

    @cached_property
    def count(self) -> int:
        return sum(len(placed.ids) for placed in self.parts)

    def inside(self, bounds: Bounds) -> Placed:
        found = ((placed, placed.within(bounds).nonzero()[0]) for placed in self.parts)
        return gather([placed.select(places) for placed, places in found if len(places)])

    def with_ids(self, ids: Integers) -> Placed:
        found = []
        for placed in self.parts if len(ids) else ():
            wanted = ids[slice(*ids.searchsorted([placed.ids[0], placed.ids[-1] + 1]))]
            if len(wanted):
                places = placed.ids.searchsorted(wanted)
                found.append(placed.select(places[placed.ids[places] == wanted]))
        return gather(found)

    def near(self, start: Floats, end: Floats, reach: Floats) -> tuple[Integers, Floats]:
        """Ids within an ellipse with semi-axes ``reach`` swept along a segment, and their distances in reaches."""
        low, high = np.minimum(start, end) - reach, np.maximum(start, end) + reach
        close = self.inside(Bounds(low[0], high[0], low[1], high[1]))
        x, y = (close.x - start[0]) / reach[0], (close.y - start[1]) / reach[1]
        dx, dy = (end - start) / reach
        along = ((x * dx + y * dy) / (dx * dx + dy * dy or 1.0)).clip(0, 1)
        distances = np.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2)
        return close.ids[distances <= 1], distances[distances <= 1]

    def nearest(self, place: Floats, reach: Floats) -> int | None:
        """The id of the closest point within reach; the newest of equals."""
        ids, distances = self.near(place, place, reach)
        return int(ids[::-1][distances[::-1].argmin()]) if len(ids) else None

    def enclosed(self, outline: Floats) -> Integers:
        """Ids inside a polygon, by the even-odd rule."""
        low, high = outline.min(axis=0), outline.max(axis=0)
        close = self.inside(Bounds(low[0], high[0], low[1], high[1]))
        # Sorted into level strips, each edge looks only at the points that it passes.
        strip_of = _strips(low[1], high[1])
        strips = strip_of(close.y)
        order = strips.argsort(kind="stable")
        x, y, starts = (
            close.x[order],
            close.y[order],
            np.concatenate([[0], np.bincount(strips, minlength=256).cumsum()]),
        )
        odd = np.zeros(len(close), dtype=bool)
        for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
            if y0 != y1:
                first, last = sorted(strip_of(np.array([y0, y1])).tolist())
                band = slice(starts[first], starts[last + 1])
                odd[band] ^= ((y0 > y[band]) != (y1 > y[band])) & (
                    x[band] < x0 + (y[band] - y0) / (y1 - y0) * (x1 - x0)
                )
        chosen = np.zeros(len(close), dtype=bool)
        chosen[order[odd]] = True
        return close.ids[chosen]


def _strips(bottom: float, top: float) -> Callable[[Floats], Integers]:
    return lambda y: ((y - bottom) / (top - bottom or 1.0) * 255).astype(np.uint8)
