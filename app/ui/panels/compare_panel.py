"""Show why Fisher's direction wins: other directions on the same points, the curve of J, and whitening."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QRadioButton, QWidget

from app.analysis.remarks import why_no_model
from app.figures.style import GAP, TIGHT
from app.scene.scene import Scene
from app.scene.view import DIRECTION_NAMES, Direction, Overlay
from app.session.session import Session
from app.text.i18n import _
from app.text.numbers import number, percent
from app.ui import appearance
from app.ui.canvas.small_canvases import CriterionCanvas
from app.ui.panels.panel import Panel
from app.ui.panels.plot.show_menu import OVERLAY_TEXTS, applies
from app.ui.widgets.card import Card
from app.ui.widgets.controls import column, heading, label, row, say, set_ink, tip
from app.ui.widgets.number_slider import ShareSlider
from app.ui.widgets.qt_names import RIGHT
from fisher_core.geometry.directions import angle_between
from fisher_core.geometry.gaussians import best_error, rule_error


class ComparePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        muted = appearance.theme().muted
        self.shown: dict[Direction, QCheckBox] = {}
        self.projected: dict[Direction, QRadioButton] = {}
        self.criteria: dict[Direction, QLabel] = {}
        self.errors: dict[Direction, QLabel] = {}
        self.unavailable, self.details = label(colour=muted), label(colour=muted)
        self.curve = CriterionCanvas(session)
        self.whiten = ShareSlider(
            _("Whiten"),
            _("Stretch the plane until the spread within the classes is round. Then the two directions coincide."),
        )
        self.whiten.moved.connect(self._set_whiten)
        self.boxes = {
            overlay: self._overlay_box(overlay)
            for overlay in (Overlay.QUADRATIC, Overlay.GHOST, Overlay.INFLUENCE, Overlay.TRUTH)
        }
        self.table, self.curve_card, self.tools = Card(), Card(), QWidget()
        self.table.body.addLayout(self._table())
        self.curve_card.body.addWidget(self.curve)
        self.curve_card.body.setContentsMargins(TIGHT, TIGHT, TIGHT, TIGHT)
        self.whitening = QWidget()
        self.whitening.setLayout(row(QLabel(_("Whiten")), self.whiten))
        overlays = QGridLayout(self.tools)
        overlays.setContentsMargins(0, 0, 0, 0)
        overlays.setSpacing(3)
        for place, box in enumerate(self.boxes.values()):
            overlays.addWidget(box, *divmod(place, 2))
        layout = column(self, 12, GAP)
        for widget in (heading(_("Which direction separates best?")), self.unavailable, self.table, self.whitening):
            layout.addWidget(widget)
        for widget in (self.curve_card, self.tools, self.details):
            layout.addWidget(widget)
        layout.addStretch(1)

    def refresh(self) -> None:
        scene, view = self.session.scene, self.session.view
        say(self.unavailable, _why_unavailable(scene))
        self.table.setVisible(scene.compares)
        self.curve_card.setVisible(scene.compares)
        self.whiten.set_share(view.whiten)
        self.whitening.setVisible(scene.projection.is_whole)
        self.tools.setVisible(scene.projection.is_whole)
        for overlay, box in self.boxes.items():
            box.setChecked(overlay in view.overlays)
            box.setVisible(applies(overlay, scene))
        errors = scene.evaluation.errors if scene.evaluation else {}
        for direction, rule in scene.rules().items():
            self.shown[direction].setChecked(direction in view.directions)
            self.projected[direction].setChecked(direction is view.projected)
            is_secret = direction is Direction.FISHER and not scene.shows_fisher
            count = f"{errors[direction]:,}" if direction in errors else "…"
            self.criteria[direction].setText("?" if is_secret else number(rule.criterion, 3))
            self.errors[direction].setText("?" if is_secret else count)
        say(self.details, "\n".join(_details(scene)))
        self.curve.follow()

    def _table(self) -> QGridLayout:
        grid, theme = QGridLayout(), appearance.theme()
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(GAP + 1)
        for place, title in enumerate(("J", _("Errors"), _("Axis")), start=1):
            caption = label(title, theme.muted)
            caption.setWordWrap(False)
            caption.setMinimumWidth(0)
            grid.addWidget(caption, 0, place, RIGHT)
        for line, direction in enumerate(Direction, start=1):
            name = _(DIRECTION_NAMES[direction])
            shown = self.shown[direction] = QCheckBox(name)
            shown.setToolTip(tip(_("Draw its axis and boundary on the plane.")))
            set_ink(shown, theme.directions[direction])
            shown.clicked.connect(partial(self._show_direction, direction))
            projected = self.projected[direction] = QRadioButton()
            projected.setAccessibleName(_("Histogram along: {direction}").format(direction=name))
            projected.clicked.connect(partial(self._project, direction))
            self.criteria[direction], self.errors[direction] = QLabel(alignment=RIGHT), QLabel(alignment=RIGHT)
            self.criteria[direction].setMinimumWidth(self.fontMetrics().horizontalAdvance("0.00000"))
            for place, widget in enumerate((shown, self.criteria[direction], self.errors[direction])):
                grid.addWidget(widget, line, place)
            grid.addWidget(projected, line, 3, Qt.AlignmentFlag.AlignCenter)
        grid.setColumnStretch(0, 1)
        return grid

    def _overlay_box(self, overlay: Overlay) -> QCheckBox:
        text, explanation = OVERLAY_TEXTS[overlay]
        box = QCheckBox(_(text))
        box.setToolTip(tip(_(explanation)))
        box.clicked.connect(partial(self._show_overlay, overlay))
        return box

    def _show_overlay(self, overlay: Overlay, *_checked: bool) -> None:
        self.session.set_view(overlays=self.session.view.overlays ^ {overlay})

    def _show_direction(self, direction: Direction, *_checked: bool) -> None:
        self.session.set_view(directions=self.session.view.directions ^ {direction})

    def _project(self, direction: Direction, *_checked: bool) -> None:
        self.session.set_view(projected=direction, directions=self.session.view.directions | {direction})

    def _set_whiten(self, amount: float) -> None:
        # Round only looks round with equal aspect.
        bounds = self.session.view.bounds if self.session.view.equal_aspect else None
        self.session.set_view(whiten=amount, equal_aspect=True, bounds=bounds)
        self.session.reveal()


def _why_unavailable(scene: Scene) -> str:
    if scene.fit is None:
        return why_no_model(scene.analysis)
    if len(scene.analysis.moments) != 2:
        return _("Comparing directions needs exactly two classes with points, and exactly two features.")
    if not scene.projection.is_whole:
        return _("Comparing directions needs exactly two features. Choose them under Features.")
    if scene.document.recipe.classifier != "fisher":
        return _("To compare directions, choose Fisher under Method.")
    return "" if scene.compares else _("To compare directions, set Transform and Reduce to None under Features.")


def _details(scene: Scene) -> list[str]:
    lines = []
    if scene.view.whiten and scene.projection.is_whole and not scene.projection.whitened:
        lines.append(_("The plane cannot be whitened until the classes spread in two directions."))
    if not scene.compares:
        return lines
    rules, overlays = scene.rules(), scene.view.overlays
    apart = math.degrees(angle_between(rules[Direction.FISHER].direction, rules[Direction.MEANS].direction))
    if scene.shows_fisher:
        lines.append(_("Fisher's direction is {angle:.1f}° from the difference of means.").format(angle=apart))
    if Overlay.QUADRATIC in overlays and scene.quadratic is None:
        lines.append(_("The quadratic boundary needs each class to spread in two directions."))
    if Overlay.TRUTH in overlays:
        if (pair := scene.true_gaussians()) is None:
            lines.append(_("The truth is known only while each class is one untouched cloud that is not flat."))
        else:
            lines.append(_("True error rates, on new points from these clouds:"))
            rates = {_("True boundary"): best_error(pair)}
            told = [direction for direction in rules if scene.shows_fisher or direction is not Direction.FISHER]
            rates |= {_(DIRECTION_NAMES[direction]): rule_error(pair, rules[direction]) for direction in told}
            lines += [f"    {name}  {percent(rate)}" for name, rate in rates.items()]
    return lines
