"""For two classes in two features, show the means' direction beside Fisher's, and J at every angle."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from app.figures.style import GAP
from app.scene.axis import has_axis
from app.scene.scene import Scene
from app.scene.view import Direction
from app.session.player import Player
from app.session.session import Session
from app.text.i18n import N_, _
from app.ui import appearance
from app.ui.canvas.small_canvases import CriterionCanvas, DirectionCanvas
from app.ui.widgets.card import Card
from app.ui.widgets.controls import column, heading, muted, say, scaled, set_ink

_TITLES = {
    Direction.FISHER: N_("Along Fisher's direction"),
    Direction.MEANS: N_("Along the difference of means"),
    Direction.YOURS: N_("Along your direction"),
}


class DirectionCards(QWidget):
    """Where Fisher's direction is kept a secret, yours takes its card."""

    def __init__(self, session: Session, player: Player, with_moral: bool = True) -> None:
        super().__init__()
        self._session = session
        self.title, self.moral = heading(""), muted()
        self.moral.setWordWrap(False)
        layout = column(self, spacing=GAP - 2)
        top = column(words := QWidget(), spacing=0)
        top.addWidget(self.title)
        top.addWidget(self.moral)
        layout.addWidget(words)
        words.setVisible(with_moral)
        self.cards: dict[Direction, Card] = {}
        self.histograms: dict[Direction, DirectionCanvas] = {}
        for direction in (Direction.MEANS, Direction.FISHER, Direction.YOURS):
            card = self.cards[direction] = Card(_(_TITLES[direction]))
            set_ink(card.title, appearance.theme().directions[direction])
            canvas = self.histograms[direction] = DirectionCanvas(session, direction, _(_TITLES[direction]))
            if direction is not Direction.YOURS:
                canvas.chosen.connect(partial(player.swing_to, direction))
                canvas.setCursor(Qt.CursorShape.PointingHandCursor)
            card.body.addWidget(canvas)
            layout.addWidget(card)
        self.curve = CriterionCanvas(session, with_scatters=False)
        card = Card(_("Separation J, by the angle of the axis"))
        card.body.addWidget(self.curve)
        layout.addWidget(card)

    def enlarge(self, factor: float) -> None:
        """Make the pictures and their titles larger than they are, for a projector."""
        for canvas in (*self.histograms.values(), self.curve):
            canvas.magnification = factor
            canvas.setFixedHeight(round(factor * canvas.height()))
        for card in self.findChildren(Card):
            for words in (card.title, card.note):
                words.setFont(scaled(words.font(), factor))

    def refresh(self) -> None:
        scene = self._session.scene
        self.setVisible(scene.compares)
        if not scene.compares:
            return
        errors = scene.evaluation.errors if scene.evaluation else {}
        self.cards[Direction.FISHER].setVisible(scene.shows_fisher)
        self.cards[Direction.YOURS].setVisible(not scene.shows_fisher)
        for direction, card in self.cards.items():
            count = errors.get(direction)
            card.set_note("…" if count is None else _("{count:,} wrong").format(count=count))
            card.set_tone("chosen" if direction is scene.chosen else "plain")
        for target, text in zip((self.title, self.moral), _moral(scene, errors), strict=True):
            say(target, text)
        for canvas in (*self.histograms.values(), self.curve):
            canvas.follow()


def _moral(scene: Scene, errors: dict[Direction, int]) -> tuple[str, str]:
    """Claim that the means fail only where they do."""
    if scene.shows_fisher and errors and errors[Direction.MEANS] > errors[Direction.FISHER]:
        return _("Far-apart means are not enough"), _("The spread within each class counts too.")
    invitation = _("Drag the axis in the plane to try others.") if has_axis(scene) else ""
    return _("Which direction separates best?"), invitation
