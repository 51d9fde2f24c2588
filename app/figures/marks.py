"""A plot shows marks. Places are in the plot's data units; sizes, widths and offsets are in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.bounds import Bounds
from app.figures.lettering import TEXT_SIZE
from app.projected_points import ProjectedPoints
from fisher_core.arrays import Floats

Pair = tuple[float, float]
Dashes = tuple[float, ...]  # lengths drawn and skipped in turn; empty for a solid line
Pixels = NDArray[np.uint8]  # (height, width, 4) RGBA

DASHED = (7.0, 4.0)
DOTTED = (2.0, 3.0)
DASH_DOT = (9.0, 3.0, 2.0, 3.0)


class Symbol(NamedTuple):
    """A symbol is the look of a point. Without a face it is hollow."""

    marker: str  # one of matplotlib's
    size: float
    face: str | None
    edge: str | None = None
    edge_width: float = 1
    alpha: float = 1


class Stroke(NamedTuple):
    """A stroke is the look of a line."""

    colour: str
    width: float
    dashes: Dashes = ()
    alpha: float = 1


class Type(NamedTuple):
    """A type is the look of a text."""

    colour: str
    size: float = TEXT_SIZE
    bold: bool = False


@dataclass(frozen=True, eq=False)
class Points:
    places: Floats  # (n, 2)
    symbol: Symbol


@dataclass(frozen=True, eq=False)
class Lines:
    lines: Sequence[Floats] | Floats  # each (corners, 2)
    stroke: Stroke


@dataclass(frozen=True, eq=False)
class Arrow:
    start: Floats
    end: Floats
    stroke: Stroke


@dataclass(frozen=True, eq=False)
class Polygons:
    """They fill an area. A ring that runs the opposite way round from the one that encloses it is a hole."""

    rings: Sequence[Floats]  # each (corners, 2)
    colour: str
    alpha: float = 1


@dataclass(frozen=True, eq=False)
class Bars:
    """Bars stand on any straight axis: a bar's corners are ``origin + edge * along + height * up``."""

    edges: Floats  # (bars + 1,) in order
    heights: Floats  # (bars,) of either sign; one that is not zero is always tall enough to see
    colour: str
    alpha: float = 1
    outline: Stroke | None = None
    gap: float = 0  # the part of each bar's width left empty; without one the bars share a stepped outline
    origin: Pair = (0, 0)
    along: Pair = (1, 0)
    up: Pair = (0, 1)


@dataclass(frozen=True, eq=False)
class Image:
    pixels: Pixels  # the bottom row first
    bounds: Bounds


@dataclass(frozen=True, eq=False)
class Label:
    """A label is one line of plain text, never mathtext, centred on its place from top to bottom."""

    place: Floats
    text: str
    type: Type
    align: float = 0  # 0 starts at the place, 0.5 is centred on it, and 1 ends at it
    offset: Pair = (0, 0)
    backing: str | None = None  # the colour of a patch behind it, so that it can be read over points


Mark = Points | Lines | Arrow | Polygons | Bars | Image | Label


class Ramp(NamedTuple):
    """Colours cover a frame in even steps along one direction. Beyond the first and the last, those go on."""

    colours: NDArray[np.uint32]  # opaque pixels, packed
    middle: float  # the place among the colours of the frame's middle
    across: float  # the steps from its left side to its right
    up: float


@dataclass(frozen=True, eq=False)
class Swarm:
    """It holds up to millions of points. A batch never changes, so a painter may keep what it has drawn of one."""

    batches: Sequence[ProjectedPoints]  # ids ascend, within each and from one to the next
    symbols: tuple[Symbol, ...]  # by label
    is_dense: bool = False  # an image of their density, with symbols for lone points only
