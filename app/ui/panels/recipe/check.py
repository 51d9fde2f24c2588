"""The Check part chooses what is held out, the test rows, and the permutation test."""

from functools import partial

from app.analysis.data_summary import condition_text
from app.document import held_back, study_edits
from app.document.conditions import Condition
from app.document.document import Document
from app.session.session import Session
from app.text.i18n import N_, _
from app.ui.panels.recipe.part import SEPARATOR, Form, Part
from app.ui.panels.requests import Requests
from app.ui.widgets.choosers import Chooser, offer
from app.ui.widgets.column_chooser import ColumnChooser
from app.ui.widgets.number_field import NumberField

_SHUFFLES = 99, 999, 9999


class CheckPart(Part):
    def __init__(self, session: Session, requests: Requests) -> None:
        super().__init__(session, _("Check"))
        self._requests = requests
        self.group = ColumnChooser(
            _("Hold out"),
            _("If a specimen was measured more than once, choose the column that names it, to hold it out whole."),
            nothing=_("Each row"),
            form=_("By {name}"),
        )
        self.group.chosen.connect(partial(self.edit, N_("Change groups"), study_edits.use_group))
        self.test = Chooser(_("Test on"), _("Rows with known classes that are scored, and never fitted."))
        self.test.activated.connect(self._choose_test)
        self.permutations = Chooser(
            _("Permutation"), _("A permutation test: how often does the whole recipe do as well on shuffled classes?")
        )
        self.permutations.activated.connect(self._choose_permutations)
        self.seed = NumberField(_("Seed"), 0)
        self.seed.editingFinished.connect(self._set_seed)
        self.form = Form()
        for control in (self.group, self.test, self.permutations, self.seed):
            self.form.add(control.accessibleName(), control)
        self.section.body.addLayout(self.form)

    def summary(self, document: Document) -> str:
        study = document.study
        by_group = study.group is not None and _("Held out by {group}").format(group=document.columns[study.group])
        parts = [by_group or _("Held out by row")]
        if study.test_rows:
            parts.append(_("test on {rows}").format(rows=_test_name(document, study.test_rows)))
        if study.permutations:
            parts.append(_shuffles(study.permutations))
        return SEPARATOR.join(parts)

    def fill(self, document: Document) -> None:
        study, checked = document.study, self.session.checker.check
        self.group.show_columns(document.table, study.group, without=study.class_column)
        tests: list[tuple[str, object]] = [
            (_("Nothing"), None),
            *([(_test_name(document, study.test_rows), "present")] if study.test_rows else []),
            (_("Another file…"), "file"),
            (_("Marked rows…"), "rows"),
        ]
        offer(self.test, tests, study.test_rows and "present")
        counts = sorted({0, *_SHUFFLES, study.permutations})
        offer(
            self.permutations,
            [(_shuffles(count) if count else _("None"), count) for count in counts],
            study.permutations,
        )
        if checked or study.permutations:  # while a check runs, the row stays as it was
            is_random = study.permutations or study.seed or (checked and checked.held_out.scheme == "folds")
            self.form.offer(bool(is_random), self.seed)
        self.seed.follow(study.seed)

    def _choose_test(self) -> None:
        from app.ui.dialogs.condition_dialog import ask_for_condition

        chosen = self.test.currentData()
        self.refresh()  # the list names the test that is in force, whatever comes of the choice
        if chosen == "file":
            self._requests.command.emit("test file")
        elif chosen == "rows":
            ask_for_condition(self, self.session.document, _("Test data"), _("Test on the rows where"), self._use_test)
        elif chosen is None:
            self._use_test(None)

    def _use_test(self, condition: Condition | None) -> None:
        self.edit(N_("Change test rows"), held_back.replace_test_rows, condition)

    def _choose_permutations(self) -> None:
        self.edit(N_("Change permutation test"), study_edits.with_study, permutations=self.permutations.currentData())

    def _set_seed(self) -> None:
        if self.seed.is_edited:
            self.edit(N_("Change seed"), study_edits.use_seed, self.seed.take())


def _test_name(document: Document, condition: Condition) -> str:
    return condition.values[0] if held_back.test_file_column(document) else condition_text(document, condition)


def _shuffles(count: int) -> str:
    return _("{count:,} shuffles").format(count=count)
