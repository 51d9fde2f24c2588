"""Say what the names of columns, classes and closing rows usually mean."""

import re
import unicodedata
from functools import lru_cache

from app.text import vocabulary

_WORD_BREAK = re.compile(r"[\s_.:/()\[\]（）-]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[^\0-ɏ])|(?<=[^\0-ɏ])(?=[A-Za-z])")
_ACCENT = re.compile("[\u0300-\u036f]")


@lru_cache(64)
def _words(name: str) -> str:
    """Return the name in plain small letters, with one space between its words."""
    spaced = _WORD_BREAK.sub(" ", unicodedata.normalize("NFKC", name[:100]))
    return " ".join(_ACCENT.sub("", unicodedata.normalize("NFD", spaced.casefold())).split())


def _any_of(*lists: str) -> str:
    return "(?:{})".format("|".join(re.escape(_words(word)) for words in lists for word in words.split(",")))


def _containing(*lists: str) -> re.Pattern[str]:
    """Match a whole word in Latin letters, and any part of Japanese or Chinese, which have no spaces."""
    return re.compile(f"(?:(?<![a-z])|(?![a-z])){_any_of(*lists)}(?:(?![a-z0-9])|(?<![a-z]))")


_CLASS = re.compile(f"{_any_of(vocabulary.CLASS)}(?: ?{_any_of(vocabulary.CLASS_ENDINGS)})?")
_OUTCOME = re.compile(f"(?:is |has )?{_any_of(vocabulary.OUTCOME)}")
_HINT = _containing(vocabulary.CLASS, vocabulary.OUTCOME, vocabulary.HINT)
_REMARK = re.compile(_any_of(vocabulary.REMARK))
_IDENTIFIER = re.compile(
    f"{_any_of(vocabulary.IDENTIFIER)}|{_any_of(vocabulary.CASE)}(?: ?{_any_of(vocabulary.ID_WORD)})?"
    "|(.* )?u?id|id .*|.*番号|.*[^ -~] no"
)
_ID_WORD = re.compile(_containing(vocabulary.ID_WORD).pattern + "|nummer$")
_SPECIMEN = re.compile(f"{_any_of(vocabulary.SPECIMEN)}(?: ?(?:name|名|{_any_of(vocabulary.ID_WORD)}))?")
_COUNT = re.compile(_containing(vocabulary.COUNT).pattern + "|^num ")
_CALENDAR = re.compile(_any_of(vocabulary.CALENDAR))
_TOTAL = re.compile(_any_of(vocabulary.TOTAL))
_STATISTIC = re.compile(f"^{_any_of(vocabulary.TOTAL, vocabulary.STATISTICS)}$|{_containing(vocabulary.SUMS).pattern}")
_UNKNOWN = re.compile(rf"{_any_of(vocabulary.UNKNOWN)}(?: ?[0-9]+| [a-z])?|[?]+")


def means_class(name: str) -> bool:
    return bool(_CLASS.fullmatch(_words(name)))


def means_outcome(name: str) -> bool:
    return bool(_OUTCOME.fullmatch(_words(name)))


def hints_at_class(name: str) -> bool:
    return bool(_HINT.search(_words(name)))


def means_remark(name: str) -> bool:
    return bool(_REMARK.fullmatch(_words(name)))


def means_identifier(name: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(_words(name)))


def hints_at_identifier(name: str) -> bool:
    return bool(_ID_WORD.search(_words(name))) and not means_count(name)


def means_specimen(name: str) -> bool:
    return bool(_SPECIMEN.fullmatch(_words(name)))


def means_count(name: str) -> bool:
    return bool(_COUNT.search(_words(name)))


def means_calendar(name: str) -> bool:
    return bool(_CALENDAR.fullmatch(_words(name)))


def means_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(_words(text)))


def hints_at_statistic(text: str) -> bool:
    return bool(_STATISTIC.search(_words(text)))


def means_unknown(text: str) -> bool:
    return bool(_UNKNOWN.fullmatch(_words(text)))


def means_no_class(text: str) -> bool:
    return text in vocabulary.NO_CLASS or means_unknown(text)
