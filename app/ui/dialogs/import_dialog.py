"""This dialog chooses how a table is read, with a live preview."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QPlainTextEdit,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from app.errors import Progress, UserError
from app.formats.tables import Choices, Glimpse, Imported, glimpse_table, read_table
from app.session.jobs import Job
from app.text.i18n import _
from app.ui.dialogs.import_form import ImportForm
from app.ui.dialogs.import_preview import RawPreview, ReadPreview
from app.ui.widgets.card import Card
from app.ui.widgets.controls import label
from app.ui.widgets.progress_line import JobProgress
from app.ui.widgets.sizing import resize_within_screen

# Changing one choice makes these others a matter of guessing again.
_ROLES = ("label", "features")
_READING = ("header_row", "decimal", "missing", *_ROLES)
_FOLLOWERS = {
    "sheet": ("transpose", "stack", "hidden", *_READING),
    "separator": ("transpose", "stack", *_READING),
    "transpose": ("header_row", "missing", *_ROLES),
    "encoding": _ROLES,
    "header_row": _ROLES,
    "decimal": ("features",),
    "label": ("features",),
}
_SIZED_COLUMNS = 30


class _Outcome(NamedTuple):
    shown: Imported | Glimpse | None  # as much as could be read
    error: str = ""


def _attempt(source: Path | str, choices: Choices, earlier: Imported | None, progress: Progress) -> _Outcome:
    try:
        return _Outcome(read_table(source, choices, progress, earlier))
    except UserError as fault:
        error = str(fault)
    with suppress(UserError):
        return _Outcome(read_table(source, replace(choices, label="", features=None), progress, earlier), error)
    with suppress(UserError):
        return _Outcome(glimpse_table(source, choices, progress), error)
    return _Outcome(None, error)


class ImportDialog(QDialog):
    """``imported`` is the table as it is now chosen to be read, or None while that fails."""

    def __init__(self, source: Path | str, imported: Imported | None, error: str, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.imported = imported
        self._source = source
        self._choices = imported.choices if imported else Choices()
        self._accepting = False
        self._job = Job(self)
        title = _("Import {name}").format(name=source.name) if isinstance(source, Path) else _("Import pasted rows")
        self.setWindowTitle(title)
        self._make_controls()
        self._make_results()
        self._arrange()
        self._show(_Outcome(imported, error))
        if imported is None:
            self._read()
        resize_within_screen(self, 1080, 600)
        self.form.label_box.setFocus()

    def accept(self) -> None:
        """Accept now or, if the table is still being read, as soon as that is done."""
        self._accepting = self._job.is_busy
        if not self._accepting and self._is_usable():
            super().accept()

    def done(self, result: int) -> None:
        self._job.cancel()
        super().done(result)

    def _make_controls(self) -> None:
        self.form = ImportForm()
        self.form.chosen.connect(self._choose)
        self.form.mistyped.connect(self._show_slip)
        self.merge_box = QCheckBox(_("&Merge classes that differ only by case, width or a full stop"))
        self.merge_box.clicked.connect(lambda merge: self._choose({"merge_labels": merge}))
        self.sum_box = QCheckBox(_("Rescale rounded &parts of a whole so that they sum exactly"))
        self.sum_box.clicked.connect(lambda exact: self._choose({"exact_sum": exact}))

    def _make_results(self) -> None:
        self.notice = label()
        self._notice_card = Card(tone="caution")
        self._notice_card.body.addWidget(self.notice)
        self.preview = QTableView()
        self.preview.setAccessibleName(_("Preview of the first rows"))
        self.preview.setTabKeyNavigation(False)
        self.preview.setWordWrap(False)
        self.preview.horizontalHeader().setResizeContentsPrecision(20)
        self.preview.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.summary = QPlainTextEdit()
        self.summary.setReadOnly(True)
        self.summary.setTabChangesFocus(True)
        self.summary.setAccessibleName(_("What was read"))
        self.summary.setFixedHeight(6 * self.fontMetrics().lineSpacing() + 14)
        self._progress = JobProgress(self._job)
        self._job.busy_changed.connect(self._progress.setVisible)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.import_button = self._buttons.addButton(_("Import"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)

    def _arrange(self) -> None:
        results, middle, foot = QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        results.addWidget(self.preview, 1)
        results.addWidget(self.summary)
        results.addWidget(self.merge_box)
        results.addWidget(self.sum_box)
        middle.setSpacing(12)
        middle.addWidget(self.form, 1)
        middle.addLayout(results, 3)
        foot.addWidget(self._progress)
        foot.addWidget(self._buttons)
        whole = QVBoxLayout(self)
        whole.addWidget(self._notice_card)
        whole.addLayout(middle, 1)
        whole.addLayout(foot)
        self._progress.hide()
        self.import_button.setDefault(True)

    def _choose(self, chosen: dict[str, Any]) -> None:
        guessed: dict[str, Any] = {follower: None for choice in chosen for follower in _FOLLOWERS.get(choice, ())}
        self._choices = replace(self._choices, **guessed | chosen)
        self._accepting = False
        self._read()

    def _read(self) -> None:
        source, choices, earlier = self._source, self._choices, self.imported
        self._job.start(lambda progress: _attempt(source, choices, earlier, progress), self._show)

    def _show_slip(self, error: str) -> None:
        self._job.cancel()
        self.imported = None
        self._show_notices([error])

    def _show_notices(self, notices: list[str]) -> None:
        self.notice.setText("\n".join(notice[:300] for notice in notices))
        self._notice_card.setVisible(bool(notices))
        self.import_button.setEnabled(self._is_usable())

    def _is_usable(self) -> bool:
        return self.imported is not None and bool(self.imported.document.features)

    def _show(self, outcome: _Outcome) -> None:
        table = outcome.shown if isinstance(outcome.shown, Imported) else None
        self.imported = None if outcome.error else table
        if self.imported:
            # Ticking a feature must not move the class, or anything else that was only guessed.
            self._choices = self.imported.choices
        notices = [outcome.error] if outcome.error else list(table.doubts) if table else []
        if self.imported and not self._is_usable():
            notices.append(_("Tick at least one feature."))
        self._show_notices(notices)
        self.summary.setPlainText("\n".join(self.imported.summary) if self.imported else "")
        self.form.show_choices(outcome.shown, self._choices)
        self.merge_box.setChecked(self._choices.merge_labels)
        self.merge_box.setVisible(bool(table and table.similar_labels))
        self.sum_box.setChecked(bool(table and table.choices.exact_sum))
        self.sum_box.setVisible(bool(table and table.choices.exact_sum is not None))
        self._show_preview(outcome.shown)
        if self._accepting:
            self.accept()

    def _show_preview(self, shown: Imported | Glimpse | None) -> None:
        old = self.preview.model(), self.preview.selectionModel()
        model = ReadPreview(shown, self) if isinstance(shown, Imported) else RawPreview(shown, self)
        self.preview.setModel(model)
        for replaced in filter(None, old):
            replaced.deleteLater()
        for column in range(min(model.columnCount(), _SIZED_COLUMNS)):
            self.preview.resizeColumnToContents(column)
