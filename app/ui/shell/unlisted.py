"""List the commands that have keys or buttons, but no place in the menu bar."""

from collections.abc import Callable
from functools import partial

from app.text.i18n import _
from app.ui.shell.entries import Command, Entry, Menu
from app.ui.shell.menus import Targets


def unlisted_menus(targets: Targets, plane_has_focus: Callable[[], bool]) -> list[Menu]:
    """Their titles are the headings in the list of keys."""
    classes: list[Entry] = [
        Command(f"class {k + 1}", _("Choose a class"), partial(targets.editing.number_key, k), (str(k + 1),))
        for k in range(9)
    ]
    return [
        Menu("class keys", _("&Tools"), classes),
        Menu("lecture keys", _("&Lecture mode"), _lecture(targets, plane_has_focus)),
    ]


def _lecture(targets: Targets, plane_has_focus: Callable[[], bool]) -> list[Entry]:
    lecture = targets.display.lecture

    def step(name: str, text: str, by: int, key: str, arrow: str) -> list[Entry]:
        """Presenters' remotes send either the page keys or the arrows, which must still move a selection."""

        def arrow_is_free() -> bool:
            return lecture.can_step(by) and plane_has_focus() and not len(targets.session.tool_state.selection)

        run = partial(lecture.step, by)
        return [
            Command(name, text, run, (key,), text, text, partial(lecture.can_step, by)),
            Command(f"{name} by arrow", text, run, (arrow,), enabled=arrow_is_free),
        ]

    def is_on() -> bool:
        return lecture.is_on

    # fmt: off
    return [
        *step("next", _("Next scene"), 1, "PgDown", "Right"),
        *step("previous", _("Previous scene"), -1, "PgUp", "Left"),
        Command("panels", _("Show the side panels"), lecture.toggle_panels, ("F9",), _("Show the side panels"),
                _("Panels"), is_on, lambda: lecture.shows_panels),
        Command("close", _("Leave lecture mode"), lecture.toggle, (), _("Leave lecture mode (Esc)"), _("Leave"), is_on),
    ]
    # fmt: on
