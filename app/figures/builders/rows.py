"""The look of the rows depends on how many there are."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from app.figures.frame import Frame
from app.figures.marks import Points, Swarm, Symbol
from app.figures.style import Theme, tint
from app.projected_points import ProjectedPoints
from app.scene.scene import Scene

_MOST_MARKERS = 12_000
_OUTLINED = 5.5  # smaller markers have no outline
_MOST_RINGS = 1500
_SQUARE_PIXELS = 16
_THINNED: WeakKeyDictionary[ProjectedPoints, tuple[Frame, ProjectedPoints]] = WeakKeyDictionary()


def marker_size(scene: Scene) -> float:
    count = scene.points.count
    return 9.5 if count <= 60 else 7.5 if count <= 600 else _OUTLINED if count <= 2500 else 4


def is_dense(scene: Scene) -> bool:
    return scene.points.count > _MOST_MARKERS


def class_symbols(scene: Scene, theme: Theme) -> list[Symbol]:
    size = marker_size(scene)
    edge = theme.paper if size >= _OUTLINED else None
    return [Symbol(style.marker, size, theme.class_colour(style), edge, 0.7) for style in scene.document.classes]


def swarm(scene: Scene, theme: Theme) -> Swarm:
    # Small, since it is ringed in its predicted class.
    unlabelled = Symbol("o", min(marker_size(scene) / 2, 3), theme.muted)
    return Swarm(scene.points.parts, (*class_symbols(scene, theme), unlabelled), is_dense(scene))


def faded(rows: Swarm, theme: Theme) -> Swarm:
    """Return the rows as traces of themselves."""
    pale = (symbol._replace(face=tint(symbol.face or theme.muted, theme, 0.3)) for symbol in rows.symbols)
    return replace(rows, symbols=tuple(pale))


def marked(points: ProjectedPoints, symbol: Symbol) -> Points:
    return Points(points.places, symbol)


def thinned(points: ProjectedPoints, frame: Frame) -> ProjectedPoints:
    """Take the points in sight, and of very many one from each small square, so that crowds stay legible."""
    known = _THINNED.get(points)
    if known is None or known[0] != frame:
        known = _THINNED[points] = frame, _thinned(points, frame)
    return known[1]


def _thinned(points: ProjectedPoints, frame: Frame) -> ProjectedPoints:
    in_sight = points.within(frame.bounds).nonzero()[0]
    if len(in_sight) <= _MOST_RINGS:
        return points.select(in_sight)
    across, up = 1 / (frame.pixel * _SQUARE_PIXELS)
    columns = int(frame.bounds.width * across) + 2
    chosen = np.full((int(frame.bounds.height * up) + 2) * columns, -1)
    for start in range(0, len(in_sight), 1 << 15):  # in pieces that fit the processor's cache
        piece = in_sight[start : start + (1 << 15)]
        x, y = (points.x[piece] - frame.bounds.left) * across, (points.y[piece] - frame.bounds.bottom) * up
        chosen[y.astype(np.intp) * columns + x.astype(np.intp)] = piece
    return points.select(chosen[chosen >= 0])
