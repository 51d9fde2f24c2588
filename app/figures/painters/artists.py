"""Draw with ordinary artists on a matplotlib Axes that fills the page, and whose units are the figure's pixels.

The frame turns data into pixels first, since matplotlib widens limits that are very close, very small or very large.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox, TransformedBbox

from app.bounds import Bounds
from app.figures.lettering import HALF_HEIGHT, font, plain
from app.figures.marks import Pixels, Stroke, Symbol, Type
from app.figures.painters.shapes import balanced_size, joined
from fisher_core.arrays import Floats

# matplotlib's z-orders. Artists with the same one are drawn in the order of adding.
UNDER, GRID, _VEILS, MARKS, FRAME = range(5)
_ALIGNMENTS: dict[float, Literal["left", "center", "right"]] = {0: "left", 0.5: "center", 1: "right"}
_NEARLY_OPAQUE = 0.75


class Medium(NamedTuple):
    axes: Axes
    points: float  # printer's points in one of the figure's pixels
    opaque_on: str | None = None  # for a format with no transparency: the paper's colour, to mix with instead


class Artists:
    def __init__(self, medium: Medium, order: int, clip: Bounds | None = None) -> None:
        self._axes, self._points, self._opaque_on = medium
        self._order, self._clip = order, clip

    def markers(self, places: Floats, symbol: Symbol) -> None:
        dots = Line2D(
            places[:, 0],
            places[:, 1],
            linestyle="none",
            marker=symbol.marker,
            markersize=balanced_size(symbol.marker, symbol.size) * self._points,
            markerfacecolor=self._colour(symbol.face, symbol.alpha),
            markeredgecolor=self._colour(symbol.edge, symbol.alpha),
            markeredgewidth=symbol.edge_width * self._points if symbol.edge else 0,
        )
        self._add(dots, symbol.alpha)

    def lines(self, lines: Sequence[Floats] | Floats, stroke: Stroke) -> None:
        # matplotlib counts dashes in line widths.
        dashes = (0, tuple(length / stroke.width for length in stroke.dashes)) if stroke.dashes else "solid"
        colour, width = self._colour(stroke.colour, stroke.alpha), stroke.width * self._points
        self._add(PathPatch(joined(lines), fill=False, joinstyle="round", color=colour, lw=width, linestyle=dashes))

    def fill(self, rings: Sequence[Floats] | Floats, colour: str, alpha: float = 1) -> None:
        self._add(PathPatch(joined(rings), facecolor=self._colour(colour, alpha), edgecolor="none", lw=0), alpha)

    def text(self, x: float, y: float, text: str, look: Type, align: float = 0, is_turned: bool = False) -> None:
        drop, text = HALF_HEIGHT * look.size, plain(text)
        made = Text(
            *((x + drop, y) if is_turned else (x, y - drop)),
            text,
            color=look.colour,
            fontproperties=font(look.size * self._points, look.bold, text),
            horizontalalignment=_ALIGNMENTS[align],
            rotation=90 * is_turned,
            rotation_mode="anchor",
        )
        self._add(made)

    def image(self, box: Bounds, pixels: Pixels) -> None:
        image = AxesImage(self._axes, interpolation="none", origin="lower", extent=box)
        self._add(image)
        if self._opaque_on:
            alpha = pixels[..., 3:] / 255
            if not alpha.all():
                image.set_clip_path(_outline_of(pixels[..., 3] > 0, box), self._axes.transData)
            paper = 255 * np.array(to_rgb(self._opaque_on))
            pixels = np.rint(pixels[..., :3] * alpha + paper * (1 - alpha)).astype(np.uint8)
        image.set_data(pixels)

    def _colour(self, colour: str | None, alpha: float) -> Any:
        if colour is None:
            return "none"
        if self._opaque_on is None:
            return to_rgba(colour, alpha)
        return tuple(alpha * np.array(to_rgb(colour)) + (1 - alpha) * np.array(to_rgb(self._opaque_on)))

    def _add(self, artist: Artist, alpha: float = 1) -> None:
        """Without transparency, what should be seen through goes beneath the points and lines."""
        order = min(self._order, _VEILS) if self._opaque_on and alpha < _NEARLY_OPAQUE else self._order
        self._axes.add_artist(artist)
        artist.set(zorder=order, clip_on=self._clip is not None, snap=False, clip_path=None)
        if self._clip:
            artist.set_clip_box(TransformedBbox(Bbox(np.reshape(self._clip, (2, 2)).T), self._axes.transData))


def _outline_of(cells: np.ndarray, box: Bounds) -> Path:
    """Make a rectangle for each run of an image's flagged cells."""
    rows, ends = np.diff(cells, axis=1, prepend=False, append=False).nonzero()
    x = box.left + ends.reshape(-1, 2)[:, [0, 1, 1, 0]] * box.width / cells.shape[1]
    y = box.bottom + (rows[::2, None] + [0, 0, 1, 1]) * box.height / len(cells)
    return joined(np.stack([x, y], axis=-1))
