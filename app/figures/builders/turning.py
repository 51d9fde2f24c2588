"""Show that the plane is turning: points on their way to another view, and the three axes of a turned one."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from app.figures.builders.rows import swarm
from app.figures.figure import Axes, Plot
from app.figures.frame import Frame, framed
from app.figures.marks import Label, Lines, Mark, Stroke, Type
from app.figures.style import Theme
from app.projected_points import ProjectedPoints
from app.scene.motion import Turning
from app.scene.scene import Scene
from app.scene.view import Overlay, Space
from fisher_core.geometry.plane import ellipse, sample_shape
from fisher_core.geometry.turning import turn_matrix
from fisher_core.lda.moments import class_moments

_MOST_MOVING = 30_000
_ARM = 30  # pixels


def turning_plot(scene: Scene, theme: Theme, axes: Axes, frame: Frame, motion: Turning) -> Plot:
    """Each point goes straight from where it was on screen, which is how a turning cloud looks from the front."""
    earlier = motion.earlier
    before, after = earlier.points.few(_MOST_MOVING), scene.points.few(_MOST_MOVING)
    was = framed(frame.box, earlier.bounds, bool(earlier.view.equal_aspect)).xy_pixels(before.x, before.y)
    start = frame.place(0, 0) + was * frame.pixel
    places = start + motion.amount * (after.places - start)
    marks = []
    if Overlay.ELLIPSES in scene.view.overlays and not scene.projection.is_line:
        for label, moments in class_moments(places, after.labels, list(scene.analysis.moments)).items():
            if moments.count > 2:
                outline = ellipse(moments.mean, sample_shape(moments))
                marks.append(Lines([outline], Stroke(theme.class_colour(scene.document.classes[label]), 1.4)))
    moving = ProjectedPoints(after.ids, places[:, 0], places[:, 1], after.labels)
    return Plot(axes, frame, marks, swarm=replace(swarm(scene, theme), batches=[moving]))


def tripod(scene: Scene, theme: Theme, frame: Frame) -> Iterator[Mark]:
    model = scene.analysis.model
    if scene.projection.space is not Space.TURNED or model is None:
        return
    hub = frame.place(frame.box.right - _ARM - 30, frame.box.top - _ARM - 26)
    for rank, arm in enumerate(turn_matrix(*scene.view.turn).T):
        is_canonical = rank < len(model.eigenvalues)
        colour, tip = theme.accent if is_canonical else theme.muted, hub + _ARM * arm * frame.pixel
        yield Lines(np.array([[hub, tip]]), Stroke(colour, 2))
        if is_canonical and np.hypot(*arm) > 0.2:
            yield Label(tip, f"LD{rank + 1}", Type(colour, 11, bold=True), 0.5, (15 * arm[0], 9 * arm[1]))
