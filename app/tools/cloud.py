"""With the Cloud tool a drag places a Gaussian cloud, and a handle moves, stretches or turns one."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from app.document import edits
from app.document.document import Cloud, Document
from app.scene.handles import cloud_axes
from app.scene.scene import Scene
from app.text.i18n import N_
from app.tools.gesture import Change, Gesture, Pointer, target_class, wait_for_drag
from app.tools.sweep import Share, Sweep
from fisher_core.arrays import Floats
from fisher_core.geometry.plane import RADIUS_95

_NEW_CLOUD_WIDTH = 0.5  # of its length


def fresh_seed(document: Document) -> int:
    used = {cloud.seed for cloud in document.clouds}
    while (seed := random.randrange(1, 10_000 + 2 * len(used))) in used:
        pass
    return seed


def cloud(scene: Scene, press: Pointer) -> Gesture:
    handle = press.handle(scene)
    grabbed, part = (handle.cloud, handle.part) if handle else (None, 0)
    chosen = grabbed or _cloud_at(scene, press)
    selected = Change(
        tool_state=replace(scene.tool_state, cloud=chosen.key if chosen else None),
        view=replace(scene.view, active_class=chosen.label) if chosen else None,
    )
    pointer = yield from wait_for_drag(press, selected if grabbed else Change())
    if not pointer.has_left(press):
        yield selected
    elif grabbed is None:
        yield from _place(scene, press, pointer)
    else:
        sweep = _reshaping(
            N_("Reshape cloud"), scene.document, grabbed, press, partial(_dragged, scene, grabbed, part, press.pixel)
        )
        while True:
            pointer = yield replace(sweep.to(pointer.place), tool_state=selected.tool_state, view=selected.view)


def _reshaping(
    label: str, document: Document, cloud: Cloud, press: Pointer, after: Callable[[Floats], tuple[Floats, Floats]]
) -> Sweep:
    """``after`` gives the cloud's mean and shape for a step from the press."""

    def reshape(draft: Document, share: Share, path: Floats) -> Document:
        return edits.reshape_cloud(draft, cloud, *after(path[-1] - press.place), share.among(len(cloud.draws)))

    return Sweep(label, document, len(cloud.draws), press.place, reshape)


def _cloud_at(scene: Scene, pointer: Pointer) -> Cloud | None:
    """Return the cloud that the pointer is deepest inside."""

    def depth(cloud: Cloud) -> float:
        axes, lengths, _ = cloud_axes(scene, cloud, pointer.pixel)
        offset = (pointer.place - scene.placed_cloud(cloud)[0]) / pointer.pixel
        return float(np.hypot(*(offset @ axes / np.maximum(lengths, 2))))

    return min((cloud for cloud in scene.clouds() if depth(cloud) <= RADIUS_95), key=depth, default=None)


def _place(scene: Scene, press: Pointer, pointer: Pointer) -> Gesture:
    mean, label, seed = scene.projection.plane.lift(press.place), target_class(scene, press), fresh_seed(scene.document)
    started = edits.add_cloud(scene.document, label, mean, np.eye(2), scene.tool_state.cloud_size, seed)
    new = started.clouds[-1]

    def stretched(step: Floats) -> tuple[Floats, Floats]:
        x, y = step / press.pixel / RADIUS_95
        on_screen = np.array([[x, -y * _NEW_CLOUD_WIDTH], [y, x * _NEW_CLOUD_WIDTH]])
        return mean, _in_features(scene, on_screen, press.pixel)

    sweep = _reshaping(N_("Add cloud"), started, new, press, stretched)
    while True:
        pointer = yield replace(sweep.to(pointer.place), tool_state=replace(scene.tool_state, cloud=new.key))


def _dragged(scene: Scene, cloud: Cloud, handle: int, pixel: Floats, step: Floats) -> tuple[Floats, Floats]:
    """Return the mean and shape that put a handle a step from where it was."""
    if handle == 0:
        return cloud.mean + step @ scene.projection.plane.backward, cloud.shape
    axes, lengths, inner = cloud_axes(scene, cloud, pixel)
    axis, side = (handle - 1) % 2, 1 if handle < 3 else -1
    arm = axes[:, axis] * lengths[axis] + side * step / pixel / RADIUS_95
    lengths[axis] = np.hypot(*arm)
    angle = np.arctan2(arm[1], arm[0]) - np.arctan2(axes[1, axis], axes[0, axis])
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return cloud.mean, _in_features(scene, turn @ (axes * lengths) @ inner, pixel)


def _in_features(scene: Scene, on_screen: Floats, pixel: Floats) -> Floats:
    return scene.projection.plane.backward.T @ (pixel[:, None] * on_screen)
