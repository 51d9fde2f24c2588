"""Draw a swarm as symbols while they can be told apart, and as an image of their density beyond that."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.colors import to_rgb

from app.bounds import Bounds
from app.figures.frame import Frame, grown
from app.figures.marks import Swarm, Symbol
from app.figures.painters.surface import Surface
from app.projected_points import ProjectedPoints, points_within
from fisher_core.arrays import Floats, Integers

_CROWDED = 5.5  # pixels; a builder gives symbols this small to points that overlap
_ROUNDS = 6
_BLOCK = 4  # cells; a block with at most _SPARSE points shows them as markers
_SPARSE = 2
# White, since PDF viewers blend the colour of clear pixels into their neighbours.
_CLEAR = np.array([255, 255, 255, 0], dtype=np.uint8).view(np.uint32)[0]


def _reach(symbols: Iterable[Symbol]) -> float:
    """Return the pixels from a point that its symbol may cover."""
    return 0.75 * max(symbol.size for symbol in symbols) + 2


def _draw_symbols(
    surface: Surface, pixels: Floats, labels: Integers, symbols: Sequence[Symbol], turns: Integers | int = 0
) -> None:
    """Draw turn by turn, and in each turn class by class."""
    if not len(labels):
        return
    order = (turns * len(symbols) + labels).astype(np.int16).argsort(kind="stable")
    pixels, labels = pixels.take(order, axis=0), labels.take(order)
    for start, stop in pairwise([0, *((labels[1:] != labels[:-1]).nonzero()[0] + 1).tolist(), len(labels)]):
        surface.markers(pixels[start:stop], symbols[labels[start]])


class Markers:
    def __init__(self, frame: Frame, symbols: Sequence[Symbol]) -> None:
        self._frame, self._symbols = frame, symbols
        self.reach = _reach(symbols)  # the pixels round a point that change with it

    def draw(self, surface: Surface, batches: Sequence[ProjectedPoints], box: Bounds) -> None:
        """Draw at least what shows inside a box."""
        bounds = self._frame.bounds_of(grown(box, self.reach))
        near = points_within(batches, bounds)
        pixels = self._frame.xy_pixels(near.x, near.y)
        # Crowded classes take turns, so that the last one drawn does not bury the others.
        rounds = 1 if self._symbols[0].size > _CROWDED else _ROUNDS
        _draw_symbols(surface, pixels, near.labels, self._symbols, near.ids % rounds)


class Density:
    """It counts each class in cells of about two pixels. Counts are whole numbers, so updating them is exact."""

    def __init__(self, frame: Frame, symbols: Sequence[Symbol], cell: float) -> None:
        self._frame, self._symbols, self._cell = frame, symbols, cell
        self.reach = _reach(symbols) + _BLOCK * cell  # a point can change how the others in its block are drawn
        blocks = np.ceil(np.array([frame.box.height, frame.box.width]) / cell / _BLOCK).astype(int)
        self._counts = np.zeros((len(symbols), *blocks * _BLOCK), dtype=np.int32)
        colours = [to_rgb(symbol.face or symbol.edge or "black") for symbol in (symbols[-1], *symbols[:-1])]
        self._colours = 255 * np.array(colours, np.float32)
        self._counted: dict[ProjectedPoints, Integers] = {}  # the cells of its points

    def draw(self, surface: Surface, batches: Sequence[ProjectedPoints], box: Bounds) -> None:
        self._count(set(batches))
        corner, block = self._frame.box, self._cell * _BLOCK
        box = grown(box, _reach(self._symbols))
        left, bottom = (max(int(at / block), 0) * _BLOCK for at in (box.left - corner.left, box.bottom - corner.bottom))
        right, top = (max(int(at / block) + 1, 0) * _BLOCK for at in (box.right - corner.left, box.top - corner.bottom))
        window = self._counts[:, bottom:top, left:right]
        totals = window.sum(axis=0, dtype=np.int32)
        rows, columns = np.divmod((totals > 0).ravel().nonzero()[0], totals.shape[1] or 1)
        if not len(rows):
            return
        blocks = rows // _BLOCK * totals.shape[1] + columns // _BLOCK
        cells = (rows + bottom) * self._counts.shape[2] + columns + left
        counts = self._counts.reshape(len(window), -1).take(cells, axis=1)
        sparse = np.bincount(blocks, counts.sum(axis=0)).take(blocks) <= _SPARSE
        origin = np.array([corner.left + left * self._cell, corner.bottom + bottom * self._cell])
        self._draw_image(surface, origin, rows, columns, counts)
        labels, lone = counts.compress(sparse, axis=1).nonzero()
        centres = origin + (np.column_stack([columns[sparse], rows[sparse]])[lone] + 0.5) * self._cell
        _draw_symbols(surface, centres, labels - 1, self._symbols)

    def _draw_image(
        self, surface: Surface, origin: Floats, rows: Integers, columns: Integers, counts: Integers
    ) -> None:
        # Fourth roots keep one point visible among a hundred of another class.
        weights = np.sqrt(np.sqrt(counts, dtype=np.float32))
        total = weights.sum(axis=0)
        colours = np.empty((len(rows), 4), dtype=np.uint8)
        colours[:, :3] = (self._colours.T @ weights / total + 0.01).T
        colours[:, 3] = np.minimum(70 + 75 * total, 255)
        first = np.array([columns.min(), rows[0]])
        image = np.full((rows[-1] - first[1] + 1, columns.max() - first[0] + 1), _CLEAR)
        image.ravel()[(rows - first[1]) * image.shape[1] + columns - first[0]] = colours.view(np.uint32)[:, 0]
        left, bottom = origin + first * self._cell
        box = Bounds(left, left + image.shape[1] * self._cell, bottom, bottom + len(image) * self._cell)
        surface.image(box, image.view(np.uint8).reshape(*image.shape, 4))

    def _count(self, batches: set[ProjectedPoints]) -> None:
        counts, gone = self._counts.reshape(-1), self._counted.keys() - batches
        if len(gone) > 0.75 * len(self._counted):
            counts[:], self._counted, gone = 0, {}, set()
        for batch in gone:
            np.add.at(counts, self._counted.pop(batch).astype(np.intp), np.int32(-1))
        for batch in batches - self._counted.keys():
            cells = self._counted[batch] = self._cells(batch)
            np.add.at(counts, cells.astype(np.intp), np.int32(1))

    def _cells(self, batch: ProjectedPoints) -> Integers:
        bounds, (_, height, width) = self._frame.bounds, self._counts.shape
        across, up = 1 / (self._frame.pixel * self._cell)
        with np.errstate(over="ignore"):
            x, y = (batch.x - bounds.left) * across, (batch.y - bounds.bottom) * up
        labels, inside = batch.labels, (x >= 0) & (x < width) & (y >= 0) & (y < height)
        if not inside.all():
            x, y, labels = x[inside], y[inside], labels[inside]
        cells = (labels + 1).astype(np.int32) * (height * width) + y.astype(np.int32) * width + x.astype(np.int32)
        return np.asarray(cells)


def swarm_painter(swarm: Swarm, frame: Frame, scale: float = 1) -> Markers | Density:
    """``scale`` is the number of the device's pixels in one of ours: a cell of density is a whole number of them."""
    if swarm.is_dense:
        return Density(frame, swarm.symbols, max(round(2 * scale), 1) / scale)
    return Markers(frame, swarm.symbols)
