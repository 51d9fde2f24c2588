"""Make a lesson from its parsed file. docs/lessons.md has the format."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from app.bounds import Bounds
from app.document.limits import MAX_VALUE
from app.formats.toml_documents import ClassifierName, Description, InForm, Number, Words, described
from app.formats.validating import NOT_EMPTY, UNKNOWN, EntryError, validated
from app.lessons.lesson import Lesson, Limits, PartName, Reveal, Tab, Task, Text
from app.lessons.measures import MEASURES
from app.scene.scene import Tool
from app.scene.view import Direction, Overlay, Scores, View
from app.text.i18n import LANGUAGES, N_


@dataclass(frozen=True, eq=False)
class _KeysFrom:
    known: Collection[str]

    def __call__(self, table: Mapping[str, object]) -> None:
        if unknown := table.keys() - self.known:
            raise EntryError(UNKNOWN, (min(unknown),))


@dataclass
class _Range:
    min: Number = -MAX_VALUE
    max: Number = MAX_VALUE

    def __post_init__(self) -> None:
        if (self.min, self.max) == (-MAX_VALUE, MAX_VALUE):
            raise EntryError(N_("“{entry}” must be a number."))
        if self.min > self.max:
            raise EntryError(N_("In “{entry}”, min is greater than max."))


def _check_room(edges: list[float]) -> None:
    bounds = Bounds(*edges)
    if min(bounds.width, bounds.height) <= 1e-9 * max(1, *map(abs, bounds)):
        raise EntryError(N_("“{entry}” must be left, right, bottom and top, with room between them."))


_Text = Words | Annotated[dict[str, Words], NOT_EMPTY, _KeysFrom(LANGUAGES)]
_Limits = Annotated[dict[str, Number | _Range], _KeysFrom(MEASURES)]


@dataclass
class _Task:
    text: _Text
    goal: Annotated[_Limits, NOT_EMPTY]
    keep: _Limits = field(default_factory=dict)


@dataclass
class _View:
    tool: Tool = Tool.MOVE
    tab: Literal[Tab, "none"] = "result"
    bounds: Annotated[Any, InForm(tuple[Number, Number, Number, Number], "[-5, 5, -4, 4]"), _check_room] = None
    overlays: frozenset[Overlay] = frozenset({Overlay.REGIONS, Overlay.ELLIPSES, Overlay.MISCLASSIFIED})
    directions: frozenset[Direction] = View.directions
    histogram: Direction = View.projected
    angle: Number = 0.0
    parts: frozenset[PartName] | None = None
    axis: bool = View.shows_axis
    second: ClassifierName | None = None
    shading: bool = View.shading
    scores: Scores | None = None


@dataclass(kw_only=True)
class _LessonFile(Description):
    title: _Text
    text: _Text
    insight: _Text
    tasks: Annotated[list[_Task], NOT_EMPTY]
    view: _View = field(default_factory=_View)
    reveal: Reveal = field(default_factory=Reveal)


def read_lesson(key: str, content: Mapping[str, object]) -> Lesson:
    """Return the lesson that a parsed file describes, or raise UserError."""
    file = validated(content, _LessonFile)
    return Lesson(
        key=key,
        heading=_text(file.title),
        text=_text(file.text),
        tasks=tuple(Task(_text(task.text), _limits(task.goal), _limits(task.keep)) for task in file.tasks),
        insight=_text(file.insight),
        document=described(file),
        view=_view(file.view),
        tool=file.view.tool,
        tab=None if file.view.tab == "none" else file.view.tab,
        parts=file.view.parts,
        reveal=file.reveal,
    )


def _text(entry: _Text) -> Text:
    versions = {"en": entry} if isinstance(entry, str) else entry
    return Text({code: versions[code].strip() for code in LANGUAGES if code in versions})


def _limits(entry: _Limits) -> Limits:
    return {name: (ends.min, ends.max) if isinstance(ends, _Range) else (ends, ends) for name, ends in entry.items()}


def _view(entry: _View) -> View:
    return View(
        bounds=Bounds(*map(float, entry.bounds)) if entry.bounds else None,
        overlays=entry.overlays,
        directions=entry.directions,
        projected=entry.histogram,
        angle=math.radians(entry.angle % 360),
        shows_axis=entry.axis,
        second=entry.second,
        shading=entry.shading,
        scores=entry.scores,
    )
