"""Add a table's rows to an open document."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from app.analysis.data_summary import skipped_sentences
from app.analysis.remarks import not_positive
from app.document import class_edits, edits, held_back, limits, study_edits
from app.document.classes import UNLABELLED
from app.document.conditions import Condition
from app.document.document import Document
from app.document.rows import Rows
from app.document.table import categorised, category_places
from app.errors import Progress, UserError, no_progress
from app.formats.tables import summary
from app.formats.tables.choices import Choices
from app.formats.tables.columns import Column
from app.formats.tables.doubts import idle_options, unsettled
from app.formats.tables.files.kinds import open_source
from app.formats.tables.labels import read_labels
from app.formats.tables.layout import header_names
from app.formats.tables.loading import reshaped, settled
from app.formats.tables.numbers import is_number
from app.formats.tables.replicates import prefixed_column, prefixes
from app.formats.tables.source import Source
from app.formats.tables.table import Table, load_table
from app.text import meanings
from app.text.i18n import _, ngettext
from app.text.names import distinct, folded, name_list
from fisher_core.arrays import Floats, Integers
from fisher_core.progress import part

# The table's column for each of the document's, or None.
Match = list[Column | None]


def append_table(
    document: Document,
    source: Path | str,
    progress: Progress = no_progress,
    *,
    keep_labels: bool,
    choices: Choices | None = None,
) -> tuple[Document, tuple[str, ...]]:
    """Return the document with the table's rows, and a summary. Without ``keep_labels`` they are to be classified.

    With ``choices``, what they and the content leave unsettled is refused. Without, the likely reading is taken.
    """
    return _appended(document, source, choices, progress, keep_labels, makes_classes=True)[:2]


def table_to_classify(
    template: Document, path: Path, progress: Progress = no_progress, *, choices: Choices | None = None
) -> tuple[Document, tuple[str, ...]]:
    """Read rows to classify into a document's columns, in place of its own. They keep their numbers in the file."""
    grown, notes, numbers = _appended(template, path, choices, progress, keep_labels=False, makes_classes=False)
    rows = Rows(len(grown.columns)).appended(numbers, grown.rows.joined().values[len(template.rows) :])
    return replace(grown, table=replace(grown.table, rows=rows)), notes[1:]  # the first counts the rows as added


def own_class_column(document: Document) -> int | None:
    """Return the column in which rows to classify have kept their file's own classes."""
    names = _loose(document.label_name), _loose(_from_the_file(document.label_name))
    others = document.table.categories.keys() - {document.study.class_column, *document.features}
    return next((column for column in sorted(others) if _loose(document.columns[column]) in names), None)


def append_test_table(
    document: Document, path: Path, progress: Progress = no_progress, *, choices: Choices | None = None
) -> tuple[Document, tuple[str, ...]]:
    """Add a file's rows as the study's test rows, in place of an earlier test file's. A column of text marks them."""
    before = held_back.replace_test_rows(document, None)
    heading = held_back.test_file_column(document) or held_back.test_file_heading()
    grown, found, _numbers = _appended(before, path, choices, progress, keep_labels=True, makes_classes=False)
    ids = np.arange(before.rows.next_id, grown.rows.next_id)
    if not (grown.roles(grown.rows.take(ids)).classes != UNLABELLED).any():
        message = _("A test file needs the true classes, but no row of {file} has one of {classes} under {name}.")
        classes = name_list([style.name for style in document.classes])
        raise UserError(message.format(file=path.name, classes=classes, name=document.label_name))
    if heading not in grown.columns or not grown.table.is_text(grown.columns.index(heading)):
        (heading,) = distinct([heading], grown.columns)
        grown = replace(grown, table=grown.table.with_text_columns([heading]))
    column = grown.columns.index(heading)
    grown = edits.set_text(grown, ids, column, path.name)
    return study_edits.use_test_rows(grown, Condition(column, "=", (path.name,))), found


def _appended(
    document: Document,
    source: Path | str,
    choices: Choices | None,
    progress: Progress,
    keep_labels: bool,
    makes_classes: bool,
) -> tuple[Document, tuple[str, ...], Integers]:
    """Return the longer document, a summary, and the new rows' numbers in their file."""
    table = _load(document, source, choices, keep_labels, part(progress, 0, 0.9))
    columns, class_column = _match_names(document, table), document.study.class_column
    named = any(column for place, column in enumerate(columns) if place != class_column)
    if named or (not (keep_labels and makes_classes) and any(table.layout.names)):
        _require_features(document, table, columns)
    else:
        columns = _match_places(document, table)
    label, columns[class_column] = columns[class_column] if keep_labels else None, None
    marks, matched = table.layout.marks, {*columns, label}
    others = [c for c in table.columns if c not in matched and not (marks and c.place in marks.results)]
    grown, columns = _with_columns_for(document, others, columns)
    _match_percent_scales(document, table, columns)
    cells = table.values([None if grown.table.is_text(place) else column for place, column in enumerate(columns)])
    for place, column in enumerate(columns):
        if column and grown.table.is_text(place):
            grown, cells[:, place] = _text_cells(grown, place, *categorised(column.texts(part(progress, 0.9, 1))))
    ids, group = prefixed_column(document), document.study.group
    if ids is not None and group is not None and not columns[group]:
        grown, cells[:, group] = _text_cells(grown, group, *prefixes(grown, ids, cells[:, ids]))
    if label:
        grown, cells[:, class_column] = _class_cells(grown, label, makes_classes)
    if not (keep_labels and makes_classes) and (fault := not_positive(grown, cells, table.ids)):
        raise UserError(fault)
    grown = edits.add_rows(grown, cells)
    notes = _summary(document, grown, table, columns, others, named, cells)
    if choices and not keep_labels:  # a test file's options are meant for the fitted table too
        notes += idle_options(table, choices)
    return grown, tuple(notes), table.ids


def _load(document: Document, source: Path | str, chosen: Choices | None, pasted: bool, progress: Progress) -> Table:
    choices = replace(chosen or Choices(), label=document.label_name)
    opened = open_source(source, choices, part(progress, 0, 0.1))
    if choices.header_row is None:
        choices = replace(choices, header_row=_header_row(document, opened, pasted))
    table = load_table(opened, choices, part(progress, 0.1, 1), document)
    table = settled(reshaped(table, choices, part(progress, 1, 1), may_guess=False), choices)
    if chosen and (refusal := unsettled(table)):
        raise UserError(refusal)
    return table


def _match_percent_scales(document: Document, table: Table, columns: Match) -> None:
    """Put 56% on the scale that the document's column has, be that 0.56 or 56."""
    for place, column in enumerate(columns[: len(document.columns)]):
        if column and table.readings[column].percents is not None and not document.table.is_text(place):
            table.readings[column] = table.readings[column].beside(document.table.cells(place))


def _header_row(document: Document, source: Source, pasted: bool) -> int | None:
    """Find the row with the document's names, which may be numbers. Pasted rows of numbers are otherwise all data."""
    known = {document.label_name, *(document.columns[place] for place in document.table.numeric_columns)}
    for number, row in source.head.items():
        if set(header_names(row)) >= known:
            return number
    first = header_names(next(iter(source.head.values()), ()))
    return 0 if pasted and any(map(is_number, first)) and not known & set(first) else None


def _match_names(document: Document, table: Table) -> Match:
    exact = {column.name: column for column in table.columns if column.heading}
    wanted = set(document.columns)
    loose = {_loose(name): column for name, column in exact.items() if name not in wanted}
    columns = [exact.get(name) or loose.pop(_loose(name), None) for name in document.columns]
    if columns[document.study.class_column] is None:
        columns[document.study.class_column] = next(
            (c for c in loose.values() if meanings.means_class(c.heading)), None
        )
    return columns


def _loose(name: str) -> str:
    return " ".join(folded(name).replace("_", " ").split())


def _require_features(document: Document, table: Table, columns: list[Column | None]) -> None:
    if missing := [document.columns[place] for place in document.features if columns[place] is None]:
        message = ngettext(
            "The table has no column named {missing}. Its columns are {names}.",
            "The table has no columns named {missing}. Its columns are {names}.",
            len(missing),
        )
        raise UserError(message.format(missing=name_list(missing, 50), names=summary.column_list(table.columns)))


def _match_places(document: Document, table: Table) -> Match:
    """Match all the numeric columns or only the features, with the class before them, after them or absent."""
    present = {column.place: column for column in table.columns}
    cells = [present.get(place) for place in range(len(table.layout.names))]
    for found in (cells, list[Column | None](table.columns)):
        for places in (document.table.numeric_columns, document.features):
            label, numbers = None, found
            if len(found) == len(places) + 1:
                last = _class_likeness(document, table, found[-1]) > _class_likeness(document, table, found[0])
                label, numbers = (found[-1], found[:-1]) if last else (found[0], found[1:])
            matched = dict(zip(places, numbers, strict=False))
            spoilt = any(_is_text(table, c) and not document.table.is_text(place) for place, c in matched.items())
            if len(numbers) == len(places) and not spoilt:
                matched[document.study.class_column] = label
                return [matched.get(place) for place in range(len(document.columns))]
    message = _("These rows do not fit the table. Give each a number for {names}, with or without a class.")
    raise UserError(
        message.format(names=name_list([document.columns[place] for place in document.table.numeric_columns]))
    )


def _is_text(table: Table, column: Column | None) -> bool:
    return column is not None and not table.readings[column].is_numeric and bool(table.readings[column].strays.any())


def _class_likeness(document: Document, table: Table, column: Column | None) -> int:
    if column is None or not table.readings[column].is_numeric:
        return 4 if _is_text(table, column) else 2
    known = [style.name for style in document.classes]
    labels = read_labels(column, known)
    if labels and len(labels.names) == len(known):
        return 3
    return int(not (table.readings[column].values % 1 > 0).any())


def _class_cells(document: Document, column: Column, makes_classes: bool) -> tuple[Document, Floats]:
    labels = read_labels(column, [style.name for style in document.classes])
    if labels is None:
        raise UserError(_("Too many classes: Fisher Lab takes up to {limit:,}.").format(limit=limits.MAX_CLASSES))
    for name in labels.names[len(document.classes) :] if makes_classes else ():
        document, _label = class_edits.class_named(document, name)
    return _text_cells(document, document.study.class_column, np.array(labels.texts, dtype=object), labels.cells)


def _text_cells(document: Document, column: int, categories: np.ndarray, cells: Floats) -> tuple[Document, Floats]:
    """Restate cells of text in terms of one of the document's columns, which gains the texts that it lacks."""
    table, stored = document.table.with_texts(column, categories.tolist())
    return replace(document, table=table), np.append(stored, np.nan)[category_places(cells)]


def _with_columns_for(document: Document, others: list[Column], columns: Match) -> tuple[Document, Match]:
    """Give each column that the document lacks a column of text. The file's own classes are among them."""
    wanted = [_from_the_file(c.name) if c.name == document.label_name else c.name for c in others]
    free = {
        name: place
        for place, name in enumerate(document.columns)
        if not columns[place] and document.table.is_text(place)
    }
    reused = {free[name]: column for name, column in zip(wanted, others, strict=True) if name in free}
    new = [(name, column) for name, column in zip(wanted, others, strict=True) if name not in free]
    limits.check_size(len(document.rows), len(document.columns) + len(new))
    table = document.table.with_text_columns(distinct((name for name, _column in new), document.columns))
    matched = [reused.get(place, column) for place, column in enumerate(columns)]
    return replace(document, table=table), [*matched, *(column for _name, column in new)]


def _from_the_file(name: str) -> str:
    return _("{name} (from the file)").format(name=name)


def _summary(
    before: Document, after: Document, table: Table, columns: Match, others: list[Column], named: bool, cells: Floats
) -> list[str]:
    count = len(table.ids)
    found = [ngettext("{count:,} row added.", "{count:,} rows added.", count).format(count=count)]
    if not named:
        filled = [name for name, column in zip(before.columns, columns, strict=False) if column]
        found.append(_("The numbers were taken in order as {names}.").format(names=name_list(filled)))
    if new := [style.name for style in after.classes[len(before.classes) :]]:
        found.append(ngettext("New class: {names}.", "New classes: {names}.", len(new)).format(names=name_list(new)))
    found += skipped_sentences(table.ids[np.isnan(cells[:, before.features]).any(axis=1)])
    if others:
        found.append(_("Kept as text: {names}.").format(names=summary.column_list(others)))
    if table.doubtful_cell:
        found.append(summary.two_ways_sentence(table))
        if table.decimal == ".":
            found.append(_("The decimal mark is a point."))
    found += summary.stray_sentences(
        table, [c for place, c in enumerate(columns) if c and not after.table.is_text(place)]
    )
    return found + summary.reading_sentences(table)
