"""Tint the classes' regions, flat or shaded by probability."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from matplotlib.colors import to_rgba
from numpy.typing import NDArray

from app.figures.frame import Frame
from app.figures.marks import Image, Mark, Polygons, Ramp
from app.figures.style import Theme, tint
from app.scene.scene import Scene
from fisher_core.classifiers.protocol import softmax
from fisher_core.geometry.regions import Regions
from fisher_core.geometry.shading import leads, sloping_lead

_IN_DOUBT, _CERTAIN = 0.2, 1.25  # the strength of a tint, against that of a flat region
_STEPS, _STEPS_PER_UNIT = 128, 20  # of the log odds
_MOST_SHADED = 24  # classes
_MOST_FEATURES = 32  # of a curved classifier, whose second grid would otherwise be slow
_CELL, _LARGE_CELL, _FEW_CLASSES = 2, 4, 4  # pixels, for few classes and for more


def is_shadeable(scene: Scene) -> bool:
    """Say whether there are probabilities to show. Classes that separate perfectly leave no doubt anywhere."""
    if scene.deciding is None:
        return False
    rule, plane = scene.deciding
    is_smooth = rule.linear.perfect is None if rule.linear else len(plane.origin) <= _MOST_FEATURES
    return rule.has_probabilities and len(rule.classes) <= _MOST_SHADED and is_smooth


def ramp(scene: Scene, theme: Theme, frame: Frame) -> Ramp | None:
    """Return the shading of two classes with a straight boundary, which is far quicker to draw than an image."""
    colours, deciding = _colours(scene, theme), scene.deciding
    if not (len(colours) == 2 and scene.view.shading and deciding and deciding[0].linear and is_shadeable(scene)):
        return None
    middle, across, up = (_STEPS_PER_UNIT * sloping_lead(*deciding, frame.bounds)).tolist()
    first, second = _palette(colours, theme)[:-1].reshape(2, _STEPS)
    return Ramp(np.concatenate([first[::-1], second]), _STEPS + middle, across, up)


def tints(scene: Scene, theme: Theme, frame: Frame, regions: Regions) -> Iterator[Mark]:
    colours = _colours(scene, theme)
    if not (scene.view.shading and scene.deciding and is_shadeable(scene)):
        for colour, rings in zip(colours, regions.rings, strict=True):
            yield Polygons(rings, tint(colour, theme))
        return
    cell = _CELL if len(colours) <= _FEW_CLASSES else _LARGE_CELL
    shape = int(frame.box.height / cell) + 1, int(frame.box.width / cell) + 1
    found = leads(*scene.deciding, frame.bounds, shape, scene.in_gesture)
    shades = np.minimum(found.log_odds * _STEPS_PER_UNIT, _STEPS - 1).astype(np.int16)
    shades += found.winners * np.int16(_STEPS)
    if found.undefined is not None:
        shades[found.undefined] = len(colours) * _STEPS
    yield Image(_palette(colours, theme).take(shades, mode="clip").view(np.uint8).reshape(*shape, 4), frame.bounds)


def _colours(scene: Scene, theme: Theme) -> tuple[str, ...]:
    return tuple(theme.class_colour(scene.document.classes[label]) for label in scene.analysis.moments)


@lru_cache(maxsize=8)
def _palette(colours: tuple[str, ...], theme: Theme) -> NDArray[np.uint32]:
    """Return each class's shades from doubt to certainty, and then the paper, as packed pixels."""
    chances = softmax(np.outer(np.arange(_STEPS) / _STEPS_PER_UNIT, [1, 0]))
    strengths = theme.tint * (_IN_DOUBT + (_CERTAIN - _IN_DOUBT) * (chances[:, 0] - chances[:, 1]))
    paper = np.array(to_rgba(theme.paper))
    shades = [paper + np.outer(strengths, to_rgba(colour) - paper) for colour in colours]
    return np.asarray(np.rint(255 * np.vstack([*shades, paper])).astype(np.uint8).view(np.uint32).ravel())
