"""The toolbar has files and undo on the left, the tools in the middle, and Present and Learn on the right."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolBar, QToolButton, QWidget

from app.figures.style import GAP
from app.scene.scene import Tool
from app.text.i18n import _
from app.ui import appearance
from app.ui.widgets.controls import row, tip
from app.ui.widgets.segmented import Segmented

_Style = Qt.ToolButtonStyle


class Bar(QToolBar):
    """In a narrow window its buttons give up their words, group by group, so that none is pushed out of sight."""

    def __init__(self, name: str) -> None:
        super().__init__(name, movable=False)
        self.setAccessibleName(name)
        self.toggleViewAction().setVisible(False)
        self.content = QWidget()
        self.content.setMinimumWidth(1)  # or Qt would fold all of it away behind an arrow
        self.addWidget(self.content)
        self.shortened: list[list[QToolButton]] = []

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_words()

    def fit_words(self) -> None:
        for group in self.shortened:
            _set_style(group, _Style.ToolButtonTextBesideIcon)
        for group in self.shortened:
            if self.content.minimumSizeHint().width() > self.width() - 3 * GAP:
                _set_style(group, _Style.ToolButtonIconOnly)


class Toolbar(Bar):
    def __init__(self, actions: Mapping[str, QAction], menus: Mapping[str, QMenu]) -> None:
        super().__init__(_("Toolbar"))
        files = [action_button(actions[name]) for name in ("open", "save", "export")]
        history = [action_button(actions[name]) for name in ("undo", "redo")]
        tools, present = tool_chooser(actions), action_button(actions["lecture"])
        self.learn = learn_button(actions, menus)
        left = row(*files, *history, None, spacing=0)
        left.insertSpacing(len(files), GAP)
        layout = QHBoxLayout(self.content)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(left, 1)
        layout.addWidget(tools)
        layout.addLayout(row(None, present, self.learn, spacing=0), 1)
        # The best-known icons go without words first.
        self.shortened = [history, files, [present, self.learn], list(tools.buttons.values())]


def action_button(action: QAction) -> QToolButton:
    made = _button()
    made.setDefaultAction(action)
    return made


def popup_button(text: str, explanation: str, icon: str, colour: str = "") -> QToolButton:
    made = _button()
    made.setText(text)
    made.setIcon(appearance.icon(icon, colour))
    made.setToolTip(tip(explanation))
    made.setMenu(QMenu(made, toolTipsVisible=True))
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


def tool_chooser(actions: Mapping[str, QAction]) -> Segmented:
    tools = Segmented(_("Tools"))
    for tool in Tool:
        tools.add(tool, action_button(actions[tool]))
    return tools


def learn_button(actions: Mapping[str, QAction], menus: Mapping[str, QMenu]) -> QToolButton:
    accent = appearance.theme().accent
    made = popup_button(_("Learn"), _("Lessons and scenes to try"), "learn", accent)
    made.menu().addAction(actions["gallery"])
    made.menu().addSeparator()
    made.menu().addActions(menus["lessons"].actions())
    made.setProperty("kind", "link")
    return made


def _button() -> QToolButton:
    made = QToolButton(toolButtonStyle=_Style.ToolButtonTextBesideIcon)
    made.setIconSize(QSize(22, 18))  # wider than the icon, to leave a gap before the word
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def _set_style(buttons: list[QToolButton], style: Qt.ToolButtonStyle) -> None:
    for each in buttons:
        each.setToolButtonStyle(style)
        each.style().polish(each)  # its padding depends on whether it has words
        if (holder := each.parentWidget()) and (layout := holder.layout()):
            layout.activate()  # so that the width that it needs is known at once
