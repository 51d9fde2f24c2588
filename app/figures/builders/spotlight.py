"""Show a term of Steps in the plane. All else is dimmed while it is pointed at."""

from collections.abc import Iterator
from typing import assert_never

import numpy as np

from app.bounds import Bounds
from app.figures.builders.rows import marker_size, thinned
from app.figures.frame import Frame, box_outline
from app.figures.marks import DASHED, DOTTED, Arrow, Label, Lines, Mark, Points, Polygons, Stroke, Symbol, Type
from app.figures.style import Theme
from app.projected_points import gather
from app.scene.axis import SAME_AXIS, Ruler, ruler
from app.scene.scene import Scene
from app.scene.spotlight import Spotlight, Subject
from app.scene.view import Direction
from fisher_core.arrays import Floats, unit
from fisher_core.geometry.plane import axis_in_plane, ellipse, pooled_shape, sample_shape
from fisher_core.geometry.regions import regions
from fisher_core.lda.moments import merge

_DIMMING = 0.72
_MOST_SPOKES = 300
_REACH = 130  # pixels, from the middle to each end of an axis
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def can_light(scene: Scene) -> bool:
    """Say whether the plane shows the rows as Steps works on them, and so has its means and axes."""
    return scene.model is not None and scene.projection.held_out is None


def spotlight_marks(scene: Scene, theme: Theme, frame: Frame) -> list[Mark]:
    spotlight = scene.tool_state.spotlight
    if spotlight is None or not can_light(scene) or spotlight.label not in (None, *scene.placed_moments):
        return []
    marks = list(_Lit(scene, theme, frame, spotlight).marks())
    return [Polygons([box_outline(frame.bounds)], theme.paper, _DIMMING), *marks] if marks else []


class _Lit:
    def __init__(self, scene: Scene, theme: Theme, frame: Frame, spotlight: Spotlight) -> None:
        self.scene, self.theme, self.frame, self.spotlight = scene, theme, frame, spotlight
        self.moments = scene.placed_moments
        self.labels = list(self.moments) if spotlight.label is None else [spotlight.label]

    def marks(self) -> Iterator[Mark]:
        match subject := self.spotlight.subject:
            case Subject.MEAN:
                yield from self._members()
            case Subject.DEVIATION | Subject.PRODUCT | Subject.SCATTER | Subject.WITHIN:
                yield from self._spread(subject)
            case Subject.GAP:
                first, second, *_others = (moments.mean for moments in self.moments.values())
                yield Arrow(first, second, Stroke(self.theme.directions[Direction.MEANS], 3))
            case Subject.BETWEEN:
                yield from self._from_overall_mean()
            case Subject.AXIS | Subject.PROJECTED_MEAN | Subject.PROJECTED_POINT | Subject.THRESHOLD:
                yield from self._along_axis(subject)
                return
            case Subject.POINT:
                yield from self._point()
                return
            case Subject.DISTANCE:
                for place in self._row_places():
                    for label in self.labels:
                        yield Lines([np.array([place, self.moments[label].mean])], Stroke(self._colour(label), 2.5))
                yield from self._point()
            case _:
                assert_never(subject)
        yield from self._means()

    def _spread(self, subject: Subject) -> Iterator[Mark]:
        for label in self.labels:
            moments, colour = self.moments[label], self._colour(label)
            if self.spotlight.row is None:
                places = self._places(label)
                places = places[:: len(places) // _MOST_SPOKES + 1]
                spokes = np.stack([np.broadcast_to(moments.mean, places.shape), places], axis=1)
                yield Lines(spokes, Stroke(colour, 1.2, alpha=0.8 if len(places) < 30 else 0.35))
            if subject in (Subject.SCATTER, Subject.WITHIN) and moments.count > 2 and not self.scene.projection.is_line:
                shape = pooled_shape([*self.moments.values()]) if subject is Subject.WITHIN else sample_shape(moments)
                outline = ellipse(moments.mean, shape)
                yield Polygons([outline], colour, 0.13)
                yield Lines([outline], Stroke(colour, 2.5))
            for place in self._row_places():
                if subject is Subject.PRODUCT:  # its sides are the two deviations, and its area is their product
                    outline = box_outline(Bounds.around(*np.column_stack([moments.mean, place])))
                    yield Polygons([outline], colour, 0.2)
                    yield Lines([outline], Stroke(colour, 1.2))
                yield Arrow(moments.mean, place, Stroke(colour, 2.5))
        yield from self._members() if self.spotlight.row is None else self._point()

    def _from_overall_mean(self) -> Iterator[Mark]:
        overall = merge(list(self.moments.values())).mean
        for label in self.labels:
            yield Arrow(overall, self.moments[label].mean, Stroke(self._colour(label), 3))
        yield from self._cross(overall, "m")

    def _along_axis(self, subject: Subject) -> Iterator[Mark]:
        scene, model, rank = self.scene, self.scene.analysis.model, self.spotlight.axis
        if model is None or rank >= len(model.eigenvalues):
            return
        plane, colour = scene.projection.plane, self.theme.directions[Direction.FISHER]
        if subject in (Subject.THRESHOLD, Subject.PROJECTED_POINT) and scene.classifier:
            boundaries = regions(scene.classifier, plane, self.frame.bounds).boundaries
            yield Lines(boundaries, Stroke(self.theme.ink, 3 if subject is Subject.THRESHOLD else 1.8, DASHED))
        weights = axis_in_plane(plane, model.scaling[:, rank])
        if weights is not None and (subject is Subject.AXIS or len(model.classes) == 2):
            laid = self._ruler(weights)
            if subject is Subject.AXIS:
                yield Arrow(laid.tail, laid.tip, Stroke(colour, 4))
                yield self._name(laid.tip, "w" if len(model.classes) == 2 else f"w{rank + 1}", colour)
                return
            means = np.array([self.moments[label].mean for label in self.labels])
            places = self._row_places() if subject is Subject.PROJECTED_POINT else means
            yield Arrow(laid.tail, laid.tip, Stroke(colour, 2))
            yield Lines(np.stack([places, laid.feet(places)], axis=1), Stroke(self.theme.ink, 1.6, DOTTED))
            yield Points(laid.feet(places), Symbol("o", 10, colour, self.theme.paper))
        if subject is not Subject.AXIS:
            yield from self._point() if subject is Subject.PROJECTED_POINT else self._means()

    def _ruler(self, weights: Floats) -> Ruler:
        """Lay an axis where the plane draws it already, or else through the middle of the classes."""
        middle, pixel, bounds = self.scene.middle, self.frame.pixel, self.frame.bounds
        drawn = ruler(self.scene, pixel, bounds)
        if drawn and drawn.weights @ weights > SAME_AXIS:
            return drawn
        along = unit(weights * pixel) * pixel
        return Ruler(weights, middle, along, np.zeros(2), *(middle + along * end for end in (-_REACH, _REACH)))

    def _members(self) -> Iterator[Mark]:
        for label in self.labels:
            style = self.scene.document.classes[label]
            yield Points(
                self._places(label), Symbol(style.marker, marker_size(self.scene), self.theme.class_colour(style))
            )

    def _means(self) -> Iterator[Mark]:
        for label in self.labels:
            yield from self._cross(self.moments[label].mean, f"m{list(self.moments).index(label) + 1}")

    def _point(self) -> Iterator[Mark]:
        for place in self._row_places():
            yield Points(place[None], Symbol("o", 17, None, self.theme.accent, 2.5))
            yield Points(place[None], Symbol("o", 6, self.theme.ink))
            yield self._name(place, "x", self.theme.ink)

    def _cross(self, place: Floats, name: str) -> Iterator[Mark]:
        yield Points(place[None], Symbol("X", 14, self.theme.ink, self.theme.paper))
        yield self._name(place, name, self.theme.ink)

    def _name(self, place: Floats, name: str, colour: str) -> Mark:
        return Label(place, name.translate(_SUBSCRIPTS), Type(colour, 15, bold=True), 0, (8, 16))

    def _colour(self, label: int) -> str:
        return self.theme.class_colour(self.scene.document.classes[label])

    def _places(self, label: int) -> Floats:
        """Return the places of a class's rows that are in sight, thinned if they are very many."""
        own = gather([part.select(part.labels == label) for part in self.scene.points.parts])
        return thinned(own, self.frame).places

    def _row_places(self) -> Floats:
        """Return the place of the row that is pointed at, as one row or none."""
        row = self.spotlight.row
        return self.scene.points.with_ids(np.array([] if row is None else [row], dtype=np.int64)).places
