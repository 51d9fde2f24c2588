"""One line says what work is running in the background and how far it has come, and offers Cancel."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from app.session.jobs import Job
from app.text.i18n import _
from app.ui.widgets.controls import button, muted, row


class JobProgress(QProgressBar):
    """Until the job says how far it is, this shows only that something is going on."""

    def __init__(self, job: Job) -> None:
        super().__init__(maximum=0, textVisible=False)
        self.setAccessibleName(_("Working…"))
        job.progressed.connect(self._advance)
        job.busy_changed.connect(self._restart)

    def _advance(self, fraction: float) -> None:
        self.setMaximum(100 if fraction else 0)
        self.setValue(round(100 * fraction))

    def _restart(self) -> None:
        self.setMaximum(0)


class ProgressLine(QWidget):
    """Once the work is cancelled, it offers to resume it."""

    def __init__(self, job: Job, cancel: Callable[[], None], resume: Callable[[], None]) -> None:
        super().__init__()
        self.text, self.bar = muted(), JobProgress(job)
        self.text.setWordWrap(False)
        self.cancel_button = button(_("Cancel"), _("Stop checking. The fit stays as it is."), cancel, "link")
        self.resume_button = button(_("Resume"), _("Check again."), resume, "link")
        self.setLayout(line := row(self.text, self.bar, None, self.cancel_button, self.resume_button))
        line.setStretchFactor(self.bar, 99)
        self.setFixedHeight(self.fontMetrics().height() + 6)
        self.hide()

    def show_state(self, doing: str, was_cancelled: bool) -> None:
        self.text.setText(_("The check was cancelled.") if was_cancelled else doing)
        for widget in (self.bar, self.cancel_button):
            widget.setVisible(not was_cancelled)
        self.resume_button.setVisible(was_cancelled)
