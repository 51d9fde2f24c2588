"""Turn the session's requests into scenes: at once where that fits in a frame, otherwise in the background."""

from dataclasses import dataclass, replace
from typing import NamedTuple, NoReturn

from PySide6.QtCore import QObject, QTimer, Signal

from app.analysis.analysis import analyse
from app.document.document import Document
from app.errors import Progress, no_progress
from app.scene.axis import has_axis
from app.scene.composing import compose, evaluated, lay_out, shares_axes, with_view
from app.scene.points import Points
from app.scene.scene import Scene, ToolState
from app.scene.view import Direction, Overlay, Scores, Space, View
from app.session import effort
from app.session.jobs import Job

_EVALUATION_DELAY_MS = 30


@dataclass(frozen=True, eq=False)
class Request:
    """It holds all that the user has asked to see."""

    work: object  # a scene of other work has nothing in common with this one
    document: Document
    view: View
    tool_state: ToolState
    in_gesture: bool = False
    steady: bool = False  # the pointer is at work on the plane, so the axes must not move under it


class LayoutKey(NamedTuple):
    """The fit and the places of the points depend on these."""

    work: object
    document: Document
    pair: tuple[int, int] | None
    space: Space
    ranks: tuple[int, int]
    turn: tuple[float, float]
    second: str | None
    whiten: float
    scores: Scores | None
    holds_axes: bool


class EvaluationKey(NamedTuple):
    """The errors and the histogram depend on these."""

    points: Points
    angle: float
    projected: Direction
    influence: bool
    has_axis: bool

    @classmethod
    def of(cls, scene: Scene) -> "EvaluationKey":
        view = scene.view
        return cls(scene.points, view.angle, view.projected, Overlay.INFLUENCE in view.overlays, has_axis(scene))


class SceneUpdater(QObject):
    """It never changes a request. A step is redone when its key differs, and `effort` says where."""

    presented = Signal()  # a new scene has taken the latest view, with its open choices settled
    changed = Signal()
    failed = Signal()  # no scene could be made; the error is raised after this

    def __init__(self, request: Request, parent: QObject) -> None:
        super().__init__(parent)
        self._request = request
        self.layout_job, self._evaluation_job = Job(self), Job(self)
        self.scene = compose(analyse(request.document), request.view)
        self._laid_out = self._started = self._layout_key()
        self._evaluated = EvaluationKey.of(self.scene)
        self._evaluate_soon = QTimer(self, singleShot=True, interval=_EVALUATION_DELAY_MS)
        self._evaluate_soon.timeout.connect(self._evaluate_in_background)

    @property
    def is_current(self) -> bool:
        """Say whether the fit and the points on screen are those of the latest request."""
        return self._laid_out == self._layout_key()

    @property
    def is_settled(self) -> bool:
        return self.is_current and self._evaluated == EvaluationKey.of(self.scene)

    @property
    def shows_other_work(self) -> bool:
        return self._laid_out.work is not self._request.work

    def request(self, request: Request) -> None:
        self._request = request
        if self.is_current:
            self.layout_job.cancel()
            self._present(self.scene, self.scene)
        elif effort.lays_out_at_once(request.document, request.view, self._previous(), request.steady):
            self.layout_job.cancel()
            self._lay_out(background=False)
        else:
            # Under a gesture a running fit is left to finish, or nothing would follow until the hand rests.
            if not self.layout_job.is_busy or not (request.in_gesture or self._started == self._layout_key()):
                self._lay_out(background=True)
            self.changed.emit()

    def _layout_key(self) -> LayoutKey:
        request, view = self._request, self._request.view
        # Plain axes never move, so they need no second layout when the gesture ends.
        holds_axes = request.steady and not self.scene.projection.is_plain
        axes = view.pair, view.space, view.ranks, view.turn
        return LayoutKey(request.work, request.document, *axes, view.second, view.whiten, view.scores, holds_axes)

    def _previous(self) -> Scene | None:
        return None if self.shows_other_work else self.scene

    def _lay_out(self, background: bool) -> None:
        key, view, shown, previous = self._layout_key(), self._request.view, self.scene, self._previous()
        self._started = key

        def work(progress: Progress) -> Scene:
            analysis = shown.analysis if shown.document is key.document else analyse(key.document, progress)
            return lay_out(analysis, view, previous, key.holds_axes, progress)

        def done(scene: Scene) -> None:
            self._laid_out = key
            self._present(scene, previous)
            if not self.is_current and not self.layout_job.is_busy:
                self.request(replace(self._request, view=self.scene.view))

        if background:
            self.layout_job.start(work, done, self._fail)
            return
        try:
            scene = work(no_progress)
        except Exception as fault:
            self._fail(fault)
        done(scene)

    def _fail(self, fault: Exception) -> NoReturn:
        self.failed.emit()
        raise fault

    def _present(self, scene: Scene, previous: Scene | None) -> None:
        request, view = self._request, self._request.view
        if previous and previous is not scene and not shares_axes(previous, scene):
            view, previous = replace(view, bounds=None, equal_aspect=None), None
        scene = replace(
            with_view(scene, view),
            tool_state=request.tool_state,
            in_gesture=request.in_gesture,
            evaluation=self.scene.evaluation if previous else None,
        )
        if self._evaluated != EvaluationKey.of(scene):
            is_put_off = request.steady and previous is not None and effort.shows_press_first(previous, scene)
            if effort.evaluates_at_once(scene.analysis) and not is_put_off:
                self._evaluation_job.cancel()
                scene, self._evaluated = evaluated(scene, with_rivals=False), EvaluationKey.of(scene)
            elif previous is None:
                self._evaluation_job.cancel()
                self._evaluate_soon.start()
            elif not self._evaluate_soon.isActive() or effort.is_sweeping(previous, scene):
                self._evaluate_soon.start()
        self.scene = scene
        self.presented.emit()
        self.changed.emit()

    def _evaluate_in_background(self) -> None:
        # A running evaluation is left to finish, so that the histogram follows a long drag too.
        if self._evaluation_job.is_busy or self._evaluated == EvaluationKey.of(self.scene):
            return
        scene = self.scene

        def done(result: Scene) -> None:
            self._evaluated, self.scene = EvaluationKey.of(scene), replace(self.scene, evaluation=result.evaluation)
            self._evaluate_soon.start()
            self.changed.emit()

        self._evaluation_job.start(lambda progress: evaluated(scene, progress), done)
