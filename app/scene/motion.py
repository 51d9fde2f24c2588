"""These moments of the animations change only what is drawn, and never the view."""

from dataclasses import dataclass

from app.scene.scene import Scene


@dataclass(frozen=True, eq=False)
class Falling:
    """The points are on their way down to the axis."""

    amount: float  # from 0 to 1


@dataclass(frozen=True, eq=False)
class Turning:
    """The points are on their way from their places in an earlier view of the same rows."""

    amount: float
    earlier: Scene


Motion = Falling | Turning
