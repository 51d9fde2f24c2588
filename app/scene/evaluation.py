"""Work out what takes a pass over every row: errors, the histogram, the classes of new rows, and influence."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from app.analysis.analysis import Analysis
from app.analysis.inputs import Sample, joined
from app.document.classes import UNLABELLED, ClassStyle
from app.errors import Progress
from app.projected_points import NOWHERE, ProjectedPoints, gather
from app.scene.points import Points
from app.scene.projection import Projection
from app.scene.view import Direction, Overlay, View
from fisher_core import Fit, Model
from fisher_core.arrays import Floats, Integers
from fisher_core.geometry.directions import Rule, influence, midpoint
from fisher_core.geometry.rules import along_first_axis, first_axis_middle, first_axis_threshold
from fisher_core.histograms import class_histograms

_BATCH_CELLS = 1 << 16
_MOST_INFLUENTIAL = 200


@dataclass(frozen=True, eq=False)
class Histogram:
    direction: Direction
    edges: Floats  # (bins + 1,) they depend on the rows alone; with two classes, halfway between the means is one
    counts: Integers  # (classes, bins)
    threshold: float | None  # only where one number on this axis decides between two classes


@dataclass(frozen=True, eq=False)
class Shadow:
    """This histogram counts the points as they are drawn, by ``place @ weights``."""

    weights: Floats
    edges: Floats
    counts: Integers


@dataclass(frozen=True, eq=False)
class Evaluation:
    """It may be shown a moment after the document has moved on, so it carries all that its drawing needs."""

    projection: Projection
    classes: tuple[ClassStyle, ...]
    rows: int
    new_rows: ProjectedPoints  # the rows that are not fitted, with their predicted labels
    training_errors: int | None = None  # of the recipe; None if there is no fit
    misclassified: ProjectedPoints = NOWHERE  # by the chosen rule; or when held out, if that is how they are drawn
    histogram: Histogram | None = None
    # The most influential points, and the radians by which w turns without each.
    influence: tuple[ProjectedPoints, Floats] | None = None
    shadow: Shadow | None = None  # on the axis that is drawn in the plane
    count_errors: Callable[[], dict[Direction, int]] = dict

    @cached_property
    def errors(self) -> dict[Direction, int]:
        """Count the errors of each compared direction's rule."""
        return self.count_errors()


def evaluate(
    analysis: Analysis,
    model: Model | None,
    projection: Projection,
    points: Points,
    rule: Rule | None,
    view: View,
    axis: Floats | None,
    progress: Progress,
) -> Evaluation:
    """``rule`` is that of the chosen direction, and ``axis`` the weights of the drawn axis, where there are such."""
    document, fit = analysis.document, analysis.fit
    if fit is None:
        new_rows = gather([placed.select(placed.labels == UNLABELLED) for placed in points.parts])
        return Evaluation(projection, document.classes, analysis.fitted_rows, new_rows)
    chosen = view.projected if rule else Direction.FISHER
    errors, axis_model = 0, model or analysis.model
    wrong, new, projected, on_axis = [], [], [], []
    for rows, placed in _batches(analysis, points, progress):
        fitted, predicted = rows.labels != UNLABELLED, fit.predict(rows.X)
        mistakes, which = (predicted != rows.labels) & fitted, slice(None) if fitted.all() else fitted
        errors += int(np.count_nonzero(mistakes))
        if axis_model is not None:
            scores = placed.along(rule.direction) if rule else _first_axis(fit, axis_model, projection, rows, placed)
            projected.append((scores[which], rows.labels[which]))
        if rule and chosen is not Direction.FISHER:
            predicted = np.where(scores > rule.offset, fit.classes[1], fit.classes[0])
            mistakes = (predicted != rows.labels) & fitted
        elif axis is not None and not rule:
            on_axis.append((placed.along(axis)[which], rows.labels[which]))
        ringed = projection.held_out.wrong.holds(rows.ids) if projection.held_out else mistakes
        wrong.append(placed.select(ringed.nonzero()[0]))
        if isinstance(which, np.ndarray):
            new.append(replace(placed, labels=predicted).select(~fitted))
    histogram, shadow, classes = None, None, len(document.classes)
    if rule:
        shadow = Shadow(
            rule.direction, *class_histograms(projected, classes, _middle(analysis, projection, rule.direction))
        )
        histogram = Histogram(chosen, shadow.edges, shadow.counts, rule.offset)
    elif axis_model is not None:
        bars = class_histograms(projected, classes, first_axis_middle(axis_model))
        histogram = Histogram(chosen, *bars, first_axis_threshold(fit, axis_model))
    if axis is not None and on_axis:
        shadow = Shadow(axis, *class_histograms(on_axis, classes, _middle(analysis, projection, axis)))
    sway = _influence(analysis, model, points) if model and rule and Overlay.INFLUENCE in view.overlays else None
    return Evaluation(
        projection,
        document.classes,
        analysis.fitted_rows,
        gather(new),
        errors,
        gather(wrong),
        histogram,
        sway,
        shadow,
    )


def _middle(analysis: Analysis, projection: Projection, weights: Floats) -> float:
    """Return the score of the mean of the class means."""
    classes = projection.prepared_by.moments if projection.prepared_by else list(analysis.moments.values())
    return float(projection.plane.place(midpoint(classes)[None])[0] @ weights)


def _first_axis(fit: Fit, model: Model, projection: Projection, rows: Sample, placed: ProjectedPoints) -> Floats:
    if projection.starts_with_ld1:
        return along_first_axis(model, placed.x)
    if (held_out := projection.held_out) is not None:  # only the fitted rows' places are used
        return along_first_axis(model, held_out.scores[:, 0].take(held_out.ids.searchsorted(rows.ids), mode="clip"))
    return along_first_axis(model, model.transform(fit.prepare(rows.X))[:, 0])


def _batches(analysis: Analysis, points: Points, progress: Progress) -> Iterator[tuple[Sample, ProjectedPoints]]:
    """Yield the drawn rows and their places, in pieces that fit the processor's cache."""
    samples: list[Sample] = []
    places: list[ProjectedPoints] = []
    for done, (chunk, placed) in enumerate(points.by_chunk.items(), start=1):
        samples.append(analysis.rows(chunk))
        places.append(placed)
        if sum(map(len, samples)) * len(analysis.inputs) >= _BATCH_CELLS or done == len(points.by_chunk):
            yield joined(samples, len(analysis.inputs)), gather(places)
            samples, places = [], []
            progress(done / len(points.by_chunk))


def _influence(analysis: Analysis, model: Model, points: Points) -> tuple[ProjectedPoints, Floats]:
    sample = analysis.sample()
    angles = np.nan_to_num(influence(model, sample.X, sample.labels))
    most = np.sort(np.argpartition(-angles, min(_MOST_INFLUENTIAL, len(angles)) - 1)[:_MOST_INFLUENTIAL])
    return points.with_ids(sample.ids[most]), angles[most]
