"""These marks belong to the hand and never to an exported figure: handles, the selection and the lasso."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from app.figures.builders.rows import marked, marker_size, thinned
from app.figures.builders.spotlight import spotlight_marks
from app.figures.builders.turning import tripod
from app.figures.frame import Frame
from app.figures.marks import DOTTED, Lines, Mark, Points, Polygons, Stroke, Symbol
from app.figures.style import Theme
from app.scene.handles import Handle, handles
from app.scene.scene import Scene, Tool
from fisher_core.geometry.plane import ellipse


def tool_marks(scene: Scene, theme: Theme, frame: Frame) -> Iterator[Mark]:
    tool_state = scene.tool_state
    if len(tool_state.selection):
        selected = thinned(scene.points.with_ids(tool_state.selection), frame)
        yield marked(selected, Symbol("s", marker_size(scene) * 1.35 + 3, None, theme.accent, 1.4))
    if tool_state.lasso is not None and len(tool_state.lasso) > 1:
        outline = np.vstack([tool_state.lasso, tool_state.lasso[:1]])
        yield Polygons([outline], theme.accent, 0.08)
        yield Lines([outline], Stroke(theme.accent, 1.3, DOTTED))
    for cloud in scene.clouds() if tool_state.tool is Tool.CLOUD else ():
        colour = theme.ink if cloud.key == tool_state.cloud else theme.class_colour(scene.document.classes[cloud.label])
        yield Lines([ellipse(*scene.placed_cloud(cloud))], Stroke(colour, 1.3, DOTTED))
    for symbol, alike in groupby(handles(scene, frame.pixel, frame.bounds), lambda one: _symbol(one, scene, theme)):
        yield Points(np.array([handle.place for handle in alike]), symbol)
    yield from tripod(scene, theme, frame)
    yield from spotlight_marks(scene, theme, frame)


def _symbol(handle: Handle, scene: Scene, theme: Theme) -> Symbol:
    if handle.cloud is None:
        return Symbol("o", handle.size, theme.paper, theme.directions[handle.direction], 2.4)
    colour = theme.class_colour(scene.document.classes[handle.cloud.label])
    face, edge = (colour, theme.ink) if handle.cloud.key == scene.tool_state.cloud else (theme.paper, colour)
    return Symbol("s" if handle.part else "o", handle.size, face, edge, 1.5)
