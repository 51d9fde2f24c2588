"""Make a new document from a table."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from app.analysis.data_summary import data_summary
from app.document import limits, study_edits
from app.document.classes import UNLABELLED, styled
from app.document.document import Document, Provenance
from app.document.groups import guess_group
from app.document.rows import Rows
from app.document.study import Study
from app.document.table import TEXT, categorised
from app.document.table import Table as DocumentTable
from app.errors import Progress, UserError, no_progress
from app.formats.tables import summary
from app.formats.tables.choices import Choices, Glimpse
from app.formats.tables.class_column import guess_label
from app.formats.tables.columns import Column
from app.formats.tables.compositions import with_exact_sums
from app.formats.tables.doubts import Proposal, cautions, doubts, idle_options, refusal
from app.formats.tables.files.kinds import open_source
from app.formats.tables.labels import Labels, read_labels
from app.formats.tables.layout import FEWEST_TEXT_ROWS
from app.formats.tables.loading import load
from app.formats.tables.numbers import is_code, written
from app.formats.tables.replicates import replicate_sentences, with_replicate_groups
from app.formats.tables.roles import columns_named, default_features
from app.formats.tables.table import Table
from app.text import meanings
from app.text.i18n import _, in_every_language
from app.text.names import distinct, name_list
from fisher_core import Recipe
from fisher_core.progress import part

_GUESS = Choices()
_NO_ROLES: dict[str, Any] = {"label": None, "features": None, "exact_sum": None, "merge_labels": False}


@dataclass(frozen=True)
class Imported:
    document: Document
    choices: Choices  # as they were resolved; None is left only for what this file does not have
    summary: tuple[str, ...]  # what was done, in sentences
    doubts: tuple[str, ...]  # why the import dialog should come first
    refusal: str | None  # the line with which the command line refuses
    cautions: tuple[str, ...]  # the lines with which it goes on
    similar_labels: tuple[tuple[str, ...], ...]  # the groups that merge_labels joins
    table: Table

    @property
    def names(self) -> tuple[str, ...]:
        """Return the names of all the table's columns, in the file's order."""
        return tuple(column.name for column in self.table.columns)

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.table.source.sheets

    @property
    def offers(self) -> frozenset[str]:
        return self.table.offers


def read_table(
    source: Path | str, choices: Choices = _GUESS, progress: Progress = no_progress, earlier: Imported | None = None
) -> Imported:
    """Read a file, or pasted text if ``source`` is a str. An ``earlier`` reading spares that if only roles differ."""
    if earlier and replace(earlier.choices, **_NO_ROLES) == replace(choices, **_NO_ROLES):
        loaded = earlier.table
    else:
        loaded = load(source, choices, part(progress, 0, 0.9))
    proposal = _propose(loaded, choices)
    measured = [column for column in proposal.features if loaded.readings[column].is_numeric]
    table, exact_sum = with_exact_sums(loaded, measured, choices.exact_sum)
    document = _document(table, proposal, part(progress, 0.9, 1))
    places = {name: place for place, name in enumerate(document.columns)}
    document = study_edits.use_features(document, [places[column.name] for column in proposal.features])
    document = study_edits.use_group(document, guess_group(document))
    if (marks := table.layout.marks) and proposal.label and proposal.label.place == marks.label:
        flags = [table.readings[column].values == 1 for column in table.columns if column.place == marks.excluded]
        document = marks.restore_study(document, table.ids[flags[0]] if flags else table.ids[:0])
    else:
        document = with_replicate_groups(document)
    notes = in_every_language(lambda: (*_notes(table, proposal), *replicate_sentences(document)))
    document = replace(document, provenance=Provenance(table.ids, notes))
    return Imported(
        document,
        _resolved(table, choices, proposal, exact_sum),
        tuple(data_summary(document)),
        tuple(doubts(table, proposal, choices.label is None)),
        refusal(table, proposal),
        (*idle_options(table, choices), *cautions(table, proposal)),
        proposal.labels.similar,
        loaded,
    )


def glimpse_table(source: Path | str, choices: Choices, progress: Progress = no_progress) -> Glimpse:
    opened = open_source(source, replace(choices, header_row=None), progress)
    rows = {number: list(map(written, row[: limits.MAX_COLUMNS])) for number, row in opened.head.items()}
    found = replace(choices, encoding=opened.encoding, sheet=opened.sheet, separator=opened.separator)
    return Glimpse(rows, found, opened.sheets, opened.offers)


def _propose(table: Table, choices: Choices) -> Proposal:
    chosen = set(columns_named(table, choices.features or ()))
    rivals: list[Column] = []
    if choices.label is None:
        label, rivals = guess_label(table, chosen)
    else:
        label = columns_named(table, [choices.label])[0] if choices.label else None
    _check_features(chosen, label)
    marks = table.layout.marks
    kept = [c for c in table.columns if c is not label and (c in chosen or not (marks and c.place in marks.results))]
    numeric = [c for c in kept if _holds_numbers(table, c) or (c in chosen and _has_numbers(table, c))]
    if not (numeric or (kept and len(table.columns) > 1 and len(table.ids) >= FEWEST_TEXT_ROWS)) and not chosen:
        raise UserError(_("No column of numbers was found. Check the separator and the decimal mark."))
    labels = _labels(table, label, choices.merge_labels)
    if choices.features is not None:
        features = [column for column in kept if column in chosen]
    elif marks:
        features = [column for column in kept if column.place in marks.features]
    else:
        features = default_features(table, numeric, labels.codes)
    return Proposal(label, rivals, kept, numeric, features, labels)


def _holds_numbers(table: Table, column: Column) -> bool:
    marks = table.layout.marks
    if marks and column.place in marks.features:
        return column.place not in marks.texts
    if any(map(is_code, itertools.islice(column.words(), 1000))) and meanings.means_identifier(column.heading):
        return False
    return table.readings[column].is_numeric


def _has_numbers(table: Table, column: Column) -> bool:
    """Say whether a column that was asked for as a feature is meant as numbers, however spoilt."""
    return table.readings[column].is_numeric or (
        table.readings[column].count > 0 and column.place in table.layout.numeric
    )


def _check_features(chosen: Iterable[Column], label: Column | None) -> None:
    for column in chosen:
        if column is label:
            raise UserError(_("{name} cannot be both the class and a feature.").format(name=column.name))
        if column.is_blank():
            raise UserError(_("{name} cannot be a feature, because it holds no numbers.").format(name=column.name))


def _labels(table: Table, label: Column | None, merge: bool) -> Labels:
    if label is None:
        return Labels((), np.full(len(table.ids), UNLABELLED, dtype=np.int16))
    marks = table.layout.marks
    labels = read_labels(label, marks.classes if marks and marks.label == label.place else (), merge)
    if labels is None:
        message = _("Too many classes in {name}: Fisher Lab takes up to {limit}. Choose another column (--label).")
        raise UserError(message.format(name=label.name, limit=limits.MAX_CLASSES))
    return labels


def _document(table: Table, proposal: Proposal, progress: Progress) -> Document:
    """Keep the columns in the file's order. A table without a class column gets an empty one."""
    label, _rivals, kept, numeric, _features, labels = proposal
    columns: list[Column | None] = [*sorted([*kept, *filter(None, [label])], key=lambda column: column.place)]
    columns += [None] * (label is None)
    is_numeric, class_column, classes = set(numeric), columns.index(label), labels.names or ("A", "B")
    cells = table.values([column if column in is_numeric else None for column in columns])
    cells[:, class_column] = labels.cells if labels.names else labels.cells + len(classes)
    categories: dict[int, np.ndarray] = {
        class_column: np.array(classes + labels.texts[len(labels.names) :], dtype=TEXT)
    }
    for place, column in enumerate(columns):
        if column and column is not label and column not in is_numeric:
            share = part(progress, place / len(columns), (place + 1) / len(columns))
            categories[place], cells[:, place] = categorised(column.texts(share))
    headings = [column.name for column in columns if column]
    headings += distinct([_("class")] * (label is None), headings)
    whole = DocumentTable(tuple(headings), Rows(len(columns)).appended(table.ids, cells), categories)
    return Document(whole, Study(class_column, styled(classes), (), Recipe(shrinkage="auto"), labels.merged))


def _resolved(table: Table, choices: Choices, proposal: Proposal, exact_sum: bool | None) -> Choices:
    reshaped = table.transposed or table.stacked
    return replace(
        choices,
        label=proposal.label.name if proposal.label else "",
        features=tuple(column.name for column in proposal.features),
        encoding=table.source.encoding,
        sheet=table.source.sheet,
        header_row=choices.header_row if reshaped else table.layout.header_row,
        separator=table.source.separator,
        decimal=table.decimal,
        transpose=table.transposed,
        stack=bool(table.stacked),
        missing=table.missing,
        hidden=("use" if table.hidden_used else "skip") if table.hidden else choices.hidden,
        exact_sum=exact_sum,
    )


def _notes(table: Table, proposal: Proposal) -> tuple[str, ...]:
    """Say how the file was read. These sentences stay true whatever is done with the table afterwards."""
    labels = proposal.labels
    found = [] if proposal.label else [_("There is no class column.")]
    if table.layout.marks:
        found.append(_("This table was exported by Fisher Lab. Its predictions and scores are worked out afresh."))
    if not any(table.layout.names):
        found.append(_("There is no header, so the columns are numbered."))
    if labels.unknown:
        found.append(
            _("{names} was taken to mark rows to classify, and not as a class.").format(names=name_list(labels.unknown))
        )
    if labels.similar:
        message = (
            _("Classes that differ only by case, width or a full stop were merged: {names}.")
            if labels.merged
            else _("Some classes differ only by case, width or a full stop, and were kept apart: {names}.")
        )
        found.append(message.format(names=name_list([" / ".join(group) for group in labels.similar])))
    found += summary.stray_sentences(table, [column for column in proposal.features if _has_numbers(table, column)])
    return (*found, *summary.half_numeric_sentences(table, proposal.kept), *summary.reading_sentences(table))
