"""Write names beside what they name, where they hide the least."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from app.bounds import Bounds
from app.figures.builders.lines import NamedLines
from app.figures.frame import Frame
from app.figures.lettering import shortened, text_width
from app.figures.marks import Label, Type
from app.figures.style import Theme
from app.scene.scene import Scene
from fisher_core.arrays import Floats

_MOST_CLASSES = 12
_CLASS_SIZE, _LONGEST_NAME = 14, 170  # pixels
_LINE_SIZE = 11.5
_CLEARANCE = 5  # pixels between a label and what it names, or should not hide
_TURNS = 0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180  # degrees
_STOPS = np.array([0.93, 0.07, 0.98, 0.02, 0.85, 0.15, 0.75, 0.25, 0.62, 0.38, 0.5])  # along a line, the best first
_LABEL_COST = 30  # obstacles that are as bad to hide as another label

_Spot = tuple[Sequence[float], Sequence[float]]  # a place, and the unit vector in pixels from it towards its label


def labels_classes(scene: Scene) -> bool:
    return scene.view.labels and len(scene.analysis.moments) <= _MOST_CLASSES


class Labeller:
    """Each label takes the first of its possible places that hides the fewest obstacles, and then becomes one."""

    def __init__(self, frame: Frame, obstacles: Sequence[Floats], backing: str | None) -> None:
        """The obstacles are (n, 2) places. ``backing`` is as for `Label`."""
        self._frame, self._backing = frame, backing
        pixels = frame.pixels(np.concatenate([np.empty((0, 2)), *obstacles]))
        self._x, self._y = np.ascontiguousarray(pixels.T)
        self._labels: list[Bounds] = []

    def beside(self, spots: Iterable[_Spot], text: str, look: Type, gap: float = 0) -> Iterator[Label]:
        """Label one of some places, which are tried only until one is free."""
        box, bounds, (width, height) = self._frame.box, self._frame.bounds, self._frame.pixel.tolist()
        across, up = text_width(text, look.size, look.bold) / 2, look.size / 2
        best: tuple[float, Label, Bounds] | None = None
        for (x, y), (right, rise) in spots:
            if not (bounds.left <= x <= bounds.right and bounds.bottom <= y <= bounds.top):
                continue
            from_x, from_y = box.left + (x - bounds.left) / width, box.bottom + (y - bounds.bottom) / height
            distance = abs(right) * across + abs(rise) * up + _CLEARANCE + gap
            wanted_x, wanted_y = from_x + right * distance, from_y + rise * distance
            at_x = min(max(wanted_x, box.left + across + 4), box.right - across - 4)
            at_y = min(max(wanted_y, box.bottom + up + 4), box.top - up - 4)
            room = Bounds(at_x - across - 4, at_x + across + 4, at_y - up - 4, at_y + up + 4)
            cost = self._hidden(room) + (abs(at_x - wanted_x) + abs(at_y - wanted_y)) // 6
            if best is None or cost < best[0]:
                best = (
                    cost,
                    Label(np.array([x, y]), text, look, 0.5, (at_x - from_x, at_y - from_y), self._backing),
                    room,
                )
            if not cost:
                break
        if best:
            self._labels.append(best[2])
            yield best[1]

    def _hidden(self, room: Bounds) -> int:
        labels = sum(other.overlaps(room) for other in self._labels)
        return int(np.count_nonzero(room.holds(self._x, self._y))) + _LABEL_COST * labels

    def line(self, named: NamedLines) -> Iterator[Label]:
        if named.name and len(named.lines):
            line = max(named.lines, key=len)
            in_sight = line[self._frame.bounds.holds(*line.T)]  # a curve may run far beyond the frame
            places, steps = stations(in_sight if len(in_sight) > 2 else line, _STOPS)
            spots = _either_side(places.tolist(), (steps / self._frame.pixel).tolist())
            yield from self.beside(spots, named.name, Type(named.stroke.colour, _LINE_SIZE))

    def classes(self, scene: Scene, theme: Theme) -> Iterator[Label]:
        """Name each class at the rim of its ellipse, away from the others if there is room."""
        for label in scene.placed_moments:
            style = scene.document.classes[label]
            name = shortened(style.name, _LONGEST_NAME, _CLASS_SIZE)
            look = Type(theme.class_colour(style), _CLASS_SIZE, bold=True)
            yield from self.beside(_round_class(scene, label, self._frame.pixel), name, look, gap=8)


def _either_side(places: list[list[float]], steps: list[list[float]]) -> Iterator[_Spot]:
    for place, (x, y) in zip(places, steps, strict=True):
        length = math.hypot(x, y) or 1.0
        yield place, (y / length, -x / length)
        yield place, (-y / length, x / length)


def _round_class(scene: Scene, label: int, pixel: Floats) -> Iterator[_Spot]:
    mean, outline = scene.placed_moments[label].mean, scene.ellipses.get(label)
    x, y = ((mean - scene.middle) / pixel).tolist()
    rim = mean[None] if outline is None else outline
    bearings = np.arctan2(*((rim - mean) / pixel).T[::-1])
    for turn in _TURNS:
        angle = (math.atan2(y, x) if x or y else math.pi / 2) + math.radians(turn)
        yield rim[np.cos(bearings - angle).argmax()].tolist(), (math.cos(angle), math.sin(angle))


def stations(line: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """Return the places some shares of the way through a line's corners, and its steps there."""
    at = shares * (len(line) - 1)
    first = np.minimum(at.astype(np.intp), len(line) - 2)
    steps = line[first + 1] - line[first]
    return line[first] + (at - first)[:, None] * steps, steps
