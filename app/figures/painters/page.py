"""Place everything on a page: the frames, and the texts and legend round them.

All texts have one size, which is that of the figure's pixels, and nothing is shortened. It wraps, or takes more room.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from app.bounds import Bounds, Side
from app.figures.figure import Arrangement, Axes, Entry, Figure, Margins, captions
from app.figures.frame import Frame, Ticks, framed
from app.figures.lettering import LINE, text_width, wrapped
from fisher_core.arrays import Floats

TICK, SAMPLE = 4, 24  # the lengths of a tick and of a line in the legend
_EDGE, _GAP, _ENTRY_GAP, _DOT = 3, 4, 13, 12
_TALLEST = 420  # that a plot asks to be
_SIDE_LEGEND = 0.33  # of the page's width, at most
_PASSES = 8


class Crowded(Exception):
    """The texts leave too little of the page for the plots."""


class Writing(NamedTuple):
    """A line of text stands here, by the middle of its height."""

    x: float
    y: float
    text: str
    align: float = 0
    bold: bool = False
    is_turned: bool = False


class Key(NamedTuple):
    """An entry of the legend stands here, by the left of its first line."""

    x: float
    y: float
    entry: Entry
    lines: list[str]

    @property
    def sample_width(self) -> float:
        return SAMPLE if self.entry.has_line else _DOT

    @property
    def right(self) -> float:
        return self.x + self.sample_width + _GAP + max(map(text_width, self.lines), default=0)


@dataclass(frozen=True)
class Page:
    width: float
    height: float | None  # None for as much as the plots ask for
    title: str = ""
    legend: Side = "above"
    step: float = 1  # a free height is a multiple of this

    def arrange(self, axes: Sequence[Axes], notes: Sequence[str] = ()) -> Arrangement:
        """Narrower frames have other numbers and longer titles, so margins grow until the texts fit them."""
        keys = self._keys(axes)
        legend = dict.fromkeys(("above", "right", "below"), 0.0)
        if keys:
            legend[self.legend] = _GAP + (_extent(keys)[0] + _GAP if self.legend == "right" else _extent(keys)[1])
        head, foot = _height(self._title_lines()), _height(self._note_lines(notes))
        outer = Margins(_EDGE, _EDGE + legend["right"], _EDGE + foot + legend["below"], _EDGE + head + legend["above"])
        least_height = 2 * _EDGE + head + foot + _extent(keys)[1]
        margins = np.tile([30.0, 4, 0, 0], (len(axes), 1))
        for _attempt in range(_PASSES):
            found = self._stacked(axes, [Margins(*row) for row in margins.tolist()], outer, least_height)
            needed = np.array([_margins(*pair) for pair in zip(axes, found.frames, strict=True)]).reshape(-1, 4)
            if (needed <= margins + 0.5).all():
                return found
            margins = np.maximum(margins, needed)
        raise Crowded

    def writings(self, figure: Figure) -> Iterator[Writing]:
        """Yield every text outside the frames."""
        area = figure.area
        yield from _lines(self._title_lines(), area.width / 2, area.top - _EDGE, 0.5, bold=True)
        notes = self._note_lines(figure.notes)
        yield from _lines(notes, _EDGE, _EDGE + LINE * len(notes))
        for key in self.keys(figure):
            yield from _lines(key.lines, key.x + key.sample_width + _GAP, key.y + LINE / 2)
        for plot in figure.plots:
            for writing in _scale_writings(plot.axes, plot.frame):
                box = _box(writing)
                # A builder may change a frame's range after the layout, and so put a number too near the page's edge.
                if writing.align != 0.5 or 0 <= box.left <= box.right <= area.right:
                    yield writing

    def keys(self, figure: Figure) -> list[Key]:
        """Place the legend of all the plots, as close to them as it can be."""
        if not (keys := self._keys([plot.axes for plot in figure.plots])):
            return []
        (width, height), first, last = _extent(keys), figure.plots[0], figure.plots[-1]
        left = max(min(first.frame.box.left, self.width - _EDGE - width), _EDGE)
        if self.legend == "above":
            top = first.frame.box.top + _margins(first.axes, first.frame).above + _GAP + height
        elif self.legend == "below":
            top = last.frame.box.bottom - _margins(last.axes, last.frame).below - _GAP
        else:
            reach = max(plot.frame.box.right + _margins(plot.axes, plot.frame).right for plot in figure.plots)
            left = min(reach + 2 * _GAP, self.width - _EDGE - width)
            top = max(first.frame.box.top, _EDGE + _height(self._note_lines(figure.notes)) + height)
        return [key._replace(x=key.x + left, y=key.y + top) for key in keys]

    def _title_lines(self) -> list[str]:
        return wrapped(self.title, self.width - 4 * _EDGE, bold=True)

    def _note_lines(self, notes: Sequence[str]) -> list[str]:
        return [line for note in notes for line in wrapped(note, self.width - 4 * _EDGE)]

    def _keys(self, axes: Sequence[Axes]) -> list[Key]:
        """Place the entries from (0, 0) downwards: in one column beside the plots, and otherwise in rows."""
        width = self.width * _SIDE_LEGEND if self.legend == "right" else self.width - 4 * _EDGE
        keys: list[Key] = []
        for entry in (entry for one in axes for entry in one.legend):
            key = Key(0, -_extent(keys)[1] - LINE / 2, entry, wrapped(entry.text, width - SAMPLE - _GAP) or [""])
            if keys and self.legend != "right" and len(key.lines) == len(keys[-1].lines) == 1:
                beside = key._replace(x=keys[-1].right + _ENTRY_GAP, y=keys[-1].y)
                key = beside if beside.right <= width else key
            keys.append(key)
        return keys

    def _stacked(
        self, axes: Sequence[Axes], margins: Sequence[Margins], outer: Margins, least_height: float
    ) -> Arrangement:
        left = outer.left + max((margin.left for margin in margins), default=0)
        width = self.width - left - outer.right - max((margin.right for margin in margins), default=0)
        taken = outer.above + outer.below + sum(margin.above + margin.below for margin in margins)
        parts = np.array([one.share for one in axes]) / sum(one.share for one in axes)
        wanted = [max(min(one.shape.ratio * width, _TALLEST), one.shape.least_height) for one in axes]
        free = max(taken + (wanted / parts).max(initial=0), least_height)
        height = self.height or math.ceil(free / self.step) * self.step
        frames, top = [], height - outer.above
        for one, margin, room in zip(axes, margins, (parts * (height - taken)).tolist(), strict=True):
            shape = one.shape
            if width < shape.least_width or room < shape.least_height - 1e-6 or height < least_height:
                raise Crowded
            across, up = width, room
            if shape.is_kept:
                across = max(min(width, room / shape.ratio), shape.least_width)
                up = max(min(room, across * shape.ratio), shape.least_height)
            start, upper = left + (width - across) / 2, top - margin.above - (room - up) / 2
            frames.append(framed(Bounds(start, start + across, upper - up, upper), one.bounds, one.equal_aspect))
            top -= margin.above + room + margin.below
        return Arrangement(Bounds(0, self.width, 0, height), frames)


def _height(lines: Sequence[str]) -> float:
    return LINE * len(lines) + _GAP if lines else 0


def _extent(keys: Sequence[Key]) -> tuple[float, float]:
    if not keys:
        return 0, 0
    return max(key.right for key in keys), LINE * (len(keys[-1].lines) - 0.5) - keys[-1].y


def _lines(lines: Sequence[str], x: float, top: float, align: float = 0, bold: bool = False) -> list[Writing]:
    return [Writing(x, top - (row + 0.5) * LINE, line, align, bold) for row, line in enumerate(lines)]


def _box(writing: Writing) -> Bounds:
    x, y, width = writing.x, writing.y, text_width(writing.text, bold=writing.bold)
    start = -writing.align * width
    if writing.is_turned:
        return Bounds(x - LINE / 2, x + LINE / 2, y + start, y + start + width)
    return Bounds(x + start, x + start + width, y - LINE / 2, y + LINE / 2)


def _margins(axes: Axes, frame: Frame) -> Margins:
    inner = frame.box
    outer = Bounds(inner.left - TICK, inner.right + TICK, inner.bottom - TICK, inner.top + TICK)
    for writing in _scale_writings(axes, frame):
        outer = outer.joined(_box(writing))
    return Margins(
        inner.left - outer.left, outer.right - inner.right, inner.bottom - outer.bottom, outer.top - inner.top
    )


def _scale_writings(axes: Axes, frame: Frame) -> Iterator[Writing]:
    """Yield a plot's numbers, axis titles and heading."""
    box, texts = frame.box, captions(axes, frame)
    below = box.bottom - TICK - 2
    if axes.x.is_numbered:
        sizes = [text_width(label) + _GAP for label in texts.across.labels]
        numbers = _spaced(frame.x_pixels(np.array(texts.across.values)), texts.across, sizes)
        yield from (Writing(x, below - LINE / 2 - 1, label, 0.5) for x, label in numbers)
        below -= LINE + 1 if numbers else 0
        yield from _lines(wrapped(texts.x_title, box.width), (box.left + box.right) / 2, below - 1, 0.5)
    right = left = box.left - TICK - 3
    sizes = [LINE * len(label.splitlines()) for label in texts.up.labels]
    for y, label in _spaced(frame.y_pixels(np.array(texts.up.values)), texts.up, sizes):
        lines = label.splitlines()
        left = min([left, *(right - text_width(line) for line in lines)])
        yield from _lines(lines, right, y + LINE * len(lines) / 2, 1)
    middle = (box.bottom + box.top) / 2
    if len(texts.y_title) == 1:
        yield Writing(left - 2 * _GAP, middle, texts.y_title, 1)
    else:
        for row, line in enumerate(reversed(wrapped(texts.y_title, box.height))):
            yield Writing(left - _GAP - (row + 0.5) * LINE, middle, line, 0.5, is_turned=True)
    if axes.heading:
        lines = wrapped(texts.heading, box.width)
        yield from _lines(lines, box.left, box.top + _height(lines))


def _spaced(places: Floats, ticks: Ticks, sizes: Sequence[float]) -> list[tuple[float, str]]:
    """List every label with its place, or every second or third one where they would touch."""
    found, stride = list(zip(places.tolist(), ticks.labels, sizes, strict=False)), 1
    while any(abs(a[0] - b[0]) < (a[2] + b[2]) / 2 - 1e-6 for a, b in pairwise(found[::stride])):
        stride += 1
    return [(place, label) for place, label, _size in found[::stride] if label]
