"""Build a small histogram along one of the compared directions, to stand beside that of another."""

import numpy as np

from app.bounds import Bounds
from app.figures.builders.axis_marks import stacked_bars
from app.figures.figure import Axes, Axis, Figure, Layout, Plot
from app.figures.frame import Ticks
from app.figures.marks import DASHED, Lines, Stroke
from app.figures.style import Theme
from app.scene.axis import shadow
from app.scene.scene import Scene
from app.scene.view import Direction


def direction_figure(scene: Scene, direction: Direction, theme: Theme, layout: Layout) -> Figure:
    """The classes are in the order in which the plane has them, from left to right."""
    rule = scene.rule(direction) if scene.compares else None
    if rule is None or (found := shadow(scene, rule.direction)) is None:
        return Figure(layout.arrange([]).area, theme)
    first, second = (moments.mean for moments in scene.placed_moments.values())
    way = float(np.sign(found.weights @ rule.direction)) * (1 if first[0] <= second[0] else -1)
    edges, threshold = way * found.edges, rule.offset * (1 if first[0] <= second[0] else -1)
    bounds = Bounds(edges.min(), edges.max(), 0, float(found.counts.sum(axis=0).max()))
    axes = Axes(bounds, Axis(ticks=Ticks()), Axis(ticks=Ticks()), grid=False)
    area, (frame,) = layout.arrange([axes])
    marks = [
        *stacked_bars(edges, found.counts, scene.document.classes, theme, 0.15 if len(edges) < 70 else 0),
        Lines(np.array([[[threshold, 0], [threshold, bounds.top]]]), Stroke(theme.ink, 1.3, DASHED)),
    ]
    return Figure(area, theme, [Plot(axes, frame, marks)])
