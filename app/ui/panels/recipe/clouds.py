"""This part holds the fields of a Gaussian cloud.

What is typed waits until it is used, and is used once: by Enter or by leaving the fields, which change the selected
cloud; by Generate, which adds another; or by Resample.
"""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel

from app.document import edits, limits
from app.document.document import Cloud, Document
from app.document.study_edits import checked_seed
from app.errors import UserError
from app.figures.style import TIGHT
from app.session.session import Session
from app.text.i18n import N_, _, ngettext
from app.text.numbers import number
from app.tools.cloud import fresh_seed
from app.ui import appearance
from app.ui.panels.recipe.part import Part
from app.ui.widgets.choosers import Chooser, offer
from app.ui.widgets.controls import button, label, row, say, set_ink
from app.ui.widgets.number_field import NumberField
from fisher_core.arrays import Floats
from fisher_core.sampling import covariance_root, with_covariance

_COMING_BACK = Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason


@dataclass(frozen=True)
class _Typed:
    mean: Floats
    covariance: Floats
    count: int
    seed: int


class CloudsPart(Part):
    def __init__(self, session: Session) -> None:
        super().__init__(session, _("Gaussian clouds"))
        self._shown: Cloud | None = None
        self.which = Chooser(
            _("Selected cloud"), _("The fields edit this cloud. Choose “New cloud” to leave all alone.")
        )
        self.which.activated.connect(self._select)
        self.mean = NumberField(_("Mean across"), 0), NumberField(_("Mean up"), 0)
        self.variances = NumberField(_("Variance across"), 1), NumberField(_("Variance up"), 1)
        self.covariances = NumberField(_("Covariance"), 0), NumberField(_("Covariance, mirrored"), 0)
        self.count, self.seed = NumberField(_("Number of points"), 100), NumberField(_("Random seed"), 1)
        self.problem = label(colour=appearance.theme().wrong)
        self.problem.hide()
        grid = QGridLayout()
        grid.setSpacing(TIGHT)
        for line, (name, left, right) in enumerate(
            [
                (_("Mean"), *self.mean),
                (_("Covariance"), self.variances[0], self.covariances[0]),
                ("", self.covariances[1], self.variances[1]),
                (_("Points, seed"), self.count, self.seed),
            ]
        ):
            set_ink(title := QLabel(name), appearance.theme().muted)
            grid.addWidget(title, line, 0)
            for place, field in enumerate((left, right), start=1):
                grid.addWidget(field, line, place)
                field.returnPressed.connect(self._edit)
                field.textEdited.connect(self._advise)
        for field, twin in (self.covariances, self.covariances[::-1]):
            field.textEdited.connect(twin.setText)
        self.generate_button = button(_("Generate"), _("Add a cloud like this to the active class."), self._generate)
        self.resample_button = button(_("Resample"), _("Draw the selected cloud's points again."), self._resample)
        self.section.body.addWidget(self.which)
        self.section.body.addLayout(grid)
        self.section.footer.addLayout(row(self.generate_button, self.resample_button, spacing=TIGHT))
        self.section.footer.addWidget(self.problem)  # below the buttons, which must not move as they are pressed
        self._group = [*self._fields(), self.generate_button, self.resample_button]
        for widget in self._group:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        leaving = isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _COMING_BACK
        if leaving and QApplication.focusWidget() not in self._group and self._is_pending():
            self._edit()
        return False

    def summary(self, document: Document) -> str:
        count = len(document.clouds)
        return ngettext("{count:,} cloud", "{count:,} clouds", count).format(count=count) if count else _("None yet")

    def refresh(self) -> None:
        """Generate and Resample read the fields, so those are filled even while they are folded away."""
        self.section.set_summary(self.summary(self.session.document))
        self.fill(self.session.document)

    def fill(self, document: Document) -> None:
        scene, cloud = self.session.scene, self._selected()
        entries: list[tuple[str, object]] = [(_("New cloud"), None)]
        for other in sorted(scene.clouds(), key=lambda each: each.key):
            name = scene.document.classes[other.label].name
            entries.append((_("Cloud {number} ({name})").format(number=other.key, name=name), other.key))
        offer(self.which, entries, cloud.key if cloud else None)
        self.resample_button.setEnabled(cloud is not None)
        if cloud is not None and cloud is not self._shown:
            (across, both), (_both, up) = cloud.covariance.tolist()
            both *= abs(both) > 1e-14 * math.sqrt(across) * math.sqrt(up)  # not the rounding left by the root
            values = [*cloud.mean.tolist(), across, up, both, both, len(cloud.draws), cloud.seed]
            for field, value in zip(self._fields(), values, strict=True):
                field.set_value(value)
                field.setModified(False)
            say(self.problem, "")
        self._shown = cloud

    def _is_pending(self) -> bool:
        return any(field.is_edited for field in self._fields())

    def _advise(self) -> None:
        if self._shown:
            self.session.message.emit(_("Enter changes the selected cloud. Generate adds another."))

    def _fields(self) -> list[NumberField]:
        return [*self.mean, *self.variances, *self.covariances, self.count, self.seed]

    def _selected(self) -> Cloud | None:
        cloud = self.session.document.cloud(self.session.tool_state.cloud)
        return cloud if cloud and cloud.columns == self.session.document.features else None

    def _select(self) -> None:
        cloud = self.session.document.cloud(self.which.currentData())
        self.session.set_tool_state(cloud=cloud.key if cloud else None)
        if cloud:
            self.session.choose_class(cloud.label)

    def _typed(self) -> _Typed | None:
        """Return what the fields say, or None after explaining beside them what is wrong."""
        try:
            typed = _checked(self._fields())
        except UserError as fault:
            say(self.problem, str(fault))
            return None
        say(self.problem, "")
        if self.count.is_edited:
            self.session.set_tool_state(cloud_size=typed.count)
        return typed

    def _edit(self) -> None:
        typed, cloud = self._typed(), self._selected()
        if typed and cloud and cloud is self._shown and self._is_pending():
            self._change(N_("Edit cloud"), cloud, typed, typed.seed)

    def _resample(self) -> None:
        typed, cloud = self._typed(), self._selected()
        if typed and cloud and cloud is self._shown:
            seed = typed.seed if self.seed.is_edited else fresh_seed(self.session.document)
            self._change(N_("Resample"), cloud, typed, seed)

    def _change(self, step: str, cloud: Cloud, typed: _Typed, seed: int) -> None:
        reshaped = any(field.is_edited for field in (*self.variances, *self.covariances))
        moved = any(field.is_edited for field in self.mean)

        def edit(document: Document) -> Document:
            if moved or reshaped:
                shape = with_covariance(cloud.shape, typed.covariance) if reshaped else cloud.shape
                document = edits.reshape_cloud(document, cloud, typed.mean, shape)
            if (typed.count, seed) == (len(cloud.draws), cloud.seed):
                return document
            return edits.resample_cloud(document, cloud.key, typed.count, seed)

        was_typed = self._is_pending()
        if self.session.attempt(step, edit) and was_typed:
            self.session.reveal()
            self._shown = None  # so that the fields are filled again, even if "1.0" for "1" changed nothing
        self.refresh()

    def _generate(self) -> None:
        session, typed = self.session, self._typed()
        if typed is None or len(session.document.features) != 2:
            return
        # An untouched seed would repeat the draws of the cloud that it came from.
        seed = typed.seed if self.seed.is_edited or self.seed.isModified() else fresh_seed(session.document)
        shape = covariance_root(typed.covariance)
        mean = typed.mean if self.section.is_open else _beside_other_clouds(session.document, typed)
        if session.attempt(N_("Add cloud"), edits.add_cloud, session.view.active_class, mean, shape, typed.count, seed):
            session.set_tool_state(cloud=session.document.clouds[-1].key)
            session.reveal()
            self.refresh()


def _beside_other_clouds(document: Document, typed: _Typed) -> Floats:
    """Someone who has not seen the fields does not mean one cloud to hide another."""
    taken, step = {tuple(cloud.mean) for cloud in document.clouds}, 3 * math.sqrt(typed.covariance[0, 0])
    places = (typed.mean + np.array([step * count, 0]) for count in range(len(taken) + 1))
    return next((place for place in places if tuple(place) not in taken), typed.mean)


def _checked(fields: list[NumberField]) -> _Typed:
    values = []
    for field in fields:
        if (value := field.value()) is None:
            raise UserError(_("{field}: type a number.").format(field=field.accessibleName()))
        values.append(value)
    x, y, across, up, both, _mirrored, count, seed = values
    if count < 1 or count % 1:
        raise UserError(_("The number of points must be a whole number, 1 or more."))
    limits.check_size(rows=int(count))
    if min(across, up) < 0:
        raise UserError(_("A variance (on the diagonal) cannot be negative."))
    edits.check_values(np.array([x, y, math.sqrt(across), math.sqrt(up)]))
    covariance = np.array([[across, both], [both, up]])
    try:
        covariance_root(covariance)
    except ValueError:
        message = _(
            "With these variances the covariance must be between −{limit} and {limit}, the root of their product."
        )
        raise UserError(message.format(limit=number(math.sqrt(across) * math.sqrt(up)))) from None
    return _Typed(np.array([x, y]), covariance, int(count), checked_seed(seed))
