"""Find the plane's lines that have names: boundaries, and the directions that are not projected on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.bounds import Bounds
from app.figures.marks import DASH_DOT, DASHED, DOTTED, Stroke
from app.figures.style import Theme
from app.scene.axis import has_axis
from app.scene.scene import Scene
from app.scene.view import DIRECTION_NAMES, Direction, Overlay
from app.text.classifier_names import classifier_name
from app.text.i18n import _
from fisher_core.arrays import Floats, unit
from fisher_core.classifiers.protocol import Classifier
from fisher_core.geometry.gaussians import conic_boundary
from fisher_core.geometry.regions import Regions, line_segment, regions


class NamedLines(NamedTuple):
    lines: Sequence[Floats] | Floats
    stroke: Stroke
    name: str = ""


def boundary_look(scene: Scene, theme: Theme) -> tuple[str, Stroke]:
    """Return the name and the stroke of the recipe's own boundary."""
    name = classifier_name(scene.document.recipe.classifier) if scene.second else _("Decision boundary")
    return name, Stroke(theme.ink, 1.6, DASHED)


def second_look(scene: Scene, theme: Theme) -> tuple[str, Stroke]:
    return classifier_name(scene.view.second or ""), Stroke(theme.second, 2.2)


def curve_looks(theme: Theme) -> dict[Overlay, tuple[str, Stroke]]:
    return {
        Overlay.QUADRATIC: (_("Quadratic boundary"), Stroke(theme.quadratic, 1.7, DASH_DOT)),
        Overlay.TRUTH: (_("True boundary"), Stroke(theme.truth, 1.7)),
        Overlay.GHOST: (_("Before the last edit"), Stroke(theme.muted, 1.8, DOTTED)),
    }


def named_lines(scene: Scene, theme: Theme, bounds: Bounds, own: Regions | None) -> Iterator[NamedLines]:
    """``own`` holds the regions of the chosen rule."""
    if scene.compares:
        yield from _rivals(scene, theme, bounds)
    elif scene.projection.is_whole and Direction.FISHER in scene.view.directions and has_axis(scene):
        yield from _second_axis(scene, theme, bounds)
    for overlay, (name, stroke) in curve_looks(theme).items():
        if scene.projection.is_whole and overlay in scene.view.overlays:
            yield NamedLines(_curve(scene, overlay, bounds), stroke, name)
    if second := scene.second_classifier:
        name, stroke = second_look(scene, theme)
        yield NamedLines(_boundaries(second, scene, bounds), stroke, name)
    if own and not (scene.compares and scene.hides_fisher):
        name, stroke = boundary_look(scene, theme)
        if scene.chosen is not Direction.FISHER:
            name, stroke = "", stroke._replace(colour=theme.directions[scene.chosen])
        yield NamedLines(own.boundaries, stroke, name if scene.second or len(own.rings) == 2 else "")


def _rivals(scene: Scene, theme: Theme, bounds: Bounds) -> Iterator[NamedLines]:
    middle = scene.middle
    for direction in reversed(Direction):
        is_axis = direction is scene.chosen and (has_axis(scene) or direction is not Direction.YOURS)
        if direction in scene.view.directions and not is_axis:
            rule, colour = scene.rule(direction), theme.directions[direction]
            foot = middle + (rule.offset - rule.direction @ middle) * rule.direction
            yield NamedLines(line_segment(foot, rule.direction[::-1] * [-1, 1], bounds), Stroke(colour, 1, DASHED, 0.7))
            axis = line_segment(middle, rule.direction, bounds)
            yield NamedLines(axis, Stroke(colour, 1.3, alpha=0.85), _(DIRECTION_NAMES[direction]))


def _second_axis(scene: Scene, theme: Theme, bounds: Bounds) -> Iterator[NamedLines]:
    if scene.model and len(scene.model.eigenvalues) > 1:
        axis = unit(scene.projection.plane.backward @ scene.model.scaling[:, 1])
        stroke = Stroke(theme.directions[Direction.FISHER], 1, alpha=0.6)
        yield NamedLines(line_segment(scene.middle, axis, bounds), stroke, "LD2")


def _curve(scene: Scene, overlay: Overlay, bounds: Bounds) -> Sequence[Floats] | Floats:
    if overlay is Overlay.TRUTH:
        return conic_boundary(pair, bounds) if (pair := scene.true_gaussians()) else ()
    if overlay is Overlay.QUADRATIC:
        return _boundaries(scene.quadratic, scene, bounds)
    ghost = scene.tool_state.ghost
    return _boundaries(ghost.fit if ghost and ghost.inputs == scene.analysis.inputs else None, scene, bounds)


def _boundaries(classifier: Classifier | None, scene: Scene, bounds: Bounds) -> Sequence[Floats]:
    return regions(classifier, scene.projection.plane, bounds, scene.in_gesture).boundaries if classifier else ()
