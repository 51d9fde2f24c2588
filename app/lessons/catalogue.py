"""List the lessons: first the program's own, then the teacher's."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import resources
from app.errors import UserError
from app.folders import data_folder
from app.formats.inputs import record_input
from app.formats.opening import reading
from app.formats.suffixes import is_lesson
from app.lessons.lesson import Lesson, Text
from app.text.i18n import _

_MOST_BYTES = 200_000


@dataclass(frozen=True, eq=False)
class ListedLesson:
    """The menu knows only a lesson's title. The rest waits, since the validator is slow to import."""

    key: str
    heading: Text
    read: Callable[[], Lesson]  # raises UserError for a faulty entry

    @property
    def title(self) -> str:
        return self.heading.on_one_line()


def catalogue() -> tuple[list[ListedLesson], list[str]]:
    """Return the lessons in order, and a line for each broken file."""
    return _read_folders(resources.ROOT / "lessons", data_folder() / "lessons")


def open_lesson(path: Path) -> Lesson:
    """Read a lesson from any folder, as it is now."""
    with reading(path):
        try:
            return _listed(path, is_built_in=False).read()
        except UserError as fault:
            message = _("{name} could not be opened as a lesson. {cause}")
            raise UserError(message.format(name=path.name, cause=fault)) from fault


@cache  # so that the menu and the lesson card agree, even if files change while the program runs
def _read_folders(own: Path, teachers: Path) -> tuple[list[ListedLesson], list[str]]:
    lessons, broken = {}, []
    numbered = sorted(own.glob("*"), key=lambda path: (len(path.stem.partition("-")[0]), path))  # 9 before 10
    for path in filter(is_lesson, [*numbered, *sorted(teachers.glob("*"))]):
        record_input(path)
        try:
            lessons[path.stem] = _listed(path, is_built_in=path.parent == own)
        except UserError as fault:
            line = _("The lesson {file} was left out. {cause}").format(file=path.name, cause=fault)
            broken.append(" ".join(line.split()))
    return list(lessons.values()), broken


def _listed(path: Path, is_built_in: bool) -> ListedLesson:
    """A teacher's file is validated at once, so that its fault is reported at start-up. Tests validate the others."""
    content = _parsed(path)

    @cache
    def read() -> Lesson:
        from app.lessons.reading import read_lesson

        return read_lesson(path.stem, content)

    title = content.get("title")
    if is_built_in and isinstance(title, dict) and set(map(type, title.values())) == {str}:
        return ListedLesson(path.stem, Text(title), read)
    return ListedLesson(path.stem, read().heading, read)


def _parsed(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise UserError(_("The file is larger than {limit:,} bytes.").format(limit=_MOST_BYTES))
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as fault:
        raise UserError(_("The file cannot be read: {cause}").format(cause=fault.strerror)) from None
    except UnicodeDecodeError:
        raise UserError(_("The file must be saved as UTF-8.")) from None
    except (ValueError, RecursionError) as fault:
        raise UserError(_("The file is not valid TOML: {cause}").format(cause=fault)) from None
