"""Find the font that has a letter: a bundled one, or else one of the system's."""

import logging
import re
from contextlib import suppress
from functools import cache, lru_cache

from matplotlib.font_manager import FontPath, FontProperties, findSystemFonts, fontManager
from matplotlib.ft2font import FT2Font

import resources

FONT_FILES = sorted((resources.ROOT / "fonts").glob("*.ttf"))
# A letter comes from the first family that has it. DejaVu Sans, which matplotlib brings, has the rarer symbols.
FAMILIES = ("Inter", "DejaVu Sans", "BIZ UDPGothic")
LIKE_ARIAL = "Liberation Sans"  # its letters are as wide as Arial's and Helvetica's

_PREFERRED = re.compile(r"YaHei|JhengHei|Malgun|PingFang|Hiragino Sans|Apple SD Gothic|Sans CJK (SC|KR)")
_SANS = re.compile(r"Sans|Gothic|Hei")
_UNUSABLE = re.compile(r"^\.|Last ?Resort|Emoji", re.IGNORECASE)  # private, stand-in and coloured fonts

logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # a system's font need not have a bold face


@lru_cache(maxsize=1024)
def families_for(text: str, in_print: bool) -> tuple[str, ...]:
    """List a text's families. One from the system comes before the Japanese, so that a word is of a piece."""
    own = _print_families() if in_print else _screen_families()
    if text.isascii():
        return own
    borrowed: list[str] = []
    for letter in text:
        if family_with(letter, (*own, *borrowed)) is None and (found := _system_family(letter)):
            borrowed.append(found)
    return *own[:-1], *borrowed, own[-1]


def family_with(letter: str, families: tuple[str, ...]) -> str | None:
    return next((family for family in families if _face(family).get_char_index(ord(letter))), None)


def font_file(family: str, bold: bool = False) -> FontPath:
    return fontManager.findfont(FontProperties(family=[family], weight="bold" if bold else "normal"))


@cache
def _face(family: str) -> FT2Font:
    file = font_file(family)
    return FT2Font(file.path, face_index=file.face_index)


@cache
def _screen_families() -> tuple[str, ...]:
    for file in FONT_FILES:
        fontManager.addfont(file)
    return FAMILIES


@cache
def _print_families() -> tuple[str, ...]:
    for file in sorted((resources.ROOT / "fonts" / "print").glob("*.ttf")):
        fontManager.addfont(file)
    return "Arial" if "Arial" in fontManager.get_font_names() else LIKE_ARIAL, *_screen_families()[1:]


@cache
def _system_family(letter: str) -> str | None:
    for family in _system_families():
        with suppress(OSError, RuntimeError):  # a damaged font
            if _face(family).get_char_index(ord(letter)) and _face(family).scalable:
                return family
    return None


@cache
def _system_families() -> list[str]:
    """List the likeliest first. matplotlib's own list is as old as its cache, so fonts installed since are added."""
    for file in set(findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(file)
    names = (name for name in fontManager.get_font_names() if not _UNUSABLE.search(name))
    return sorted(names, key=lambda name: (not _PREFERRED.search(name), not _SANS.search(name), len(name), name))
