"""Paint for the screen. The margins do not depend on the numbers shown, so a plot keeps still in a gesture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from app.bounds import Bounds
from app.figures.figure import Arrangement, Axes, Entry, Figure, Margins, Plot, captions
from app.figures.frame import box_outline, framed
from app.figures.lettering import LEGEND_SIZE, TICK_SIZE, shortened, text_width
from app.figures.marks import Mark, Pixels, Symbol, Type
from app.figures.painters.dots import swarm_painter
from app.figures.painters.pen import Pen, blank_pen
from app.figures.painters.surface import draw_marks

LEFT_MARGIN = 60
RIGHT_MARGIN = 14
_HEADING_HEIGHT = 24
_ROW_HEIGHT = 19  # of a legend
_ENTRY_GAP = 16
_SMALLEST = 10  # pixels that a frame keeps, however little room there is


@dataclass(frozen=True)
class ScreenLayout:
    area: Bounds
    left: float = LEFT_MARGIN
    right: float = RIGHT_MARGIN
    top: float = 8  # above a plot with neither heading nor legend there

    def arrange(self, axes: Sequence[Axes]) -> Arrangement:
        """Stack the plots' frames from the top down, with their sides in line."""
        area, margins = self.area, [self._margins(one) for one in axes]
        left = area.left + self.left
        right = max(area.right - self.right, left + _SMALLEST)
        room = area.height - sum(margin.below + margin.above for margin in margins)
        frames, top, shares = [], area.top, sum(one.share for one in axes)
        for one, margin in zip(axes, margins, strict=True):
            top -= margin.above
            bottom = top - max(room * one.share / shares, _SMALLEST)
            frames.append(framed(Bounds(left, right, bottom, top), one.bounds, one.equal_aspect))
            top = bottom - margin.below
        return Arrangement(area, frames)

    def _margins(self, axes: Axes) -> Margins:
        width = self.area.width - self.left - self.right
        above = 0 if _has_legend_below(axes, width) else _legend_height(axes.legend, width)
        above = above + _HEADING_HEIGHT if axes.heading else above or self.top
        has_numbers = axes.x.ticks is None or axes.x.ticks.labels
        return Margins(self.left, self.right, 38 if axes.x.title else 22 if has_numbers else 0, above)


def paint(pen: Pen, figure: Figure) -> None:
    pen.blank(figure.inks.paper)
    for plot in figure.plots:
        draw_ground(pen, plot)
        draw_axes(pen, plot, figure)
        if plot.swarm:
            pen.clip(plot.frame.box)
            swarm_painter(plot.swarm, plot.frame, pen.scale).draw(pen, plot.swarm.batches, plot.frame.box)
        draw_clipped(pen, plot, plot.marks)


def picture(figure: Figure, scale: float = 1) -> Pixels:
    """Paint a figure with the top row first, at ``scale`` pixels for each of its own."""
    width, height = round(figure.area.right * scale), round(figure.area.top * scale)
    pen = blank_pen(width, height, scale)
    paint(pen, figure)
    return pen.picture.copy()


def draw_ground(pen: Pen, plot: Plot) -> None:
    """Draw what lies under the axes and the swarm."""
    if plot.ramp:
        pen.ramp(plot.frame.box, plot.ramp)
    draw_clipped(pen, plot, plot.under)


def draw_clipped(pen: Pen, plot: Plot, marks: Sequence[Mark]) -> None:
    pen.clip(plot.frame.box if plot.axes.clips else None)
    draw_marks(pen, plot.frame, marks)


def draw_axes(pen: Pen, plot: Plot, figure: Figure) -> None:
    """Draw the grid, the numbers, the titles and the legend."""
    box, inks, texts = plot.frame.box, figure.inks, captions(plot.axes, plot.frame)
    xs, ys = plot.frame.x_pixels(np.array(texts.across.values)), plot.frame.y_pixels(np.array(texts.up.values))
    pen.clip(None)
    if plot.axes.grid:
        grid = [[x, box.bottom, x, box.top] for x in xs] + [[box.left, y, box.right, y] for y in ys]
        grid, corners = [] if plot.swarm else grid, box_outline(box)  # tints and an axis are busy enough
        pen.rules([*grid, *np.hstack([corners[:-1], corners[1:]])], inks.grid)
    else:
        notches = [[x, box.bottom, x, box.bottom - 4] for x in xs]
        pen.rules([[box.left, box.bottom, box.right, box.bottom], *notches], inks.muted)
    numbers, titles = Type(inks.muted, TICK_SIZE), Type(inks.ink)
    for x, label in zip(xs.tolist(), texts.across.labels, strict=False):
        pen.text(x, box.bottom - (11 if plot.axes.grid else 12), label, numbers, 0.5)
    for y, label in zip(ys.tolist(), texts.up.labels, strict=False):
        pen.text(box.left - 6, y, label, numbers, 1)
    widest = max((text_width(label, TICK_SIZE) for label in texts.up.labels), default=0)
    top, legend, room = box.top, plot.axes.legend, box.width
    if _has_legend_below(plot.axes, box.width):
        left, room = box.right - _legend_width(legend), box.width - _legend_width(legend) - _ENTRY_GAP
        _draw_legend(pen, legend, Bounds(left, box.right + 1, 0, box.bottom - 14), Type(inks.muted, LEGEND_SIZE))
    else:
        top += _legend_height(legend, box.width)
        _draw_legend(pen, legend, Bounds(box.left, box.right, box.top, top), Type(inks.ink, LEGEND_SIZE))
    x_title = shortened(texts.x_title, room)
    pen.text(box.left + min(box.width / 2, room - text_width(x_title) / 2), box.bottom - 27, x_title, titles, 0.5)
    y_title = shortened(texts.y_title, box.height)
    pen.text(max(box.left - 18 - widest, 9), (box.bottom + box.top) / 2, y_title, titles, 0.5, len(y_title) > 1)
    if heading := plot.axes.heading:
        # A long heading starts further left before it is cut.
        left = max(min(box.left, box.right - text_width(texts.heading)), figure.area.left + 2)
        text = shortened(texts.heading, figure.area.right - left)
        pen.text(left, top + 13, text, Type(heading.colour))


def _draw_legend(pen: Pen, legend: tuple[Entry, ...], box: Bounds, look: Type) -> None:
    for entry, offset, row in _flowed(legend, box.width):
        x, y = box.left + offset, box.top - 4 - (row + 0.5) * _ROW_HEIGHT
        if isinstance(entry.sample, Symbol):
            pen.markers(np.array([[x + 5, y]]), entry.sample)
        else:
            pen.lines(np.array([[[x, y], [x + 22, y]]]), entry.sample)
        pen.text(x + _lead(entry), y, entry.text, look)


def _has_legend_below(axes: Axes, width: float) -> bool:
    """A short legend shares the row of the horizontal axis's title."""
    return bool(axes.legend and axes.x.title) and _legend_width(axes.legend) <= 0.55 * width


def _legend_width(legend: tuple[Entry, ...]) -> float:
    return sum(_lead(entry) + text_width(entry.text, LEGEND_SIZE) + _ENTRY_GAP for entry in legend) - _ENTRY_GAP


def _legend_height(legend: tuple[Entry, ...], width: float) -> float:
    return 8 + _ROW_HEIGHT * (_flowed(legend, width)[-1][2] + 1) if legend else 0


@lru_cache(maxsize=16)
def _flowed(legend: tuple[Entry, ...], width: float) -> list[tuple[Entry, float, int]]:
    """Return each entry with its distance from the left and its row."""
    places, x, row = [], 0.0, 0
    for entry in legend:
        length = _lead(entry) + text_width(entry.text, LEGEND_SIZE)
        if x and x + length > width:
            x, row = 0.0, row + 1
        places.append((entry, x, row))
        x += length + _ENTRY_GAP
    return places


def _lead(entry: Entry) -> float:
    return 16 if isinstance(entry.sample, Symbol) else 28
