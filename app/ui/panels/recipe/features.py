"""The Features part chooses the features in use, their transform, and how they are reduced."""

from PySide6.QtWidgets import QLineEdit

from app.analysis.analysis import Analysis
from app.document import study_edits
from app.document.document import Document
from app.document.study_edits import with_recipe
from app.session.session import Session
from app.text.i18n import N_, _
from app.text.numbers import MINUS, number
from app.ui import appearance
from app.ui.panels.recipe.feature_list import FeatureList, unlisted_columns
from app.ui.panels.recipe.part import SEPARATOR, Form, Part
from app.ui.widgets.choosers import Chooser, offer
from app.ui.widgets.controls import button, muted, row, say, tip
from app.ui.widgets.number_field import NumberField
from app.ui.widgets.text_table import TextTable
from app.ui.widgets.veil import Veil

_TRANSFORMS = {None: N_("None"), "log": N_("Log"), "log-ratio": N_("Log-ratio")}
_REDUCTIONS = {None: N_("None"), "stepwise": N_("Stepwise"), "backward": N_("Backward"), "components": N_("Components")}
_FIRST_COMPONENTS = 5
_FEWEST_LINES, _MOST_STEPS = 5.5, 30


class FeaturesPart(Part):
    def __init__(self, session: Session) -> None:
        super().__init__(session, _("Features"))
        self._room = 0
        self.search = QLineEdit(placeholderText=_("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(_("Search the features"))
        self.search.textChanged.connect(self.refresh)
        self.all_button = button(_("All"), _("Tick every listed column of numbers."), self._tick_all, "link")
        self.none_button = button(_("None"), _("Untick every listed column."), self._tick_none, "link")
        self.list, self.nothing = FeatureList(), muted()
        self.list.toggled.connect(self.toggle)
        self.transform = Chooser(
            _("Transform"), _("Log suits measurements that grow in proportion. Log-ratio also takes out overall size.")
        )
        self.transform.activated.connect(self._choose_transform)
        self.reduce = Chooser(
            _("Reduce"),
            _("Keep the features that add most, or the first principal components. Each fold does it anew."),
        )
        self.reduce.activated.connect(self._choose_reduction)
        self.f_enter, self.f_remove = NumberField(_("F to enter"), 0), NumberField(_("F to remove"), 0)
        self.components = NumberField(_("Components"), 0)
        self.form, self.steps = Form(), TextTable(_("Steps of the selection"), ("", "F", "Λ"))
        self.steps.setToolTip(
            tip(_("Each feature that entered (+) or left (−), its partial F, and Wilks' lambda then."))
        )
        Veil(session, self.steps, appearance.theme().panel)
        for control in (self.transform, self.reduce, self.f_enter, self.f_remove, self.components):
            self.form.add(control.accessibleName(), control)
        self.f_enter.editingFinished.connect(self._set_thresholds)
        self.f_remove.editingFinished.connect(self._set_thresholds)
        self.components.editingFinished.connect(self._set_components)
        body = self.section.body
        body.addLayout(row(self.search, self.all_button, self.none_button))
        body.addWidget(self.list)
        body.addWidget(self.nothing)
        body.addLayout(self.form)
        body.addWidget(self.steps)

    def set_room(self, pixels: int) -> None:
        """Say how much height the list may take. It always has a few lines."""
        self._room = pixels
        lines = max(pixels // self.list.line_height - 0.5, _FEWEST_LINES)
        self.list.setFixedHeight(round(min(lines, _offered(self.session.document)) * self.list.line_height))

    def summary(self, document: Document) -> str:
        recipe, analysis = document.recipe, self.session.scene.analysis
        parts = [_in_use(document), *([_(_TRANSFORMS[recipe.transform])] if recipe.transform else [])]
        if recipe.select:
            kept = f" → {len(analysis.fit.selected):,}" if analysis.fit and analysis.document is document else ""
            parts.append(_(_REDUCTIONS[recipe.select]) + kept)
        if recipe.components:
            parts.append(f"{_('Components')} → {recipe.components:,}")
        return SEPARATOR.join(parts)

    def refresh(self) -> None:
        self.section.set_note(_in_use(self.session.document) if self.section.is_open else "")
        super().refresh()

    def fill(self, document: Document) -> None:
        recipe, analysis = document.recipe, self.session.scene.analysis
        self.list.show_columns(document, self.search.text(), _kept(analysis) if analysis.document is document else {})
        self.set_room(self._room)
        self.list.setVisible(len(self.list.columns) > 0)
        say(self.nothing, "" if self.list.columns else _("No column has that in its name."))
        offer(self.transform, [(_(name), key) for key, name in _TRANSFORMS.items()], recipe.transform)
        reduction = recipe.select or ("components" if recipe.components else None)
        offer(self.reduce, [(_(name), key) for key, name in _REDUCTIONS.items()], reduction)
        self.form.offer(recipe.select is not None, self.f_enter, self.f_remove)
        self.form.offer(recipe.components is not None, self.components)
        self.f_enter.follow(recipe.f_enter)
        self.f_remove.follow(recipe.f_remove)
        self.components.follow(recipe.components or 0)
        self.steps.show_rows(_steps(analysis) if recipe.select else [])

    def toggle(self, column: int) -> None:
        self._use(set(self.session.document.features) ^ {column})

    def _tick_all(self) -> None:
        document = self.session.document
        study = document.study
        others = {*document.table.categories, study.group, study.test_rows and study.test_rows.column}
        self._use({*study.features, *(column for column in self.list.columns if column not in others)})

    def _tick_none(self) -> None:
        self._use(set(self.session.document.features).difference(self.list.columns))

    def _use(self, columns: set[int]) -> None:
        self.edit(N_("Change features"), study_edits.use_features, columns)

    def _choose_transform(self) -> None:
        self.edit(N_("Change transform"), with_recipe, transform=self.transform.currentData())

    def _choose_reduction(self) -> None:
        chosen, document = self.reduce.currentData(), self.session.document
        if chosen == "components":
            count = document.recipe.components or max(min(_FIRST_COMPONENTS, len(document.features) - 1), 1)
            self.edit(N_("Change reduction"), with_recipe, select=None, components=count)
        else:
            self.edit(N_("Change reduction"), with_recipe, select=chosen, components=None)

    def _set_thresholds(self) -> None:
        if self.f_enter.is_edited or self.f_remove.is_edited:
            enter_is_new = self.f_enter.is_edited
            enter, remove = self.f_enter.take(), self.f_remove.take()
            if enter_is_new and enter is not None and remove is not None:
                remove = min(remove, enter)  # so that lowering both needs no particular order
            self.edit(N_("Change reduction"), study_edits.use_thresholds, enter, remove)

    def _set_components(self) -> None:
        if self.components.is_edited:
            analysis = self.session.scene.analysis
            most = max(min(len(analysis.inputs), analysis.fitted_rows - 1), 1)
            self.edit(N_("Change reduction"), study_edits.use_components, self.components.take(), most)


def _offered(document: Document) -> int:
    return len(document.columns) - len(unlisted_columns(document))


def _in_use(document: Document) -> str:
    return _("{count:,} of {total:,}").format(count=len(document.features), total=_offered(document))


def _kept(analysis: Analysis) -> dict[int, str]:
    """Mark the columns that selection kept."""
    places = analysis.fit.selected if analysis.fit and analysis.recipe.select else ()
    return dict.fromkeys((analysis.inputs.columns[place] for place in places), _("kept"))


def _steps(analysis: Analysis) -> list[tuple[str, ...]]:
    steps = analysis.fit.steps if analysis.fit else ()
    lines = [
        (
            f"{'+' if step.action == 'enter' else MINUS} {analysis.input_names[step.feature]}",
            f"{step.f:.1f}" if step.f < 1000 else number(step.f, 3),
            f"{step.wilks_lambda:.3f}" if step.wilks_lambda >= 0.001 else number(step.wilks_lambda, 2),
        )
        for step in steps[:_MOST_STEPS]
    ]
    return [*lines, *[("…", "", "")] * (len(steps) > _MOST_STEPS)]
