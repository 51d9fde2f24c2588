"""A class has a name and a look."""

import colorsys
import itertools
import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

UNLABELLED = -1  # the label of a row that has no class

# They stay apart for colour-blind users, and show on light and dark paper.
# There is no purple or black: those belong to Fisher's axis and the boundary.
COLOURS = (
    "#1c72b0", "#ee8500", "#00a885", "#c81414", "#2bbcf7", "#ca84b6",
    "#6d6540", "#9cbd6f", "#546962", "#b8adb3", "#c4008c", "#6674ff",
)  # fmt: skip
MARKERS = ("o", "^", "s", "D", "v", "P", "*", "<", "p", ">", "h", "d")


@dataclass(frozen=True)
class ClassStyle:
    name: str
    colour: str  # #rrggbb
    marker: str  # one of MARKERS


def _colour(index: int) -> str:
    if index < len(COLOURS):
        return COLOURS[index]
    channels = colorsys.hsv_to_rgb(index * 0.618034 % 1, 0.7, 0.8)  # golden steps keep hues apart
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def styled(names: Iterable[str]) -> tuple[ClassStyle, ...]:
    """Make classes with the standard colours and markers."""
    return tuple(ClassStyle(name, _colour(k), MARKERS[k % len(MARKERS)]) for k, name in enumerate(names))


def letter_names() -> Iterator[str]:
    """Yield A to Z, then A1 and so on."""
    return (letter + str(lap or "") for lap in itertools.count() for letter in string.ascii_uppercase)


def next_class(classes: Sequence[ClassStyle], name: str) -> ClassStyle:
    """Make a class whose colour and marker are, as far as possible, not in use."""
    colour = next(free for free in map(_colour, itertools.count()) if all(free != style.colour for style in classes))
    return ClassStyle(name, colour, min(MARKERS, key=[style.marker for style in classes].count))
