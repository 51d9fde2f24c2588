"""The one theme of figures and widgets: its colours, light and dark, and its sizes and spacings."""

from dataclasses import dataclass
from functools import cache

from matplotlib.colors import to_rgb

from app.document.classes import ClassStyle
from app.figures.figure import Inks
from app.scene.view import Direction

# Spacings and corners, in pixels.
TIGHT, GAP, MARGIN = 4, 8, 14
RADIUS, CARD_RADIUS = 6, 9
# The ordinary size of a widget's text, and other sizes as multiples of it.
TEXT_PIXELS = 13
SMALL, LARGE, HUGE = 0.92, 1.15, 1.9


@dataclass(frozen=True, eq=False)
class Theme(Inks):
    panel: str  # behind the side panels and dialogs; cards, fields and the plot are on paper
    hover: str  # under the pointer
    line: str  # the edges of cards, panels and buttons
    edge: str  # the edges of what is ticked or typed in
    faint: str  # the text of what is switched off
    accent: str  # what is chosen, and Fisher's direction
    on_accent: str
    soft_accent: str  # behind what is chosen
    good: str
    caution: str
    wrong: str
    tint: float  # opacity of the regions
    quadratic: str
    truth: str
    second: str  # the boundary of a second classifier
    directions: dict[Direction, str]
    lifted: dict[str, str]  # the standard colours of classes that would be dim on this paper, and their stand-ins

    def class_colour(self, style: ClassStyle) -> str:
        return self.lifted.get(style.colour, style.colour)


LIGHT = Theme(
    is_dark=False,
    paper="#ffffff",
    ink="#1b1f2a",
    muted="#5f6879",
    grid="#e4e7ec",
    panel="#f6f7f9",
    hover="#eaecf1",
    line="#d9dde5",
    edge="#8b93a3",
    faint="#a9b0bd",
    accent="#6636cc",
    on_accent="#ffffff",
    soft_accent="#ece6fa",
    good="#0f7a4d",
    caution="#a85800",
    wrong="#cf222e",
    tint=0.1,
    quadratic="#0b7f9c",
    truth="#8a6100",
    second="#c2410c",
    directions=dict(zip(Direction, ("#6636cc", "#13915f", "#6b7280", "#d6246e"), strict=True)),
    lifted={},
)
DARK = Theme(
    is_dark=True,
    paper="#171a21",
    ink="#e9ecf2",
    muted="#a0a9b8",
    grid="#2c313c",
    panel="#1f232c",
    hover="#2d323e",
    line="#3a4150",
    edge="#6f7889",
    faint="#636b7a",
    accent="#b49bff",
    on_accent="#1a1233",
    soft_accent="#372f57",
    good="#4fd39a",
    caution="#f0c050",
    wrong="#ff7b81",
    tint=0.13,
    quadratic="#4cc9e8",
    truth="#ecc94b",
    second="#ff9466",
    directions=dict(zip(Direction, ("#b49bff", "#3dd197", "#a3abb9", "#ff70ab"), strict=True)),
    lifted={
        "#1c72b0": "#3597df",
        "#00a885": "#3defca",
        "#c81414": "#eb3838",
        "#2bbcf7": "#3fc2f8",
        "#6d6540": "#968e68",
        "#546962": "#6f817b",
        "#c4008c": "#dc39ae",
    },
)


@cache
def tint(colour: str, theme: Theme, amount: float | None = None) -> str:
    """Mix a little of a colour into the paper, for a class's region or behind a notice."""
    amount = theme.tint if amount is None else amount
    mixed = (paper + amount * (own - paper) for paper, own in zip(to_rgb(theme.paper), to_rgb(colour), strict=True))
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in mixed)
