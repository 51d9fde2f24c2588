"""The scrubber pauses, moves through and closes the open animation."""

from PySide6.QtWidgets import QWidget

from app.figures.style import MARGIN
from app.session.player import Player
from app.text.i18n import _
from app.ui import appearance
from app.ui.widgets.controls import button, muted, row
from app.ui.widgets.number_slider import ShareSlider


class Scrubber(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._shows_playing: bool | None = None
        self.title = muted()
        self.title.setWordWrap(False)
        self.title.setMinimumWidth(0)
        self.pause = button("", _("Pause or play"), player.pause_or_resume, "quiet")
        self.pause.setAccessibleName(_("Pause or play"))
        self.slider = ShareSlider(_("Place in the animation"), _("Drag to move through the animation."))
        self.slider.moved.connect(player.seek)
        self.slider.sliderPressed.connect(self._hold)
        self.stop = button("", _("Close the animation (Esc)"), player.stop, "quiet")
        self.stop.setAccessibleName(_("Close the animation (Esc)"))
        self.stop.setIcon(appearance.icon("close"))
        layout = row(self.title, self.pause, self.slider, self.stop)
        layout.setContentsMargins(MARGIN, 0, MARGIN, 0)
        self.setLayout(layout)
        player.changed.connect(self._follow)
        self.hide()

    def _hold(self) -> None:
        self._player.seek(self._player.position)

    def _follow(self) -> None:
        player = self._player
        self.setVisible(player.has_controls)
        if player.animation and player.has_controls:
            self.title.setText(_(player.animation.title))
            self.slider.set_share(player.position)
            if self._shows_playing != player.is_playing:
                self._shows_playing = player.is_playing
                self.pause.setIcon(appearance.icon("pause" if player.is_playing else "play"))
