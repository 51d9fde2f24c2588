"""Draw what each axis stands for: its correlation with each feature within the classes, as in the report."""

import numpy as np

from app.bounds import Bounds
from app.figures.figure import Axes, Axis, Entry, Figure, Heading, Layout, Plot, Shape
from app.figures.frame import Ticks
from app.figures.lettering import LINE, wrapped
from app.figures.marks import Bars, Lines, Mark, Stroke, Symbol
from app.figures.style import Theme
from app.scene.scene import Scene
from app.text.i18n import _
from fisher_core.arrays import Floats
from fisher_core.coefficients import structure_coefficients

_MOST_FEATURES = 20
_MOST_AXES = 2
_NAMES = 0.42  # of the page's width
_FILLS = "#17507f", "#f6c98b"  # dark and light, so that they differ in grey too
_BARS = 0.72  # of a feature's row
_CORRELATIONS = Ticks((-1, -0.5, 0, 0.5, 1), ("−1", "−0.5", "0", "0.5", "1"))


def correlations(scene: Scene) -> Floats:
    """Return a (features, axes) array, with NaN where a feature or an axis does not vary within the classes."""
    model = scene.model or scene.analysis.model
    assert model is not None
    cells = structure_coefficients(model)
    return np.array([[cell if isinstance(cell, float) else np.nan for cell in row[:_MOST_AXES]] for row in cells])


def loadings_figure(scene: Scene, theme: Theme, layout: Layout, page_width: float) -> Figure:
    """Draw the strongest features, in the order of their correlation with the first axis."""
    every = correlations(scene)
    sizes, is_known = np.nan_to_num(abs(every)), ~np.isnan(every).all(axis=1)
    shown = np.argsort(-np.where(is_known, sizes.max(axis=1), -1), kind="stable")[: min(is_known.sum(), _MOST_FEATURES)]
    shown = shown[np.argsort(sizes[shown, 0], kind="stable")]
    names = [wrapped(scene.analysis.prepared_names[feature], _NAMES * page_width) for feature in shown]
    count, axis_count = len(shown), every.shape[1]
    some = _("The strongest {shown} of {count:,} features").format(shown=count, count=len(every))
    legend = tuple(Entry(f"LD{rank + 1}", Symbol("s", 10, _FILLS[rank], theme.ink, 0.7)) for rank in range(axis_count))
    height = count * (LINE * max(map(len, names)) + 1)
    axes = Axes(
        Bounds(-1.04, 1.04, -0.1, count + 0.1),
        Axis(
            _("Within-class correlation with {axes}").format(axes=", ".join(key.text for key in legend)), _CORRELATIONS
        ),
        Axis(ticks=Ticks(tuple(np.arange(count) + 0.5), tuple("\n".join(lines) for lines in names))),
        heading=Heading(some, theme.ink) if count < is_known.sum() else None,
        legend=legend if axis_count > 1 else (),
        grid=False,
        shape=Shape(min(0.1 * count, 0.6), least_width=90, least_height=height * (count + 0.2) / count),
    )
    thickness = _BARS / axis_count
    marks: list[Mark] = [
        Bars(
            np.arange(count + 1.0) + thickness * ((axis_count - 1) / 2 - rank),
            np.nan_to_num(every[shown, rank]),
            _FILLS[rank],
            outline=Stroke(theme.ink, 0.7),
            gap=1 - thickness,
            along=(0, 1),
            up=(1, 0),
        )
        for rank in range(axis_count)
    ]
    area, (frame,) = layout.arrange([axes])
    zero = Lines(np.array([[[0, frame.bounds.bottom], [0, frame.bounds.top]]]), Stroke(theme.ink, 0.9))
    return Figure(area, theme, [Plot(axes, frame, [*marks, zero])])
