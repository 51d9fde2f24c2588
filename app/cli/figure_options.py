"""These options of `report` choose a figure and its page."""

import argparse
from collections.abc import Callable
from dataclasses import replace

from app.cli import values
from app.errors import UserError
from app.scene.figure_settings import MILLIMETRES, RESOLUTIONS, SUFFIXES, TEXT_POINTS, FigureSettings, Kind
from app.text.i18n import _
from app.text.names import name_list

_OPTIONS = ("figure", "width", "height", "dpi", "text_size", "greyscale")


def add_figure_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("the figure")).add_argument
    add("--figure", choices=[kind.value for kind in Kind], help=_("which figure -o writes; the plane unless told"))
    add("--width", metavar="MM", type=_between(*MILLIMETRES), help=_("the figure's width; 170 unless told"))
    add("--height", metavar="MM", type=_between(*MILLIMETRES), help=_("its height; what it needs unless told"))
    add("--dpi", metavar="N", type=values.whole_number(*RESOLUTIONS), help=_("its resolution; 300 unless told"))
    add("--text-size", metavar="PT", type=_between(*TEXT_POINTS), help=_("the size of all its text, in points"))
    add("--greyscale", action="store_true", default=None, help=_("tell the classes apart without colour"))


def with_figure_options(saved: FigureSettings, options: argparse.Namespace) -> FigureSettings:
    """Put the options over a project's settings. A height that was saved belongs to its own figure and width."""
    given = [name for name in _OPTIONS if getattr(options, name) is not None]
    if given and not (options.output and options.output.suffix.lower() in SUFFIXES):
        message = _("{option} needs -o with a name that ends in one of {endings}.")
        endings = name_list(list(SUFFIXES), len(SUFFIXES))
        raise UserError(message.format(option=f"--{given[0].replace('_', '-')}", endings=endings))
    saved, width = saved.for_kind(Kind(options.figure or saved.kind)), options.width or saved.width_mm
    return replace(
        saved,
        width_mm=width,
        height_mm=options.height or (saved.height_mm if width == saved.width_mm else None),
        dpi=options.dpi or saved.dpi,
        text_points=options.text_size or saved.text_points,
        greyscale=options.greyscale or saved.greyscale,
    )


def _between(low: float, high: float) -> Callable[[str], float]:
    wanted = _("it must be a number from {low:,} to {high:,}").format(low=low, high=high)
    return values.number(lambda value: low <= value <= high, wanted)
