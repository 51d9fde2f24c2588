"""A piece of work is either in memory or shelved in a file."""

import time
from dataclasses import dataclass, field
from pathlib import Path

from app.document.document import Document
from app.formats.examples import Example
from app.lessons.lesson import Lesson
from app.scene.view import View
from app.text.i18n import _


@dataclass(eq=False)
class Work:
    """It says where a line of edits began: a new plane, an example, a lesson or a file."""

    name: str  # a file's name, or a message marked for translation
    stored: Document | None  # the document that can be had again from there; None if there is none
    project: Path | None = None  # what Save writes to; never an imported table
    table: Path | str | None = None  # the imported file or pasted text
    choices: object = None  # how that table was read
    example: Example | None = field(default=None, kw_only=True)
    lesson: Lesson | None = None
    tasks_done: int = 0  # of that lesson; Undo does not take them back
    earlier_stem: str = ""  # of the file that recovered work belonged to
    view: View | None = None  # as it was left
    fingerprint: str | None = None  # of the project file as this work last read or wrote it
    is_replaced: bool = False  # whether that file has since been changed or removed
    has_new_figure: bool = False  # whether the settings of its figure have changed since it was saved
    edited: float = field(default_factory=time.time)

    @property
    def title(self) -> str:
        if self._file:
            return self.name
        if self.lesson:
            return self.lesson.title
        return f"{_(self.name)} ({self.earlier_stem})" if self.earlier_stem else _(self.name)

    @property
    def conceals_results(self) -> bool:
        """Say whether a lesson keeps the results out of sight, since they would give its answer away."""
        return self.lesson is not None and self.lesson.tab is None and self.tasks_done < len(self.lesson.tasks)

    @property
    def stem(self) -> str:
        """Return the stem of the file that this work belongs to, or an empty text if there is none."""
        return self._file.stem if self._file else self.earlier_stem

    @property
    def _file(self) -> Path | None:
        return self.project or (self.table if isinstance(self.table, Path) else None)


@dataclass(frozen=True, eq=False)
class Snapshot:
    label: str  # of the edit that led here, marked for translation
    document: Document
    work: Work

    @property
    def row_count(self) -> int:
        return len(self.document.rows)

    @property
    def is_unsaved(self) -> bool:
        return self.document is not self.work.stored or self.work.is_replaced or self.work.has_new_figure

    @property
    def must_be_kept(self) -> bool:
        """Say whether it still matters once left. To leave a lesson is to finish with it, unless it was saved."""
        return self.is_unsaved and (self.work.lesson is None or self.work.project is not None)


@dataclass(frozen=True, eq=False)
class Shelved:
    """This unsaved work has left memory. Its recovery copy holds it."""

    work: Work
    path: Path
    row_count: int
    is_unsaved = must_be_kept = True


Piece = Snapshot | Shelved
