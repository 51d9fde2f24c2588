"""Choose the flat view of the rows that the plane shows."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from app.analysis.analysis import Analysis
from app.analysis.checking import check
from app.analysis.inputs import Inputs, Sample
from app.analysis.row_checks import prepare_row_checks
from app.document.conditions import RowSet
from app.document.document import Document
from app.document.study import RoleRules
from app.errors import Progress, no_progress
from app.projected_points import NOWHERE, ProjectedPoints
from app.scene.view import Scores, Space, View
from fisher_core import Fit, Model
from fisher_core.arrays import Floats, Integers
from fisher_core.geometry.plane import Plane, aligned, canonical_plane, feature_plane, principal_plane, whitened_plane
from fisher_core.geometry.turning import turned_plane
from fisher_core.lda.moments import merge
from fisher_core.validation import opens_held_out

_GOLDEN_STEP = 0.6180339887498949
_MOST_COMPONENTS = 10


class RowReading(NamedTuple):
    """These decide which of a chunk's rows are drawn, and with what inputs."""

    rules: RoleRules
    inputs: Inputs
    needs_positive: bool

    @classmethod
    def of(cls, analysis: Analysis) -> "RowReading":
        return cls(analysis.document.role_rules, analysis.inputs, bool(analysis.fit and analysis.recipe.transform))


@dataclass(frozen=True, eq=False)
class HeldOutPlaces:
    """It says where each fitted row lands on the canonical axes when left out, and whether it is then wrong."""

    ids: Integers
    scores: Floats  # (n, axes)
    wrong: RowSet


@dataclass(frozen=True, eq=False)
class Projection:
    """It maps rows to the plane. It is a value, so any scene can be drawn, exported or held still through it."""

    reading: RowReading
    plane: Plane
    shown: tuple[int, ...] | None  # the places among the inputs along the axes; None where `space` says what they are
    space: Space | None = None
    ranks: tuple[int, int] = (0, 1)  # of the canonical axes or principal components
    shares: Floats | None = None  # the two principal components' parts of the variance
    whitened: bool = False
    prepared_by: Fit | None = None  # set where the plane lies among the rows as this fit transforms and reduces them
    held_out: HeldOutPlaces | None = None
    classes: int = 0  # the number that its fitted axes were made for

    @property
    def features(self) -> tuple[int, ...]:
        """Return the table's column behind each input."""
        return self.reading.inputs.columns

    @property
    def columns(self) -> tuple[int, ...] | None:
        """Return the table's columns along the axes, or None unless they are features."""
        return None if self.shown is None else tuple(self.features[place] for place in self.shown)

    @property
    def is_plain(self) -> bool:
        """Say whether places are just the values of columns, and so do not depend on the fit."""
        return self.shown is not None and not self.whitened

    @property
    def is_whole(self) -> bool:
        """Say whether the plane is the whole feature space, so that a place stands for exactly one point."""
        return len(self.features) == 2 and not self.reading.inputs.levels

    @property
    def is_line(self) -> bool:
        """Say whether there is only one axis. The rows are then spread upwards, so that they do not hide each other."""
        return len(self.plane.origin) < 2

    @property
    def starts_with_ld1(self) -> bool:
        """Say whether the horizontal axis is the first canonical one."""
        return self.space is Space.CANONICAL and self.ranks[0] == 0

    def can_be_held(self, analysis: Analysis) -> bool:
        """Say whether it draws the rows that a later analysis would. Its own transform outlasts a fit that fails."""
        reading = RowReading.of(analysis)
        if self.prepared_by and analysis.fit is None:
            reading = reading._replace(needs_positive=self.reading.needs_positive)
        return reading == self.reading

    def suits(self, fit: Fit | None) -> bool:
        """Say whether a fit reduces the rows as this plane does. One that is held still can outlast its features."""
        return self.prepared_by is None or (fit is not None and _form(fit) == _form(self.prepared_by))

    def places_like(self, other: "Projection") -> bool:
        if self is other:
            return True
        return self.is_plain and other.is_plain and (self.shown, self.reading) == (other.shown, other.reading)

    def project(self, rows: Sample) -> ProjectedPoints:
        if not self.features:
            return NOWHERE
        if self.prepared_by and self.reading.needs_positive:
            rows = rows.select(self.prepared_by.accepts(rows.X))
        if self.is_plain and self.shown:
            x, y = rows.X[:, self.shown[0]], rows.X[:, self.shown[-1]]
        else:
            x, y = self._places(rows).T
        return ProjectedPoints(rows.ids, x, rows.ids * _GOLDEN_STEP % 1 - 0.5 if self.is_line else y, rows.labels)

    def _places(self, rows: Sample) -> Floats:
        places = self.plane.place(self.prepared_by.prepare(rows.X) if self.prepared_by else rows.X)
        if (held_out := self.held_out) is not None:
            fitted = RowSet(held_out.ids).holds(rows.ids)
            scores = held_out.scores[held_out.ids.searchsorted(rows.ids[fitted])]
            for side, rank in enumerate(self.ranks):
                if rank < scores.shape[1]:
                    places[fitted, side] = scores[:, rank]
        return places


def _form(fit: Fit) -> tuple[object, ...]:
    return list(fit.classes), list(fit.selected), len(fit.moments[0].anchor)


def choose_projection(
    analysis: Analysis, view: View, model: Model | None, earlier: Projection | None, progress: Progress = no_progress
) -> Projection:
    """Project as the view asks, as far as the data allow. ``model`` is the analysis's, with the signs to draw."""
    reading, classes, fit = RowReading.of(analysis), list(analysis.moments.values()), analysis.fit
    features = analysis.inputs.columns
    shown, through = tuple(range(min(len(features), 2))), np.zeros(len(features))
    if analysis.document.is_drawable and view.whiten and classes and (plane := whitened_plane(classes, view.whiten)):
        return Projection(reading, plane, shown, whitened=True)
    if len(features) > 2:
        if pair := _chosen_pair(analysis.document, view):
            shown = tuple(features.index(column) for column in pair)
        elif fit and view.space is Space.PRINCIPAL:
            return _principal(analysis, fit, view, earlier)
        elif fit and model:
            return _canonical(analysis, model, view, progress)
        if classes:
            through = merge(classes).mean if model is None or (fit and fit.prepares) else model.origin
    return Projection(reading, feature_plane(shown, through), shown)


def axis_count(analysis: Analysis, space: Space) -> int:
    """Count the canonical axes or principal components on offer. There must be a fit."""
    assert analysis.fit is not None
    width = len(analysis.fit.moments[0].anchor)
    if space is Space.PRINCIPAL:
        return max(min(width, analysis.fitted_rows - 1, _MOST_COMPONENTS), 2)
    return max(len(analysis.model.eigenvalues) if analysis.model else 0, 2)


def can_turn(analysis: Analysis) -> bool:
    return analysis.model is not None and len(analysis.model.origin) > 2


def _ranks(analysis: Analysis, view: View, space: Space) -> tuple[int, int]:
    is_line = analysis.fit is not None and len(analysis.fit.moments[0].anchor) < 2
    return view.ranks if max(view.ranks) < axis_count(analysis, space) and not is_line else (0, 1)


def _principal(analysis: Analysis, fit: Fit, view: View, earlier: Projection | None) -> Projection:
    reading, ranks = RowReading.of(analysis), _ranks(analysis, view, Space.PRINCIPAL)
    plane, shares = principal_plane(fit.moments, ranks)
    is_same = earlier and (earlier.space, earlier.ranks, earlier.reading) == (Space.PRINCIPAL, ranks, reading)
    if earlier and is_same and earlier.plane.forward.shape == plane.forward.shape:
        plane = aligned(plane, earlier.plane)
    prepared_by, classes = fit if fit.prepares else None, len(fit.classes)
    return Projection(reading, plane, None, Space.PRINCIPAL, ranks, shares, prepared_by=prepared_by, classes=classes)


def _canonical(analysis: Analysis, model: Model, view: View, progress: Progress) -> Projection:
    reading, fit = RowReading.of(analysis), analysis.fit
    made = partial(Projection, reading, prepared_by=fit if fit and fit.prepares else None, classes=len(model.classes))
    if view.space is Space.TURNED and can_turn(analysis):
        return made(turned_plane(model, *view.turn), None, Space.TURNED)
    ranks = _ranks(analysis, view, Space.CANONICAL)
    held_out = _held_out_places(analysis, model, progress) if shows_held_out(analysis.document, view) else None
    plane = canonical_plane(model, ranks, lambda _done: progress(1))
    return made(plane, None, Space.CANONICAL, ranks, held_out=held_out)


def shows_held_out(document: Document, view: View) -> bool:
    """Say whether the canonical axes would show held-out scores, as they do unasked where fitted ones flatter."""
    inputs = len(Inputs.of(document))
    if inputs <= 2 or _chosen_pair(document, view) or view.space is not Space.CANONICAL or view.scores is Scores.FITTED:
        return False
    counts = [count for count in document.label_counts[:-1] if count]
    return view.scores is Scores.HELD_OUT or opens_held_out(
        sum(counts), inputs, len(counts), document.study.group is not None
    )


def _chosen_pair(document: Document, view: View) -> tuple[int, int] | None:
    usable = set(view.pair or ()) & set(document.features) - document.table.categories.keys() if view.pair else set()
    return view.pair if len(usable) == 2 else None


def _held_out_places(analysis: Analysis, model: Model, progress: Progress) -> HeldOutPlaces:
    prepare_row_checks(analysis, progress, for_picture=True)  # so that its refits can be cancelled
    checked = check(analysis, progress)
    assert analysis.model is not None
    flipped = (model.scaling != analysis.model.scaling).any(axis=0)
    scores = checked.held_out.canonical_scores * np.where(flipped, -1, 1)
    return HeldOutPlaces(checked.ids, scores, RowSet(checked.ids[checked.held_out.predicted != checked.labels]))
