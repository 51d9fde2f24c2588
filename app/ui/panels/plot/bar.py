"""The bar above the plane holds its axes, the animations, the overlays and Fit view."""

from functools import partial
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from app.figures.painters.screen import RIGHT_MARGIN
from app.figures.style import GAP, TIGHT
from app.scene.projection import can_turn
from app.scene.scene import Tool
from app.scene.view import Direction, Scores, Space
from app.session.player import Player
from app.session.session import Session
from app.text.i18n import _
from app.ui import appearance
from app.ui.panels.panel import Panel
from app.ui.panels.plot.axis_choosers import AxisChoosers
from app.ui.panels.plot.show_menu import fill_show_menu
from app.ui.widgets.controls import button, menu_button, row
from app.ui.widgets.segmented import Segmented

_ONE_ROW = 700  # pixels; a narrower bar gives the choice of axes a row of its own
_ROW_HEIGHT = 28


class PlotBar(Panel):
    """Its height depends only on its width and on whether there are axes to choose, so that the plane keeps still.

    The window fills the menu of `play` with its own commands.
    """

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__(session)
        self.axes = AxisChoosers()
        self.axes.chosen.connect(self._change_view)
        self.scores = Segmented(
            _("Scores"),
            [
                (_("Fitted"), Scores.FITTED, _("Draw each row as the fit to all rows sees it. This can flatter.")),
                (_("Held out"), Scores.HELD_OUT, _("Draw each row as a fit made without it sees it.")),
            ],
        )
        self.scores.chosen.connect(self._choose_scores)
        self.turn = button(_("Turn"), _("Drag to turn the cloud in its three best directions."), self._toggle_turning)
        self.turn.setCheckable(True)
        back = partial(player.swing_to, Direction.FISHER)
        self.back = button(_("Back to Fisher's"), _("Turn the axis back to Fisher's direction."), back, "primary")
        self.play = menu_button(_("Play"), _("Watch what is hard to imagine."))
        self.play.setIcon(appearance.icon("play"))
        self.overlays = menu_button(_("Show"), _("Choose what is drawn on the plane."))
        self.overlays.menu().aboutToShow.connect(self._list_overlays)
        self.fit = button(_("Fit view"), _("Bring all the points into view"), session.fit_view)
        self._rows = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._rows.setContentsMargins(RIGHT_MARGIN, GAP - 2, RIGHT_MARGIN, 0)
        self._rows.setSpacing(TIGHT)
        first = row(self.axes, self.scores, None, spacing=TIGHT)
        first.setStretch(0, 20)
        self._rows.addLayout(first, 1)
        self._rows.addLayout(row(None, self.turn, self.back, self.play, self.overlays, self.fit, spacing=TIGHT))
        for control in (self.turn, self.scores, self.back, self.play, self.overlays, self.fit):
            control.setFixedHeight(_ROW_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        scene = self.session.scene
        projection, has_choice = scene.projection, len(scene.analysis.inputs) > 2
        self.axes.setVisible(has_choice)
        if has_choice:
            self.axes.show_scene(scene)
        self.turn.setVisible(has_choice and can_turn(scene.analysis))
        self.turn.setChecked(projection.space is Space.TURNED)
        self.scores.setVisible(projection.space is Space.CANONICAL)
        self.scores.set_value(Scores.HELD_OUT if projection.held_out else Scores.FITTED)
        self.back.setVisible(scene.shows_fisher and scene.chosen is not Direction.FISHER)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        wraps = not self.axes.isHidden() and self.width() < _ONE_ROW
        self._rows.setDirection(QBoxLayout.Direction.TopToBottom if wraps else QBoxLayout.Direction.LeftToRight)
        self.setFixedHeight(GAP - 2 + (2 * _ROW_HEIGHT + TIGHT if wraps else _ROW_HEIGHT))

    def _change_view(self, changes: dict[str, Any]) -> None:
        self.session.set_view(**changes)

    def _choose_scores(self, scores: str) -> None:
        self.session.set_view(scores=Scores(scores))

    def _toggle_turning(self) -> None:
        if self.session.scene.projection.space is Space.TURNED:
            self.session.set_view(space=Space.CANONICAL, ranks=(0, 1))
        else:
            self.session.set_view(space=Space.TURNED, pair=None, turn=(0.0, 0.0))
            self.session.set_tool_state(tool=Tool.MOVE)

    def _list_overlays(self) -> None:
        fill_show_menu(self.overlays.menu(), self.session)
