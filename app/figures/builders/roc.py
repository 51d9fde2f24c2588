"""Plot ROC curves, each with the point at which its rule stands."""

from collections.abc import Mapping

import numpy as np

from app.bounds import Bounds
from app.figures.figure import Axes, Axis, Entry, Figure, Layout, Plot, Shape
from app.figures.frame import Ticks
from app.figures.marks import DASHED, DOTTED, Lines, Mark, Points, Stroke, Symbol
from app.figures.roc_corners import corners
from app.figures.style import Theme
from app.text.i18n import _
from app.text.numbers import number
from fisher_core.validation import TwoClass

_RATES = Ticks((0, 0.25, 0.5, 0.75, 1), ("0", "0.25", "0.5", "0.75", "1"))
_MARGIN = 0.02  # so that a curve along the edge is not lost in the frame


def roc_figure(results: Mapping[str, TwoClass], positive: str, theme: Theme, layout: Layout) -> Figure:
    """Plot one or two named results, the first solid and on top. ``positive`` names the positive class."""
    strokes = Stroke(theme.accent, 2), Stroke(theme.muted, 1.5, DASHED)
    lines: list[Mark] = [Lines(np.array([[[0.0, 0.0], [1.0, 1.0]]]), Stroke(theme.edge, 1, DOTTED))]
    legend, rules, cut_off = [], [], None
    for (name, result), stroke in zip(results.items(), strokes, strict=False):
        if result.roc and result.specificity is not None:
            lines.insert(1, Lines([corners(result.roc)], stroke))
            legend.append(Entry(f"{name} (AUC {result.roc.area:.3f})", stroke))
            rules.append((1 - result.specificity, result.sensitivity))
            cut_off = result.cut_off
    dot = Symbol("o", 8, theme.paper, theme.ink, 1.6)
    rule = _("The rule in use") if cut_off is None else _("Cut-off {value}").format(value=number(cut_off, 12))
    axes = Axes(
        Bounds(-_MARGIN, 1 + _MARGIN, -_MARGIN, 1 + _MARGIN),
        Axis(_("1 − specificity"), _RATES),
        Axis(_("Sensitivity for {name}").format(name=positive), _RATES),
        legend=(*legend, Entry(rule, dot)),
        clips=False,
        shape=Shape(1, is_kept=True, least_width=90, least_height=90),
    )
    area, (frame,) = layout.arrange([axes])
    return Figure(area, theme, [Plot(axes, frame, [*lines, Points(np.array(rules), dot)])])
