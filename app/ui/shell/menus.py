"""List every command of the menus and the toolbar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from app.document.classes import UNLABELLED
from app.document.study_edits import can_exclude, can_restore
from app.formats.examples import EXAMPLES
from app.lessons.catalogue import ListedLesson
from app.scene.animations import OFFERS, Offer
from app.scene.scene import Tool
from app.scene.view import Direction
from app.session import preferences
from app.session.player import Player
from app.session.session import Session
from app.text import i18n
from app.text.i18n import _
from app.tools.toolbox import why_off
from app.ui.shell.entries import Command, Entry, Menu
from app.ui.shell.lecture import Lecture
from app.ui.shell.workspace import TAB_TITLES
from app.ui.widgets.controls import literal
from app.ui.workflows.editing import Editing
from app.ui.workflows.exporting import Exporting
from app.ui.workflows.opening import Opening
from app.ui.workflows.receiving import Receiving
from app.ui.workflows.saving import Saving, size_and_time

ROWS_MENU = ("copy", "paste", "delete", "relabel", "exclude", "restore")  # what a right-click in the Data tab offers


class Display(Protocol):
    """Commands may ask this much of whatever shows the work."""

    look: dict[str, str]
    lecture: Lecture

    def choose_look(self, name: str, value: str) -> None: ...
    def open_tab(self, name: str) -> None: ...
    def classify_file(self) -> None: ...
    def zoom(self, notches: int) -> None: ...
    def show_help(self, on_keys: bool) -> None: ...
    def show_about(self) -> None: ...
    def close(self) -> bool: ...


@dataclass(frozen=True)
class Targets:
    """Commands act on these."""

    session: Session
    display: Display
    opening: Opening
    receiving: Receiving
    saving: Saving
    editing: Editing
    exporting: Exporting
    player: Player


def menus(targets: Targets, lessons: Sequence[ListedLesson]) -> list[Menu]:
    opening = targets.opening
    examples: list[Entry] = [
        Command("gallery", _("&Gallery…"), opening.gallery, ("Ctrl+G",), _("Choose an example by its picture")),
        None,
        *(Command(each.file, _(each.title), partial(opening.example, each)) for each in EXAMPLES),
    ]
    course: list[Entry] = [
        Command(f"lesson {each.key}", literal(each.title), partial(opening.lesson, each.read)) for each in lessons
    ]
    return [
        Menu("file", _("&File"), _file(targets)),
        Menu("edit", _("&Edit"), _edit(targets)),
        Menu("tools", _("&Tools"), list(_tools(targets))),
        Menu("view", _("&View"), _view(targets)),
        Menu("examples", _("E&xamples"), examples),
        Menu("lessons", _("&Lessons"), course),
        Menu("help", _("&Help"), _help(targets.display)),
    ]


def _file(targets: Targets) -> list[Entry]:
    session, opening, saving, exporting = targets.session, targets.opening, targets.saving, targets.exporting

    def fitted() -> bool:
        return session.scene.fit is not None

    def recent() -> list[Entry]:
        return [Command("", literal(str(path)), partial(opening.file, path)) for path in preferences.recent_files()]

    def set_aside() -> list[Entry]:
        return [
            Command("", f"{literal(piece.work.title)}\t{size_and_time(piece)}", partial(opening.bring_back, piece.work))
            for piece in session.history.set_aside()
        ]

    # fmt: off
    return [
        Command("new", _("&New"), opening.new, ("Ctrl+N",), _("An empty plane with classes A and B")),
        Command("open", _("&Open…"), opening.choose_file, ("Ctrl+O",), _("Open a table or a project"), _("Open")),
        Menu("recent", _("Open &recent"), recent),
        Menu("unsaved", _("&Unsaved work"), set_aside),
        Command("choices", _("Change import choices…"), opening.change_choices,
                enabled=lambda: session.work.table is not None),
        Command("classify", _("&Classify another file…"), targets.display.classify_file, enabled=fitted),
        Command("test file", _("&Test on another file…"), targets.editing.use_test_file, enabled=fitted),
        None,
        Command("save", _("&Save"), saving.save, ("Ctrl+S",), _("Save everything as a project"), _("Save")),
        Command("save as", _("Save &as…"), saving.save_as, ("Ctrl+Shift+S",)),
        None,
        Command("export", _("Export &figure…"), exporting.figure, ("Ctrl+E",), _("Save a figure for a paper or slide"),
                _("Export")),
        Command("export report", _("Export r&eport…"), exporting.report, ("Ctrl+R",), enabled=fitted),
        Command("export data", _("Export &data with predictions…"), exporting.data, ("Ctrl+D",),
                enabled=lambda: len(session.document.rows) > 0),
        Command("export script", _("Export &Python script…"), exporting.script, enabled=fitted),
        Command("export model", _("Export &model…"), exporting.model, enabled=fitted),
        None,
        Command("quit", _("&Quit"), targets.display.close, ("Ctrl+Q",)),
    ]
    # fmt: on


def _edit(targets: Targets) -> list[Entry]:
    session, history, editing = targets.session, targets.session.history, targets.editing

    def selected() -> bool:
        return len(session.tool_state.selection) > 0

    def cloud_selected() -> bool:
        return session.tool_state.tool is Tool.CLOUD and session.tool_state.cloud is not None

    def undo_text() -> str:
        return _("&Undo: {edit}").format(edit=_(history.undo_label)) if history.undo_label else _("&Undo")

    def redo_text() -> str:
        return _("&Redo: {edit}").format(edit=_(history.redo_label)) if history.redo_label else _("&Redo")

    def classes() -> list[Entry]:
        names = {
            **dict(enumerate(literal(style.name) for style in session.document.classes)),
            UNLABELLED: _("No class"),
        }
        return [Command("", name, partial(editing.relabel, label)) for label, name in names.items()]

    # fmt: off
    return [
        Command("undo", undo_text, session.undo, ("Ctrl+Z",), _("Undo the last edit"), _("Undo"),
                lambda: history.undo_label is not None),
        Command("redo", redo_text, session.redo, ("Ctrl+Y", "Ctrl+Shift+Z"), _("Do it again"), _("Redo"),
                lambda: history.redo_label is not None),
        None,
        Command("copy", _("&Copy"), editing.copy, ("Ctrl+C",), enabled=selected, in_text="copy"),
        Command("copy figure", _("Copy &figure"), targets.exporting.copy_figure, ("Ctrl+Shift+C",)),
        Command("paste", _("&Paste"), targets.receiving.paste, ("Ctrl+V",), in_text="paste"),
        None,
        Command("select all", _("Select &all"), editing.select_all, ("Ctrl+A",), in_text="selectAll"),
        Menu("relabel", _("C&hange class"), classes, selected),
        Command("exclude", _("E&xclude from the study"), editing.exclude, ("Ctrl+Shift+X",),
                enabled=lambda: can_exclude(session.document, session.tool_state.selection)),
        Command("restore", _("Re&store to the study"), editing.restore,
                enabled=lambda: can_restore(session.document, session.tool_state.selection)),
        Command("delete", _("&Delete"), editing.delete, ("Del", "Backspace"),
                enabled=lambda: selected() or cloud_selected()),
        Command("clear", _("C&lear all points"), editing.clear, (), _("Remove every point, keeping the classes"),
                enabled=lambda: len(session.document.rows) > 0),
    ]
    # fmt: on


def _tools(targets: Targets) -> Iterator[Entry]:
    session = targets.session

    def command(tool: Tool, text: str, key: str, explanation: str) -> Command:
        def off() -> str:
            return why_off(tool, session.document)

        run = partial(targets.editing.choose_tool, tool)
        return Command(
            tool,
            text,
            run,
            (key,),
            lambda: off() or explanation,
            text,
            lambda: not off(),
            lambda: session.tool_state.tool is tool,
        )

    yield command(Tool.ADD, _("Add"), "A", _("Click to add a point; drag a point to move it"))
    yield command(Tool.BRUSH, _("Brush"), "B", _("Spray points"))
    yield command(Tool.CLOUD, _("Cloud"), "C", _("Place and shape Gaussian clouds"))
    yield command(Tool.MOVE, _("Move"), "M", _("Select points to move, delete or change their class"))
    yield command(Tool.ERASE, _("Erase"), "E", _("Rub points out"))


def _animations(session: Session, player: Player) -> list[Entry]:
    def command(offer: Offer) -> Command:
        run, explanation = partial(player.play, offer), _(offer.explanation)
        return Command(
            offer.name, _(offer.title), run, (offer.key,), explanation, "", lambda: offer.applies(session.scene)
        )

    def is_turned() -> bool:
        return session.scene.shows_fisher and session.scene.chosen is not Direction.FISHER

    back = partial(player.swing_to, Direction.FISHER)
    return [
        *map(command, OFFERS),
        Command("replay", _("Replay the change of view"), player.replay, enabled=lambda: player.can_replay),
        Command("back to fisher", _("Back to Fisher's"), back, ("R",), enabled=is_turned),
        None,
        Command("animations", _("Animations on"), player.switch, checked=lambda: player.is_on),
    ]


def _view(targets: Targets) -> list[Entry]:
    display = targets.display

    def setting(name: str, choices: dict[str, str]) -> list[Entry]:
        return [
            Command(f"{name} {value}", text, partial(display.choose_look, name, value),
                    checked=partial(lambda value: display.look[name] == value, value))
            for value, text in {"": _("Follow the system"), **choices}.items()
        ]  # fmt: skip

    # fmt: off
    return [
        Command("fit", _("&Fit view"), targets.session.fit_view, ("F", "Ctrl+0"), _("Bring all the points into view")),
        Command("zoom in", _("Zoom &in"), partial(display.zoom, 1), ("Ctrl++", "Ctrl+=")),
        Command("zoom out", _("Zoom &out"), partial(display.zoom, -1), ("Ctrl+-",)),
        Menu("animate", _("&Play"), _animations(targets.session, targets.player)),
        None,
        *(Command(f"tab {name}", _(title), partial(display.open_tab, name), (f"Ctrl+{place}",))
          for place, (name, title) in enumerate(TAB_TITLES.items(), start=1)),
        None,
        Command("lecture", _("&Lecture mode"), display.lecture.toggle, ("F11", "F5", "Shift+F5"),
                _("Fill the screen with the plot, for a projector"), _("Present"),
                checked=lambda: display.lecture.is_on),
        None,
        Menu("theme", _("&Theme"), setting("theme", {"light": _("Light"), "dark": _("Dark")})),
        # In both languages, so that someone who cannot read the present one finds it.
        Menu("language", "L&anguage / 言語", setting("language", i18n.LANGUAGES)),
    ]
    # fmt: on


def _help(display: Display) -> list[Entry]:
    return [
        Command("guide", _("&Guide"), partial(display.show_help, on_keys=False), ("F1",)),
        Command("keys", _("&Keys"), partial(display.show_help, on_keys=True), ("Ctrl+/",)),
        None,
        Command("about", _("&About Fisher Lab"), display.show_about),
    ]
