"""Choose what the plane's two axes show, among up to 100,000 features."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from app.scene.axis_choices import AxisChoices, axis_choices
from app.scene.scene import Scene
from app.text.i18n import _
from app.ui.widgets.choosers import LongChooser
from app.ui.widgets.controls import row

_WIDTHS = 84, 170  # pixels
_LIST_WIDTH = 230


class AxisChoosers(QWidget):
    """The first offers every kind of axis, and the second those of the same kind."""

    chosen = Signal(object)  # the fields of the View that change, by name

    def __init__(self) -> None:
        super().__init__()
        self._choices: AxisChoices | None = None
        self._shown = 0, 1
        self._listed_up: object = None
        self.across = _box(_("Horizontal axis"), _("Show canonical axes, principal components or two features."))
        self.up = _box(_("Vertical axis"), "")
        self.across.activated.connect(self._choose_across)
        self.up.activated.connect(self._choose_up)
        self.setMaximumWidth(2 * _WIDTHS[1] + 4)
        self.setLayout(row(self.across, self.up, spacing=4))

    def show_scene(self, scene: Scene) -> None:
        choices = axis_choices(scene.analysis)
        if choices != self._choices:
            self._choices, self._listed_up = choices, None
            self.across.set_names(choices.names())
        self._shown = choices.shown(scene.projection)
        kind = choices.same_kind(self._shown[0])
        if kind != self._listed_up:
            self._listed_up = kind
            self.up.set_names(choices.names()[kind.start : kind.stop])
        self.across.setCurrentIndex(self._shown[0])
        self.up.setCurrentIndex(self._shown[1] - kind.start)
        self.up.setEnabled(not scene.projection.is_line)

    def _choose_across(self, place: int) -> None:
        self._choose(place, self._shown[0] if place == self._shown[1] else self._shown[1])

    def _choose_up(self, place: int) -> None:
        if self._choices:
            place += self._choices.same_kind(self._shown[0]).start
            self._choose(self._shown[1] if place == self._shown[0] else self._shown[0], place)

    def _choose(self, across: int, up: int) -> None:
        if self._choices:
            self.chosen.emit(self._choices.view_fields(across, up))


def _box(name: str, explanation: str) -> LongChooser:
    box = LongChooser(name, explanation)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # or the arrows of a presenter's remote would change the axis
    box.setMinimumWidth(_WIDTHS[0])
    box.setMaximumWidth(_WIDTHS[1])
    box.view().setMinimumWidth(_LIST_WIDTH)
    return box
