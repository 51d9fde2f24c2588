"""The line below the plane says what to do, what is under the pointer, and whether a slow refit is running."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout

from app.figures.style import MARGIN
from app.scene.guidance import hint, readout, scores
from app.session.session import Session
from app.text.i18n import _
from app.tools.gesture import GRAB_PIXELS
from app.ui import appearance
from app.ui.panels.panel import Panel
from app.ui.widgets.controls import button, scaled, set_ink
from app.ui.widgets.fitted_label import FittedLabel
from app.ui.widgets.progress_line import JobProgress
from app.ui.widgets.qt_names import LEFT, RIGHT
from fisher_core.arrays import Floats


class StatusPanel(Panel):
    def __init__(self, session: Session, pixel: Callable[[], Floats]) -> None:
        """``pixel`` gives a pixel's present width and height in the plane."""
        super().__init__(session)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._pixel = pixel
        self._place: Floats | None = None
        self._bounds = session.scene.bounds
        self.hint, self.readout = FittedLabel(LEFT), FittedLabel(RIGHT)
        self.progress = JobProgress(session.updater.layout_job)
        self.progress.setMaximumWidth(140)
        self.cancel = button(_("Cancel"), _("Go back to what is on screen."), session.abandon_layout, "link")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(MARGIN, 0, MARGIN, 0)
        layout.addWidget(self.hint, 3)
        layout.addWidget(self.readout, 2)
        for widget in (self.progress, self.cancel):
            layout.addWidget(widget)
            widget.hide()
        self.set_lecturing(False)

    def set_lecturing(self, lecturing: bool) -> None:
        """In a lecture the panels are hidden, so this line gives their numbers."""
        self._lecturing, font = lecturing, scaled(self.font(), 1.4 if lecturing else 1)
        self.readout.setVisible(not lecturing)
        for text in (self.hint, self.readout):
            text.setFont(font)
            set_ink(text, appearance.theme().ink if lecturing else appearance.theme().muted)
        self.setFixedHeight(self.hint.fontMetrics().height() + 11)
        self.refresh()

    def refresh(self) -> None:
        busy = not self.session.updater.is_current
        text = (self._lecturing and self._numbers()) or hint(self.session.scene)
        self.hint.setText(_("Working…") if busy else text)
        self.progress.setVisible(busy)
        self.cancel.setVisible(busy)
        moved = self.session.in_gesture or self.session.scene.bounds != self._bounds
        self.hover(None if moved else self._place)

    def _numbers(self) -> str:
        """Training errors flatter, so the held-out ones stand beside them unless directions are being compared."""
        scene, checked = self.session.scene, self.session.checker.check
        if (text := scores(scene)) and checked and not (scene.compares or self.session.work.conceals_results):
            return f"{text}     {_('Held-out errors')}: {checked.held_out.errors:,}"
        return text

    def hover(self, place: Floats | None) -> None:
        self._place, self._bounds = place, self.session.scene.bounds
        reach = GRAB_PIXELS * self._pixel()
        self.readout.setText(
            readout(self.session.scene, place, reach, self.session.misfits)
            if place is not None and self.session.updater.is_current
            else ""
        )
