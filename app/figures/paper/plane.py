"""Draw the plane on paper, with the histogram of the scores below it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from app.analysis.row_checks import misfit_ids
from app.bounds import Bounds
from app.document.classes import UNLABELLED
from app.document.rows import NO_IDS
from app.figures.builders.labels import labels_classes
from app.figures.builders.legend import overlay_entries
from app.figures.builders.misfits import misfit_marks
from app.figures.builders.plane import plane_axes, plane_plot
from app.figures.figure import Axes, Axis, Entry, Figure, Layout, Plot, Shape
from app.figures.frame import Frame
from app.figures.marks import Stroke, Symbol
from app.figures.paper.scores import own_rows, row_markers, score_axes, score_plot, scores_across, scores_of
from app.figures.style import Theme
from app.scene.composing import evaluated, with_view
from app.scene.scene import Scene
from app.scene.view import Overlay
from app.text.i18n import _
from fisher_core.arrays import Integers

_HISTOGRAM_SHARE, _ROW_SHARE = 0.28, 0.09  # of the plane's height
_MOST_CLASSES_BELOW = 8
_MARGIN = 0.02  # of the range, so that the outermost points' symbols are whole
_FLATTEST, _USUAL, _TALLEST = 0.55, 0.75, 1.0  # ratios of height to width


def plane_figure(scene: Scene, theme: Theme, layout: Layout, in_sight: Bounds | None = None) -> Figure:
    """Draw every point inside ``in_sight``, which is what the screen shows, whatever the page's shape.

    Where there is no screen to go by, it holds every point.
    """
    place = _histogram_place(scene)
    scene = replace(scene, view=replace(scene.view, labels=scene.view.figure.legend == "inside"))
    if scene.view.shows_axis != (place == "axis"):
        scene = _with_axis(scene, place == "axis")
    upper, scores = _plane_axes(scene, theme, in_sight), scores_of(scene) if place == "below" else None
    if len(misfits := _new_misfits(scene)):
        entry = Entry(_("Fits no class"), Symbol("D", 9, None, theme.caution, 1.8))
        upper = replace(upper, legend=(*upper.legend, entry))
    if scores is None:
        area, (frame,) = layout.arrange([upper])
        return Figure(area, theme, [_plot(scene, theme, upper, frame, misfits)])
    if scene.projection.is_line and scene.projection.is_plain:  # LD1 could run the other way, or be a logarithm
        scores = scores_across(scene, upper.x.title)
    share = max(_HISTOGRAM_SHARE, _ROW_SHARE * len(own_rows(scene)))
    lower = replace(score_axes(scene, scores, theme), share=share)
    if is_shared := scene.projection.starts_with_ld1 or scene.projection.is_line:
        upper, lower = (
            replace(upper, x=Axis(is_numbered=False)),
            replace(lower, x=upper.x, bounds=_across(lower, upper)),
        )
    area, (frame, below) = layout.arrange([upper, lower])
    if is_shared:
        below = replace(below, bounds=below.bounds._replace(left=frame.bounds.left, right=frame.bounds.right))
    bars = score_plot(scene, scores, theme, lower, below)
    bars = replace(bars, marks=[*bars.marks, *row_markers(scene, scores, below)])
    return Figure(area, theme, [_plot(scene, theme, upper, frame, misfits), bars])


def marks_misfits(scene: Scene) -> bool:
    """Say whether there are new rows that are marked if they fit no class, as they are in a table's plot."""
    return scene.fit is not None and not scene.document.is_drawing and scene.document.label_counts[UNLABELLED] > 0


def _new_misfits(scene: Scene) -> Integers:
    if not marks_misfits(scene):
        return NO_IDS
    points = scene.points.with_ids(misfit_ids(scene.analysis))
    return points.select(points.labels == UNLABELLED).ids


def _plot(scene: Scene, theme: Theme, axes: Axes, frame: Frame, misfits: Integers) -> Plot:
    plot = plane_plot(scene, theme, axes, frame)
    return replace(plot, marks=[*plot.marks, *misfit_marks(scene, theme, frame, misfits)]) if len(misfits) else plot


def _histogram_place(scene: Scene) -> str | None:
    """Say where the histogram goes. Left to itself, it stays on an axis that crosses the features in colour."""
    if scene.view.figure.histogram != "auto":
        return scene.view.figure.histogram
    if scene.projection.is_whole and scene.view.shows_axis and not scene.view.figure.greyscale:
        return "axis"
    return "below" if len(scene.analysis.moments) <= _MOST_CLASSES_BELOW else None


def _with_axis(scene: Scene, is_shown: bool) -> Scene:
    """Add or remove the axis and the room that it takes. A view that the user has zoomed stays as it is."""
    other = replace(scene, view=replace(scene.view, shows_axis=is_shown))
    if scene.bounds == _fitted(scene).bounds:
        other = _fitted(other)
    return evaluated(other) if is_shown else other


def _fitted(scene: Scene) -> Scene:
    return with_view(scene, replace(scene.view, bounds=None))


def _across(lower: Axes, upper: Axes) -> Bounds:
    return lower.bounds._replace(left=upper.bounds.left, right=upper.bounds.right)


def _plane_axes(scene: Scene, theme: Theme, in_sight: Bounds | None) -> Axes:
    axes, bounds, document = plane_axes(scene, theme), _bounds_to_show(scene, in_sight), scene.document
    ratio = min(max(bounds.height / bounds.width, _FLATTEST), _TALLEST) if axes.equal_aspect else _USUAL
    classes = (
        Entry(style.name, Symbol(style.marker, 8, style.colour))
        for style, rows in zip(document.classes, document.label_counts, strict=False)
        if rows and not labels_classes(scene)
    )
    legend = (*classes, *_outline_entries(scene, theme), *overlay_entries(scene, theme))
    return replace(axes, bounds=bounds, legend=legend, grid=False, shape=Shape(ratio, least_height=90))


def _outline_entries(scene: Scene, theme: Theme) -> Iterator[Entry]:
    """Name the classes' outlines, since a reader cannot see what was ticked."""
    if Overlay.ELLIPSES in scene.view.overlays and scene.ellipses:
        yield Entry(_("95% ellipse"), Stroke(theme.muted, 1.2))
    if Overlay.HULLS in scene.view.overlays and not scene.projection.is_line:
        yield Entry(_("Convex hull"), Symbol("p", 10, theme.grid, theme.muted, 1.2))


def _bounds_to_show(scene: Scene, in_sight: Bounds | None) -> Bounds:
    """Widen the view's bounds to the points in sight, since the screen shows more to fill its own shape."""
    parts = scene.points.parts if in_sight is None else [scene.points.inside(in_sight)]
    boxes = [part.bounds for part in parts if len(part)]
    if not boxes:
        return scene.bounds
    held = reduce(Bounds.joined, boxes)
    whole = scene.bounds.joined(held)
    across, up = _MARGIN * whole.width, _MARGIN * whole.height
    return whole.joined(Bounds(held.left - across, held.right + across, held.bottom - up, held.top + up))
