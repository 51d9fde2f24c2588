"""Draw straight onto matplotlib's Agg renderer, in pixels from the bottom left.

An artist costs 0.3 ms and a changed label 4 ms, which a frame cannot afford. These calls cost a tenth of that.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import ArrayLike

from app.bounds import Bounds
from app.figures.lettering import HALF_HEIGHT, text_outline
from app.figures.marks import Pixels, Ramp, Stroke, Symbol, Type
from app.figures.painters.ramps import fill_with_ramp
from app.figures.painters.shapes import joined, marker_path
from fisher_core.arrays import Floats, Integers

_colour = lru_cache(maxsize=1024)(to_rgba)
_UNMOVED = Affine2D()
_OPAQUE = 0xFF000000  # the least packed pixel that is so
_UNEDGED = Stroke("black", 0)


@cache
def _packed(colour: str) -> int:
    return int(np.rint(255 * np.array(to_rgba(colour))).astype(np.uint8).view(np.uint32)[0])


class Pen:
    def __init__(self, renderer: RendererAgg, scale: float) -> None:
        """``scale`` is the number of the device's pixels in one of ours."""
        self.renderer: RendererBase = renderer
        self.scale = scale
        self.picture: Pixels = np.asarray(renderer.buffer_rgba())  # type: ignore[no-untyped-call]
        self._packed = self.picture.view(np.uint32)[..., 0]
        self._points = scale * 72 / renderer.dpi
        self._transform = Affine2D().scale(scale)
        self._clip: Bounds | None = None

    def clip(self, box: Bounds | None) -> None:
        self._clip = box

    def window(self, box: Bounds) -> tuple[slice, slice]:
        """Return the picture's rows and columns inside a box, rounded as Agg rounds a clip."""
        scale, height = self.scale, len(self.picture)
        edges = box.left * scale, box.right * scale, height - box.top * scale, height - box.bottom * scale
        left, right, first, last = (max(int(edge + 0.5), 0) for edge in edges)
        return slice(first, last), slice(left, right)

    def blank(self, colour: str) -> None:
        """Cover everything with one colour."""
        self.clip(None)
        self._packed.fill(_packed(colour))

    def ramp(self, box: Bounds, ramp: Ramp) -> None:
        size = box.width * self.scale, box.height * self.scale
        fill_with_ramp(self._packed[self.window(box)][::-1], ramp, *size)

    def markers(self, places: Floats, symbol: Symbol) -> None:
        context = self._context(
            Stroke(symbol.edge or "black", symbol.edge_width if symbol.edge else 0, (), symbol.alpha)
        )
        shape = marker_path(symbol.marker, symbol.size * self.scale)
        face = _colour(symbol.face, symbol.alpha) if symbol.face else None
        self.renderer.draw_markers(context, shape, _UNMOVED, Path(places), self._transform, face)

    def lines(self, lines: Sequence[Floats] | Floats, stroke: Stroke) -> None:
        self.renderer.draw_path(self._context(stroke), joined(lines), self._transform)

    def rules(self, segments: ArrayLike, colour: str) -> None:
        """Draw upright and level hairlines, snapped to whole pixels."""
        context = self._context(Stroke(colour, 1), snaps=True)
        self.renderer.draw_path(context, joined(np.asarray(segments, dtype=float).reshape(-1, 2, 2)), self._transform)

    def fill(self, rings: Sequence[Floats] | Floats, colour: str, alpha: float = 1) -> None:
        self.renderer.draw_path(self._context(_UNEDGED), joined(rings), self._transform, _colour(colour, alpha))

    def text(self, x: float, y: float, text: str, look: Type, align: float = 0, is_turned: bool = False) -> None:
        """Write plain text centred on y. ``align`` is 0 for left, 0.5 for centre and 1 for right."""
        outline, width = text_outline(text, look.size, look.bold)
        if width:
            back, down, scale = align * width, HALF_HEIGHT * look.size, self.scale
            x, y = (x + down, y - back) if is_turned else (x - back, y - down)
            pixels, left, bottom = _stamp(outline, look.colour, scale, is_turned)
            self.renderer.draw_image(
                self._context(_UNEDGED), round(x * scale) + left, round(y * scale) + bottom, pixels
            )

    def image(self, box: Bounds, pixels: Pixels) -> None:
        """Only the part in sight is enlarged, however far the view is zoomed in."""
        whole, (height, width) = Bounds(*(round(edge * self.scale) for edge in box)), self._packed.shape
        # Copying is ten times faster than blending.
        copied = self._clip if self._clip and _covers(box, self._clip) and _is_opaque(pixels) else None
        left, right, bottom, top = (max(round(edge * self.scale), 0) for edge in copied or box)
        right, top = min(right, width), min(top, height)
        if left < right and bottom < top:
            columns = _nearest(left, right, whole.left, whole.width, pixels.shape[1])
            rows = _nearest(bottom, top, whole.bottom, whole.height, len(pixels))
            enlarged = pixels.view(np.uint32).take(columns, axis=1, mode="clip").take(rows, axis=0, mode="clip")
            if copied:
                self._packed[::-1][bottom:top, left:right] = enlarged[..., 0]
            else:
                self.renderer.draw_image(self._context(_UNEDGED), left, bottom, enlarged.view(np.uint8))

    def _context(self, stroke: Stroke, snaps: bool = False) -> GraphicsContextBase:
        return _context(stroke, snaps, self._clip, self.scale, self._points)


def blank_pen(width: int, height: int, scale: float = 1) -> Pen:
    """Make a pen with a clear picture of its own, of a size in the device's pixels."""
    return Pen(RendererAgg(width, height, 72), scale)  # type: ignore[no-untyped-call]


@lru_cache(maxsize=256)
def _stamp(outline: Path, colour: str, scale: float, is_turned: bool) -> tuple[Pixels, int, int]:
    """Return a text's pixels, and their corner's place from its origin. Copying is five times quicker than filling."""
    cos, sin = (0.0, scale) if is_turned else (scale, 0.0)
    corners = outline.vertices @ np.array([[cos, sin], [-sin, cos]])
    low = np.floor(corners.min(axis=0))
    width, height = (corners.max(axis=0) - low + 2).astype(int).tolist()
    pen = blank_pen(width, height)
    pen.renderer.draw_path(pen._context(_UNEDGED), Path(corners - low, outline.codes), _UNMOVED, _colour(colour))
    return pen.picture[::-1].copy(), int(low[0]), int(low[1])


def _is_opaque(pixels: Pixels) -> bool:
    return bool(pixels.view(np.uint32).min() >= _OPAQUE)


def _covers(box: Bounds, clip: Bounds) -> bool:
    return box.joined(clip).width < box.width + 1 and box.joined(clip).height < box.height + 1


@lru_cache(maxsize=8)
def _nearest(start: int, stop: int, edge: float, size: float, cells: int) -> Integers:
    """Return the cell under each of a range of pixels, where the cells begin at ``edge`` and take ``size`` pixels."""
    return np.asarray((np.arange(start, stop) + 0.5 - edge) * cells / size, dtype=np.intp)


@lru_cache(maxsize=512)
def _context(stroke: Stroke, snaps: bool, clip: Bounds | None, scale: float, points: float) -> GraphicsContextBase:
    """Making one costs as much as drawing a short line. Threads share them, so none is ever changed."""
    context = GraphicsContextBase()
    context.set_foreground(_colour(stroke.colour, stroke.alpha), isRGBA=True)
    context.set_linewidth(stroke.width * points)
    context.set_clip_rectangle(clip and Bbox(np.array([[clip.left, clip.bottom], [clip.right, clip.top]]) * scale))
    context.set_snap(snaps)
    if stroke.dashes:
        context.set_dashes(0, [length * points for length in stroke.dashes])
    return context
