"""Build the plane's legend. It depends on the view but not on the fit, so it keeps still during a gesture."""

import numpy as np

from app.document.classes import UNLABELLED
from app.document.document import Document
from app.figures.builders.lines import boundary_look, curve_looks, second_look
from app.figures.figure import Entry
from app.figures.lettering import LEGEND_SIZE, shortened
from app.figures.marks import Stroke, Symbol
from app.figures.style import Theme
from app.scene.scene import Scene
from app.scene.view import DIRECTION_NAMES, Direction, Overlay
from app.text.i18n import _

_SYMBOL_SIZE = 9
_MOST_CLASSES = 24


def class_entries(scene: Scene, theme: Theme, longest: float) -> tuple[Entry, ...]:
    """List the classes that have points. A name wider than ``longest`` pixels is shortened."""
    document = scene.document
    shown = [style for style, rows in zip(document.classes, document.label_counts, strict=False) if rows]
    found = [
        Entry(
            shortened(style.name, longest, LEGEND_SIZE), Symbol(style.marker, _SYMBOL_SIZE, theme.class_colour(style))
        )
        for style in shown[:_MOST_CLASSES]
    ]
    return (*found, *[Entry("…", Symbol("o", _SYMBOL_SIZE, theme.paper))] * (len(shown) > _MOST_CLASSES))


def overlay_entries(scene: Scene, theme: Theme) -> tuple[Entry, ...]:
    """List what is not named in the plane itself."""
    view, whole = scene.view, scene.projection.is_whole
    found = [] if view.labels else _line_entries(scene, theme)
    if view.shows_means:
        found.append(Entry(_("Mean"), Symbol("X", _SYMBOL_SIZE, theme.ink)))
    wrong = _("Misclassified when held out") if scene.projection.held_out else _("Misclassified")
    optional = {Overlay.MISCLASSIFIED: Entry(wrong, _ring(theme.wrong))}
    if whole:
        optional[Overlay.INFLUENCE] = Entry(_("Influence"), _ring(theme.directions[Direction.FISHER]))
        optional[Overlay.FAN] = Entry(_("Resampled boundaries"), Stroke(theme.ink, 1, alpha=0.4))
    found += [entry for overlay, entry in optional.items() if overlay in view.overlays]
    if scene.document.label_counts[UNLABELLED]:
        found.append(Entry(_unfitted_name(scene.document), Symbol("o", _SYMBOL_SIZE - 3, None, theme.muted, 1.3)))
    return tuple(found)


def _unfitted_name(document: Document) -> str:
    """Name the hollow points, which have the marker of the class that they are given."""
    if document.study.test_rows is None:
        return _("New row")
    tested = sum(np.count_nonzero(document.roles(chunk).tested) for chunk in document.rows.chunks)
    return _("Test row, as predicted") if tested >= document.label_counts[UNLABELLED] else _("Test or new row")


def _line_entries(scene: Scene, theme: Theme) -> list[Entry]:
    view, whole = scene.view, scene.projection.is_whole
    is_fishers = whole and scene.document.recipe.classifier == "fisher"  # other rules are not compared with directions
    compared = [direction for direction in Direction if is_fishers and direction in view.directions]
    drawn = [direction for direction in compared if view.shows_axis or direction is not view.projected]
    found = [Entry(_(DIRECTION_NAMES[direction]), Stroke(theme.directions[direction], 2)) for direction in drawn]
    if not is_fishers or Direction.FISHER in compared:
        found.append(Entry(*boundary_look(scene, theme)))
    if scene.second:
        found.append(Entry(*second_look(scene, theme)))
    return found + [Entry(*look) for overlay, look in curve_looks(theme).items() if whole and overlay in view.overlays]


def _ring(colour: str) -> Symbol:
    return Symbol("o", _SYMBOL_SIZE, None, colour, 1.3)
