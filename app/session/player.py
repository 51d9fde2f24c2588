"""Play one animation at a time, and give way at once to whatever the user does."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from app.scene import animations
from app.scene.animations import Animation, Offer
from app.scene.composing import shares_axes
from app.scene.motion import Motion
from app.scene.scene import Scene
from app.scene.view import Direction, View
from app.session import preferences
from app.session.session import Session

_FRAME_MS = 16
_CHANGE_SECONDS, _REPLAY_SECONDS = 0.7, 3


class Player(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.is_on = preferences.setting("animations") != "off"
        self.animation: Animation | None = None
        self.position = 0.0  # from 0 to 1
        self.has_controls = False
        self._scene, self._work = session.scene, session.work
        self._earlier: Scene | None = None  # the view of the same rows before the present one
        self._set: View | None = None  # what the animation last made of the view
        self._began = 0.0
        self._clock = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        session.changed.connect(self._follow)

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    @property
    def motion(self) -> Motion | None:
        return self.animation.motion_at(self.position) if self.animation and self.animation.motion_at else None

    @property
    def can_replay(self) -> bool:
        return self._earlier is not None

    def play(self, offer: Offer) -> None:
        self.stop()
        if self._session.updater.is_current and offer.applies(self._session.scene):
            self._start(offer.make(self._session.scene, offer.title), has_controls=True)

    def swing_to(self, direction: Direction) -> None:
        self.stop()
        if self._session.scene.compares and self._session.scene.chosen is not direction:
            self._start(animations.swing(self._session.scene, direction), has_controls=False)

    def replay(self) -> None:
        """Show the last change of view again, slowly."""
        self.stop()
        if self._earlier:
            self._start(animations.change_of_view(self._earlier, _REPLAY_SECONDS), has_controls=True)

    def switch(self) -> None:
        """With animations off, each goes straight to its end, from where it can still be scrubbed."""
        self.is_on = not self.is_on
        preferences.change_setting("animations", "on" if self.is_on else "off")
        self.stop()

    def pause_or_resume(self) -> None:
        if self.is_playing:
            self.seek(self.position)
        elif self.animation:
            self._run(self.animation, 0 if self.position == 1 else self.position)

    def seek(self, position: float) -> None:
        self._clock.stop()
        self._show(position)

    def stop(self) -> None:
        if self.animation:
            self.seek(1 if self.animation.is_completed_when_stopped and self.is_playing else self.position)
            self._drop()

    def _start(self, animation: Animation, has_controls: bool) -> None:
        if self._session.in_gesture:
            return
        self.animation, self.has_controls = animation, has_controls
        if self.is_on:
            self._run(animation, 0)
        else:
            self.seek(1)

    def _run(self, animation: Animation, position: float) -> None:
        self._began = time.monotonic() - position * animation.seconds
        self._clock.start()
        self._show(position)

    def _tick(self) -> None:
        if self.animation and (position := (time.monotonic() - self._began) / self.animation.seconds) < 1:
            self._show(position)
        else:
            self.seek(1)

    def _show(self, position: float) -> None:
        self.position = position
        if self.animation and self.animation.view_at:
            self._set = self.animation.view_at(self._session.view, position)
            self._session.animate(self._set, self.is_playing)
        if position == 1 and not self.has_controls:
            self._drop()
        self.changed.emit()

    def _drop(self) -> None:
        self._clock.stop()
        self.animation = self._set = None
        self.has_controls = False
        self.changed.emit()

    def _follow(self) -> None:
        session, before = self._session, self._scene
        scene, is_other_work = session.scene, session.work is not self._work
        self._scene, self._work = scene, session.work
        is_edited = is_other_work or scene.document is not before.document
        has_turned = not is_edited and scene.projection is not before.projection and not shares_axes(before, scene)
        if is_edited or has_turned:
            self._earlier = before if has_turned else None
        # A view that is on its way somewhere goes on through an edit, or it would be left in between.
        goes_on = self.is_playing and self._set is not None and not is_other_work
        is_taken_over = self._set is not None and _animated(self._set) != _animated(session.view)
        if self.animation and (is_taken_over or has_turned or (is_edited and not goes_on)):
            self._drop()
        if has_turned and self.is_on:
            self._start(animations.change_of_view(before, _CHANGE_SECONDS), has_controls=False)


def _animated(view: View) -> tuple[float, Direction, float]:
    return view.angle, view.projected, view.whiten
