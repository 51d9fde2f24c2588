"""Define a lesson, and judge how far a scene has come with its tasks."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from app.document.document import Document
from app.document.limits import MAX_LESSON_POINTS
from app.lessons.measures import HELD_OUT_MEASURE, MEASURES
from app.scene.scene import Scene, Tool
from app.scene.view import Direction, View
from app.text.i18n import language

Tab = Literal["result", "compare", "steps", "data", "report"]
PartName = Literal["classes", "rows", "features", "clouds", "method", "check"]
Limits = Mapping[str, tuple[float, float]]  # a measure's name, and its least and greatest allowed values


@dataclass(frozen=True)
class Text:
    """A text holds the same words in one or more languages."""

    versions: Mapping[str, str]

    def __str__(self) -> str:
        return self.versions.get(language()) or next(iter(self.versions.values()))

    def on_one_line(self) -> str:
        return " ".join(str(self).split())


@dataclass(frozen=True)
class Task:
    text: Text
    goal: Limits  # what to reach
    keep: Limits  # what must still hold on reaching it

    @property
    def needs_check(self) -> bool:
        """Say whether the task is judged by held-out errors, which may take a moment."""
        return HELD_OUT_MEASURE in self.goal or HELD_OUT_MEASURE in self.keep


@dataclass(frozen=True)
class Reveal:
    """These are kept out of sight until the last task is done."""

    tab: Tab | None = None
    directions: frozenset[Direction] = frozenset()


class Standing(Enum):
    OPEN = auto()
    MET = auto()
    ASTRAY = auto()  # something that was to be kept has changed


@dataclass(frozen=True, eq=False)
class Lesson:
    key: str
    heading: Text
    text: Text
    tasks: tuple[Task, ...]
    insight: Text
    document: Document
    view: View
    tool: Tool
    tab: Tab | None  # None keeps the results out of sight
    parts: frozenset[PartName] | None  # of the left side that are unfolded; None leaves the choice to the window
    reveal: Reveal

    @property
    def title(self) -> str:
        return self.heading.on_one_line()

    def standing(self, task: Task, scene: Scene) -> Standing:
        """``scene`` must have its evaluation."""
        document, start = scene.document, self.document
        measurable = len(document.rows) <= MAX_LESSON_POINTS and len(document.columns) == len(start.columns)
        if len(start.columns) == 3 and start.is_drawable:  # a lesson on the plane stays on it
            measurable = measurable and document.is_drawable
        if not measurable or not self._holds(task.keep, scene):
            return Standing.ASTRAY
        return Standing.MET if self._holds(task.goal, scene) else Standing.OPEN

    def _holds(self, limits: Limits, scene: Scene) -> bool:
        return all(low <= MEASURES[name](scene, self.document) <= high for name, (low, high) in limits.items())
