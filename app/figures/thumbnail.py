"""Paint a small picture of a document's plane, with no axes or legend."""

from app.analysis.analysis import analyse
from app.bounds import Bounds
from app.document.document import Document
from app.figures.builders.plane import plane_plot
from app.figures.figure import Axes, Axis, Figure
from app.figures.frame import Ticks, framed, grown
from app.figures.marks import Pixels
from app.figures.painters.screen import picture
from app.figures.style import Theme
from app.scene.composing import compose
from app.scene.view import Overlay, View

_REDUCTION = 0.6  # of the marks, against their size in the window
_VIEW = View(overlays=frozenset({Overlay.REGIONS}), shows_axis=False, labels=False)


def thumbnail(document: Document, theme: Theme, width: int, height: int, scale: float) -> Pixels:
    """Paint the plane at ``scale`` device pixels for each of its own."""
    scene = compose(analyse(document), _VIEW)
    area, bare = Bounds(0, width / _REDUCTION, 0, height / _REDUCTION), Axis(ticks=Ticks())
    axes = Axes(scene.bounds, bare, bare, grid=False)
    frame = framed(grown(area, 2), scene.bounds, equal_aspect=True)  # its base line falls outside the picture
    return picture(Figure(area, theme, [plane_plot(scene, theme, axes, frame)]), scale * _REDUCTION)
