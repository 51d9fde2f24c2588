"""Build the axis in the plane, with the points' shadows and their histogram on it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from app.document.classes import UNLABELLED, ClassStyle
from app.figures.builders.labels import Labeller
from app.figures.builders.rows import class_symbols
from app.figures.frame import Frame
from app.figures.marks import Arrow, Bars, Label, Lines, Mark, Pair, Points, Stroke, Symbol, Type
from app.figures.style import Theme, tint
from app.projected_points import ProjectedPoints
from app.scene.axis import Ruler, shadow
from app.scene.evaluation import Shadow
from app.scene.scene import Scene
from app.scene.view import DIRECTION_NAMES, Direction, Overlay
from app.text.i18n import _
from app.text.numbers import number
from fisher_core.arrays import Floats, Integers
from fisher_core.geometry.regions import line_segment
from fisher_core.histograms import coarser

_MOST_THREADS, _MOST_SHADOWS, _MOST_FALLING = 64, 200, 1500
_CROWDED_THREADS = 14  # where not every point can have one; long lines are slow to draw
_LIGHT_BARS, _DARK_BARS = 0.72, 0.86  # fainter than the points, which then show even over a bar
_NARROWEST_BAR = 5.5  # pixels
_FALL = 0.35  # of the animation, for each point
_OVER_A_UNIT_SQUARE = np.stack(np.meshgrid(np.linspace(0, 1, 40), np.linspace(0, 1, 7)), axis=-1).reshape(-1, 2)


def stacked_bars(
    edges: Floats, counts: Integers, classes: Sequence[ClassStyle], theme: Theme, gap: float, **axis: Pair
) -> Iterator[Mark]:
    """Stand the classes' bars on one another, so that no two colours ever mix. ``axis`` is as for `Bars`."""
    for style, own, tops in reversed(list(zip(classes, counts, counts.cumsum(axis=0), strict=False))):
        if own.any():
            colour = tint(theme.class_colour(style), theme, _DARK_BARS if theme.is_dark else _LIGHT_BARS)
            yield Bars(edges, np.where(own > 0, tops, 0.0), colour, 1, None, gap, **axis)


class AxisMarks:
    """``fallen`` runs from 0 to 1 while the points fall on the axis, and is otherwise None."""

    def __init__(self, scene: Scene, frame: Frame, theme: Theme, ruler: Ruler, fallen: float | None = None) -> None:
        self.scene, self.frame, self.theme, self.ruler, self.fallen = scene, frame, theme, ruler, fallen
        self.shadow = shadow(scene, ruler.weights)
        self.colour = theme.directions[scene.chosen]

    def under(self) -> Iterator[Mark]:
        scene = self.scene
        if scene.projection.is_whole and Overlay.PROJECTIONS in scene.view.overlays:
            for label, places in self._by_class(
                scene.points.few(_MOST_THREADS if scene.points.count <= _MOST_THREADS else _CROWDED_THREADS)
            ):
                threads = np.stack([places, self.ruler.feet(places)], axis=1)
                yield Lines(threads, Stroke(self.theme.class_colour(scene.document.classes[label]), 0.8, alpha=0.22))
        if self.shadow:
            yield from self._bars(self.shadow)

    def over(self) -> Iterator[Mark]:
        scene, ruler = self.scene, self.ruler
        if scene.projection.is_whole:
            yield Lines(line_segment(ruler.foot, ruler.along, self.frame.bounds), Stroke(self.colour, 1, alpha=0.3))
            yield Arrow(ruler.tail, ruler.tip, Stroke(self.colour, 2.2))
        if self.fallen is not None:
            yield from self._falling()
        elif scene.projection.is_whole:
            for label, places in self._by_class(scene.points.few(_MOST_SHADOWS)):
                colour = self.theme.class_colour(scene.document.classes[label])
                yield Points(ruler.feet(places) - 5 * self._pixel_up, Symbol("o", 3.5, colour, alpha=0.6))

    def obstacles(self) -> Floats:
        """Return places that cover the axis and its bars, and thickly the handle, which is drawn over any label."""
        ruler = self.ruler
        handle = ruler.tip + 10 * ruler.along + (_OVER_A_UNIT_SQUARE - 0.5) * 14 * self.frame.pixel
        return np.concatenate([ruler.tail + _OVER_A_UNIT_SQUARE @ np.array([ruler.tip - ruler.tail, ruler.up]), handle])

    def label(self, labeller: Labeller, is_live: bool) -> Iterator[Label]:
        """``is_live`` says that the axis is on screen, where it can be turned."""
        if self.scene.projection.is_whole:
            ahead, up = self.ruler.along / self.frame.pixel, self._pixel_up / self.frame.pixel
            tip, handle = self.ruler.tip, self.ruler.tip + 10 * self.ruler.along
            away = np.array([-up, ahead, up, -up, -up, (-1, 0), (1, 0)])
            places = np.array([tip, handle, tip, (tip + self.ruler.foot) / 2, self.ruler.foot, handle, handle])
            spots = zip(places.tolist(), away.tolist(), strict=True)
            yield from labeller.beside(spots, self._name(is_live), Type(self.colour, 12.5, bold=True), gap=8)

    @cached_property
    def _pixel_up(self) -> Floats:
        return np.asarray(self.ruler.up / np.hypot(*(self.ruler.up / self.frame.pixel)))

    def _name(self, is_live: bool) -> str:
        scene, chosen = self.scene, self.scene.chosen
        if not scene.compares:
            return "LD1"
        if chosen is Direction.FISHER and is_live:
            return _("w: drag to turn")
        if not is_live or scene.evaluation is None:
            return _(DIRECTION_NAMES[chosen])
        wrong = _("{count:,} wrong").format(count=len(scene.evaluation.misclassified))
        return f"J = {number(scene.rule(chosen).criterion, 3)} · {wrong}"

    def _bars(self, found: Shadow) -> Iterator[Mark]:
        ruler = self.ruler
        step = ruler.along @ found.weights  # of the score, for each pixel
        width = abs((found.edges[1] - found.edges[0]) / step)
        together = 1 if width >= _NARROWEST_BAR else 2 if 2 * width >= _NARROWEST_BAR else 3
        anchor = float(self.scene.middle @ found.weights)
        edges, counts = coarser(found.edges, found.counts, together, anchor)
        up, gap = ruler.up / counts.sum(axis=0).max(), 0.15 if together * width > 4 else 0
        if self.fallen is not None:
            counts = coarser(found.edges, self._landed(found), together, anchor)[1]
        edges = (edges - ruler.foot @ found.weights) / step
        axis = {"origin": tuple(ruler.foot), "along": tuple(ruler.along), "up": tuple(up)}
        yield from stacked_bars(edges, counts, self.scene.document.classes, self.theme, gap, **axis)

    def _progress(self) -> tuple[ProjectedPoints, Floats]:
        """Return the falling points, and how far each has fallen. The nearest to the axis go first."""
        points = self.scene.points.few(_MOST_FALLING)
        points = points.select(points.labels != UNLABELLED)
        heights = np.hypot(*((points.places - self.ruler.feet(points.places)) / self.frame.pixel).T)
        starts = heights.argsort().argsort() / max(len(points) - 1, 1) * (1 - _FALL)
        return points, (((self.fallen or 0) - starts) / _FALL + 1e-9).clip(0, 1)

    def _landed(self, found: Shadow) -> Integers:
        """Return the counts, each cut to the share of its bar's falling points that have landed."""
        points, progress = self._progress()
        bars = (found.edges.searchsorted(points.places @ found.weights, "right") - 1).clip(0, len(found.edges) - 2)
        cells = points.labels.astype(np.intp) * found.counts.shape[1] + bars
        landed, due = (np.bincount(cells, each, found.counts.size) for each in (progress == 1, None))
        shares = np.where(due > 0, landed / np.maximum(due, 1), self.fallen or 0)[: found.counts.size]
        return np.asarray(np.rint(found.counts * shares.reshape(found.counts.shape)), dtype=np.intp)

    def _falling(self) -> Iterator[Mark]:
        points, progress = self._progress()
        places = points.places + (self.ruler.feet(points.places) - points.places) * progress[:, None] ** 2
        symbols = class_symbols(self.scene, self.theme)
        for label in self.scene.analysis.moments:
            yield Points(places[(points.labels == label) & (progress < 1)], symbols[label])

    def _by_class(self, points: ProjectedPoints) -> Iterator[tuple[int, Floats]]:
        places = points.places
        for label in self.scene.analysis.moments:
            if len(own := places[points.labels == label]):
                yield label, own
