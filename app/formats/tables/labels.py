"""Turn a column's cells into classes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from app.document import limits
from app.document.classes import UNLABELLED
from app.formats.export_marks import restored
from app.formats.tables.columns import Column
from app.formats.tables.numbers import parse, written
from app.text.meanings import means_unknown
from app.text.names import likeness, tidy_name
from app.text.vocabulary import NO_CLASS
from fisher_core.arrays import Floats, Integers

_WHOLE = re.compile(r"(-?[0-9]+)[.,]0+")
_SCIENTIFIC = re.compile(r"-?[0-9]\.[0-9]+[eE][-+][0-9]{2}")


@dataclass(frozen=True, eq=False)
class Labels:
    names: tuple[str, ...]
    places: Integers  # each row's among ``texts``, or UNLABELLED
    similar: tuple[tuple[str, ...], ...] = ()  # spellings that differ only by case, width or a full stop
    unknown: tuple[str, ...] = ()  # such as "to classify": they stay in the table, but are no classes
    merged: dict[str, str] = field(default_factory=dict)  # other spellings, and the class that each counts as

    @property
    def texts(self) -> tuple[str, ...]:
        return (*self.names, *self.unknown, *self.merged)

    @property
    def codes(self) -> Integers:
        """Return each row's class, or UNLABELLED."""
        if self.texts == self.names:
            return self.places
        labels = {name: label for label, name in enumerate(self.names)}
        return np.array([labels.get(self.merged.get(text, text), UNLABELLED) for text in (*self.texts, "")]).take(
            self.places
        )

    @property
    def cells(self) -> Floats:
        """Return the places as a document stores them."""
        return np.append(np.arange(len(self.texts)), np.nan).take(self.places)


def read_labels(column: Column, known: Sequence[str] = (), merge: bool = False) -> Labels | None:
    """Return the classes, or None for too many. The ``known`` names come first, and are taken as they stand."""
    if column.categories is None:
        return None
    words, codes = column.categories
    spellings = ["" if word in column.blanks else _spelling(word, known) for word in words]
    groups: dict[str, list[str]] = {}
    for place in np.argsort(-np.bincount(codes, minlength=len(words)), kind="stable"):
        group = groups.setdefault(likeness(spellings[place]), [])
        if spellings[place] not in group:
            group.append(spellings[place])
    similar = tuple(
        tuple(group) for group in groups.values() if len(group) > 1 and all(group) and not means_unknown(group[0])
    )
    merged = {other: group[0] for group in similar if merge for other in group[1:] if other not in known}
    unknown = sorted(filter(means_unknown, set(spellings) - {*known, *merged}))
    names = [*known, *_in_order(set(spellings) - {"", *known, *unknown, *merged})]
    if len(names) > limits.MAX_CLASSES:
        return None
    texts = [*names, *unknown, *merged]
    places = np.array([texts.index(name) if name else UNLABELLED for name in spellings], dtype=np.int16)
    return Labels(tuple(names), places.take(codes), similar, tuple(unknown), merged)


def _spelling(word: str, known: Sequence[str]) -> str:
    name = tidy_name(word)
    if restored(name) in known:
        return restored(name)
    if name in known:
        return name
    if name in NO_CLASS:
        return ""
    if _SCIENTIFIC.fullmatch(name):
        return written(float(name))
    whole = _WHOLE.fullmatch(name)
    return whole[1] if whole else restored(name)


def _in_order(names: set[str]) -> list[str]:
    numbers = {name: number.value for name in names if (number := parse(name, "."))}
    return sorted(names, key=lambda name: (numbers[name], name)) if len(numbers) == len(names) else sorted(names)
