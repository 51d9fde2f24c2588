"""Plot J against the angle of the direction, alone or above the two scatters whose ratio it is."""

import numpy as np

from app.bounds import Bounds
from app.figures.figure import Axes, Axis, Entry, Figure, Heading, Layout, Plot
from app.figures.frame import Frame, Ticks
from app.figures.marks import DASHED, DOTTED, Label, Lines, Mark, Points, Polygons, Stroke, Symbol, Type
from app.figures.style import Theme
from app.scene.scene import Scene
from app.scene.view import Direction
from app.text.i18n import N_, _
from fisher_core.arrays import Floats
from fisher_core.geometry.shadows import criterion_ceiling, criterion_curve

_DEGREES = (0.0, 45.0, 90.0, 135.0, 180.0)
_ANGLES = Ticks(_DEGREES, tuple(f"{value:.0f}°" for value in _DEGREES))
_SCATTER_TOP = 1.08
_LEAST_SCALE = 1.0  # over the number of points, which is about the J that chance alone gives
_SHORT_NAMES = {
    Direction.FISHER: N_("Fisher"),
    Direction.MEANS: N_("Means"),
    Direction.PRINCIPAL: "PC1",
    Direction.YOURS: N_("Yours"),
}


def criterion_figure(
    scene: Scene, theme: Theme, layout: Layout, with_scatters: bool = True, names_all: bool = False
) -> Figure:
    """``names_all`` is for a caller that moves names apart itself."""
    if not scene.compares:
        return Figure(layout.arrange([]).area, theme)
    marked = {direction: scene.rule(direction) for direction in _marked(scene)}
    pair, peak = list(scene.placed_moments.values()), scene.rule(Direction.FISHER).angle
    angles, curves = criterion_curve(pair, peak, [rule.angle for rule in marked.values()])
    # Were the scale to shrink with J, a curve of mere noise would look like a peak.
    highest = max(criterion_ceiling(curves.criterion), _LEAST_SCALE / scene.analysis.fitted_rows)
    highest *= 1.12 if with_scatters else 1.26  # room for a name above the peak
    curve = np.column_stack([np.degrees(angles), np.minimum(curves.criterion, highest)])
    between, within = Stroke(theme.quadratic, 1.6), Stroke(theme.truth, 1.6, DASHED)
    axes = [_criterion_axes(highest, theme), _scatter_axes(between, within)] if with_scatters else [_bare_axes(highest)]
    area, frames = layout.arrange(axes)
    upper: list[Mark] = [
        Polygons([np.vstack([curve, [[180, 0], [0, 0]]])], theme.ink, 0.05),
        Lines([curve], Stroke(theme.ink, 1.5)),
    ]
    lower: list[Mark] = [
        Lines([np.column_stack([curve[:, 0], values / (values.max() or 1.0)])], stroke)
        for values, stroke in ((curves.between, between), (curves.within, within))
    ]
    spots = {name: np.array([np.degrees(rule.angle), min(rule.criterion, highest)]) for name, rule in marked.items()}
    for direction, (at, height) in reversed(spots.items()):  # Fisher's is named first, so it lies on top
        colour = theme.directions[direction]
        for marks, top in ((upper, height), (lower, _SCATTER_TOP)):
            marks.append(Lines(np.array([[[at, 0], [at, top]]]), Stroke(colour, 1, DOTTED)))
        ring = direction is Direction.YOURS  # so that it and the mark that it reaches both show
        symbol = Symbol("o", 15, None, colour, 3) if ring else Symbol("o", 10, colour, theme.paper, 1.3)
        upper.append(Points(np.array([[at, height]]), symbol))
    upper += _names(spots, frames[0], theme, peak, names_all)
    return Figure(area, theme, [Plot(*parts) for parts in zip(axes, frames, (upper, lower), strict=False)])


def _marked(scene: Scene) -> list[Direction]:
    shown = scene.view.directions | {Direction.MEANS} | ({scene.chosen} - {Direction.FISHER})
    return [direction for direction in Direction if direction in shown]


def _names(spots: dict[Direction, Floats], frame: Frame, theme: Theme, peak: float, names_all: bool) -> list[Mark]:
    """Name each mark on the side away from the peak, unless an earlier name is there."""
    names: list[Mark] = []
    taken: list[Floats] = []
    for direction, spot in spots.items():
        on_left = spot[0] > 145 or (spot[0] > 35 and spot[0] <= np.degrees(peak))
        offset = (-9 if on_left else 9, 8)
        middle = frame.pixels(spot) + np.array([3 * offset[0], offset[1]])
        if names_all or not any((abs(middle - other) < [48, 12]).all() for other in taken):
            taken.append(middle)
            look = Type(theme.directions[direction], 11.5, bold=True)
            names.append(Label(spot, _(_SHORT_NAMES[direction]), look, int(on_left), offset))
    return names


def _bare_axes(highest: float) -> Axes:
    return Axes(Bounds(0, 180, 0, highest), Axis(ticks=_ANGLES), Axis(ticks=Ticks()), grid=False, clips=False)


def _criterion_axes(highest: float, theme: Theme) -> Axes:
    heading = Heading(_("J = between-class ÷ within-class scatter"), theme.ink)
    bounds = Bounds(0, 180, 0, highest)
    return Axes(bounds, Axis(ticks=Ticks(_DEGREES)), Axis(spacing=30), heading=heading, clips=False, share=1.25)


def _scatter_axes(between: Stroke, within: Stroke) -> Axes:
    return Axes(
        Bounds(0, 180, 0, _SCATTER_TOP),
        Axis(_("Angle of the direction"), _ANGLES),
        Axis(ticks=Ticks((0, 1), ("0", _("max")))),
        legend=(Entry(_("Between-class"), between), Entry(_("Within-class"), within)),
        clips=False,
    )
