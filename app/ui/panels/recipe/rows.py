"""The Rows part shows the filters, and the rows that were excluded by hand."""

from functools import partial

from PySide6.QtWidgets import QToolButton, QWidget

from app.analysis.data_summary import condition_text
from app.analysis.row_list import Only
from app.document import study_edits
from app.document.conditions import Condition
from app.document.document import Document
from app.figures.style import TIGHT
from app.session.session import Session
from app.text.i18n import N_, _, ngettext
from app.ui import appearance
from app.ui.panels.recipe.part import SEPARATOR, Part
from app.ui.panels.requests import Requests
from app.ui.widgets.controls import button, column, label, muted, row


class RowsPart(Part):
    def __init__(self, session: Session, requests: Requests) -> None:
        super().__init__(session, _("Rows"))
        self._listed: list[str] = []
        self.filters: list[_FilterLine] = []
        self._filters = column(holder := QWidget(), spacing=TIGHT)
        self._holder = holder
        self.add_button = button(
            _("Add filter…"), _("Keep only the rows with some values in a column."), self._ask_for_filter, "link"
        )
        self.add_button.setIcon(appearance.icon("plus", appearance.theme().accent))
        self.excluded, self._exclusions = label(), QWidget()
        self.list_button = button(
            _("List"), _("List the rows that are left out."), partial(requests.rows.emit, Only.LEFT_OUT), "link"
        )
        self.restore_button = button(_("Restore"), _("Take every excluded row back."), self._restore, "link")
        self._exclusions.setLayout(line := row(self.excluded, self.list_button, self.restore_button))
        line.setStretch(0, 1)
        self.exclude_button = button(
            _("Exclude selected rows"),
            _("Leave the selected rows out of the study. Nothing is deleted."),
            partial(requests.command.emit, "exclude"),
        )
        self._advice = muted(_("To exclude rows, select them on the plot or in Data."))
        self.skipped_button = button(
            "", _("Rows with a missing value"), partial(requests.rows.emit, Only.SKIPPED), "link"
        )
        for widget in (
            holder,
            self.add_button,
            self._exclusions,
            self.skipped_button,
            self.exclude_button,
            self._advice,
        ):
            self.section.body.addWidget(widget)

    def summary(self, document: Document) -> str:
        study = document.study
        parts = [_taking_part(document), *(condition_text(document, condition) for condition in study.filters)]
        parts += [_excluded(document)] * bool(len(study.excluded))
        return SEPARATOR.join(filter(None, [*parts, self._missing()]))

    def refresh(self) -> None:
        self.section.set_note(_taking_part(self.session.document) if self.section.is_open else "")
        super().refresh()

    def fill(self, document: Document) -> None:
        study = document.study
        texts = [condition_text(document, condition) for condition in study.filters]
        if (texts, study.filters) != (self._listed, tuple(line.condition for line in self.filters)):
            for line in self.filters:
                line.hide()
                line.deleteLater()
            self._listed, self.filters = texts, list(map(_FilterLine, texts, study.filters))
            for line in self.filters:
                line.remove_button.clicked.connect(partial(self._remove, line.condition))
                self._filters.addWidget(line)
        self._holder.setVisible(bool(texts))
        self.excluded.setText(_excluded(document))
        self._exclusions.setVisible(len(study.excluded) > 0)
        self.skipped_button.setText(self._missing())
        self.skipped_button.setVisible(bool(self.skipped_button.text()))
        can_exclude = study_edits.can_exclude(document, self.session.tool_state.selection)
        self.exclude_button.setVisible(can_exclude)
        self._advice.setVisible(not can_exclude)

    def _missing(self) -> str:
        """Count the rows that have a class, but cannot be fitted for lack of a value."""
        analysis = self.session.scene.analysis
        count = sum(analysis.document.label_counts[:-1]) - analysis.fitted_rows
        if not count or not len(analysis.inputs) or analysis.document is not self.session.document:
            return ""
        return ngettext("{count:,} lacks a value", "{count:,} lack a value", count).format(count=count)

    def _ask_for_filter(self) -> None:
        from app.ui.dialogs.condition_dialog import ask_for_condition

        self.session.commit()
        document = self.session.document
        ask_for_condition(self, document, _("Add filter"), _("Keep the rows where"), self._add)

    def _add(self, condition: Condition) -> None:
        self.edit(N_("Add filter"), study_edits.add_filter, condition)

    def _remove(self, condition: Condition, *_checked: bool) -> None:
        self.edit(N_("Remove filter"), study_edits.remove_filter, condition)

    def _restore(self) -> None:
        self.edit(N_("Restore rows"), study_edits.restore_rows, self.session.document.study.excluded.ids)


class _FilterLine(QWidget):
    def __init__(self, text: str, condition: Condition) -> None:
        super().__init__()
        self.condition, self.remove_button = condition, QToolButton()
        self.remove_button.setIcon(appearance.icon("close"))
        self.remove_button.setToolTip(_("Remove filter"))
        self.remove_button.setAccessibleName(f"{_('Remove filter')}: {text}")
        self.setLayout(line := row(label(text), self.remove_button))
        line.setStretch(0, 1)


def _taking_part(document: Document) -> str:
    rows = len(document.rows)
    included = sum(document.label_counts)
    return (_("All {total:,}") if included == rows else _("{count:,} of {total:,}")).format(count=included, total=rows)


def _excluded(document: Document) -> str:
    count = len(document.study.excluded)
    return ngettext("{count:,} excluded", "{count:,} excluded", count).format(count=count)
