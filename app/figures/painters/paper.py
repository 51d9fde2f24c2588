"""Paint for files, the report and the clipboard with matplotlib's artists: real text, at an exact size.

It keeps nothing between calls and never uses pyplot, so any thread may call it.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import matplotlib.figure
import matplotlib.style
import numpy as np
from PIL import Image

from app.bounds import Side
from app.figures.figure import Arrangement, Axes, Figure, Inks, Plot, captions
from app.figures.frame import box_outline
from app.figures.lettering import TEXT_SIZE, allowing_missing_glyphs, in_print
from app.figures.marks import Stroke, Symbol, Type
from app.figures.painters.artists import FRAME, GRID, MARKS, UNDER, Artists, Medium
from app.figures.painters.dots import swarm_painter
from app.figures.painters.page import TICK, Key, Page
from app.figures.painters.surface import draw_marks

# Set once, since settings are shared by all threads. The defaults keep out a user's own matplotlibrc.
matplotlib.style.use(
    [
        "default",
        {
            "svg.fonttype": "none",
            "svg.hashsalt": "Fisher Lab",  # the same figure gives the same ids
            "pdf.fonttype": 42,
            "ps.fonttype": 42,
            "text.parse_math": False,
            "text.hinting": "no_hinting",  # so that text is as wide in every format and at every resolution
            "image.composite_image": False,
        },
    ]
)

MM_PER_INCH, POINTS_PER_INCH = 25.4, 72
RASTERS = ("png", "tiff")
_METADATA = {"svg": dict.fromkeys(["Creator", "Date", "Format", "Type"])}  # none, so that it can stand in a web page
_RASTER_OPTIONS = {"tiff": {"compression": "tiff_lzw"}}


@dataclass(frozen=True)
class Sheet:
    """A sheet is a page of a real size. Marks and lines keep their proportion to the text."""

    width_mm: float
    height_mm: float | None  # None for as many whole millimetres as the figure needs
    text_points: float = 9
    title: str = ""
    legend: Side = "above"

    @property
    def page(self) -> Page:
        height = self.height_mm and self.height_mm * self._pixels_per_mm
        return Page(self.width_mm * self._pixels_per_mm, height, self.title, self.legend, self._pixels_per_mm)

    def arrange(self, axes: Sequence[Axes], notes: Sequence[str] = ()) -> Arrangement:
        """Raise `Crowded` if the texts leave too little room."""
        with in_print():
            return self.page.arrange(axes, notes)

    def millimetres(self, figure: Figure) -> tuple[float, float]:
        return self.width_mm, self.height_mm or round(figure.area.height / self._pixels_per_mm)

    def pixels(self, figure: Figure, dpi: float) -> tuple[int, int]:
        width, height = self.millimetres(figure)
        return round(width / MM_PER_INCH * dpi), round(height / MM_PER_INCH * dpi)

    def drawing(self, figure: Figure, is_opaque: bool = False) -> matplotlib.figure.Figure:
        """Make the artists of a figure that was arranged on this sheet."""
        width, height = self.millimetres(figure)
        drawing = matplotlib.figure.Figure((width / MM_PER_INCH, height / MM_PER_INCH), facecolor=figure.inks.paper)
        axes = drawing.add_axes((0, 0, 1, 1), xlim=figure.area[:2], ylim=figure.area[2:])
        axes.set_axis_off()
        medium = Medium(axes, self.text_points / TEXT_SIZE, figure.inks.paper if is_opaque else None)
        with in_print():
            for plot in figure.plots:
                _draw_plot(medium, plot, figure.inks)
            outside = Artists(medium, FRAME)
            for key in self.page.keys(figure):
                _draw_sample(outside, key)
            for x, y, text, align, bold, is_turned in self.page.writings(figure):
                outside.text(x, y, text, Type(figure.inks.ink, bold=bold), align, is_turned)
        return drawing

    def file(self, figure: Figure, file_format: str, dpi: float = 300, is_grey: bool = False) -> bytes:
        """``file_format`` is "png", "tiff", "svg", "pdf" or "eps". ``is_grey`` stores pixels in one channel."""
        drawing = self.drawing(figure, is_opaque=file_format == "eps")
        with allowing_missing_glyphs():
            if file_format in RASTERS:
                return _raster(drawing, self.pixels(figure, dpi), file_format, dpi, is_grey)
            return _vector(drawing, file_format, dpi)

    @property
    def _pixels_per_mm(self) -> float:
        return TEXT_SIZE / self.text_points * POINTS_PER_INCH / MM_PER_INCH


def _raster(
    drawing: matplotlib.figure.Figure, pixels: tuple[int, int], file_format: str, dpi: float, is_grey: bool
) -> bytes:
    """It has no alpha channel, which journals refuse."""
    drawing.set_size_inches((pixels[0] + 1e-6) / dpi, (pixels[1] + 1e-6) / dpi)
    raw, stream = io.BytesIO(), io.BytesIO()
    drawing.savefig(raw, format="rgba", dpi=dpi)
    picture = Image.frombytes("RGBA", pixels, raw.getvalue()).convert("L" if is_grey else "RGB")
    picture.save(stream, file_format, dpi=(dpi, dpi), **_RASTER_OPTIONS.get(file_format, {}))
    return stream.getvalue()


def _vector(drawing: matplotlib.figure.Figure, file_format: str, dpi: float) -> bytes:
    from app.figures.painters import embedding  # a preview and the clipboard do without fontTools

    stream, texts = io.BytesIO(), list(drawing.axes[0].texts)
    if file_format != "svg":
        embedding.use_truetype(texts, needs_names=file_format == "eps")
    drawing.savefig(stream, format=file_format, dpi=dpi, metadata=_METADATA.get(file_format))
    content = stream.getvalue()
    return embedding.with_fonts(content.decode(), texts).encode() if file_format == "svg" else content


def _draw_plot(medium: Medium, plot: Plot, inks: Inks) -> None:
    frame, box = plot.frame, plot.frame.box
    clip = box if plot.axes.clips else None
    draw_marks(Artists(medium, UNDER, clip), frame, plot.under)
    _draw_frame(medium, plot, inks)
    if plot.swarm:
        swarm_painter(plot.swarm, frame).draw(Artists(medium, MARKS, box), plot.swarm.batches, box)
    draw_marks(Artists(medium, MARKS, clip), frame, plot.marks)


def _draw_frame(medium: Medium, plot: Plot, inks: Inks) -> None:
    frame, texts = plot.frame, captions(plot.axes, plot.frame)
    left, right, bottom, top = frame.box
    xs, ys = frame.x_pixels(np.array(texts.across.values)), frame.y_pixels(np.array(texts.up.values))

    def rules(low: float, high: float, start: float, end: float) -> list[np.ndarray]:
        return [np.array([[x, low], [x, high]]) for x in xs] + [np.array([[start, y], [end, y]]) for y in ys]

    if plot.axes.grid and len(xs) + len(ys):
        Artists(medium, GRID).lines(rules(bottom, top, left, right), Stroke(inks.grid, 1))
    edges = box_outline(frame.box) if plot.axes.grid or plot.swarm else box_outline(frame.box)[[3, 0, 1]]
    Artists(medium, FRAME).lines([edges, *rules(bottom - TICK, bottom, left - TICK, left)], Stroke(inks.ink, 0.9))


def _draw_sample(artists: Artists, key: Key) -> None:
    for look in (key.entry.line, key.entry.sample):
        if isinstance(look, Symbol):
            artists.markers(np.array([[key.x + key.sample_width / 2, key.y]]), look)
        elif look:
            artists.lines([np.array([[key.x, key.y], [key.x + key.sample_width, key.y]])], look)
