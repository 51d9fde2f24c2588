"""A figure is a value: plots one above another, each with its axes, its frame and its marks.

A builder describes the axes, asks a painter's layout for their frames, and then makes marks for what those show.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from app.bounds import Bounds
from app.figures.frame import Frame, Ticks, ticks
from app.figures.marks import Mark, Ramp, Stroke, Swarm, Symbol


@dataclass(frozen=True, eq=False)
class Inks:
    """These colour all that is not a mark."""

    is_dark: bool
    paper: str
    ink: str
    muted: str
    grid: str


@dataclass(frozen=True)
class Axis:
    title: str = ""
    ticks: Ticks | None = None  # None for round numbers
    spacing: float = 55  # pixels between round numbers, roughly
    is_numbered: bool = True  # False on paper, where the plot below has the same scale and title

    def ticks_between(self, low: float, high: float, pixels: float) -> Ticks:
        return self.ticks or ticks(low, high, pixels / self.spacing)


class Entry(NamedTuple):
    """An entry is an item of a legend."""

    text: str
    sample: Symbol | Stroke
    line: Stroke | None = None  # through a symbol, on paper

    @property
    def has_line(self) -> bool:
        return self.line is not None or isinstance(self.sample, Stroke)


class Shape(NamedTuple):
    """A frame asks this of a page."""

    ratio: float = 0.4  # of its height to its width, where the page's height is free
    is_kept: bool = False  # whether it keeps that ratio on any page
    least_width: float = 120
    least_height: float = 45


class Heading(NamedTuple):
    text: str
    colour: str


@dataclass(frozen=True)
class Axes:
    """This part of a plot keeps still while its marks change."""

    bounds: Bounds  # what must be in sight
    x: Axis = Axis()
    y: Axis = Axis()
    equal_aspect: bool = False
    heading: Heading | None = None
    legend: tuple[Entry, ...] = ()
    grid: bool = True  # without one there is only a base line
    clips: bool = True  # whether marks are cut off at the frame
    share: float = 1  # of the figure's height, against the other plots' shares
    shape: Shape = field(default_factory=Shape)


class Captions(NamedTuple):
    """These texts stand round a frame."""

    across: Ticks
    up: Ticks
    x_title: str
    y_title: str
    heading: str


def captions(axes: Axes, frame: Frame) -> Captions:
    """A factor that an axis's numbers leave out follows its title, or the heading if it has no title."""
    box, bounds = frame.box, frame.bounds
    across = axes.x.ticks_between(bounds.left, bounds.right, box.width)
    up = axes.y.ticks_between(bounds.bottom, bounds.top, box.height)
    heading, titles = axes.heading.text if axes.heading else "", []
    for axis, found in ((axes.x, across), (axes.y, up)):
        if heading and not axis.title:
            heading = found.titled(heading)
        titles.append(found.titled(axis.title) if axis.title or not heading else "")
    return Captions(across, up, titles[0], titles[1], heading)


@dataclass(frozen=True, eq=False)
class Plot:
    """From the bottom up it shows ``ramp``, ``under``, the grid, the swarm and ``marks``."""

    axes: Axes
    frame: Frame
    marks: Sequence[Mark] = ()
    under: Sequence[Mark] = ()  # pale, since the screen keeps whichever of these and the swarm is further from paper
    swarm: Swarm | None = None
    ramp: Ramp | None = None  # only on the screen


@dataclass(frozen=True, eq=False)
class Figure:
    area: Bounds  # in pixels
    inks: Inks
    plots: Sequence[Plot] = ()
    notes: tuple[str, ...] = ()  # paragraphs at the foot, on paper


class Margins(NamedTuple):
    left: float
    right: float
    below: float
    above: float


class Arrangement(NamedTuple):
    area: Bounds
    frames: list[Frame]


class Layout(Protocol):
    """Each painter has its own way to make room for the texts round plots."""

    def arrange(self, axes: Sequence[Axes]) -> Arrangement: ...
