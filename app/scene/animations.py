"""Each animation is a function of how far it has come. None of them touches the document."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from app.bounds import Bounds
from app.scene.axis import axis_weights, has_axis
from app.scene.composing import lay_out, with_view
from app.scene.motion import Falling, Motion, Turning
from app.scene.scene import Scene
from app.scene.view import Direction, View
from app.text.i18n import N_
from fisher_core.arrays import Floats

_LEAST_SWEEP = math.radians(50)
_TURNING = N_("One view turns into another")


@dataclass(frozen=True, eq=False)
class Animation:
    """Its functions are given an amount from 0 to 1."""

    title: str  # marked for translation
    seconds: float
    view_at: Callable[[View, float], View] | None = None
    motion_at: Callable[[float], Motion | None] | None = None
    is_completed_when_stopped: bool = False


@dataclass(frozen=True)
class Offer:
    """The user can ask for this animation. Its texts are marked for translation."""

    name: str
    title: str
    explanation: str
    key: str
    applies: Callable[[Scene], bool]
    make: Callable[[Scene, str], Animation]


def swing(scene: Scene, target: Direction) -> Animation:
    """Turn the axis quickly to one of the compared directions."""
    start = axis_weights(scene)
    start = scene.rule(scene.chosen).direction if start is None else start
    return Animation("", 0.45, _turning_axis(scene, _angle(start), target), is_completed_when_stopped=True)


def change_of_view(earlier: Scene, seconds: float) -> Animation:
    def motion_at(amount: float) -> Motion | None:
        return Turning(_eased(amount), earlier) if amount < 1 else None

    return Animation(_TURNING, seconds, motion_at=motion_at)


def _fall(_scene: Scene, title: str) -> Animation:
    return Animation(title, 3, motion_at=lambda amount: Falling(amount) if amount < 1 else None)


def _sweep(scene: Scene, title: str) -> Animation:
    """Start from the present axis, or else from beyond the difference of means."""
    best, means = (_angle(scene.rule(direction).direction) for direction in (Direction.FISHER, Direction.MEANS))
    apart = math.remainder(means - best, math.tau)
    start = best + math.copysign(max(abs(apart), _LEAST_SWEEP), apart)
    if scene.chosen is not Direction.FISHER and (weights := axis_weights(scene)) is not None:
        start = _angle(weights)
    return Animation(title, 4, _turning_axis(scene, start, Direction.FISHER), is_completed_when_stopped=True)


def _turning_axis(scene: Scene, start: float, target: Direction) -> Callable[[View, float], View]:
    turn = math.remainder(_angle(scene.rule(target).direction) - start, math.tau)

    def view_at(view: View, amount: float) -> View:
        angle = (start + _eased(amount) * turn) % math.tau
        if amount < 1:
            return view.turned_to(angle)
        return replace(view, angle=angle, projected=target, directions=view.directions - {Direction.YOURS})

    return view_at


def _whiten(scene: Scene, title: str) -> Animation:
    """Whiten the plane, or bring a whitened one back."""
    first, last = scene.view.whiten, float(scene.view.whiten < 0.5)
    end = replace(scene.view, whiten=last, equal_aspect=True, bounds=None, second=None)
    before, after = np.array(scene.bounds), np.array(with_view(lay_out(scene.analysis, end), end).bounds)
    shown = {Direction.MEANS} if scene.compares and last else set()  # so that it is seen to meet Fisher's direction

    def view_at(view: View, amount: float) -> View:
        part = _eased(amount)
        bounds, whiten = Bounds(*(before + part * (after - before)).tolist()), (1 - part) * first + part * last
        return replace(view, whiten=whiten, bounds=bounds, equal_aspect=True, directions=view.directions | shown)

    return Animation(title, 3, view_at)


def _angle(direction: Floats) -> float:
    return math.atan2(direction[1], direction[0])


def _eased(amount: float) -> float:
    return amount * amount * (3 - 2 * amount)


OFFERS = (
    Offer("fall", N_("Project the points"), N_("Let the points fall on the axis and pile up."), "P", has_axis, _fall),
    Offer(
        "sweep",
        N_("Sweep to the best angle"),
        N_("Turn the axis until the classes are best separated."),
        "S",
        lambda scene: scene.shows_fisher,
        _sweep,
    ),
    Offer(
        "whiten",
        N_("Whiten, or go back"),
        N_("Stretch the plane until the spread within the classes is round. Then the two directions coincide."),
        "W",
        lambda scene: scene.projection.is_whole and scene.fit is not None,
        _whiten,
    ),
)
