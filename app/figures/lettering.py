"""Choose the font of every figure, and measure plain text in it. Sizes are in pixels."""

import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import lru_cache

import numpy as np
from matplotlib import font_manager
from matplotlib.path import Path
from matplotlib.textpath import TextToPath

from app.figures.fonts import families_for

TEXT_SIZE = 12.0
TICK_SIZE = 11.0
LEGEND_SIZE = 11.5
LINE = 15.0  # from one line of ordinary text to the next
HALF_HEIGHT = 0.35  # from the baseline to the middle of a digit, in ems

_UNPRINTABLE = {"Cc", "Cs", "Cn"}  # XML forbids most of these
_outliner = TextToPath()
_is_in_print = ContextVar("is_in_print", default=False)


@contextmanager
def in_print() -> Iterator[None]:
    """Set and measure this thread's text in the face that journals ask for, and not in the window's."""
    token = _is_in_print.set(True)
    try:
        yield
    finally:
        _is_in_print.reset(token)


def font(size: float, bold: bool = False, text: str = "") -> font_manager.FontProperties:
    """Describe to matplotlib the fonts that a text needs. Only a list of families falls back glyph by glyph."""
    families = list(families_for(text, _is_in_print.get()))
    return font_manager.FontProperties(family=families, size=size, weight="bold" if bold else "normal")


def plain(text: str) -> str:
    """Put a text on one line, without control characters."""
    return "".join(letter for letter in " ".join(text.split()) if unicodedata.category(letter) not in _UNPRINTABLE)


def allowing_missing_glyphs() -> AbstractContextManager[None]:
    """A letter that no font has is drawn as a box, and needs no warning."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def text_outline(text: str, size: float, bold: bool = False) -> tuple[Path, float]:
    """Return the letters' shapes from the left end of the baseline, and their width."""
    return _outline(text, size, bold, _is_in_print.get())


@lru_cache(maxsize=4096)
def _outline(text: str, size: float, bold: bool, _face: bool) -> tuple[Path, float]:
    with allowing_missing_glyphs():
        vertices, codes = _outliner.get_text_path(font(TEXT_SIZE, bold, plain(text)), plain(text))
    if not len(codes):
        return Path(np.empty((0, 2))), 0.0
    outline = np.array(vertices) * (size / _outliner.FONT_SCALE)
    return Path(outline, codes), float(outline[:, 0].max())


def text_width(text: str, size: float = TEXT_SIZE, bold: bool = False) -> float:
    return text_outline(text, size, bold)[1]


def shortened(text: str, width: float, size: float = TEXT_SIZE) -> str:
    """Cut a text with an ellipsis if it is wider than ``width``. In print it stays whole, to be wrapped."""
    if _is_in_print.get():
        return text
    text = text[:200]
    while len(text) > 2 and (actual := text_width(text, size)) > width:
        text = text[: max(min(int(len(text) * width / actual), len(text) - 2), 1)] + "…"
    return text


def wrapped(text: str, width: float, size: float = TEXT_SIZE, bold: bool = False) -> list[str]:
    """Break a text into lines no wider than ``width``, at a space if one is near the end, as Japanese has few."""
    lines, rest, width = [], plain(text), max(width, size)
    while rest:
        end = min(len(rest), int(4 * width / size) + 1)  # no letter is much narrower than a quarter of an em
        while end > 1 and (actual := text_width(rest[:end], size, bold)) > width:
            end = max(min(int(end * width / actual), end - 1), 1)
        if end < len(rest) and (space := rest.rfind(" ", end // 2, end + 1)) > 0:
            end = space
        elif end > 1 and rest[end : end + 1] in ("、", "。", "）", "」"):  # these never start a line
            end -= 1
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return lines
