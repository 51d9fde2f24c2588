"""Lecture mode puts a caption beside the plot, and a small bar of controls below it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from app.figures.style import GAP, MARGIN, TIGHT
from app.scene.axis import has_axis
from app.session.lesson_progress import follow_lesson
from app.session.player import Player
from app.session.session import Session
from app.text.i18n import _
from app.ui import appearance
from app.ui.panels.result.directions import DirectionCards
from app.ui.shell.commands import Commands
from app.ui.shell.lecture import Lecture
from app.ui.shell.toolbar import Bar, action_button, learn_button, popup_button, tool_chooser
from app.ui.widgets.classifier_chooser import classifier_chooser, show_classifier
from app.ui.widgets.controls import column, heading, label, literal, muted, row, say, scrolling, set_ink

_PIXELS_PER_SCALE = 900  # the caption's text grows with the screen
_USUAL_SCREEN = 1366  # pixels, beyond which its pictures grow too
_LEAST_WIDTH, _LONGEST_NAME = 320, 110  # pixels


class Caption(QWidget):
    """It names the scene and says what to see in it, or gives a lesson's present task.

    It stands beside the plot, since a projector has width to spare and no height. Where the axis can be turned, the
    directions' histograms and the curve of J stand below it.
    """

    def __init__(self, session: Session, lecture: Lecture, player: Player, screen_width: int) -> None:
        super().__init__()
        self._session, self._lecture = session, lecture
        scale, page = max(screen_width / _PIXELS_PER_SCALE, 1.2), QWidget()
        self.setFixedWidth(max(screen_width // 4, _LEAST_WIDTH))
        self.title, self.state, self.text = heading("", 1.3 * scale), heading("", scale), label(scale=scale)
        self.directions = DirectionCards(session, player, with_moral=False)
        self.directions.enlarge(max(screen_width / _USUAL_SCREEN, 1))
        self.hint = muted(_("F9 shows the lesson's text and the side panels."))
        layout = column(page, MARGIN, round(GAP * scale))
        for each in (self.title, self.state, self.text, self.directions):
            layout.addWidget(each)
        layout.addStretch()
        layout.addWidget(self.hint)
        column(self).addWidget(scrolling(page))

    def refresh(self) -> None:
        work, theme = self._session.work, appearance.theme()
        lesson, example = work.lesson, work.example
        state, text = "", _(example.point) if example else ""
        if lesson and self._lecture.shows_only_plot:
            progress = follow_lesson(self._session, lesson)
            state, text = progress.heading, f"{progress.text}\n\n{progress.warning or progress.gauge}".strip()
            set_ink(self.state, theme.good if progress.is_done else theme.accent)
        self.title.setText(_(example.title) if example else work.title)
        say(self.state, state)
        say(self.text, text)
        self.hint.setVisible(lesson is not None)
        self.setVisible(bool(text) and self._lecture.shows_only_plot)
        if self.isHidden() or work.conceals_results or not has_axis(self._session.scene):
            self.directions.hide()
        else:
            self.directions.refresh()


class LectureBar(Bar):
    def __init__(self, session: Session, lecture: Lecture, commands: Commands, choose: Callable[[int], None]) -> None:
        super().__init__(_("Lecture bar"))
        self._session, self._lecture, self._choose, actions = session, lecture, choose, commands.actions
        self.setProperty("kind", "below")
        back, onwards = action_button(actions["previous"]), action_button(actions["next"])
        for arrow in (back, onwards):
            arrow.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self.place = label(colour=appearance.theme().muted)
        self.place.setWordWrap(False)
        self.place.setMinimumWidth(0)
        self.classes = popup_button("", _("Choose a class"), "colour")
        self.classes.menu().aboutToShow.connect(self._list_classes)
        self.classes.setAccessibleName(_("Choose a class"))
        self.classifier = classifier_chooser(session)
        self.classifier.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.classifier.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # or the remote's arrows would go to it
        tools, learn = tool_chooser(actions), learn_button(actions, commands.menus)
        panels, self.leave = action_button(actions["panels"]), action_button(actions["close"])
        layout = QHBoxLayout(self.content)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row(back, self.place, onwards, learn, None, spacing=TIGHT), 1)
        layout.addLayout(row(tools, self.classes, self.classifier, spacing=GAP))
        layout.addLayout(row(None, panels, self.leave, spacing=0), 1)
        self.shortened = [list(tools.buttons.values()), [panels, self.leave, learn]]

    def refresh(self) -> None:
        place, classes = self._lecture.place(), self._session.document.classes
        before = self.place.text(), self.classes.text()
        self.place.setText("{} / {}".format(*place) if place else "")
        show_classifier(self.classifier, self._session)
        self.classes.setVisible(bool(classes))
        if classes:
            style = classes[self._session.view.active_class]
            name = self.fontMetrics().elidedText(style.name, Qt.TextElideMode.ElideRight, _LONGEST_NAME)
            self.classes.setText(literal(name))
            self.classes.setIcon(appearance.class_icon(style))
        if (self.place.text(), self.classes.text()) != before:
            self.fit_words()

    def _list_classes(self) -> None:
        self.classes.menu().clear()
        for place, style in enumerate(self._session.document.classes):
            action = self.classes.menu().addAction(appearance.class_icon(style), literal(style.name))
            action.setIconVisibleInMenu(True)
            action.triggered.connect(partial(self._choose, place))
