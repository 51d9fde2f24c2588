"""Draw the ROC curve and the confusion matrix of rows that the fit has not seen."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_hex, to_rgb

from app.analysis.checking import check, scheme_name
from app.bounds import Bounds
from app.figures.builders.roc import roc_figure
from app.figures.figure import Axes, Axis, Figure, Heading, Layout, Plot, Shape
from app.figures.frame import Frame, Ticks, box_outline
from app.figures.lettering import LINE, plain, text_width, wrapped
from app.figures.marks import Label, Mark, Polygons, Type
from app.figures.style import Theme
from app.scene.scene import Scene
from app.text.i18n import _
from app.text.numbers import percent
from fisher_core.arrays import Integers
from fisher_core.validation import Assessment

_NAMES = 0.36  # of the page's width, for the names at the left
_CELLS = 0.5  # of the page's width, that the cells can count on
_SHADE = "#17507f"
_CELL_PADDING = 8


def held_out_roc(scene: Scene, theme: Theme, layout: Layout) -> Figure:
    results = {name: pair for name, result in _unseen(scene).items() if (pair := result.two_class)}
    analysis = scene.analysis
    positive = analysis.class_names[analysis.recipe.positive_position(np.array(list(analysis.moments)))]
    return roc_figure(results, positive, theme, layout)


def confusion_figure(scene: Scene, theme: Theme, layout: Layout, page_width: float) -> Figure:
    """Draw one matrix for the held-out rows, and one for the test rows if there are any."""
    results, names = _unseen(scene), [plain(name) for name in scene.analysis.class_names]
    axes = [_matrix_axes(name, result, names, theme, page_width) for name, result in results.items()]
    area, frames = layout.arrange(axes)
    parts = zip(results.values(), axes, frames, strict=True)
    return Figure(area, theme, [_matrix(result.confusion, theme, one, frame) for result, one, frame in parts])


def _unseen(scene: Scene) -> dict[str, Assessment]:
    checked = check(scene.analysis)
    results: dict[str, Assessment] = {scheme_name(scene.document, checked.held_out): checked.held_out}
    return results | {_("Test set"): checked.test} if checked.test else results


def _matrix_axes(name: str, result: Assessment, names: Sequence[str], theme: Theme, page_width: float) -> Axes:
    """Make a matrix's axes, with the classes numbered if their names are too long to stand under the columns."""
    count, columns = len(names), names
    if max(map(text_width, names)) + _CELL_PADDING > _CELLS * page_width / count:
        columns = [str(rank + 1) for rank in range(count)]
        names = [f"{name} ({rank})" for rank, name in zip(columns, names, strict=True)]
    rows = [wrapped(name, _NAMES * page_width) for name in names]
    width = count * (max(map(text_width, [*columns, f"{result.confusion.max():,}"])) + _CELL_PADDING)
    height = count * (LINE * max(map(len, rows)) + 2)
    middles, right = tuple(rank + 0.5 for rank in range(count)), result.rows - result.errors
    heading = _("{scheme}: {share} correct ({right:,} of {rows:,})")
    heading = heading.format(scheme=name, share=percent(right / result.rows), right=right, rows=result.rows)
    return Axes(
        Bounds(0, count, 0, count),
        Axis(_("Predicted class"), Ticks(middles, tuple(columns))),
        Axis(_("True class"), Ticks(middles[::-1], tuple("\n".join(lines) for lines in rows))),
        heading=Heading(heading, theme.ink),
        grid=False,
        shape=Shape(0.8, is_kept=True, least_width=max(width, 90), least_height=max(height, 60)),
    )


def _matrix(counts: Integers, theme: Theme, axes: Axes, frame: Frame) -> Plot:
    """Shade each cell by its share of its row, so that small classes can be judged too."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    cells: list[Mark] = []
    numbers: list[Mark] = []
    for (row, column), share in np.ndenumerate(shares):
        cell = Bounds(column, column + 1, len(counts) - row - 1, len(counts) - row)
        if share:
            strength = 0.06 + 0.94 * share
            shade = strength * np.array(to_rgb(_SHADE)) + (1 - strength) * np.array(to_rgb(theme.paper))
            cells.append(Polygons([box_outline(cell)], to_hex(tuple(shade))))
        look = Type(theme.paper if share > 0.66 else theme.ink if share else theme.muted)
        numbers.append(Label(np.array([cell.left + 0.5, cell.bottom + 0.5]), f"{counts[row, column]:,}", look, 0.5))
    return Plot(axes, frame, numbers, cells)
