"""Draw the histogram of the scores, on the one scale that the whole figure uses."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from app.bounds import Bounds
from app.document.classes import UNLABELLED
from app.figures.figure import Axes, Axis, Entry, Figure, Heading, Layout, Plot, Shape
from app.figures.frame import Frame, Ticks, ticks
from app.figures.lettering import LINE, wrapped
from app.figures.marks import DASHED, Bars, Lines, Mark, Points, Stroke, Symbol
from app.figures.style import Theme
from app.scene.scene import Scene
from app.scene.view import Direction
from app.text.i18n import N_, _
from app.text.numbers import number
from fisher_core.arrays import Floats, Integers
from fisher_core.geometry.rules import first_axis_scores
from fisher_core.histograms import class_histograms

_TITLES = {
    Direction.FISHER: N_("Projection onto w"),
    Direction.MEANS: N_("Projection onto the difference of means"),
    Direction.PRINCIPAL: N_("Projection onto the first principal axis"),
    Direction.YOURS: N_("Projection onto your direction"),
}
_HEADROOM = 1.06
_FILL = 0.35
_MOST_OVERLAID = 4
_NAMES = 0.4  # of the page's width
_ROW = 11  # the least pixels for a class that has a row of its own
_GREY_FILL = "#b8b8b8"


@dataclass(frozen=True, eq=False)
class Scores:
    title: str
    edges: Floats
    counts: Integers  # (classes, bins)
    threshold: float | None

    @property
    def top(self) -> float:
        return float(self.counts.max()) * _HEADROOM


def scores_of(scene: Scene) -> Scores | None:
    """Return the histogram on the features' scale where directions are compared, and otherwise on LD1."""
    model, histogram = scene.model or scene.analysis.model, scene.evaluation.histogram if scene.evaluation else None
    if model is None or histogram is None:
        return None
    if scene.compares:
        return Scores(_(_TITLES[histogram.direction]), histogram.edges, histogram.counts, histogram.threshold)
    threshold = None if histogram.threshold is None else float(first_axis_scores(model, histogram.threshold))
    title = _("{axis}, held out").format(axis="LD1") if scene.projection.held_out else "LD1"
    return Scores(title, first_axis_scores(model, histogram.edges), histogram.counts, threshold)


def scores_across(scene: Scene, title: str) -> Scores:
    """Count the fitted points by their places across the plane."""
    fitted = [part.select(part.labels != UNLABELLED) for part in scene.points.parts]
    blocks = [(part.x, part.labels) for part in fitted if len(part)]
    return Scores(title, *class_histograms(blocks, len(scene.document.classes), float(blocks[0][0][0])), None)


def own_rows(scene: Scene) -> list[int]:
    """List the classes from the bottom up if each has a row, as grey or many bars cannot be read over each other."""
    labels = list(scene.analysis.moments)
    return labels[::-1] if scene.view.figure.greyscale or len(labels) > _MOST_OVERLAID else []


def score_axes(scene: Scene, scores: Scores, theme: Theme) -> Axes:
    edges, rows = scores.edges, len(own_rows(scene))
    margin = (edges[-1] - edges[0]) * 0.03
    legend: tuple[Entry, ...] = ()
    if scores.threshold is not None:
        # Scores far from zero, such as years, need digits for their size before any tell the rows apart.
        digits = 3 + math.ceil(math.log10(max(abs(scores.threshold) / (edges[-1] - edges[0]), 1)))
        name = _("Threshold {value}").format(value=number(scores.threshold, digits))
        legend = (Entry(name, _threshold_stroke(theme)),)
    up = Axis(_("Count"), _whole_numbers(scores.top))
    if rows:
        up = Axis(_("Count, 0–{most:,}").format(most=int(scores.counts.max())), Ticks((), ()))
    return Axes(
        Bounds(edges[0] - margin, edges[-1] + margin, 0, scores.top * max(rows, 1)),
        Axis(scores.title),
        up,
        legend=legend,
        grid=False,
        shape=Shape(0, least_height=max(36, _ROW * rows)),
    )


def score_plot(scene: Scene, scores: Scores, theme: Theme, axes: Axes, frame: Frame) -> Plot:
    """Draw the bars. Each has an outline, so that no class is hidden where there is no transparency."""
    rows, classes, marks = own_rows(scene), scene.document.classes, list[Mark]()
    floors = {label: rank * scores.top for rank, label in enumerate(rows)}
    if rows:
        lines = [[[frame.bounds.left, floor], [frame.bounds.right, floor]] for floor in floors.values()]
        marks.append(Lines(np.array(lines), Stroke(theme.edge, 0.6)))
    for label in scene.analysis.moments:
        fill, alpha, outline = classes[label].colour, _FILL, Stroke(classes[label].colour, 1.1)
        if scene.view.figure.greyscale:
            fill, alpha, outline = _GREY_FILL, 1, Stroke(theme.ink, 0.8)
        heights = scores.counts[label].astype(float)
        marks.append(Bars(scores.edges, heights, fill, alpha, outline, origin=(0, floors.get(label, 0))))
    if (at := scores.threshold) is not None:
        marks.append(Lines(np.array([[[at, 0], [at, frame.bounds.top]]]), _threshold_stroke(theme)))
    return Plot(axes, frame, marks)


def row_markers(scene: Scene, scores: Scores, frame: Frame) -> Iterator[Mark]:
    """Put each class's marker at the left of its row, where there is no room for its name."""
    left = frame.bounds.left + _ROW * 0.7 * frame.pixel[0]
    for rank, label in enumerate(own_rows(scene)):
        style = scene.document.classes[label]
        yield Points(np.array([[left, (rank + 0.55) * scores.top]]), Symbol(style.marker, 7.5, style.colour))


def histogram_figure(scene: Scene, theme: Theme, layout: Layout, page_width: float) -> Figure:
    scores = scores_of(scene)
    assert scores is not None
    axes, classes = score_axes(scene, scores, theme), scene.document.classes
    if scores.threshold is not None:  # a cut-off can put it beyond every row
        margin = 0.03 * axes.bounds.width
        reach = Bounds(scores.threshold - margin, scores.threshold + margin, 0, 0)
        axes = replace(axes, bounds=axes.bounds.joined(reach))
    if rows := own_rows(scene):
        names = [wrapped(classes[label].name, _NAMES * page_width) for label in rows]
        named = Ticks(tuple((np.arange(len(rows)) + 0.5) * scores.top), tuple(map("\n".join, names)))
        scale = _("Count, 0–{most:,} in each class").format(most=int(scores.counts.max()))
        shape = Shape(max(0.5, 0.12 * len(rows)), least_height=len(rows) * (LINE * max(map(len, names)) + 1))
        across = replace(axes.x, spacing=35)
        axes = replace(axes, x=across, y=Axis(ticks=named), heading=Heading(scale, theme.ink), shape=shape)
    else:
        swatches = (Entry(classes[k].name, Symbol("s", 10, classes[k].colour)) for k in scene.analysis.moments)
        axes = replace(axes, legend=(*swatches, *axes.legend), shape=Shape(0.5))
    area, (frame,) = layout.arrange([axes])
    return Figure(area, theme, [score_plot(scene, scores, theme, axes, frame)])


def _threshold_stroke(theme: Theme) -> Stroke:
    return Stroke(theme.ink, 1.8, DASHED)


def _whole_numbers(top: float) -> Ticks:
    values = tuple(value for value in ticks(0, top, 4).values if value.is_integer())
    return Ticks(values, tuple(f"{value:,.0f}" for value in values))
