"""Help gives a short guide and the list of keys."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QLabel, QTabWidget, QVBoxLayout, QWidget

from app.figures.style import GAP, LARGE, MARGIN, TIGHT
from app.text.i18n import _
from app.ui.widgets.card import Card
from app.ui.widgets.controls import column, heading, label, row, scrolling
from app.ui.widgets.sizing import resize_within_screen

KeyGroups = Mapping[str, Mapping[str, Sequence[str]]]  # under each heading, what is done and its keys
_MOST_KEYS = 4  # more are a run, such as 1 to 9


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget, keys: KeyGroups, on_keys: bool) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Fisher Lab help"))
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(_("Fisher Lab help"))
        for title, page in ((_("Guide"), _guide_page()), (_("Keys"), _keys_page({**keys, **_gestures()}))):
            area = scrolling(page)
            area.setAccessibleName(title)
            area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.tabs.addTab(area, title)
        self.tabs.setCurrentIndex(on_keys)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = column(self, MARGIN, GAP)
        layout.addWidget(self.tabs)
        layout.addWidget(buttons)
        resize_within_screen(self, 820, 720)


def _guide() -> dict[str, str]:
    return {
        _("The idea"): _(
            "Fisher's discriminant finds the direction w along which the classes lie far apart and each is tight. "
            "Every point is projected onto w, and the dashed boundary parts the classes there. Drag w's round handle "
            "to try another direction, or press Play to watch the points fall."
        ),
        _("Draw"): _(
            "Click to add a point to the chosen class, and right-click to add one to the next. Brush sprays points, "
            "Cloud places a Gaussian cloud, Move selects and Erase rubs out. Undo takes back any step."
        ),
        _("Read the result"): _(
            "The figure to trust is the share that is right on points that the fit did not see. Compare sets other "
            "directions and methods beside Fisher's, and Steps shows the calculation with your numbers."
        ),
        _("Study your own table"): _(
            "Drop a file on the window, or paste cells from a spreadsheet. Choose the features and the method on the "
            "left. Data lists each row's prediction, and the File menu exports the figure, the report and the data."
        ),
        _("Learn and teach"): _(
            "Learn opens the lessons and a gallery of examples. Present fills the screen with the plot. There, Page "
            "Down and Page Up, or a presenter's remote, go through the examples or the lessons."
        ),
        _("Keep your work"): _(
            "Save puts everything in one project file. Work that you leave unsaved stays under File > Unsaved work, "
            "and comes back after a crash."
        ),
    }


def _gestures() -> KeyGroups:
    return {
        _("On the plot"): {
            _("Zoom"): [_("Wheel")],
            _("Pan"): [_("Space + drag"), _("Middle-drag")],
            _("Move the selection, or pan"): ["← ↑ ↓ →"],
            _("Add to the selection"): [_("Shift + click")],
            _("Cancel a drag, deselect, or leave lecture mode"): ["Esc"],
        }
    }


def _guide_page() -> QWidget:
    page = QWidget()
    layout = column(page, GAP, GAP)
    for title, text in _guide().items():
        card = Card()
        card.body.addWidget(heading(title, LARGE))
        card.body.addWidget(label(text, selectable=True))
        layout.addWidget(card)
    layout.addStretch()
    return page


def _keys_page(groups: KeyGroups) -> QWidget:
    page, stacks = QWidget(), (QVBoxLayout(), QVBoxLayout())
    lengths = dict.fromkeys(stacks, 0)
    for title, entries in groups.items():
        card = Card(title)
        card.body.setSpacing(TIGHT)
        for text, keys in entries.items():
            shown = keys if len(keys) <= _MOST_KEYS else [f"{keys[0]} – {keys[-1]}"]
            line = row(label(text), *map(_key_cap, shown), spacing=TIGHT)
            line.setStretch(0, 1)
            card.body.addLayout(line)
        shorter = min(stacks, key=lengths.__getitem__)
        shorter.addWidget(card)
        lengths[shorter] += len(entries) + 2
    layout = QHBoxLayout(page)
    layout.setContentsMargins(GAP, GAP, GAP, GAP)
    layout.setSpacing(GAP)
    for stack in stacks:
        stack.addStretch()
        layout.addLayout(stack, 1)
    return page


def _key_cap(key: str) -> QLabel:
    cap = QLabel(key, textFormat=Qt.TextFormat.PlainText)
    cap.setProperty("kind", "key")
    return cap
