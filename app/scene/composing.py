"""Make a scene in two steps: lay out the points, which is quick, and evaluate every row."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from app.analysis.analysis import Analysis, analyse
from app.document.rows import Chunk
from app.document.study_edits import with_recipe
from app.errors import Progress, no_progress
from app.projected_points import ProjectedPoints
from app.scene.axis import axis_weights, side_below, with_room_for_axis
from app.scene.evaluation import evaluate
from app.scene.points import Points
from app.scene.projection import choose_projection
from app.scene.scene import Scene
from app.scene.view import Direction, Space, View
from fisher_core import Model, Recipe
from fisher_core.lda.orientation import signs_like, with_signs

_SIMILAR_RANGES = 4  # the largest ratio of ranges that still gets equal aspect by default


class FittedAxes(NamedTuple):
    """Canonical scores or principal components that differ in one of these are on different scales."""

    space: Space | None
    ranks: tuple[int, int]
    features: tuple[int, ...]
    class_column: int
    rows: object  # the choices that pick and class many rows at once
    recipe: Recipe
    held_out: bool


def compose(analysis: Analysis, view: View, progress: Progress = no_progress) -> Scene:
    """Make a complete scene from nothing."""
    return evaluated(with_view(lay_out(analysis, view, progress=progress), view), progress)


def lay_out(
    analysis: Analysis,
    view: View,
    previous: Scene | None = None,
    steady: bool = False,
    progress: Progress = no_progress,
) -> Scene:
    """Place the points, reusing what a previous scene has. ``steady`` keeps its axes still under a gesture."""
    model = _oriented_model(analysis, previous)
    if previous and steady and previous.projection.can_be_held(analysis):
        projection = previous.projection
    else:
        projection = choose_projection(analysis, view, model, previous.projection if previous else None, progress)
    known = previous.points.by_chunk if previous and projection.places_like(previous.projection) else {}
    chunks = analysis.document.rows.chunks
    by_chunk: dict[Chunk, ProjectedPoints] = {}
    for chunk in chunks:
        if (placed := known.get(chunk)) is None:
            progress(len(by_chunk) / len(chunks))
            placed = projection.project(analysis.rows(chunk))
        by_chunk[chunk] = placed
    if projection.prepared_by is not (analysis.fit if analysis.fit and analysis.fit.prepares else None):
        model = previous.model if previous and projection.prepared_by and projection.suits(analysis.fit) else None
    second = _second(analysis, view, previous, progress)
    return Scene(analysis, view, projection, Points(by_chunk), model, second=second)


def with_view(scene: Scene, view: View) -> Scene:
    """Show the same points under another view, whose open choices are settled from the data."""
    if view.bounds is None or view.equal_aspect is None:
        box = scene.data_bounds()
        similar = max(box.width, box.height) < _SIMILAR_RANGES * min(box.width, box.height)
        equal = not scene.projection.is_line and (similar or not scene.projection.is_plain)
        equal = equal if view.equal_aspect is None else view.equal_aspect
        view = replace(view, equal_aspect=equal)
        if view.bounds is None:
            view = replace(view, axis_side=side_below(replace(scene, view=view)))
            view = replace(view, bounds=with_room_for_axis(replace(scene, view=view), box))
    if view.axis_side is None and scene.projection.is_whole and (side := side_below(replace(scene, view=view))):
        view = replace(view, axis_side=side)
    return scene if view is scene.view else replace(scene, view=view)


def evaluated(scene: Scene, progress: Progress = no_progress, with_rivals: bool = True) -> Scene:
    """The plane does not show the other directions' errors, so a frame can leave those until they are asked for."""
    rule = scene.rule(scene.chosen) if scene.compares else None
    axis, view = axis_weights(scene), scene.view
    found = evaluate(scene.analysis, scene.model, scene.projection, scene.points, rule, view, axis, progress)
    if scene.compares:
        # Not this scene, which holds the evaluation before it, and so every one before that.
        count = partial(_errors, replace(scene, evaluation=None), found.training_errors or 0)
        found = replace(found, count_errors=count().copy if with_rivals else count)
    return scene.with_evaluation(found)


def _errors(scene: Scene, fishers: int) -> dict[Direction, int]:
    assert scene.fit is not None
    errors = dict.fromkeys(Direction, 0) | {Direction.FISHER: fishers}
    rivals = {direction: rule for direction, rule in scene.rules().items() if direction is not Direction.FISHER}
    for placed in scene.points.parts:
        first, second = (placed.labels == label for label in scene.fit.classes)
        for direction, rule in rivals.items():
            beyond = placed.along(rule.direction) > rule.offset
            errors[direction] += int(np.count_nonzero((beyond & first) | (second & ~beyond)))
    return errors


def shares_axes(first: Scene, second: Scene) -> bool:
    """Say whether a place means the same in two scenes, so that the bounds of one suit the other."""
    return _axes(first) == _axes(second)


def _axes(scene: Scene) -> tuple[int, ...] | FittedAxes:
    if columns := scene.projection.columns:
        return columns
    study = scene.document.study
    shaping = replace(study.recipe, priors="equal", positive=None, cut_off=0.5, kernel_width=1.0)
    space, ranks, held_out = scene.projection.space, scene.projection.ranks, scene.projection.held_out is not None
    rows = study.filters, study.test_rows, study.group, study.merged, scene.projection.classes
    return FittedAxes(space, ranks, study.features, study.class_column, rows, shaping, held_out)


def _second(analysis: Analysis, view: View, previous: Scene | None, progress: Progress) -> Analysis | None:
    document = analysis.document
    if view.second in (None, document.recipe.classifier) or analysis.fit is None:
        return None
    known = previous.second if previous and previous.document is document else None
    if known and known.document.recipe.classifier == view.second:
        return known
    return analyse(with_recipe(document, classifier=view.second), progress)


def _oriented_model(analysis: Analysis, previous: Scene | None) -> Model | None:
    model = analysis.model
    if model is None or previous is None or previous.model is None:
        return model
    before, now = previous.document.study, analysis.document.study
    if (before.features, before.class_column) != (now.features, now.class_column):
        return model
    return with_signs(model, signs_like(model, previous.model))
