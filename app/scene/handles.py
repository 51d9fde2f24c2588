"""The figure draws one list of handles and the tools grab from it, so only what is seen can be grabbed."""

from dataclasses import dataclass

import numpy as np

from app.bounds import Bounds
from app.document.document import Cloud
from app.scene.axis import has_axis, ruler
from app.scene.scene import Scene, Tool
from app.scene.view import Direction
from fisher_core.arrays import Floats, unit
from fisher_core.geometry.directions import at_angle
from fisher_core.geometry.plane import RADIUS_95

_DIRECTION_HANDLE_PIXELS = 150
_TURNING_SIZE, _SHAFT_PIXELS, _TIP_PIXELS = 15, 8, 60
_SLACK_PIXELS = 4  # a press may miss a handle's edge by this much


@dataclass(frozen=True, eq=False)
class Handle:
    place: Floats
    size: float  # its width in pixels
    cloud: Cloud | None = None  # None for a handle that turns a direction
    part: int = 0  # its place in `cloud_handles`
    direction: Direction = Direction.YOURS


def handles(scene: Scene, pixel: Floats, in_sight: Bounds) -> list[Handle]:
    """List the handles in sight, each lying over those before it. ``pixel`` is a pixel's size in the plane."""
    found = []
    if scene.tool_state.tool is Tool.CLOUD:
        for cloud in sorted(scene.clouds(), key=lambda cloud: cloud.key == scene.tool_state.cloud):
            places = cloud_handles(scene, cloud, pixel)
            found += [Handle(places[part], 11 if part else 13, cloud, part) for part in (4, 3, 2, 1, 0)]
    if (place := direction_handle(scene, pixel)) is not None:
        found.append(Handle(place, _TURNING_SIZE))
    if (place := axis_handle(scene, pixel, in_sight)) is not None:
        found.append(Handle(place, _TURNING_SIZE, direction=scene.chosen))
    return [handle for handle in found if in_sight.holds(*handle.place)]


def handle_at(scene: Scene, place: Floats, pixel: Floats, in_sight: Bounds) -> Handle | None:
    """Find the topmost handle that covers a place, or else the one whose edge is nearest, if it is near enough."""
    from_top = handles(scene, pixel, in_sight)[::-1]
    misses = [max(float(np.hypot(*((place - handle.place) / pixel))) - handle.size / 2, 0) for handle in from_top]
    return from_top[int(np.argmin(misses))] if misses and min(misses) <= _SLACK_PIXELS else None


def axis_handle(scene: Scene, pixel: Floats, in_sight: Bounds) -> Floats | None:
    """Place the handle at the tip of the axis, if that can be turned."""
    laid = ruler(scene, pixel, in_sight) if scene.compares else None
    return laid.tip + (_TURNING_SIZE / 2 + 1) * laid.along if laid else None


def is_on_axis(scene: Scene, place: Floats, pixel: Floats, in_sight: Bounds) -> bool:
    """Say whether a place is on the shaft of an axis that can be turned."""
    if (laid := ruler(scene, pixel, in_sight) if scene.compares else None) is None:
        return False
    ahead, from_tail = laid.along / pixel, (place - laid.tail) / pixel
    along = min(max(float(from_tail @ ahead), 0), float((laid.tip - laid.tail) / pixel @ ahead))
    # People aim at the words by the tip. The Add tool has no use for a drag there, and a click is still its own.
    is_by_tip = scene.tool_state.tool is Tool.ADD and np.hypot(*((place - laid.tip) / pixel)) <= _TIP_PIXELS
    return bool(is_by_tip or np.hypot(*(from_tail - along * ahead)) <= _SHAFT_PIXELS)


def direction_handle(scene: Scene, pixel: Floats) -> Floats | None:
    """Place the handle on "your direction", where that is shown but is not the axis."""
    is_axis = scene.chosen is Direction.YOURS and has_axis(scene)
    if not scene.compares or Direction.YOURS not in scene.view.directions or is_axis:
        return None
    return scene.middle + _DIRECTION_HANDLE_PIXELS * pixel * unit(at_angle(scene.view.angle) / pixel)


def cloud_axes(scene: Scene, cloud: Cloud, pixel: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the SVD of a cloud's shape on screen: unit axes as columns, their pixels, and the inner turn."""
    axes, lengths, turn = np.linalg.svd(scene.placed_cloud(cloud)[1] / pixel[:, None])
    return axes, lengths, turn


def cloud_handles(scene: Scene, cloud: Cloud, pixel: Floats) -> Floats:
    """Return (5, 2) places: the centre, the ends of the long and short axes, and then their opposite ends."""
    axes, lengths, _ = cloud_axes(scene, cloud, pixel)
    arms = RADIUS_95 * (axes * lengths).T * pixel
    return np.asarray(scene.placed_cloud(cloud)[0] + np.vstack([np.zeros(2), arms, -arms]))
