"""A view says how the document is being looked at. It is saved with a project, and is not part of undo."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.bounds import Bounds
from app.scene.figure_settings import FigureSettings
from app.text.i18n import N_


class Overlay(StrEnum):
    REGIONS = "regions"
    ELLIPSES = "ellipses"
    MISCLASSIFIED = "misclassified"
    PROJECTIONS = "projections"
    LOADINGS = "loadings"
    QUADRATIC = "quadratic"
    TRUTH = "truth"
    INFLUENCE = "influence"
    GHOST = "ghost"
    HULLS = "hulls"
    FAN = "fan"


class Direction(StrEnum):
    """These directions are compared."""

    FISHER = "fisher"
    MEANS = "means"
    PRINCIPAL = "principal"
    YOURS = "yours"


DIRECTION_NAMES = {
    Direction.FISHER: N_("Fisher's direction"),
    Direction.MEANS: N_("Difference of means"),
    Direction.PRINCIPAL: N_("First principal axis"),
    Direction.YOURS: N_("Your direction"),
}


class Scores(StrEnum):
    """This says where the canonical axes draw a fitted row."""

    FITTED = "fitted"
    HELD_OUT = "held-out"


class Space(StrEnum):
    """This says what the plane's axes are, with more than two features and no pair of them chosen."""

    CANONICAL = "canonical"
    PRINCIPAL = "principal"
    TURNED = "turned"  # the first three canonical axes, turned by hand


_FIRST_OVERLAYS = Overlay.REGIONS, Overlay.ELLIPSES, Overlay.MISCLASSIFIED, Overlay.PROJECTIONS


@dataclass(frozen=True)
class View:
    bounds: Bounds | None = None  # what must be in sight; None until fitted to the data
    equal_aspect: bool | None = None  # None until chosen from the data
    pair: tuple[int, int] | None = None  # with more than two features: two columns, or None for `space`
    space: Space = Space.CANONICAL
    ranks: tuple[int, int] = (0, 1)  # of the canonical axes or principal components, across and up
    turn: tuple[float, float] = (0.0, 0.0)  # the yaw and pitch of the turned space, in radians
    shows_axis: bool = True  # the axis of projection, with its histogram
    axis_side: int | None = None  # 1 left of the data as the arrow sees it, -1 right; None until it is put below them
    shading: bool = True  # whether the regions fade where the class is in doubt
    labels: bool = True  # whether classes and lines are named where they are, and not in the legend
    means: bool | None = None  # None shows them with the ellipses
    second: str | None = None  # another classifier, whose boundary is drawn too
    overlays: frozenset[Overlay] = frozenset(_FIRST_OVERLAYS)
    directions: frozenset[Direction] = frozenset({Direction.FISHER})  # drawn on the plane
    projected: Direction = Direction.FISHER  # the rule that the regions, rings and histogram follow
    angle: float = 0.0  # of "your direction", in radians
    whiten: float = 0.0  # from 0 to 1
    active_class: int = 0
    scores: Scores | None = None  # None shows held-out scores wherever fitted ones would flatter
    figure: FigureSettings = field(default_factory=FigureSettings)

    @property
    def shows_means(self) -> bool:
        return Overlay.ELLIPSES in self.overlays if self.means is None else self.means

    def turned_to(self, angle: float) -> "View":
        """Return the view with the points projected on your direction, at an angle in radians."""
        shown = self.directions | {Direction.YOURS}
        return replace(self, angle=angle % math.tau, directions=shown, projected=Direction.YOURS)
