"""Measure the numbers that a goal can put bounds on. docs/lessons.md lists them."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from app.analysis.analysis import analyse
from app.analysis.checking import check
from app.document.document import Document
from app.document.study_edits import with_recipe
from app.scene.scene import Scene
from app.scene.view import Direction, Overlay
from fisher_core.classifiers import CLASSIFIERS
from fisher_core.geometry.directions import angle_between, influence
from fisher_core.geometry.gaussians import rule_error

# Of a scene and the lesson's first document. NaN, which is within no bounds, where it is undefined.
Measure = Callable[[Scene, Document], float]


def _rows(document: Document) -> set[tuple[float, ...]]:
    """Return each row as its id, the label that the fit is given, and its numbers."""
    rows = document.rows.joined()
    numbers = np.delete(rows.values, document.study.class_column, axis=1)
    return set(map(tuple, np.column_stack([rows.ids, document.roles(rows).labels, numbers]).tolist()))


def _changed_points(scene: Scene, start: Document) -> float:
    return len({row[0] for row in _rows(scene.document) ^ _rows(start)})


def _smallest_class(scene: Scene, _start: Document) -> float:
    return min((moments.count for moments in scene.analysis.moments.values()), default=0)


def _mixed_points(scene: Scene, _start: Document) -> float:
    sample = scene.analysis.sample()
    if len(sample.X) < 2 or not scene.document.is_drawable:
        return math.nan
    x, y = sample.X.T
    distances = (x - x[:, None]) ** 2 + (y - y[:, None]) ** 2
    np.fill_diagonal(distances, np.inf)
    own = sample.labels == sample.labels[:, None]
    nearest_own, nearest_other = (distances.min(axis=1, where=which, initial=np.inf) for which in (own, ~own))
    return int(np.count_nonzero(nearest_other <= nearest_own))


def _mean_gap(scene: Scene, _start: Document) -> float:
    means = [moments.mean for moments in scene.analysis.moments.values()]
    return math.dist(*means) if len(means) == 2 else math.nan


def _first_prior(scene: Scene, _start: Document) -> float:
    return 100 * float(scene.fit.priors[0]) if scene.fit else math.nan


def _errors(direction: Direction, scene: Scene, _start: Document) -> float:
    if scene.evaluation is None or scene.evaluation.training_errors is None:
        return math.nan
    return {**scene.evaluation.errors, Direction.FISHER: scene.evaluation.training_errors}.get(direction, math.nan)


def _error_rate(scene: Scene, start: Document) -> float:
    return 100 * _errors(Direction.FISHER, scene, start) / max(scene.analysis.fitted_rows, 1)


def _second_class_errors(scene: Scene, _start: Document) -> float:
    if scene.fit is None:
        return math.nan
    sample, second = scene.analysis.sample(), scene.fit.classes[1]
    return int(np.count_nonzero(scene.fit.predict(sample.X[sample.labels == second]) != second))


def _classifier_errors(name: str, scene: Scene, _start: Document) -> float:
    """Count the training errors that a classifier would make, whichever is in use."""
    analysis = analyse(with_recipe(scene.document, classifier=name))
    sample = analysis.sample()
    return int(np.count_nonzero(analysis.fit.predict(sample.X) != sample.labels)) if analysis.fit else math.nan


def _uses(name: str, scene: Scene, _start: Document) -> float:
    return scene.document.recipe.classifier == name


def _is_plain(scene: Scene, _start: Document) -> float:
    recipe = scene.document.recipe
    return not (recipe.transform or recipe.select or recipe.components) and recipe.cut_off == 0.5


def _held_out_errors(scene: Scene, _start: Document) -> float:
    return math.nan if scene.fit is None else check(scene.analysis).held_out.errors


def _true_error_rate(scene: Scene, _start: Document) -> float:
    pair = scene.true_gaussians()
    return 100 * rule_error(pair, scene.rule(Direction.FISHER)) if pair else math.nan


def _your_j_over(direction: Direction, scene: Scene, _start: Document) -> float:
    other = scene.rule(direction).criterion if scene.compares else 0
    return scene.rule(Direction.YOURS).criterion / other if other else math.nan


def _angle_to(direction: Direction, scene: Scene, _start: Document) -> float:
    if not scene.compares:
        return math.nan
    return math.degrees(angle_between(scene.rule(Direction.FISHER).direction, scene.rule(direction).direction))


def _influence(scene: Scene, _start: Document) -> float:
    if scene.model is None or not scene.compares:
        return math.nan
    sample = scene.analysis.sample()
    return math.degrees(np.nan_to_num(influence(scene.model, sample.X, sample.labels)).max())


def _second_axis_share(scene: Scene, _start: Document) -> float:
    shares = scene.model.shares if scene.model else None
    return math.nan if shares is None else 100 * float(shares[1:2].sum())


def _shows(overlay: Overlay, scene: Scene, _start: Document) -> float:
    return overlay in scene.view.overlays


def _projects(direction: Direction, scene: Scene, _start: Document) -> float:
    return scene.compares and scene.view.projected is direction


HELD_OUT_MEASURE = "leave_one_out_errors"
_CLASSIFIERS = {name.replace("-", "_"): name for name in CLASSIFIERS}
_RIVALS = (Direction.MEANS, Direction.PRINCIPAL, Direction.YOURS)

MEASURES: dict[str, Measure] = {
    "points": lambda scene, _start: scene.analysis.fitted_rows,
    "classes": lambda scene, _start: len(scene.analysis.moments),
    "smallest_class": _smallest_class,
    "changed_points": _changed_points,
    "mixed_points": _mixed_points,
    "mean_gap": _mean_gap,
    "first_prior": _first_prior,
    "shrinkage": lambda scene, _start: scene.fit.shrinkage if scene.fit else math.nan,
    "features": lambda scene, _start: len(scene.document.features),
    "selected_features": lambda scene, _start: len(scene.fit.selected) if scene.fit else math.nan,
    "selects": lambda scene, _start: scene.document.recipe.select is not None,
    "kernel_width": lambda scene, _start: scene.document.recipe.kernel_width,
    "plain_recipe": _is_plain,
    "held_out_view": lambda scene, _start: scene.projection.held_out is not None,
    "whiten": lambda scene, _start: scene.view.whiten,
    "errors": partial(_errors, Direction.FISHER),
    "error_rate": _error_rate,
    "second_class_errors": _second_class_errors,
    HELD_OUT_MEASURE: _held_out_errors,
    "true_error_rate": _true_error_rate,
    "influence": _influence,
    "second_axis_share": _second_axis_share,
    "your_j_over_fisher": partial(_your_j_over, Direction.FISHER),
    "your_j_over_means": partial(_your_j_over, Direction.MEANS),
    **{f"errors_{direction}": partial(_errors, direction) for direction in _RIVALS},
    **{f"errors_{key}": partial(_classifier_errors, name) for key, name in _CLASSIFIERS.items()},
    **{f"uses_{key}": partial(_uses, name) for key, name in _CLASSIFIERS.items()},
    **{f"angle_to_{direction}": partial(_angle_to, direction) for direction in _RIVALS},
    **{f"histogram_{direction}": partial(_projects, direction) for direction in Direction},
    **{f"shows_{overlay}": partial(_shows, overlay) for overlay in Overlay},
}
