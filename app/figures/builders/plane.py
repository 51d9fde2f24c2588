"""Build the plane: the rows, with what follows from the fit under and over them."""

from collections.abc import Iterator, Sequence

import numpy as np

from app.figures.builders.axis_marks import AxisMarks
from app.figures.builders.fit_marks import FitMarks
from app.figures.builders.labels import Labeller, labels_classes, stations
from app.figures.builders.legend import class_entries, overlay_entries
from app.figures.builders.lines import NamedLines, named_lines
from app.figures.builders.rows import faded, is_dense, swarm
from app.figures.builders.tints import ramp, tints
from app.figures.figure import Axes, Axis, Plot
from app.figures.frame import Frame, Ticks
from app.figures.marks import Label, Lines, Mark, Type
from app.figures.style import Theme
from app.scene.axis import ruler
from app.scene.axis_names import axis_titles
from app.scene.scene import Scene
from app.scene.view import Overlay, Space
from app.text.i18n import _
from app.text.numbers import percent
from fisher_core.arrays import Floats

_ALONG_A_LINE = np.linspace(0, 1, 60)
_OBSTACLES = 200  # points that labels keep clear of
_MEAN_WEIGHT = 10  # points that are as bad to hide as a class's mean


def plane_axes(scene: Scene, theme: Theme, longest_name: float | None = None) -> Axes:
    """The legend lists the classes only if it is given the pixels that a name may take."""
    across, up = axis_titles(scene.projection, scene.analysis)
    classes = class_entries(scene, theme, longest_name) if longest_name else ()
    return Axes(
        scene.bounds,
        Axis(across),
        Axis(up, None if up else Ticks()),
        equal_aspect=bool(scene.view.equal_aspect),
        legend=classes + overlay_entries(scene, theme),
    )


def plane_plot(
    scene: Scene, theme: Theme, axes: Axes, frame: Frame, is_live: bool = False, fallen: float | None = None
) -> Plot:
    """``is_live`` says that the plot is on screen. ``fallen`` is how far the points have fallen on the axis."""
    regions, laid = scene.regions(frame.bounds), ruler(scene, frame.pixel, frame.bounds)
    fit, lines = FitMarks(scene, frame, theme), list(named_lines(scene, theme, frame.bounds, regions))
    axis = AxisMarks(scene, frame, theme, laid, fallen) if laid else None
    is_tinted = Overlay.REGIONS in scene.view.overlays
    shading = ramp(scene, theme, frame) if is_tinted and is_live else None
    tinted = tints(scene, theme, frame, regions) if regions and is_tinted and not shading else ()
    under = [*tinted, *fit.under(), *(axis.under() if axis else ())]
    over = [
        *fit.outlines(),
        *(Lines(named.lines, named.stroke) for named in lines),
        *(axis.over() if axis else ()),
        *fit.over(),
        *_labels(scene, theme, frame, lines, axis, is_live),
        *_separation(scene, theme, frame),
    ]
    rows = swarm(scene, theme)
    return Plot(axes, frame, over, under, faded(rows, theme) if axis and fallen is not None else rows, shading)


def _labels(
    scene: Scene, theme: Theme, frame: Frame, lines: Sequence[NamedLines], axis: AxisMarks | None, is_live: bool
) -> Iterator[Mark]:
    if not scene.view.labels and axis is None:
        return
    obstacles = [scene.points.few(_OBSTACLES).places, *(outline[::2] for outline in scene.ellipses.values())]
    obstacles += [_along(line) for named in lines for line in named.lines[:20] if len(line) > 1]
    obstacles += [np.tile(each.mean, (_MEAN_WEIGHT, 1)) for each in scene.placed_moments.values()]
    labeller = Labeller(
        frame, [*obstacles, *([axis.obstacles()] if axis else [])], theme.paper if is_dense(scene) else None
    )
    if axis:
        yield from axis.label(labeller, is_live)
    if labels_classes(scene):
        yield from labeller.classes(scene, theme)
    for named in reversed(lines) if scene.view.labels else ():
        yield from labeller.line(named)


def _along(line: Floats) -> Floats:
    return line if len(line) > len(_ALONG_A_LINE) else stations(line, _ALONG_A_LINE)[0]


def _separation(scene: Scene, theme: Theme, frame: Frame) -> Iterator[Mark]:
    """Say how much a view shows, unless it is the best one, whose axes say so."""
    projection = scene.projection
    is_best = projection.space is Space.CANONICAL and max(projection.ranks) < 2
    if not is_best and scene.view.labels and (share := scene.separation) is not None:
        text = _("This view shows {share} of the separation").format(share=percent(share))
        corner = frame.place(frame.box.left + 10, frame.box.top - 16)
        yield Label(corner, text, Type(theme.accent, 13, bold=True), backing=theme.paper)
