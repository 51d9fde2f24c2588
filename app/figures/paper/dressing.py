"""Add the user's settings to any figure before it is laid out."""

from collections.abc import Sequence
from dataclasses import replace

from app.analysis.remarks import remarks
from app.figures.figure import Arrangement, Axes
from app.figures.painters.paper import Sheet
from app.figures.paper.greys import Greys
from app.figures.style import Theme
from app.scene.figure_settings import Kind
from app.scene.guidance import cautions
from app.scene.scene import Scene
from app.scene.view import Overlay


class Dressing:
    """This layout first gives a builder's axes the user's titles and legend, and the page its warnings."""

    def __init__(self, scene: Scene, sheet: Sheet, theme: Theme) -> None:
        self._sheet, self._settings = sheet, scene.view.figure
        kind = self._settings.kind
        self.notes = tuple(cautions(scene) if kind is Kind.PLANE else filter(None, remarks(scene.analysis)))
        self.greys = Greys(scene, theme) if self._settings.greyscale else None
        encircled = not scene.projection.is_line and scene.view.overlays & {Overlay.ELLIPSES, Overlay.HULLS}
        self._has_outlines = bool(encircled or self._settings.histogram == "axis")
        self.axes: list[Axes] = []

    def arrange(self, axes: Sequence[Axes]) -> Arrangement:
        titles, self.axes = self._settings.own_titles, [self._with_legend(one) for one in axes]
        if titles.across:
            place = next((place for place, one in enumerate(axes) if one.x.title), 0)
            self.axes[place] = replace(self.axes[place], x=replace(axes[place].x, title=titles.across))
        if titles.up:
            self.axes[0] = replace(self.axes[0], y=replace(axes[0].y, title=titles.up))
        return self._sheet.arrange(self.axes, self.notes)

    def _with_legend(self, axes: Axes) -> Axes:
        legend = axes.legend if self._settings.legend else ()
        if self.greys:
            legend = tuple(self.greys.entry(entry, self._has_outlines) for entry in legend)
        return replace(axes, legend=legend)
