"""Place a plot's labels so that none lies on another, and no name hides a point.

Lengths are in pixels, and places in pixels from the frame's corner.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from app.figures.figure import Inks, Plot
from app.figures.lettering import LINE, TEXT_SIZE, text_width, wrapped
from app.figures.marks import Label, Lines, Mark, Points, Stroke
from fisher_core.arrays import Flags, Floats, Integers

_WIDEST = 0.5  # of the frame; a longer label has several lines
_INSET = 4.5  # from the frame; a painter would move a label that is nearer
_CELL = 2
_CLEARANCE = 2.5  # round a label, in which there is no point
_NEAR = 9  # a name that is further from its point, or as near to another, has a line to its own
_CROWD = np.array([22, 22])
_ANGLES = np.radians([0, 180, 90, 270, *(angle for angle in range(0, 360, 10) if angle % 90)])
_DISTANCES = np.repeat([_NEAR, 16, 24, 34, 46, 60, 78, 100, 125, 155], len(_ANGLES))
_DIRECTIONS = np.resize(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_DISTANCES), 2))
_ALONG_LEADER = np.linspace(0.04, 0.96, 32)[:, None, None]
# A label goes this much further rather than lie on a line, or on points.
_ON_A_LINE, _ON_POINTS = 30, 90
_LIGHT_LINE = 1  # a line that is no wider can be read through


def with_placed_labels(plot: Plot, names: Sequence[Label], inks: Inks) -> tuple[Plot, int]:
    """Move the plot's own labels apart, and add the points' names. Also return how many found no room."""
    frame, marks = plot.frame, [mark for mark in plot.marks if not isinstance(mark, Label)]
    own = [mark for mark in plot.marks if isinstance(mark, Label) and frame.bounds.holds(*mark.place)]
    if not own and not names:
        return plot, 0
    room = _Room(plot, inks.paper)
    missing = sum(not (room.keep(label, own) or room.find(label, may_cover=True)) for label in own)
    # Those in a crowd go first, before the ways out of it are blocked.
    missing += sum(not room.find(label) for label in sorted(names, key=room.crowding, reverse=True))
    leaders: list[Mark] = [Lines(room.leaders, Stroke(inks.muted, 0.6))] if room.leaders else []
    return replace(plot, marks=[*marks, *leaders, *room.labels]), missing


class _Tally:
    """A tally counts the places in any rectangle at once."""

    def __init__(self, size: Floats, places: Iterable[Floats]) -> None:
        counts = np.zeros((size / _CELL).astype(int) + 2)
        for some in places:
            inside = some[((some >= 0) & (some <= size)).all(axis=1)]
            np.add.at(counts, tuple((inside / _CELL).astype(int).T + 1), 1)
        self._sums = counts.cumsum(axis=0).cumsum(axis=1)
        self.shape = counts.shape

    def cells(self, places: Floats) -> Integers:
        return (places / _CELL).astype(int).clip(0, np.array(self.shape) - 1)

    def count(self, middles: Floats, half: Floats) -> Floats:
        (left, bottom), (right, top) = self.cells(middles - half).T, self.cells(middles + half + _CELL / 2).T
        sums = self._sums
        return np.asarray(sums[right, top] - sums[left, top] - sums[right, bottom] + sums[left, bottom])


class _Room:
    """The room records which parts of a frame are taken."""

    def __init__(self, plot: Plot, paper: str) -> None:
        self._paper = paper
        self._frame, box = plot.frame, plot.frame.box
        self._corner, self._size = np.array([box.left, box.bottom]), np.array([box.width, box.height])
        dots = [batch.places for batch in (plot.swarm.batches if plot.swarm else ())]
        self._rows = _Tally(self._size, map(self._pixels, dots))
        dots += [mark.places for mark in plot.marks if isinstance(mark, Points)]
        self._points, self._lines = _Tally(self._size, map(self._pixels, dots)), _Tally(self._size, self._along(plot))
        self._written = np.zeros(self._points.shape, dtype=bool)
        self._boxes = np.empty((0, 2, 2))  # the middle and the half sizes of each label, and of each bit of a leader
        self.labels: list[Label] = []
        self.leaders: list[Floats] = []

    def crowding(self, label: Label) -> float:
        return float(self._points.count(self._pixels(label.place), _CROWD))

    def keep(self, label: Label, labels: Sequence[Label]) -> bool:
        """Leave a label where its builder put it, if that is free and hides nothing that other ``labels`` name."""
        if label.backing and label.offset[1]:  # a tag that was pushed aside may now stand by another's arrow
            return False
        anchor, half = self._pixels(label.place), self._half_size(label)
        middle = anchor + label.offset + [(1 - 2 * label.align) * (half[0] - 2), 0]
        middle = np.maximum(np.minimum(middle, self._size - half - _INSET), half + _INSET)
        named = self._pixels(np.array([other.place for other in labels]))
        hides = (abs(named - middle) < half + _CLEARANCE).all(axis=1) & (named != anchor).any(axis=1)
        if is_free := bool(self._is_free(middle[None], half)[0] and not hides.any()):
            self._take(label, middle)
        return is_free

    def find(self, label: Label, may_cover: bool = False) -> bool:
        """Put a label at the best free place round its own."""
        anchor, half = self._pixels(label.place), self._half_size(label)
        tips = anchor + _DISTANCES[:, None] * _DIRECTIONS
        middles = tips + np.rint(1.3 * _DIRECTIONS) * (half - 1)
        covers = self._points.count(middles, half + _CLEARANCE) > 0
        is_ambiguous = (_DISTANCES == _NEAR) & (self._rows.count(middles, half + _NEAR) > 1)
        leaders = anchor + _ALONG_LEADER * (tips - anchor)
        crosses = self._written[tuple(self._points.cells(leaders).T)].any(axis=1)
        places = (~crosses & (may_cover | ~(covers | is_ambiguous))).nonzero()[0]
        if not len(places := places[self._is_free(middles[places], half)]):
            return False
        on_line = self._lines.count(middles, half - 1) > 0
        best = places[(_DISTANCES + _ON_A_LINE * on_line + _ON_POINTS * covers)[places].argmin()]
        if _DISTANCES[best] > _NEAR:
            self.leaders.append(np.array([self._frame.place(*(self._corner + end)) for end in (anchor, tips[best])]))
            bits = leaders[:, best]
            self._boxes = np.concatenate([self._boxes, np.stack([bits, np.zeros_like(bits)], axis=1)])
        self._take(label, middles[best])
        return True

    def _take(self, label: Label, middle: Floats) -> None:
        half, lines, (x, y) = self._half_size(label), self._wrapped(label), middle - self._pixels(label.place)
        self._boxes = np.concatenate([self._boxes, [[middle, half]]])
        (left, bottom), (right, top) = self._points.cells(np.array([middle - half, middle + half]))
        self._written[left : right + 1, bottom : top + 1] = True
        is_hidden = self._lines.count(middle, half - 1) or self._points.count(middle, half - 1)
        label = replace(label, backing=self._paper if is_hidden else None)
        look, first = label.type._replace(size=TEXT_SIZE), y + LINE * (len(lines) - 1) / 2
        for row, line in enumerate(lines):
            self.labels.append(replace(label, text=line, type=look, align=0.5, offset=(x, first - row * LINE)))

    def _wrapped(self, label: Label) -> list[str]:
        return wrapped(label.text, _WIDEST * self._size[0], bold=label.type.bold) or [""]

    def _half_size(self, label: Label) -> Floats:
        lines = self._wrapped(label)
        widest = max(text_width(line, bold=label.type.bold) for line in lines)
        return np.array([widest / 2 + 2, (LINE * len(lines) - 1) / 2])

    def _pixels(self, places: Floats) -> Floats:
        return np.asarray(self._frame.pixels(places) - self._corner)

    def _is_free(self, middles: Floats, half: Floats) -> Flags:
        inside = (abs(middles - self._size / 2) <= self._size / 2 - half - _INSET + 1e-6).all(axis=1)
        across, up = (abs(middles[:, k, None] - self._boxes[:, 0, k]) < half[k] + self._boxes[:, 1, k] for k in (0, 1))
        return np.asarray(inside & ~(across & up).any(axis=1))

    def _along(self, plot: Plot) -> Iterator[Floats]:
        """Yield places at short steps along the heavier lines."""
        heavy = (mark for mark in plot.marks if isinstance(mark, Lines) and mark.stroke.width > _LIGHT_LINE)
        for corners in (self._pixels(line) for mark in heavy for line in mark.lines if len(line)):
            travelled = np.append(0, np.hypot(*np.diff(corners, axis=0).T).cumsum())
            steps = np.linspace(0, travelled[-1], int(min(travelled[-1] / _CELL, 5000)) + 2)
            yield np.column_stack([np.interp(steps, travelled, side) for side in corners.T])
