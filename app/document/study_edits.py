"""Change which rows and features take part, the recipe and the check. None of these edits touches the table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from app.document import limits
from app.document.conditions import COMPARISONS, NO_ROWS, Condition, Relation, RowSet
from app.document.document import Document
from app.document.rows import union
from app.document.table import numeral
from app.errors import UserError
from app.text.i18n import _
from app.text.names import column_places, name_list, tidy_name
from app.text.typed_numbers import parse_typed
from fisher_core.arrays import Integers

_MOST_LISTED = 20


def with_study(document: Document, **changes: Any) -> Document:
    """Change fields of the study, or return the same document if they have those values."""
    if all(getattr(document.study, name) == value for name, value in changes.items()):
        return document
    return replace(document, study=replace(document.study, **changes))


def with_recipe(document: Document, **changes: Any) -> Document:
    """Change fields of the recipe, or return the same document if they have those values."""
    return with_study(document, recipe=replace(document.recipe, **changes))


def column_named(document: Document, name: str) -> int:
    return column_places([name], document.columns)[0]


def use_features(document: Document, columns: Iterable[int]) -> Document:
    features, table = tuple(sorted(set(columns))), document.table
    if document.study.class_column in features:
        raise UserError(_("{name} cannot be both the class and a feature.").format(name=document.label_name))
    for column in table.categories.keys() & set(features) - set(document.features):
        if table.value_counts(column, limits.MAX_TEXT_FEATURE_VALUES) is None:
            message = _("{name} has over {limit} different texts, which is too many for a feature.")
            raise UserError(message.format(name=table.names[column], limit=limits.MAX_TEXT_FEATURE_VALUES))
    return with_study(document, features=features)


def make_condition(document: Document, column: int, relation: Relation, values: Sequence[str]) -> Condition:
    """Check typed values against a column, so that a slip of the hand cannot pick the wrong rows unnoticed."""
    table, name, values = document.table, document.columns[column], [tidy_name(value) for value in values]
    if not values or (relation in COMPARISONS and len(values) > 1):
        raise UserError(_("Give one value to compare {name} with.").format(name=name))
    if relation in COMPARISONS or not table.is_text(column):
        for value in values:
            if parse_typed(value) is None:
                raise UserError(_("“{text}” is not a number.").format(text=value))
        values = [numeral(parse_typed(value) or 0) for value in values]
    present = (
        table.value_counts(column, limits.MAX_ROWS) if table.is_text(column) or relation not in COMPARISONS else {}
    )
    if relation in COMPARISONS:
        if present and all(parse_typed(value) is None for value in present):
            raise UserError(_("{name} holds text, so it can be compared only by = and !=.").format(name=name))
    elif missing := [value for value in values if value not in (present or {})]:
        message = _("No row has {missing} in {name}. Its values are {values}.")
        listed = name_list(list(present or ()), _MOST_LISTED)
        raise UserError(message.format(missing=name_list(missing), name=name, values=listed))
    return Condition(column, relation, tuple(dict.fromkeys(values)))


def add_filter(document: Document, condition: Condition) -> Document:
    return with_study(document, filters=tuple(dict.fromkeys([*document.study.filters, condition])))


def remove_filter(document: Document, condition: Condition) -> Document:
    return with_study(document, filters=tuple(other for other in document.study.filters if other != condition))


def exclude_rows(document: Document, ids: Integers) -> Document:
    """Leave rows out of the study, by their ids. They stay in the table."""
    ids = union(ids)
    if len(missing := ids[~RowSet(document.rows.take(ids).ids).holds(ids)]):
        raise UserError(_("There is no row of data numbered {rows}.").format(rows=name_list(missing.tolist())))
    return _with_excluded(document, union(document.study.excluded.ids, ids))


def restore_rows(document: Document, ids: Integers) -> Document:
    excluded = document.study.excluded.ids
    return _with_excluded(document, excluded[~RowSet(np.sort(ids)).holds(excluded)])


def can_exclude(document: Document, ids: Integers) -> bool:
    return not document.study.excluded.holds(ids).all()


def can_restore(document: Document, ids: Integers) -> bool:
    return bool(document.study.excluded.holds(ids).any())


def use_thresholds(document: Document, f_enter: float | None, f_remove: float | None) -> Document:
    """Set the F values of selection. Here and below, None stands for typed text that was no number."""
    if f_enter is None or f_remove is None or not 0 <= f_remove <= f_enter:
        raise UserError(_("The F values must be numbers of 0 or more, and F to remove cannot be above F to enter."))
    return with_recipe(document, f_enter=f_enter, f_remove=f_remove)


def use_components(document: Document, count: float | None, most: int) -> Document:
    if count is None or count % 1 or not 1 <= count <= most:
        raise UserError(_("The number of components must be a whole number from 1 to {most:,}.").format(most=most))
    return with_recipe(document, components=int(count))


def use_seed(document: Document, seed: float | None) -> Document:
    return with_study(document, seed=checked_seed(seed))


def checked_seed(seed: float | None) -> int:
    if seed is None or seed % 1 or not 0 <= seed <= limits.MAX_SEED:
        raise UserError(_("The seed must be a whole number from 0 to {limit:,}.").format(limit=limits.MAX_SEED))
    return int(seed)


def use_group(document: Document, column: int | None) -> Document:
    """Hold out whole groups of the rows that share a value of this column, or with None each row alone."""
    if column == document.study.class_column:
        raise UserError(_("{name} is the class, so it cannot also name the groups.").format(name=document.label_name))
    return with_study(document, group=column)


def use_test_rows(document: Document, condition: Condition | None) -> Document:
    """Keep the rows that meet a condition out of the fit, and score it on them."""
    if condition and condition.column == document.study.class_column:
        raise UserError(
            _("{name} is the class, so it cannot also mark the test rows.").format(name=document.label_name)
        )
    return with_study(document, test_rows=condition)


def _with_excluded(document: Document, ids: Integers) -> Document:
    if len(ids) == len(document.study.excluded):
        return document
    return with_study(document, excluded=RowSet(ids) if len(ids) else NO_ROWS)
