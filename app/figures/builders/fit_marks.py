"""Mark the classes and single rows in the plane: outlines, means, rings, halos, the fan and loadings."""

import math
from collections.abc import Iterator

import numpy as np

from app.document.classes import UNLABELLED
from app.figures.builders.rows import is_dense, marked, marker_size, thinned
from app.figures.frame import Frame
from app.figures.lettering import shortened, text_width
from app.figures.marks import Arrow, Label, Lines, Mark, Points, Polygons, Stroke, Symbol, Type
from app.figures.style import Theme
from app.projected_points import ProjectedPoints
from app.scene.evaluation import Evaluation
from app.scene.fan import fan
from app.scene.scene import Scene
from app.scene.view import Direction, Overlay
from app.text.numbers import number
from fisher_core.arrays import Floats

_MOST_LOADINGS = 12
_TAG_SIZE = 11


class FitMarks:
    def __init__(self, scene: Scene, frame: Frame, theme: Theme) -> None:
        self.scene, self.frame, self.theme = scene, frame, theme
        self.overlays, self.classes, self.size = scene.view.overlays, scene.document.classes, marker_size(scene)
        has_hulls = Overlay.HULLS in self.overlays and not scene.projection.is_line
        self._hulls = {label: scene.points.hull(label) for label in scene.analysis.moments if has_hulls}

    def under(self) -> Iterator[Mark]:
        for label, hull in self._hulls.items():
            yield Polygons([hull], self.theme.class_colour(self.classes[label]), 0.08)
        if Overlay.FAN in self.overlays:
            # One by one, so that they darken where they agree.
            for line in fan(self.scene, self.frame.bounds):
                yield Lines([line], Stroke(self.theme.ink, 1, alpha=0.16))

    def outlines(self) -> Iterator[Mark]:
        outlines = [(label, np.vstack([hull, hull[:1]])) for label, hull in self._hulls.items()]
        outlines += self.scene.ellipses.items() if Overlay.ELLIPSES in self.overlays else ()
        for label, outline in outlines:
            if is_dense(self.scene):  # or it would vanish into its own points
                yield Lines([outline], Stroke(self.theme.paper, 3.4))
            yield Lines([outline], Stroke(self.theme.class_colour(self.classes[label]), 1.2))

    def over(self) -> Iterator[Mark]:
        scene, theme = self.scene, self.theme
        if scene.evaluation and scene.evaluation.projection.places_like(scene.projection):
            yield from self._evaluation(scene.evaluation)
        if Overlay.LOADINGS in self.overlays and scene.loadings is not None:
            yield from self._loadings(scene.loadings)
        if scene.view.shows_means:
            means = [moments.mean for moments in scene.placed_moments.values() if moments.count > 1]
            yield Points(np.array(means).reshape(-1, 2), Symbol("X", 11, theme.ink, theme.paper))

    def _evaluation(self, evaluation: Evaluation) -> Iterator[Mark]:
        if evaluation.influence and Overlay.INFLUENCE in self.overlays:
            yield from self._halos(*evaluation.influence)
        if Overlay.MISCLASSIFIED in self.overlays and len(evaluation.misclassified):
            ring = Symbol("o", self.size * 1.35 + 4, None, self.theme.wrong, 0.5 + self.size / 9)
            yield marked(thinned(evaluation.misclassified, self.frame), ring)
        new = thinned(evaluation.new_rows, self.frame)
        for label in set(new.labels.tolist()):
            style = None if label == UNLABELLED else evaluation.classes[label]
            marker, colour = (style.marker, self.theme.class_colour(style)) if style else ("o", self.theme.muted)
            symbol = Symbol(marker, max(self.size, 6), self.theme.paper, colour, 1.4)
            yield marked(new.select(new.labels == label), symbol)

    def _halos(self, points: ProjectedPoints, angles: Floats) -> Iterator[Mark]:
        colour = self.theme.directions[Direction.FISHER]
        if not len(points) or not angles.max() > 1e-12:
            return
        steps, most = np.rint(8 * angles / angles.max()), angles.argmax()
        for step in range(2, 9):
            yield marked(points.select(steps == step), Symbol("o", self.size + 3.5 * step, colour, colour, 0.8, 0.16))
        place, text = np.array([points.x[most], points.y[most]]), f"{number(math.degrees(angles[most]), 2)}°"
        yield Label(place, text, Type(colour, _TAG_SIZE), offset=(22, 0), backing=self.theme.paper)

    def _loadings(self, correlations: Floats) -> Iterator[Mark]:
        reach = 0.42 * min(self.frame.box.width, self.frame.box.height)
        taken: list[tuple[float, float, float]] = []
        labels, look = [], Type(self.theme.ink, _TAG_SIZE)
        for feature in np.argsort(-np.hypot(*correlations.T))[:_MOST_LOADINGS]:
            across, up = (reach * correlations[feature]).tolist()
            tip = np.array([across, up]) * self.frame.pixel
            yield Arrow(np.zeros(2), tip, Stroke(self.theme.muted, 1.1))
            name = shortened(self.scene.analysis.prepared_names[feature], 130, _TAG_SIZE)
            width = text_width(name, _TAG_SIZE)
            left, y = across + (4 if across >= 0 else -4 - width), up
            while any(abs(y - at) < 13 and left < right and begin < left + width for begin, right, at in taken):
                y += math.copysign(4, up)
            taken.append((left, left + width, y))
            labels.append(Label(tip, name, look, offset=(left - across, y - up), backing=self.theme.paper))
        yield from labels
