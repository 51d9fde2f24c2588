"""Describe the data as they are fitted now: the rows and columns in use, and what was changed since the import."""

from collections.abc import Iterator

import numpy as np

from app.analysis.inputs import Inputs
from app.analysis.remarks import not_logged
from app.analysis.row_groups import RowGroups, count_sharing_groups, row_changes, row_groups
from app.document.conditions import Condition
from app.document.document import Document
from app.text.i18n import _, language, ngettext
from app.text.names import name_list, row_list
from fisher_core.arrays import Integers

_MOST_FEATURES, _MOST_UNUSED = 12, 50
_RELATION_SIGNS = {"!=": "≠", "<=": "≤", ">=": "≥"}


def data_summary(document: Document) -> list[str]:
    """Describe the data in the present language. Nothing is said of the columns of points that were only drawn."""
    groups, provenance = row_groups(document), document.provenance
    if document.is_drawing:
        return list(_row_sentences(document, groups))
    used = ngettext("{count:,} row used.", "{count:,} rows used.", len(groups.fitted)).format(count=len(groups.fitted))
    found = [used, *_row_sentences(document, groups), *_column_sentences(document)]
    return found if provenance is None else [*found, *provenance.notes.get(language(), ()), *_changes(document)]


def condition_text(document: Document, condition: Condition) -> str:
    sign = _RELATION_SIGNS.get(condition.relation, condition.relation)
    return f"{document.columns[condition.column]} {sign} {name_list(condition.values)}"


def _counted(ids: Integers, message: str, **fields: str) -> Iterator[str]:
    if len(ids):
        yield message.format(count=len(ids), rows=row_list(ids), **fields)


def skipped_sentences(ids: Integers) -> Iterator[str]:
    message = ngettext(
        "{count:,} row skipped for a missing value (row {rows}).",
        "{count:,} rows skipped for missing values (rows {rows}).",
        len(ids),
    )
    return _counted(ids, message)


def _row_sentences(document: Document, groups: RowGroups) -> Iterator[str]:
    yield from skipped_sentences(groups.skipped)
    if len(groups.skipped) and (names := _columns_with_gaps(document, groups.skipped)):
        yield _("The values are missing in {names}.").format(names=name_list(names, _MOST_UNUSED))
    yield from filter(None, [not_logged(document, groups.skipped)])
    message = ngettext(
        "{count:,} row has no class, so it is classified but not fitted (row {rows}).",
        "{count:,} rows have no class, so they are classified but not fitted (rows {rows}).",
        len(groups.unknown),
    )
    yield from _counted(groups.unknown, message)
    message = ngettext(
        "{count:,} row is kept back as a test ({condition}).",
        "{count:,} rows are kept back as a test ({condition}).",
        len(groups.tested),
    )
    if test_rows := document.study.test_rows:
        yield from _counted(groups.tested, message, condition=condition_text(document, test_rows))
        yield from cautions_on_test(document, groups)
    message = ngettext(
        "{count:,} row is left out by the filter {conditions}.",
        "{count:,} rows are left out by the filter {conditions}.",
        len(groups.filtered),
    )
    conditions = "; ".join(condition_text(document, condition) for condition in document.study.filters)
    yield from _counted(groups.filtered, message, conditions=conditions)
    message = ngettext(
        "{count:,} row is excluded (row {rows}).", "{count:,} rows are excluded (rows {rows}).", len(groups.excluded)
    )
    yield from _counted(groups.excluded, message)


def cautions_on_test(document: Document, groups: RowGroups) -> Iterator[str]:
    """Say why the score on the test rows may not be all that it seems."""
    message = ngettext(
        "{count:,} test row is not scored, since its class is not fitted: {names}.",
        "{count:,} test rows are not scored, since their classes are not fitted: {names}.",
        len(groups.unscored),
    )
    names = document.table.texts(document.study.class_column, document.rows.take(groups.unscored)).tolist()
    yield from _counted(groups.unscored, message, names=name_list(list(dict.fromkeys(names))))
    if document.study.group is not None and (count := count_sharing_groups(document, groups.tested, groups.fitted)):
        message = ngettext(
            "{count:,} test row has the same {name} as a fitted row, so the test can flatter.",
            "{count:,} test rows have the same {name} as fitted rows, so the test can flatter.",
            count,
        )
        yield message.format(count=count, name=document.columns[document.study.group])


def _columns_with_gaps(document: Document, ids: Integers) -> list[str]:
    """Name the features in which these rows have an empty cell, or a text that no fitted row has."""
    values = document.rows.take(ids).values
    gaps, seen = np.asarray(np.isnan(values).any(axis=0)), dict(Inputs.of(document).levels)
    unseen = {column for column, levels in seen.items() if not np.isin(values[:, column], levels).all()}
    return [document.columns[column] for column in document.features if gaps[column] or column in unseen]


def _column_sentences(document: Document) -> Iterator[str]:
    study = document.study
    yield _("Class: {name}.").format(name=document.label_name)
    for name, target in study.merged.items():
        yield _("{name} is counted as {target}.").format(name=name, target=target)
    if document.features:
        yield _("Features: {names}.").format(names=name_list(document.feature_names, _MOST_FEATURES))
    if study.group is not None:
        yield _("Rows with the same {name} are held out together.").format(name=document.columns[study.group])
    used = {*study.features, study.class_column, study.group, study.test_rows and study.test_rows.column}
    if unused := [name for column, name in enumerate(document.columns) if column not in used]:
        yield _("Not used: {names}.").format(names=name_list(unused, _MOST_UNUSED))


def _changes(document: Document) -> Iterator[str]:
    messages = (
        _("Rows added since the import: {count:,} ({rows})."),
        _("Rows moved or edited since the import: {count:,} ({rows})."),
        _("Rows given another class since the import: {count:,} ({rows})."),
        _("Rows removed since the import: {count:,} ({rows})."),
    )
    for ids, message in zip(row_changes(document), messages, strict=True):
        yield from _counted(ids, message)
