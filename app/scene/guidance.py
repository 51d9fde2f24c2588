"""Write the short texts round the plane: what to do, what is going on, and what is under the pointer."""

import numpy as np

from app.analysis.checking import known_check
from app.analysis.predictions import predict
from app.analysis.remarks import remarks, why_no_model
from app.analysis.row_names import name_column
from app.document.classes import UNLABELLED
from app.document.rows import NO_IDS
from app.scene.axis_names import axis_titles, is_slice, slice_note
from app.scene.scene import Scene, Tool
from app.scene.view import DIRECTION_NAMES, Direction, Space
from app.text.classifier_names import classifier_name
from app.text.i18n import _, ngettext
from app.text.names import short
from app.text.numbers import number, percent
from fisher_core import Reason
from fisher_core.arrays import Floats, Integers

_MOST_PROBABILITIES = 3


def hint(scene: Scene) -> str:
    classes, active, selected = scene.document.classes, scene.view.active_class, len(scene.tool_state.selection)
    names = {"name": short(classes[active].name), "next": short(classes[(active + 1) % len(classes)].name)}
    if scene.tool_state.tool is Tool.MOVE and selected:
        count = ngettext("{count:,} point selected", "{count:,} points selected", selected).format(count=selected)
        moving = [_("drag or use the arrow keys to move")] * scene.projection.is_whole
        return "  ·  ".join([count, *moving, _("1 to 9 change the class"), _("Delete removes")])
    if scene.tool_state.tool is Tool.MOVE and scene.projection.space is Space.TURNED:
        return _("Drag to turn the cloud  ·  Shift and a loop select points")
    return {
        Tool.ADD: _("Click to add a point to {name}  ·  right-click adds to {next}  ·  drag a point to move it"),
        Tool.BRUSH: _("Drag to spray points of {name}  ·  the right button sprays {next}"),
        Tool.CLOUD: _("Drag to place a cloud of {name}  ·  drag a handle to move, stretch or turn a cloud"),
        Tool.MOVE: _("Click a point, or draw a loop round several, to select  ·  Shift adds to the selection"),
        Tool.ERASE: _("Drag over points to rub them out"),
    }[scene.tool_state.tool].format(**names)


def scores(scene: Scene) -> str:
    """Give J and the errors of each direction that is drawn, or an empty text if there is no fit."""
    if scene.evaluation is None or scene.evaluation.training_errors is None:
        return ""
    if not scene.compares:
        return f"{_('Training errors')}: {scene.evaluation.training_errors:,}"
    entry = _("{direction}: J = {criterion}, errors {errors:,}")
    return "     ".join(
        entry.format(direction=_(DIRECTION_NAMES[name]), criterion=number(scene.rule(name).criterion, 3), errors=count)
        for name, count in scene.evaluation.errors.items()
        if name in scene.view.directions or name is scene.chosen is not Direction.FISHER
    )


def cautions(scene: Scene) -> list[str]:
    """Return the warnings that go with the picture, in the window and in every export."""
    analysis = scene.analysis
    if analysis.fit is None:
        return [why_no_model(analysis)]
    return list(filter(None, [*remarks(analysis), slice_note(scene.projection, analysis), _second_note(scene)]))


def _second_note(scene: Scene) -> str:
    if scene.second is None or scene.second.fit is not None:
        return ""
    name = classifier_name(scene.second.document.recipe.classifier)
    return _("The second classifier ({name}) is not drawn. {reason}").format(
        name=name, reason=why_no_model(scene.second)
    )


def situation(scene: Scene) -> str:
    """Say what is unusual about the fit and what to do about it. The text is empty when all is ordinary."""
    analysis, can_click = scene.analysis, scene.projection.is_whole
    if analysis.fit is not None:
        said = cautions(scene)
        if can_click and remarks(analysis) and analysis.model and analysis.model.separates_perfectly:
            said.append(_("Add more points to give the classes a spread."))
        return " ".join(said)
    if analysis.reason not in (Reason.NO_FEATURES, Reason.IDENTICAL_MEANS, Reason.NO_ROWS, Reason.ONE_CLASS):
        return why_no_model(analysis)
    if analysis.reason is Reason.NO_FEATURES:
        advice = _("Tick one or more under Features.")
    elif analysis.reason is Reason.IDENTICAL_MEANS:
        advice = _("Move or add a point to pull them apart.") if can_click else _("Try other features.")
    elif not can_click or (analysis.reason is Reason.NO_ROWS and len(scene.document.rows)):
        advice = _("Look at Classes, Rows and Features on the left.")
    elif analysis.reason is Reason.ONE_CLASS:
        advice = _("Choose or add another class on the left, then click. A right-click adds to the next class.")
    else:
        advice = _("Click to add a point, then right-click to add one of the next class.")
    return f"{why_no_model(analysis)} {advice}"


def readout(scene: Scene, place: Floats, reach: Floats, misfits: Integers = NO_IDS) -> str:
    """Describe the row within reach of a place, or else the place.

    A probability is given only where it is true of everything that is drawn there.
    """
    projection = scene.projection
    ambiguous = projection.held_out is not None or is_slice(projection, scene.analysis)
    row = scene.points.nearest(place, reach) if len(misfits) or not projection.is_whole else None
    if row is not None and (row in misfits or not projection.is_whole):
        return "    ".join([*_row_readout(scene, row), *[_("fits no class")] * (row in misfits)])
    titles = axis_titles(projection, scene.analysis) if projection.is_plain else ("", "")
    coordinates = [f"{short(title)} = {number(value, 5)}" for title, value in zip(titles, place, strict=True) if title]
    parts = coordinates or [f"({number(place[0])}, {number(place[1])})"]
    classifier, point = scene.classifier, projection.plane.lift(place[None])
    follows_regions = classifier and classifier.has_probabilities and scene.chosen is Direction.FISHER
    accepted = scene.fit and (projection.prepared_by or scene.fit.accepts(point).all())
    if classifier and follows_regions and accepted and not ambiguous:
        parts += _probabilities(scene, classifier.classes, classifier.posterior(point)[0])
    return "    ".join(parts)


def _row_readout(scene: Scene, row: int) -> list[str]:
    analysis, chunk = scene.analysis, scene.document.rows.take(np.array([row]))
    column, label = name_column(scene.document), scene.document.roles(chunk).classes[0]
    name = "" if column is None else scene.document.table.texts(column, chunk)[0]
    parts = [short(name) or _("Row {number}").format(number=row)]
    parts += [short(scene.document.classes[label].name)] if label != UNLABELLED else []
    if scene.fit is None:
        return parts
    said, checked = predict(analysis, chunk), known_check(analysis) if scene.projection.held_out else None
    predicted, posterior = said.labels[0], said.posterior[0]
    if checked and row in checked.ids:
        held_out, place = checked.held_out, checked.ids.searchsorted(row)
        predicted, posterior = (
            held_out.predicted[place],
            posterior if held_out.posterior is None else held_out.posterior[place],
        )
        parts.append(_("held out:"))
    if not scene.fit.has_probabilities:
        return [*parts, f"→ {short(scene.document.classes[predicted].name)}"]
    return parts + _probabilities(scene, scene.fit.classes, posterior)


def _probabilities(scene: Scene, labels: Integers, posterior: Floats) -> list[str]:
    likely = sorted((-posterior).argsort()[:_MOST_PROBABILITIES].tolist())
    return [f"P({short(scene.document.classes[labels[k]].name)}): {percent(posterior[k])}" for k in likely]
