"""Keeps the scene up to date: at once where that fits in a frame, otherwise in the background."""

from dataclasses import replace
from typing import NoReturn

from PySide6.QtCore import QObject, QTimer, Signal

from app.model.analysis import analyse
from app.model.document import Document
from app.model.errors import Progress, no_progress
from app.model.scene import Focus, Scene, judged, lay_out, with_view
from app.model.view import Overlay, View
from app.session.jobs import Job

_JUDGE_AT_ONCE = 200_000  # rows times (features + classes)
_LAY_OUT_AT_ONCE = 1_000_000  # cells
_WIDE = 100  # features; the decomposition alone then takes over a frame
_JUDGE_DELAY_MS = 30


class Stage(QObject):
    changed = Signal()
    failed = Signal()  # no scene could be made; the error is raised after this

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = scene
        self.view, self.focus = scene.view, scene.focus
        self._layout_job, self._verdict_job = Job(self), Job(self)
        self._document, self._steady, self._restart = scene.document, False, False
        self._laid_out = self._layout_key()
        self._judged: object = _verdict_key(scene)
        self._judge_soon = QTimer(self, singleShot=True, interval=_JUDGE_DELAY_MS)
        self._judge_soon.timeout.connect(self._judge_in_background)

    @property
    def is_current(self) -> bool:
        """Whether the points on screen are the document's."""
        return self._laid_out == self._layout_key()

    @property
    def is_settled(self) -> bool:
        return self.is_current and self._judged == _verdict_key(self.scene)

    def show(self, document: Document, view: View, focus: Focus, steady: bool = False, restart: bool = False) -> None:
        """``steady`` holds the axes still under a gesture; ``restart`` says that the document is unrelated."""
        # Plain axes never move, so they need no second layout when the gesture ends.
        self._document, self._steady = document, steady and not self.scene.projection.is_plain
        self.view, self.focus = view, focus
        self._restart |= restart
        if self.is_current:
            self._layout_job.cancel()
            self._restart = False
            self._present(with_view(self.scene, view))
        elif self._is_light():
            self._layout_job.cancel()
            self._lay_out(background=False)
        else:
            self._lay_out(background=True)
            self.changed.emit()

    def _layout_key(self) -> object:
        return self._document, self.view.pair, self.view.whiten, self._steady

    def _is_light(self) -> bool:
        document = self._document
        if len(document.features) <= 2 and document.features == self.scene.document.features and not self._restart:
            return True  # only the chunks that changed are looked at
        return len(document.features) <= _WIDE and len(document.rows) * len(document.features) <= _LAY_OUT_AT_ONCE

    def _lay_out(self, background: bool) -> None:
        key, document, view, steady, shown = self._layout_key(), self._document, self.view, self._steady, self.scene
        previous = None if self._restart else shown

        def work(progress: Progress) -> Scene:
            analysis = shown.analysis if shown.document is document else analyse(document, progress)
            return lay_out(analysis, view, previous, steady, progress)

        def done(scene: Scene) -> None:
            self._laid_out, self._restart = key, False
            self._present(scene, keep_verdict=previous is not None)

        if background:
            self._layout_job.start(work, done, self._fail)
            return
        try:
            scene = work(no_progress)
        except Exception as fault:
            self._fail(fault)
        done(scene)

    def _fail(self, fault: Exception) -> NoReturn:
        self.failed.emit()
        raise fault

    def _present(self, scene: Scene, keep_verdict: bool = True) -> None:
        self.view, document = scene.view, scene.document
        scene = replace(scene, focus=self.focus, verdict=self.scene.verdict if keep_verdict else None)
        if self._judged != _verdict_key(scene):
            if len(document.rows) * (len(document.features) + len(document.classes)) <= _JUDGE_AT_ONCE:
                self._verdict_job.cancel()
                scene, self._judged = judged(scene), _verdict_key(scene)
            elif not self._judge_soon.isActive() or _is_sweeping(self.scene, scene):
                self._judge_soon.start()
        self.scene = scene
        self.changed.emit()

    def _judge_in_background(self) -> None:
        # A running verdict is left to finish, so that the histogram follows a long drag too.
        if self._verdict_job.is_busy or self._judged == _verdict_key(self.scene):
            return
        scene = self.scene

        def done(result: Scene) -> None:
            self._judged, self.scene = _verdict_key(scene), replace(self.scene, verdict=result.verdict)
            self._judge_soon.start()
            self.changed.emit()

        self._verdict_job.start(lambda progress: judged(scene, progress), done)


def _verdict_key(scene: Scene) -> object:
    return scene.points, scene.view.angle, scene.view.projected, Overlay.INFLUENCE in scene.view.overlays


def _is_sweeping(old: Scene, new: Scene) -> bool:
    """Whether an edit changed so many rows that frames need the whole processor until the hand rests."""
    return sum(map(len, set(new.points.parts) - set(old.points.parts))) > _JUDGE_AT_ONCE
