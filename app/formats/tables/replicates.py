"""Find the specimens in ids that number their replicates, such as S1_1, S1_2 and S2_1."""

import re
from dataclasses import replace
from functools import partial

import numpy as np

from app.document import study_edits
from app.document.classes import UNLABELLED
from app.document.document import Document
from app.document.rows import Rows
from app.document.table import Table, categorised, category_places
from app.text import meanings
from app.text.i18n import _, in_every_language
from app.text.names import distinct
from fisher_core import validation
from fisher_core.arrays import Floats

_WORD = "(?:r|rep|repeat|replicate|tech|scan|run|shot|trial|meas|反復)"
_REPLICATE = re.compile(
    rf"""(?!\d{{1,4}}[-/.]\d\d?[-/.]\d\d?$)  # a date
    (?P<prefix>.+?)
    (?P<mark> (?:[-_ .#＿－]{{1,3}}{_WORD}? | (?<=\d){_WORD}) \d{{1,3}} (?:回目)?
            | (?:[-_ .] | (?<=\d)) [a-z]
            | \s?\(\d{{1,3}}\) )
    (?:\.[a-z]{{2,4}})?  # a file's ending""",
    re.IGNORECASE | re.VERBOSE,
)
_SAMPLED_IDS = 300
_MOST_TRIED = 20
_NEARLY_ALL = 0.8
_FEW_REPLICATES = 5


def with_replicate_groups(document: Document) -> Document:
    """Add a column of the ids' prefixes and hold the rows out by it, if some ids mark replicates.

    A column that names the groups already is left to do so, unless it is those very ids.
    """
    study, table = document.study, document.table
    texts = sorted(table.categories.keys() - {study.class_column, *study.features})
    tried = texts[:_MOST_TRIED] if study.group is None else [column for column in texts if column == study.group]
    if (ids := next((column for column in tried if _marks_replicates(document, column)), None)) is None:
        return document
    headings = distinct([_heading(table.names[ids])], table.names)
    names, cells = prefixes(document, ids, table.cells(ids))
    column, old = len(table.names), table.rows.joined()
    rows = Rows(column + 1).appended(old.ids, np.column_stack([old.values, cells]))
    table = Table((*table.names, *headings), rows, {**table.categories, column: names})
    return study_edits.use_group(replace(document, table=table), column)


def prefixed_column(document: Document) -> int | None:
    """Return the column of ids whose prefixes are the study's groups, if they are."""
    if (group := document.study.group) is None or not document.table.is_text(group):
        return None
    name = document.columns[group]
    texts = (column for column in document.table.categories if name.startswith(document.columns[column]))
    return next((c for c in texts if name in in_every_language(partial(_heading, document.columns[c])).values()), None)


def replicate_sentences(document: Document) -> list[str]:
    if (column := prefixed_column(document)) is None:
        return []
    if not (example := next(filter(_REPLICATE.fullmatch, document.table.categories[column]), "")):
        return []
    message = _("{name} seems to number replicates, so {example} is taken as a measurement of {prefix}.")
    return [message.format(name=document.columns[column], example=example, prefix=_split(example)[0])]


def prefixes(document: Document, column: int, cells: Floats) -> tuple[np.ndarray, Floats]:
    """Return the categories and the stored cells of a column that holds the prefixes of these cells."""
    texts = document.table.categories[column].tolist()
    return categorised([([*(_split(text)[0] for text in texts), ""], category_places(cells))])


def _heading(name: str) -> str:
    return _("{name} prefix").format(name=name)


def _split(text: str) -> tuple[str, str]:
    """Return an id's prefix, and the mark of its replicate, which may be empty."""
    found = _REPLICATE.fullmatch(text)
    return (found["prefix"], found["mark"].lower()) if found else (text, "")


def _marks_replicates(document: Document, column: int) -> bool:
    """Say whether the marks start again under each prefix in a class, and the prefixes would name groups.

    setosa_1 to setosa_50 fail, since a class needs several prefixes. So do oak_1 to oak_20 among other trees: a prefix
    without a number must have only a few rows.
    """
    texts = document.table.categories[column]
    some = [*filter(None, (_split(text)[1] for text in texts[:_SAMPLED_IDS].tolist()))]
    if meanings.means_calendar(document.columns[column]) or not some:
        return False
    if 2 * len(set(some)) > len(some) or 2 * len(some) < len(texts[:_SAMPLED_IDS]):
        return False
    labels = np.concatenate([document.roles(chunk).labels for chunk in document.rows.chunks])
    places = category_places(document.table.cells(column))
    if not (fitted := (labels != UNLABELLED) & (places >= 0)).any():
        return False
    labels, places = labels[fitted], places[fitted]
    (names, prefix), (_marks, mark) = (
        categorised([(side, places)]) for side in zip(*map(_split, texts.tolist()), strict=True)
    )
    specimens = prefix * len(document.classes) + labels  # S1 may be another specimen in each class
    count = len(np.unique(specimens))
    usual = np.bincount(category_places(mark) + 1)[1:].argmax()
    return (
        len(np.unique(specimens[mark == usual])) >= _NEARLY_ALL * count
        and (len(labels) <= _FEW_REPLICATES * count or all(re.search(r"\d", name) for name in names.tolist()))
        and validation.names_groups(specimens, labels)
    )
