"""A frame is a plot's rectangle: its place in pixels, what it shows, and its ticks."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from app.bounds import Bounds
from fisher_core.arrays import Floats, read_only

_FEW = 1000  # numbers; on more, numpy is quicker with one column at a time


@dataclass(frozen=True)
class Frame:
    box: Bounds  # in pixels
    bounds: Bounds  # in the plot's coordinates

    @cached_property
    def pixel(self) -> Floats:
        """Return a pixel's width and height in the plot's coordinates."""
        return read_only(np.array([self.bounds.width / self.box.width, self.bounds.height / self.box.height]))

    def x_pixels(self, x: Floats) -> Floats:
        return (x - self.bounds.left) * (self.box.width / self.bounds.width) + self.box.left

    def y_pixels(self, y: Floats) -> Floats:
        return (y - self.bounds.bottom) * (self.box.height / self.bounds.height) + self.box.bottom

    def xy_pixels(self, x: Floats, y: Floats) -> Floats:
        pixels = np.empty((*np.shape(x), 2))
        with np.errstate(over="ignore"):
            pixels[..., 0], pixels[..., 1] = self.x_pixels(x), self.y_pixels(y)
        return pixels

    def pixels(self, places: Floats) -> Floats:
        """Return the pixels of places whose last axis is (x, y)."""
        if places.size > _FEW:
            return self.xy_pixels(places[..., 0], places[..., 1])
        corner, stretch, box_corner = self._map
        with np.errstate(over="ignore"):
            return (places - corner) * stretch + box_corner

    @cached_property
    def _map(self) -> tuple[Floats, Floats, Floats]:
        box, bounds = self.box, self.bounds
        stretch = box.width / bounds.width, box.height / bounds.height
        return np.array([bounds.left, bounds.bottom]), np.array(stretch), np.array([box.left, box.bottom])

    def place(self, x: float, y: float) -> Floats:
        """Return the place at a pixel."""
        corner = np.array([self.bounds.left, self.bounds.bottom])
        return np.asarray(corner + np.array([x - self.box.left, y - self.box.bottom]) * self.pixel)

    def box_of(self, bounds: Bounds) -> Bounds:
        (left, bottom), (right, top) = self.pixels(np.array(bounds).reshape(2, 2).T).tolist()
        return Bounds(left, right, bottom, top)

    def bounds_of(self, box: Bounds) -> Bounds:
        (left, bottom), (right, top) = self.place(box.left, box.bottom), self.place(box.right, box.top)
        return Bounds(float(left), float(right), float(bottom), float(top))


@dataclass(frozen=True)
class Ticks:
    values: tuple[float, ...] = ()
    labels: tuple[str, ...] = ()
    offset: str = ""  # a factor or constant that the labels leave out

    def titled(self, title: str) -> str:
        return f"{title}  ({self.offset})" if self.offset and title else title or self.offset


@lru_cache(maxsize=8)  # so that a frame that keeps still keeps what it has worked out
def framed(box: Bounds, bounds: Bounds, equal_aspect: bool) -> Frame:
    """Make a frame that shows at least ``bounds``."""
    middles = (bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2
    # Pixels narrower than this could not be told apart in floating point.
    pixel = [
        max(size, 1e-14 * abs(middle), 1e-300)
        for size, middle in zip((bounds.width / box.width, bounds.height / box.height), middles, strict=True)
    ]
    if equal_aspect:
        pixel = [max(pixel)] * 2
    across, up = pixel[0] * box.width / 2, pixel[1] * box.height / 2
    return Frame(box, Bounds(middles[0] - across, middles[0] + across, middles[1] - up, middles[1] + up))


@lru_cache(maxsize=64)
def ticks(low: float, high: float, count: float) -> Ticks:
    """Choose round numbers, about ``count`` of them."""
    locator = MaxNLocator(max(round(count), 2), steps=[1, 2, 5, 10])
    values = [float(value) for value in locator.tick_values(low, high) if low <= value <= high]
    formatter = ScalarFormatter(useMathText=False, useLocale=False)
    formatter.set_powerlimits((-3, 5))
    formatter.create_dummy_axis()
    assert formatter.axis is not None
    formatter.axis.set_view_interval(low, high)
    return Ticks(tuple(values), tuple(formatter.format_ticks(values)), formatter.get_offset())


def grown(box: Bounds, margin: float) -> Bounds:
    return Bounds(box.left - margin, box.right + margin, box.bottom - margin, box.top + margin)


def box_outline(box: Bounds) -> Floats:
    left, right, bottom, top = box
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]], dtype=float)
