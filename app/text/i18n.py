"""Keep the language of every message. Translate when the text is shown, never at import."""

import gettext
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

import resources

Words = TypeVar("Words")

LANGUAGES = {"en": "English", "ja": "日本語"}

_language = "en"
_spoken_here: ContextVar[str] = ContextVar("language", default="")


def set_language(code: str) -> None:
    """Use a locale such as ``ja_JP``. One that has no translation gives English."""
    global _language
    _language = code[:2] if code[:2] in LANGUAGES else "en"


def language() -> str:
    return _spoken_here.get() or _language


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language inside a block, in this thread alone."""
    token = _spoken_here.set(code)
    try:
        yield
    finally:
        _spoken_here.reset(token)


def in_every_language(write: Callable[[], Words]) -> dict[str, Words]:
    """Write something once for each language, for text that must outlive what it was made from."""
    versions = {}
    for code in LANGUAGES:
        with speaking(code):
            versions[code] = write()
    return versions


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark text in a module-level table for extraction; pass it to ``_`` when it is shown."""
    return message


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("fisher_lab", resources.ROOT / "locale", [code], fallback=True)
