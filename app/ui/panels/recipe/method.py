"""The Method part shows the classifier, and only those settings that apply to it."""

from contextlib import suppress

from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from app.analysis.analysis import analyse
from app.analysis.checking import cut_off_for
from app.document.document import Document
from app.document.study_edits import with_recipe
from app.errors import Cancelled, Progress
from app.figures.style import TIGHT
from app.session.session import Session
from app.text.classifier_names import classifier_name
from app.text.i18n import N_, _
from app.text.names import short
from app.text.numbers import number
from app.tools.gesture import Change
from app.ui import appearance
from app.ui.dialogs.messages import wait_for
from app.ui.panels.recipe.part import SEPARATOR, Form, Part
from app.ui.panels.recipe.priors import PriorControls
from app.ui.widgets.choosers import Chooser, offer
from app.ui.widgets.classifier_chooser import classifier_chooser, show_classifier
from app.ui.widgets.controls import button, label, row, tip
from app.ui.widgets.number_field import NumberField
from app.ui.widgets.number_slider import NumberSlider

_PRIORS = {"equal": N_("equal priors"), "proportional": N_("proportional priors")}
_LEAST_CUT_OFF = 1e-6


class MethodPart(Part):
    def __init__(self, session: Session) -> None:
        super().__init__(session, _("Method"))
        self.form = Form()
        self.shows_all = False  # drawn points do without a cut-off until more options are asked for
        self.classifier = classifier_chooser(session)
        self.form.addRow(self.classifier)
        self.priors = PriorControls(session, self.form)
        self._add_shrinkage()
        self.kernel_width = NumberSlider(
            _("Kernel width"),
            _("A narrow kernel follows single rows, and a wide one is nearly straight."),
            0.05,
            20,
            True,
        )
        self.bind(self.kernel_width, N_("Change kernel width"), "kernel_width")
        self._kernel_title = self._add_slider(_("Kernel width"), self.kernel_width)
        self._add_cut_off()
        self.section.body.addLayout(self.form)

    def summary(self, document: Document) -> str:
        recipe, fit = document.recipe, self.session.scene.fit
        priors = _PRIORS[recipe.priors] if isinstance(recipe.priors, str) else N_("given priors")
        parts = [classifier_name(recipe.classifier)]
        if recipe.cut_off != 0.5 and fit and fit.cut_off:
            parts.append(_("cut-off {value}").format(value=number(recipe.cut_off, 3)))
        if recipe.method.takes_shrinkage and (amount := self._shrinkage(document)):
            parts.append(_("shrinkage {value}").format(value=number(amount, 3)))
        return SEPARATOR.join(parts if len(parts) > 1 and recipe.priors == "equal" else [*parts, _(priors)])

    def fill(self, document: Document) -> None:
        recipe, method, analysis = document.recipe, document.recipe.method, self.session.scene.analysis
        show_classifier(self.classifier, self.session)
        self.priors.fill(document)
        self.form.offer(method.takes_shrinkage, self._shrinkage_title, self.shrinkage)
        self.automatic.setVisible(self.shows_all or recipe.shrinkage == "auto")
        self.automatic.setChecked(recipe.shrinkage == "auto")
        self.shrinkage.set_value(self._shrinkage(document))
        self.form.offer(recipe.classifier == "kernel", self._kernel_title, self.kernel_width)
        self.kernel_width.set_value(recipe.kernel_width)
        labels = list(analysis.moments)
        screens = len(labels) == 2 and (self.shows_all or recipe.cut_off != 0.5)
        has_cut_off = screens and method.has_probabilities
        self.form.offer(screens, self._gap, self.positive)
        self.form.offer(has_cut_off, self._cut_off_title, self.cut_off, self._for_sensitivity)
        if len(labels) == 2:
            positive = labels[1] if analysis.recipe.positive is None else analysis.recipe.positive
            names = [short(name) for name in analysis.class_names]
            offer(self.positive, list(zip(names, labels, strict=True)), positive)
            self.cut_off.set_value(recipe.cut_off if recipe.positive in (None, *labels) else 0.5)

    def _add_slider(self, name: str, slider: NumberSlider, *beside: QWidget) -> QWidget:
        """Put a slider under its name, where it has the whole width. Return the line with the name."""
        title = QWidget()
        title.setLayout(line := row(label(name, appearance.theme().muted), *beside))
        line.setStretch(0, 1)
        line.setContentsMargins(0, TIGHT, 0, 0)
        self.form.addRow(title)
        self.form.addRow(slider)
        return title

    def _add_shrinkage(self) -> None:
        self.automatic = QCheckBox(_("Automatic"))
        self.automatic.setToolTip(
            tip(_("None, unless there are few rows for each feature. Then held-out rows choose it."))
        )
        self.automatic.clicked.connect(self._set_automatic)
        self.shrinkage = NumberSlider(
            _("Shrinkage"), _("Trust the measured spread less. It steadies the direction when there are few points.")
        )
        self.bind(self.shrinkage, N_("Change shrinkage"), "shrinkage")
        self._shrinkage_title = self._add_slider(_("Shrinkage"), self.shrinkage, self.automatic)

    def _add_cut_off(self) -> None:
        self.positive = Chooser(_("Positive class"), _("The class that is being looked for, such as the ill."))
        self.positive.activated.connect(self._choose_positive)
        self._gap = QWidget()
        self._gap.setFixedHeight(TIGHT)
        self.form.addRow(self._gap)
        self.form.add(_("Positive"), self.positive)
        explanation = _("A row is called positive if its probability is at least this.")
        self.cut_off = NumberSlider(_("Cut-off"), explanation, _LEAST_CUT_OFF, 1 - _LEAST_CUT_OFF)
        self.cut_off.moved.connect(self._set_cut_off)
        self.cut_off.ended.connect(self.session.commit)
        self._cut_off_title = self._add_slider(_("Cut-off"), self.cut_off)
        self.sensitivity = NumberField(_("Sensitivity to reach, in percent"), 90)
        self.sensitivity.returnPressed.connect(self._reach_sensitivity)
        explanation = _("Set the highest cut-off that reaches this sensitivity on held-out rows.")
        self.reach_button = button(_("Set for sensitivity"), explanation, self._reach_sensitivity, "link")
        self._for_sensitivity = QWidget()
        self._for_sensitivity.setLayout(row(self.reach_button, self.sensitivity, QLabel("%")))
        self.form.addRow(self._for_sensitivity)

    def _shrinkage(self, document: Document) -> float:
        fit, asked = self.session.scene.fit, document.recipe.shrinkage
        return (fit.shrinkage if fit else 0.0) if isinstance(asked, str) else asked

    def _set_automatic(self, automatic: bool) -> None:
        amount = "auto" if automatic else self._shrinkage(self.session.document)
        self.edit(N_("Change shrinkage"), with_recipe, shrinkage=amount)

    def _choose_positive(self) -> None:
        self.edit(N_("Change positive class"), with_recipe, positive=self.positive.currentData())

    def _set_cut_off(self, value: float) -> None:
        self.session.preview(Change(N_("Change cut-off"), self._with_cut_off(self.session.document, value)))

    def _with_cut_off(self, document: Document, value: float) -> Document:
        """Name the positive class too, so that the cut-off stays with it when other classes come and go."""
        return with_recipe(document, cut_off=value, positive=self.positive.currentData())

    def _reach_sensitivity(self) -> None:
        shown, percent = self.session.scene.analysis, self.sensitivity.value()

        def edit(document: Document) -> Document:
            def work(progress: Progress) -> float:
                return cut_off_for(
                    shown if shown.document is document else analyse(document, progress), percent, progress
                )

            return self._with_cut_off(document, wait_for(self, _("Checking…"), work))

        self.session.commit()
        with suppress(Cancelled):
            if self.edit(N_("Change cut-off"), edit):
                self.session.message.emit(_("The cut-off was chosen on these rows, so confirm it on test rows."))
