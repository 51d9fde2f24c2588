"""A scene holds everything that the views show at one moment."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from app.analysis.analysis import Analysis
from app.bounds import Bounds
from app.document.classes import UNLABELLED
from app.document.document import Cloud, Document
from app.document.rows import NO_IDS
from app.projected_points import gather
from app.scene.evaluation import Evaluation
from app.scene.points import Points
from app.scene.projection import Projection
from app.scene.spotlight import Spotlight
from app.scene.view import Direction, Space, View
from fisher_core import Fit, Model, NoDiscriminantError, Recipe
from fisher_core.arrays import Floats, Integers
from fisher_core.classifiers.protocol import Classifier
from fisher_core.geometry import directions
from fisher_core.geometry.directions import Rule
from fisher_core.geometry.gaussians import Gaussian
from fisher_core.geometry.plane import Plane, ellipse, feature_plane, loadings, sample_shape
from fisher_core.geometry.regions import Regions, regions
from fisher_core.geometry.rules import deciding_priors, rule_classifier
from fisher_core.geometry.turning import separation_shown
from fisher_core.lda.moments import Moments, class_moments

EMPTY_BOUNDS = Bounds(-5, 5, -5, 5)

_Result = TypeVar("_Result")


class Tool(StrEnum):
    ADD = "add"
    BRUSH = "brush"
    CLOUD = "cloud"
    MOVE = "move"
    ERASE = "erase"


@dataclass(frozen=True, eq=False)
class ToolState:
    """It holds what the user is working on, and is neither saved nor exported."""

    tool: Tool = Tool.ADD
    selection: Integers = field(default_factory=lambda: NO_IDS)
    cloud: int | None = None  # key of the selected cloud
    cloud_size: int = 100  # points in a cloud placed by dragging
    lasso: Floats | None = None
    ghost: Analysis | None = None  # the fit before the last edit
    spotlight: Spotlight | None = None  # the term of Steps that is being pointed at


@dataclass(frozen=True, eq=False)
class Scene:
    analysis: Analysis
    view: View  # its bounds and aspect are settled
    projection: Projection
    points: Points
    # Fisher's model with its axes pointing as they did a moment ago; None unless the plane lies in its space.
    model: Model | None
    evaluation: Evaluation | None = None
    tool_state: ToolState = field(default_factory=ToolState)
    in_gesture: bool = False  # curved regions may then be coarse
    second: Analysis | None = None  # the same rows under the view's second classifier

    def with_evaluation(self, evaluation: Evaluation) -> "Scene":
        """Return the scene with an evaluation. Nothing that it has worked out depends on that, so all is kept."""
        scene = copy(self)
        object.__setattr__(scene, "evaluation", evaluation)
        return scene

    @property
    def document(self) -> Document:
        return self.analysis.document

    @property
    def fit(self) -> Fit | None:
        return self.analysis.fit

    @property
    def bounds(self) -> Bounds:
        return self.view.bounds or EMPTY_BOUNDS

    @property
    def classifier(self) -> Classifier | None:
        """Return the recipe's rule for the points that `Plane.lift` gives."""
        projection = self.projection
        if projection.prepared_by is None:
            return self.fit
        return projection.prepared_by.rule if projection.suits(self.fit) else None

    @cached_property
    def placed_moments(self) -> dict[int, Moments]:
        """Return each class's moments in the plane's coordinates, as its points are drawn."""
        projection = self.projection
        if projection.held_out or projection.prepared_by:
            points = gather(self.points.parts)
            labels = np.unique(points.labels[points.labels != UNLABELLED]).tolist()
            return class_moments(points.places, points.labels, labels)
        return {label: projection.plane.place_moments(found) for label, found in self.analysis.moments.items()}

    @cached_property
    def compares(self) -> bool:
        """Say whether Fisher's rule is fitted to two classes in two plain features, as comparing directions needs."""
        has_pair = self.model is not None and len(self.model.classes) == 2
        return has_pair and self.projection.is_whole and self.document.recipe.classifier == "fisher"

    @property
    def shows_fisher(self) -> bool:
        """Say whether Fisher's direction is compared with others, and is not being kept a secret."""
        return self.compares and Direction.FISHER in self.view.directions

    @property
    def hides_fisher(self) -> bool:
        """Say whether Fisher's direction decides, but is not to be drawn."""
        return self.chosen is Direction.FISHER and Direction.FISHER not in self.view.directions

    @cached_property
    def chosen(self) -> Direction:
        """Return the direction whose rule the regions, the rings and the histogram follow."""
        return self.view.projected if self.compares else Direction.FISHER

    @cached_property
    def middle(self) -> Floats:
        """Return the mean of the classes' means, which the axes are drawn through."""
        return directions.midpoint(list(self.placed_moments.values()))

    @property
    def second_classifier(self) -> Classifier | None:
        fit = self.second.fit if self.second else None
        if fit is None or self.projection.prepared_by is None:
            return fit
        return fit.rule if self.projection.suits(fit) else None

    @cached_property
    def deciding(self) -> tuple[Classifier, Plane] | None:
        """Return the rule that the regions follow, with the plane that leads from places to its rows."""
        if (classifier := self.classifier) is None:
            return None
        if self.chosen is Direction.FISHER:
            return classifier, self.projection.plane
        rival = rule_classifier(self.rule(self.chosen), classifier.classes, self.middle)
        return rival, feature_plane((0, 1), np.zeros(2))

    def regions(self, bounds: Bounds) -> Regions | None:
        """Find the part of a rectangle that goes to each of the fitted classes, under the chosen rule."""
        if (deciding := self.deciding) is None:
            return None
        return self.remembered((Regions, bounds), lambda: regions(*deciding, bounds, coarse=self.in_gesture))

    @property
    def plane_model(self) -> Model | None:
        """Return Fisher's model, if its rows are those that the plane places."""
        fit, projection = self.fit, self.projection
        if projection.prepared_by:
            return self.analysis.model if projection.suits(fit) else None
        return self.analysis.model if fit and not fit.prepares else None

    @cached_property
    def loadings(self) -> Floats | None:
        """Return each prepared feature's correlations with the plane's axes, unless those are features themselves."""
        model = self.plane_model
        return loadings(model, self.projection.plane) if model and self.projection.space else None

    @cached_property
    def separation(self) -> float | None:
        """Return the part of the classes' separation that the plane shows, where it cannot show all of the space."""
        model, projection = self.plane_model, self.projection
        is_part = len(projection.plane.origin) > 2 and not projection.held_out
        return separation_shown(model, projection.plane) if model and is_part else None

    @cached_property
    def _memory(self) -> dict[Hashable, Any]:
        return {}

    def remembered(self, key: Hashable, work: Callable[[], _Result]) -> _Result:
        """Work something out once for this scene. It must not depend on the evaluation."""
        if key not in self._memory:
            self._memory[key] = work()
        return cast(_Result, self._memory[key])

    def rule(self, direction: Direction) -> Rule:
        """Return a compared direction in the plane's coordinates. The scene must be one that `compares`."""
        return self.remembered(direction, lambda: self._rule(direction))

    def _rule(self, direction: Direction) -> Rule:
        assert self.model is not None and self.fit is not None
        priors = deciding_priors(self.fit)
        if direction is Direction.FISHER:
            deciding = self.model if self.fit.recipe.cut_off == 0.5 else replace(self.model, priors=priors)
            return directions.fisher_rule(deciding, self.projection.plane)
        pair = list(self.placed_moments.values())
        if direction is Direction.YOURS:
            along = directions.at_angle(self.view.angle)
        elif direction is Direction.MEANS:
            along = directions.mean_difference(pair)
        else:
            along = directions.principal_axis(pair)
        return directions.rule_along(pair, along, priors)

    def rules(self) -> dict[Direction, Rule]:
        return {direction: self.rule(direction) for direction in Direction if self.compares}

    @cached_property
    def ellipses(self) -> dict[int, Floats]:
        """Return the 95% outline of each class with three or more points."""
        classes = () if self.projection.is_line else self.placed_moments.items()
        return {label: ellipse(found.mean, sample_shape(found)) for label, found in classes if found.count > 2}

    def clouds(self) -> list[Cloud]:
        """Return the clouds that lie in this plane."""
        return [cloud for cloud in self.document.clouds if cloud.columns == self.document.features]

    def placed_cloud(self, cloud: Cloud) -> tuple[Floats, Floats]:
        """Return a cloud's mean and shape in the plane's coordinates."""
        plane = self.projection.plane
        return plane.place(cloud.mean[None])[0], plane.forward.T @ cloud.shape

    @cached_property
    def quadratic(self) -> Classifier | None:
        """Fit the rule by which each class keeps its own covariance in two features, unless one is singular."""
        if not self.projection.is_whole:
            return None
        moments = self.analysis.moments
        recipe = Recipe(classifier="quadratic", priors=self.analysis.recipe.priors)
        try:
            return recipe.fit_moments(list(moments), list(moments.values()))
        except NoDiscriminantError:
            return None

    def true_gaussians(self) -> list[Gaussian] | None:
        """Return what the points were drawn from, if the two classes are one untouched cloud each."""
        clouds = sorted(self.clouds(), key=lambda cloud: cloud.label)
        if self.model is None or not self.compares or [cloud.label for cloud in clouds] != list(self.analysis.moments):
            return None
        attached = sum(chunk.attached_count for chunk in self.document.rows.chunks)
        if not attached == self.analysis.fitted_rows == sum(len(cloud.draws) for cloud in clouds):
            return None
        pair = [
            Gaussian(*self.placed_cloud(cloud), prior) for cloud, prior in zip(clouds, self.model.priors, strict=True)
        ]
        return None if any(gaussian.is_flat for gaussian in pair) else pair

    def data_bounds(self) -> Bounds:
        """Find just enough room for the points and their ellipses, with a margin."""
        boxes = np.array([placed.bounds for placed in self.points.parts]).reshape(-1, 4)
        if not len(boxes):
            return EMPTY_BOUNDS
        corners = np.concatenate([boxes[:, [0, 2]], boxes[:, [1, 3]], *self.ellipses.values()])
        low, high = corners.min(axis=0), corners.max(axis=0)
        if self.projection.space is Space.TURNED:  # so that the points stay in sight as they turn
            high = np.full(2, 1.05 * abs(corners).max())
            low = -high
        sizes = np.where(high - low > 1e-11 * abs(high), high - low, 0)
        margins = np.where(sizes > 0, 0.07 * sizes, np.maximum(sizes.max() / 2 or 1.0, 1e-6 * abs(high)))
        (left, bottom), (right, top) = (low - margins).tolist(), (high + margins).tolist()
        return Bounds(left, right, bottom, top)

    def bounds_with_all_points(self) -> Bounds:
        """Return the present bounds, widened if any point is outside them."""
        if all(self.bounds.joined(placed.bounds) == self.bounds for placed in self.points.parts):
            return self.bounds
        return self.bounds.joined(self.data_bounds())
