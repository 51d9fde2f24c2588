"""Match users' names, and fit them into a sentence or a label."""

import unicodedata
from collections.abc import Iterable, Sequence

from app.errors import UserError
from app.text.i18n import _
from fisher_core.arrays import Integers


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())


def folded(name: str) -> str:
    """Drop the differences of case and width, which people do not mean."""
    return unicodedata.normalize("NFKC", name).casefold()


def column_places(wanted: Sequence[str], names: Sequence[str], numbers: Sequence[int] = ()) -> list[int]:
    """Find each column by its name, or failing that by its name in any case and width, or by its number."""
    exact = {name: place for place, name in enumerate(names)}
    loose = {str(number): place for place, number in enumerate(numbers)}
    if not exact.keys() >= set(wanted):
        loose |= {folded(name): place for name, place in reversed(exact.items())}
    found = [exact.get(name, exact.get(tidy_name(name), loose.get(folded(name.strip()), -1))) for name in wanted]
    if -1 in found:
        message = _("There is no column named {missing}. The columns are {names}.")
        raise UserError(message.format(missing=wanted[found.index(-1)], names=name_list(names, 20)))
    return found


def name_list(names: Sequence[object], most: int = 8) -> str:
    """List the first few, separated by commas."""
    return ", ".join(map(str, names[:most])) + (", …" if len(names) > most else "")


def row_list(ids: Sequence[int] | Integers, most: int = 12) -> str:
    """List the first few row numbers."""
    return name_list(list(ids[: most + 1]), most)


def short(name: str, longest: int = 20) -> str:
    """Put a user's name on one line, and cut it if it is long."""
    name = " ".join(name.split())
    return name if len(name) <= longest else name[: longest - 1] + "…"


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Return the names, with (2), (3) and so on after those that repeat."""
    used, found = dict.fromkeys(taken, 1), []
    for name in names:
        free = name
        while free in used:
            used[name] += 1
            free = f"{name} ({used[name]})"
        used[free] = 1
        found.append(free)
    return found


def likeness(name: str) -> str:
    """Return a text that is the same for names that differ only by case, width or a full stop."""
    return folded(name).rstrip(".。") or folded(name)
