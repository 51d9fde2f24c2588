"""These settings say how a figure is exported. The view says what the plane shows, on paper as on screen."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from app.bounds import Side
from app.text.i18n import _

FORMATS = ("png", "tiff", "svg", "pdf", "eps")
SUFFIXES = {f".{name}": name for name in FORMATS} | {".tif": "tiff"}
MILLIMETRES = 40, 1000
RESOLUTIONS = 72, 1200
TEXT_POINTS = 4, 72
MOST_NAMES = 400


class Kind(StrEnum):
    PLANE = "plane"
    HISTOGRAM = "histogram"
    ROC = "roc"
    CONFUSION = "confusion"
    LOADINGS = "loadings"
    CRITERION = "criterion"


class Named(StrEnum):
    """These points have their names beside them."""

    NONE = "none"
    ALL = "all"
    SELECTED = "selected"
    MISCLASSIFIED = "misclassified"


@dataclass(frozen=True)
class Titles:
    """The user gives these words to one kind of figure. An empty axis title leaves the usual one."""

    kind: Kind
    title: str = ""
    across: str = ""
    up: str = ""


@dataclass(frozen=True)
class FigureSettings:
    kind: Kind = Kind.PLANE
    width_mm: float = 170
    height_mm: float | None = None  # None for as much as the figure needs
    dpi: int = 300
    text_points: float | None = None  # None for a size that suits the page
    legend: Literal[Side, "inside"] | None = "above"  # inside, classes and lines are named where they are
    greyscale: bool = False
    histogram: Literal["auto", "below", "axis"] | None = "auto"  # its place in a figure of the plane
    named: Named = Named.NONE
    selected: tuple[int, ...] = ()  # the ids of the rows that Named.SELECTED means
    titles: tuple[Titles, ...] = ()

    @property
    def own_titles(self) -> Titles:
        return next((titles for titles in self.titles if titles.kind is self.kind), Titles(self.kind))

    def for_kind(self, kind: Kind) -> "FigureSettings":
        """Return the same style for another figure. A height belongs to the figure that it was given for."""
        return self if kind is self.kind else replace(self, kind=kind, height_mm=None)

    @property
    def problem(self) -> str:
        """Say why no figure can be made so, or return an empty text if one can."""
        for value, (low, high), message in (
            (self.width_mm, MILLIMETRES, _("Each side must be from {low} to {high} mm.")),
            (self.height_mm, MILLIMETRES, _("Each side must be from {low} to {high} mm.")),
            (self.dpi, RESOLUTIONS, _("The resolution must be from {low} to {high} dpi.")),
            (self.text_points, TEXT_POINTS, _("The text size must be from {low} to {high} pt.")),
        ):
            if value is not None and not low <= value <= high:
                return message.format(low=low, high=high)
        return ""
