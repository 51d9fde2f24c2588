"""Say how far the open lesson has come. The lesson card and lecture mode's caption both ask here."""

from typing import NamedTuple

from app.analysis.checking import known_check
from app.lessons.gauges import gauge
from app.lessons.lesson import Lesson, Standing, Task
from app.session.session import Session
from app.text.i18n import _


class LessonState(NamedTuple):
    heading: str  # such as "Task 1 of 2"
    text: str  # the present task, or the insight once all are done
    warning: str = ""
    gauge: str = ""  # the live number that the task is about
    is_done: bool = False


def follow_lesson(session: Session, lesson: Lesson) -> LessonState:
    """Count the tasks that the scene has earned, and describe what comes next.

    A task is earned when the hand lets go, so that the text holds still under a drag.
    """
    work = session.work
    while work.tasks_done < len(lesson.tasks):
        task = lesson.tasks[work.tasks_done]
        standing = _standing(session, lesson, task)
        if standing is Standing.ASTRAY:
            warning = _("That changed something this task needs. Undo it, or press Restart.")
            return LessonState(_heading(lesson, work.tasks_done), str(task.text), warning)
        if standing is Standing.OPEN or session.in_gesture:
            is_met = standing is Standing.MET
            heading = _("That's it. Let go to finish the task.") if is_met else _heading(lesson, work.tasks_done)
            return LessonState(heading, str(task.text), gauge=gauge(lesson, task, session.scene))
        work.tasks_done += 1
        if work.tasks_done == len(lesson.tasks) and lesson.reveal.directions:
            session.set_view(directions=session.view.directions | lesson.reveal.directions)
    return LessonState("✓ " + _("Done"), str(lesson.insight), is_done=True)


def _standing(session: Session, lesson: Lesson, task: Task) -> Standing:
    """A scene whose numbers are still being worked out is left open. The session says when they are there."""
    scene = session.scene
    if not session.updater.is_settled or (task.needs_check and scene.fit and known_check(scene.analysis) is None):
        return Standing.OPEN
    return lesson.standing(task, scene)


def _heading(lesson: Lesson, earned: int) -> str:
    if len(lesson.tasks) == 1:
        return _("Task")
    message = _("Good. Now task {number} of {count}") if earned else _("Task {number} of {count}")
    return message.format(number=earned + 1, count=len(lesson.tasks))
