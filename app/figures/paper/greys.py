"""Take the colour out of a figure. What a colour told apart is told apart by markers, fills and dashes instead."""

from dataclasses import replace
from typing import NamedTuple, assert_never

import numpy as np
from matplotlib.colors import to_hex, to_rgb

from app.document.classes import MARKERS, styled
from app.figures.figure import Entry, Figure, Plot
from app.figures.marks import Arrow, Bars, Dashes, Image, Label, Lines, Mark, Points, Polygons, Stroke, Swarm, Symbol
from app.figures.style import Theme
from app.scene.scene import Scene
from app.scene.view import Direction

_LUMINANCE = np.array([0.299, 0.587, 0.114])
_BLACK, _GREY, _PALE, _WHITE = "#000000", "#909090", "#cccccc", "#ffffff"
_FILLS = _BLACK, _WHITE, _GREY
_DASHES: tuple[Dashes, ...] = (), (1.5, 2), (4, 2), (7, 2, 1.5, 2), (12, 3), (6, 2, 1.5, 2, 1.5, 2)
_RIVALS = {Direction.MEANS: ("#555555", "s"), Direction.PRINCIPAL: ("#aaaaaa", "^"), Direction.YOURS: ("#808080", "D")}


class _Look(NamedTuple):
    fill: str
    line: str
    dashes: Dashes


def with_distinct_classes(scene: Scene) -> Scene:
    """Give each class a colour that is its own, to know its marks by, and a marker that is, as far as there are any."""
    document = scene.document
    classes = styled(style.name for style in document.classes)
    if len({style.marker for style in document.classes}) == len(classes):
        classes = tuple(replace(new, marker=old.marker) for new, old in zip(classes, document.classes, strict=True))
    if classes == document.classes:
        return scene
    analysis = replace(scene.analysis, document=replace(document, study=replace(document.study, classes=classes)))
    return replace(scene, analysis=analysis, evaluation=scene.evaluation and replace(scene.evaluation, classes=classes))


class Greys:
    """This turns grey the figures of a scene `with_distinct_classes`."""

    def __init__(self, scene: Scene, theme: Theme) -> None:
        classes = scene.document.classes
        fitted = [classes[label] for label in scene.analysis.moments]
        self._looks = {
            style.colour: _Look(
                _FILLS[(rank + rank // len(MARKERS)) % len(_FILLS)],
                (_BLACK, "#777777")[rank // len(_DASHES) % 2],
                _DASHES[rank % len(_DASHES)],
            )
            for rank, style in enumerate(dict.fromkeys([*fitted, *classes]))
        }
        self._rivals = {theme.directions[direction]: look for direction, look in _RIVALS.items()}
        self._fishers = theme.directions[Direction.FISHER]

    def entry(self, entry: Entry, has_lines: bool) -> Entry:
        """Turn a legend's entry grey. If the classes have outlines (``has_lines``), it shows their dashes."""
        sample = entry.sample
        if isinstance(sample, Stroke):
            return entry._replace(sample=self._stroke(sample))
        is_class = sample.face in self._looks
        line = self._stroke(Stroke(sample.face or _BLACK, 1.1)) if is_class and has_lines else None
        return Entry(entry.text, self._symbol(sample), line)

    def figure(self, figure: Figure) -> Figure:
        """Turn the marks and the grid. The legend takes other room, so its entries are turned before the layout."""
        inks = replace(figure.inks, grid=_grey(figure.inks.grid), ink=_grey(figure.inks.ink))
        return replace(figure, inks=inks, plots=[self._plot(plot) for plot in figure.plots])

    def _plot(self, plot: Plot) -> Plot:
        marks, under = ([self._mark(mark) for mark in layer] for layer in (plot.marks, plot.under))
        return replace(plot, marks=marks, under=under, swarm=plot.swarm and self._swarm(plot.swarm))

    def _swarm(self, swarm: Swarm) -> Swarm:
        symbols = tuple(map(self._symbol, swarm.symbols))
        if swarm.is_dense:  # a density shows no markers, and a white one would not show at all
            symbols = tuple(symbol._replace(face=_PALE) if symbol.face == _WHITE else symbol for symbol in symbols)
        return replace(swarm, symbols=symbols)

    def _mark(self, mark: Mark) -> Mark:
        if isinstance(mark, Points):
            return replace(mark, symbol=self._symbol(mark.symbol))
        if isinstance(mark, Lines | Arrow):
            return replace(mark, stroke=self._stroke(mark.stroke))
        if isinstance(mark, Polygons):
            return replace(mark, colour=_grey(mark.colour))
        if isinstance(mark, Bars):
            fill = self._looks[mark.colour].fill if mark.colour in self._looks else _grey(mark.colour)
            # A white fill would only veil the other classes.
            alpha = 0 if fill == _WHITE else mark.alpha
            return replace(
                mark, colour=fill, alpha=alpha, outline=self._stroke(mark.outline or Stroke(mark.colour, 0.8))
            )
        if isinstance(mark, Label):
            return replace(mark, type=mark.type._replace(colour=_WHITE if mark.type.colour == _WHITE else _BLACK))
        if isinstance(mark, Image):
            pixels = mark.pixels.copy()
            pixels[..., :3] = np.rint(pixels[..., :3] @ _LUMINANCE)[..., None]
            return replace(mark, pixels=pixels)
        assert_never(mark)

    def _symbol(self, symbol: Symbol) -> Symbol:
        face, edge = symbol.face, symbol.edge
        if face in self._looks:
            return symbol._replace(face=self._looks[face].fill, edge=_BLACK, edge_width=0.7, size=0.88 * symbol.size)
        if face in self._rivals:
            fill, marker = self._rivals[face]
            return symbol._replace(face=fill, marker=marker)
        # A new row is hollow, and its pale edge keeps it apart from a hollow class.
        return symbol._replace(face=face and _grey(face), edge=_GREY if edge in self._looks else edge and _grey(edge))

    def _stroke(self, stroke: Stroke) -> Stroke:
        if look := self._looks.get(stroke.colour):
            return stroke._replace(colour=look.line, dashes=stroke.dashes or look.dashes, width=min(stroke.width, 1.1))
        if stroke.colour in self._rivals:
            return stroke._replace(colour=self._rivals[stroke.colour][0])
        return stroke._replace(colour=_BLACK if stroke.colour == self._fishers else _grey(stroke.colour))


def _grey(colour: str) -> str:
    level = min(float(_LUMINANCE @ to_rgb(colour)), 1)
    return to_hex((level, level, level))
