"""Hold a table's column in blocks of arrays, and read it as numbers or as text."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from app.document import limits
from app.document.table import TEXT
from app.errors import Progress
from app.formats.export_marks import restored
from app.formats.tables.numbers import Cell, is_missing, parse, written
from app.text.names import tidy_name
from fisher_core.arrays import Flags, Floats, Integers

_MOST_SPELLINGS = 4 * limits.MAX_CLASSES
_PLAIN = {mark: str.maketrans("", "", f"0123456789+-eE {mark}") for mark in ".,"}


@dataclass(frozen=True, eq=False)
class Part:
    """A part holds some cells of one column. Each distinct text is kept, and later read, only once."""

    numbers: Floats | None = None  # NaN where the cell is text
    words: np.ndarray | None = None  # StringDType
    codes: Integers | None = None  # each cell's place in ``words``; an empty word where the cell is a number

    def __len__(self) -> int:
        cells = self.codes if self.numbers is None else self.numbers
        return 0 if cells is None else len(cells)

    def cell(self, place: int) -> Cell:
        if self.numbers is not None and not math.isnan(self.numbers[place]):
            return float(self.numbers[place])
        return "" if self.words is None or self.codes is None else str(self.words[self.codes[place]])

    def select(self, kept: Flags) -> "Part":
        numbers = None if self.numbers is None else self.numbers[kept]
        if self.words is None or self.codes is None:
            return Part(numbers)
        used, codes = np.unique(self.codes[kept], return_inverse=True)
        return Part(numbers, self.words[used], codes)

    def coded(self) -> tuple[list[str], Integers]:
        """Return every cell as text: the texts, and each cell's place among them."""
        if self.numbers is None and self.words is not None and self.codes is not None:
            return self.words.tolist(), self.codes
        if self.words is None and self.numbers is not None:
            values, codes = np.unique(self.numbers, return_inverse=True)
            return [written(value) for value in values.tolist()], codes
        return text_part([written(self.cell(place)) for place in range(len(self))]).coded()


def text_part(cells: Sequence[str]) -> Part:
    places = {word: place for place, word in enumerate(dict.fromkeys(cells))}
    codes = np.fromiter(map(places.__getitem__, cells), np.min_scalar_type(len(places)), len(cells))
    return Part(None, np.array(list(places), dtype=TEXT), codes)


def make_part(cells: Sequence[Cell], plain: bool) -> Part:
    """Gather cells into a part. ``plain`` allows text to be taken straight as numbers with a decimal point."""
    kinds = set(map(type, cells))
    if str not in kinds:
        return Part(np.array(cells, dtype=float))
    texts = [cell if isinstance(cell, str) else "" for cell in cells]
    if float in kinds:
        return replace(text_part(texts), numbers=np.array([math.nan if isinstance(c, str) else c for c in cells]))
    if not plain:
        return text_part(texts)
    numbers, others = _quick_numbers(texts, ".")
    if len(others) == len(texts):
        return text_part(texts)
    if not others:
        return Part(numbers)
    words = [""] * len(texts)
    for place in others:
        words[place] = texts[place]
    return replace(text_part(words), numbers=numbers)


def _quick_numbers(words: list[str], mark: str) -> tuple[Floats, list[int]]:
    """Return the numbers that can be read in bulk, and the places of the words that are left as NaN."""
    if (numbers := _plain_numbers(words, mark)) is not None:
        return numbers, []
    others = [place for place, word in enumerate(words) if not word[-1:].isdigit() or word[0].isalpha()]
    patched = words.copy()
    for place in others:
        patched[place] = "0"
    if len(others) == len(words) or (numbers := _plain_numbers(patched, mark)) is None:
        return np.full(len(words), np.nan), list(range(len(words)))
    numbers[others] = np.nan
    return numbers, others


def _plain_numbers(words: list[str], mark: str) -> Floats | None:
    """Return the numbers, if every word is one in its simplest form."""
    if "".join(words).translate(_PLAIN[mark]):
        return None
    pointed = words if mark == "." else (word.replace(",", ".") for word in words)
    try:
        return np.fromiter(map(float, pointed), float, len(words))
    except ValueError:
        return None


@dataclass(frozen=True, eq=False)
class Reading:
    """A reading is a column taken as numbers."""

    values: Floats  # NaN where there is no number
    strays: Flags  # text that is neither a number nor a mark for a missing one
    unit: str
    count: int  # of numbers
    percents: Flags | None = None  # the cells that were written as 56%, and are taken as 0.56

    @cached_property
    def is_numeric(self) -> bool:
        return self.count > 0 and self.count >= int(np.count_nonzero(self.strays))

    def beside(self, others: Floats) -> "Reading":
        """Return it with 56% as 56 if other values of the same quantity are nearer to that than to 0.56."""
        if self.percents is None:
            return self
        ours, theirs = (sizes[sizes > 0] for sizes in (abs(self.values[self.percents]), abs(others)))
        if not (len(ours) and len(theirs) and theirs.max() > 1 and np.median(theirs) > 10 * np.median(ours)):
            return self
        return replace(self, values=np.where(self.percents, (100 * self.values).round(12), self.values), percents=None)


@dataclass(eq=False)
class Column:
    place: int  # in the file, from 0
    heading: str  # empty if the file gives none
    name: str = ""  # distinct, and never empty
    parts: list[Part] = field(default_factory=list)
    blanks: frozenset[str] = frozenset()  # codes for a missing value

    def cell(self, position: int) -> Cell:
        for part in self.parts:
            if position < len(part):
                break
            position -= len(part)
        return part.cell(position)

    def drop(self, rows: Flags) -> None:
        """Drop the flagged cells."""
        pieces = np.split(rows, np.cumsum([*map(len, self.parts)]))
        parts = (part.select(~own) if own.any() else part for part, own in zip(self.parts, pieces, strict=False))
        self.parts = [*filter(len, parts)]

    def words(self) -> Iterator[str]:
        """Yield the texts of each block in turn."""
        for part in self.parts:
            yield from () if part.words is None else part.words.tolist()

    def occurrences(self, word: str) -> int:
        parts = ((part.words, part.codes) for part in self.parts if part.words is not None)
        return sum(int(np.count_nonzero((words == word)[codes])) for words, codes in parts)

    def is_blank(self) -> bool:
        return all(part.numbers is None for part in self.parts) and not any(map(str.strip, self.words()))

    def texts(self, progress: Progress) -> Iterator[tuple[list[str], Integers]]:
        """Yield each block's texts, and each cell's place among them."""
        for done, part in enumerate(self.parts):
            progress(done / len(self.parts))
            words, codes = part.coded()
            yield [tidy_name(restored(word.strip())) for word in words], codes

    @cached_property
    def categories(self) -> tuple[list[str], Integers] | None:
        """Return the distinct texts and each cell's place among them, or None if there are far too many for classes."""
        places: dict[str, int] = {}
        blocks = []
        for part in self.parts:
            words, codes = part.coded()
            lookup = [places.setdefault(word.strip(), len(places)) for word in words]
            if len(places) > _MOST_SPELLINGS:
                return None
            blocks.append(np.array(lookup, dtype=np.int16)[codes])
        return list(places), np.concatenate(blocks)

    def read(self, mark: str, progress: Progress) -> Reading:
        if all(part.words is None for part in self.parts):
            values = np.concatenate([np.asarray(part.numbers) for part in self.parts])
            if np.isfinite(values).all():  # as most columns are
                return Reading(values, np.zeros(len(values), dtype=bool), "", len(values))
        units: list[str] = []  # the first one met is the column's; a number in another unit is a stray
        blocks = []
        for done, part in enumerate(self.parts):
            progress(done / len(self.parts))
            blocks.append(_read_part(part, mark, units))
        values, strays, dressed = (np.concatenate(arrays) for arrays in zip(*blocks, strict=True))
        values[np.isinf(values)] = np.nan
        count = len(values) - int(np.count_nonzero(np.isnan(values)))
        if units != ["%"]:
            return Reading(values, strays, units[0] if units else "", count)
        values[dressed] /= 100
        return Reading(values, strays, "%", count, dressed).beside(values[~dressed])


def _read_part(part: Part, mark: str, units: list[str]) -> tuple[Floats, Flags, Flags]:
    """Return the numbers, and flags for the strays and for the numbers that have a unit."""
    if part.words is None or part.codes is None:
        return np.asarray(part.numbers), (none := np.zeros(len(part), dtype=bool)), none
    values, strays, dressed = (found.take(part.codes) for found in _read_words(part.words.tolist(), mark, units))
    return values if part.numbers is None else np.where(np.isnan(part.numbers), values, part.numbers), strays, dressed


def _read_words(words: list[str], mark: str, units: list[str]) -> tuple[np.ndarray, ...]:
    strays, dressed = np.zeros((2, len(words)), dtype=bool)
    values, others = _quick_numbers(words, mark)
    found = {place: parse(words[place], mark) for place in others}
    if not units:
        units.extend(unit for unit, _count in Counter(n.unit for n in found.values() if n and n.unit).most_common(1))
    for place, number in found.items():
        if number and (not number.unit or number.unit in units):
            values[place], dressed[place] = number.value, bool(number.unit)
        else:
            strays[place] = not is_missing(words[place])
    return values, strays, dressed
