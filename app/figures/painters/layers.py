"""The screen keeps pictures of a plot's slow layers, and repaints them only where points changed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.bounds import Bounds
from app.figures.figure import Axes, Figure, Inks
from app.figures.frame import Frame, grown
from app.figures.marks import Pixels, Swarm, Symbol
from app.figures.painters.dots import Density, Markers, swarm_painter
from app.figures.painters.pen import Pen, blank_pen
from app.figures.painters.screen import draw_axes, draw_clipped, draw_ground
from app.projected_points import ProjectedPoints, gather

_MOST_COMPARED = 70_000  # changed rows; beyond this, repainting everything is as quick
_OVERSTEP = 2  # pixels by which Agg lets markers pass the frame

_Window = tuple[slice, slice]


class _Setting(NamedTuple):
    """The kept pictures depend on these, besides the points."""

    axes: Axes
    frame: Frame
    inks: Inks
    symbols: tuple[Symbol, ...]
    is_dense: bool
    has_ramp: bool


class _Drawn(NamedTuple):
    setting: _Setting
    dots: Markers | Density
    batches: Sequence[ProjectedPoints]


class Layers:
    """It draws figures that have one plot with a swarm, always with the same pen."""

    def __init__(self, pen: Pen) -> None:
        height, width = pen.picture.shape[:2]
        self.pen, self._scratch, self._ground = pen, *(blank_pen(width, height, pen.scale) for _ in range(2))
        self._axes, self._axes_and_points = np.empty_like(pen.picture), np.empty_like(pen.picture)
        self._drawn: _Drawn | None = None  # None while the pictures are not whole

    def draw(self, figure: Figure) -> None:
        (plot,), inks, drawn, self._drawn = figure.plots, figure.inks, self._drawn, None
        swarm = plot.swarm
        assert swarm is not None
        setting = _Setting(plot.axes, plot.frame, inks, swarm.symbols, swarm.is_dense, plot.ramp is not None)
        damage: Bounds | None = plot.frame.box
        if drawn is None or drawn.setting != setting:
            self._scratch.blank(inks.paper)
            draw_axes(self._scratch, plot, figure)
            self._axes[:] = self._axes_and_points[:] = self._scratch.picture
            self._ground.blank(inks.paper)
            drawn = _Drawn(setting, swarm_painter(swarm, plot.frame, self.pen.scale), swarm.batches)
        else:
            damage, drawn = _damage(drawn, swarm.batches), _Drawn(setting, drawn.dots, swarm.batches)
            if plot.ramp is None:  # a ramp covers all that was there
                self._ground.blank(inks.paper)
        if damage:
            self._draw_points(drawn, damage)
        draw_ground(self._ground, plot)
        self._laid_together(inks, np.s_[:, :], self.pen.picture)
        draw_clipped(self.pen, plot, plot.marks)
        self._drawn = drawn

    def shows_points_like(self, swarm: Swarm) -> bool:
        """Say whether the last figure's points have this swarm's look."""
        setting = self._drawn.setting if self._drawn else None
        return setting is not None and (setting.symbols, setting.is_dense) == (swarm.symbols, swarm.is_dense)

    def replace_points(self, swarm: Swarm) -> Bounds | None:
        """Put other points of the same look into the last figure, and return the pixels that changed.

        Those that a mark touches stay as they are.
        """
        drawn, self._drawn = self._drawn, None
        assert drawn is not None
        damage, drawn = _damage(drawn, swarm.batches), _Drawn(drawn.setting, drawn.dots, swarm.batches)
        if damage:
            window, inks = self.pen.window(grown(damage, _OVERSTEP)), drawn.setting.inks
            shown = self.pen.picture[window].view(np.uint32)
            is_unmarked = shown == self._laid_together(inks, window).view(np.uint32)
            self._draw_points(drawn, damage)
            np.copyto(shown, self._laid_together(inks, window).view(np.uint32), where=is_unmarked)
        self._drawn = drawn
        return grown(damage, _OVERSTEP) if damage else None

    def _draw_points(self, drawn: _Drawn, damage: Bounds) -> None:
        pen, damage = self._scratch, grown(damage, _OVERSTEP)
        window = pen.window(damage)
        pen.picture[window] = self._axes[window]
        pen.clip(drawn.setting.frame.box)
        drawn.dots.draw(pen, drawn.batches, damage)
        self._axes_and_points[window] = pen.picture[window]

    def _laid_together(self, inks: Inks, window: _Window, out: Pixels | None = None) -> Pixels:
        """Lay the points over the ground."""
        further = np.maximum if inks.is_dark else np.minimum  # from the paper, which is ten times faster than blending
        pixels: Pixels = further(self._ground.picture[window], self._axes_and_points[window], out=out)
        return pixels


def _damage(drawn: _Drawn, new: Sequence[ProjectedPoints]) -> Bounds | None:
    """Return the pixels that need repainting for other points, if there are any."""
    old, frame = drawn.batches, drawn.setting.frame
    if old is new:
        return None
    in_old, in_new = set(old), set(new)
    gone, come = [batch for batch in old if batch not in in_new], [batch for batch in new if batch not in in_old]
    if sum(map(len, gone + come)) > _MOST_COMPARED:
        return frame.box
    changed = _differences(gather(gone), gather(come))
    if not len(changed):
        return None
    box = grown(frame.box_of(changed.bounds), drawn.dots.reach).cut_to(frame.box)
    return box if box.width > 0 and box.height > 0 else None


def _differences(before: ProjectedPoints, after: ProjectedPoints) -> ProjectedPoints:
    """Return the points that are in only one of two sets."""
    if not (len(before) and len(after)):
        return before if len(before) else after
    twins = np.minimum(before.ids.searchsorted(after.ids), len(before) - 1)
    twin = before.select(twins)
    same = (twin.ids == after.ids) & (twin.x == after.x) & (twin.y == after.y) & (twin.labels == after.labels)
    if np.count_nonzero(same) == len(before):
        return after.select(~same)
    left_behind = np.ones(len(before), dtype=bool)
    left_behind[twins[same]] = False
    return gather([before.select(left_behind), after.select(~same)])
