"""Scenes and figures share this rectangle."""

from typing import Literal, NamedTuple

from fisher_core.arrays import Flags, Floats

Side = Literal["above", "right", "below"]


class Bounds(NamedTuple):
    """A rectangle's sides are in a plot's coordinates or in pixels."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @classmethod
    def around(cls, x: Floats, y: Floats) -> "Bounds":
        """Return the smallest rectangle that holds the points."""
        return cls(float(x.min()), float(x.max()), float(y.min()), float(y.max()))

    def holds(self, x: Floats, y: Floats) -> Flags:
        return (x >= self.left) & (x <= self.right) & (y >= self.bottom) & (y <= self.top)

    def overlaps(self, other: "Bounds") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.bottom < other.top and other.bottom < self.top
        )

    def cut_to(self, other: "Bounds") -> "Bounds":
        """Return the part that lies in another rectangle. If there is none, its width or height is negative."""
        left, bottom = max(self.left, other.left), max(self.bottom, other.bottom)
        return Bounds(left, min(self.right, other.right), bottom, min(self.top, other.top))

    def joined(self, other: "Bounds") -> "Bounds":
        """Return the smallest rectangle that holds both."""
        left, bottom = min(self.left, other.left), min(self.bottom, other.bottom)
        return Bounds(left, max(self.right, other.right), bottom, max(self.top, other.top))
