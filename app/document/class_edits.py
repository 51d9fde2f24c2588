"""Change a document's classes. Only removing a class deletes rows."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from app.document import edits, limits
from app.document.classes import UNLABELLED, letter_names, next_class, styled
from app.document.conditions import Condition
from app.document.document import Document
from app.document.study_edits import with_study
from app.errors import UserError
from app.text.i18n import _
from app.text.names import tidy_name


def add_class(document: Document, name: str | None = None) -> Document:
    """Add a class. If rows have that name already, as unknown or merged rows, they become its own again."""
    study, recipe = document.study, document.recipe
    limits.check_size(classes=len(study.classes) + 1)
    if name is None:
        taken = {*_names_in_use(document), *(style.name for style in study.classes)}
        name = next(free for free in letter_names() if free not in taken)
    name = _checked_name(document, name)
    if not isinstance(recipe.priors, str):
        recipe = replace(recipe, priors=(*recipe.priors, sum(recipe.priors) / len(recipe.priors)))
    table, _cell = document.table.with_texts(study.class_column, [name])
    merged = {other: target for other, target in study.merged.items() if other != name}
    study = replace(study, classes=(*study.classes, next_class(study.classes, name)), recipe=recipe, merged=merged)
    return replace(document, table=table, study=study)


def class_named(document: Document, name: str) -> tuple[Document, int]:
    """Find the label for typed or pasted text, adding the class if it is new. Empty text or "?" is UNLABELLED."""
    name = tidy_name(name)
    name, names = document.study.merged.get(name, name), [style.name for style in document.classes]
    if name in names:
        return document, names.index(name)
    if name in ("", "?") or name in unknown_names(document):
        return document, UNLABELLED
    return add_class(document, name), len(names)


def rename_class(document: Document, label: int, name: str) -> Document:
    """Rename a class, in the table's cells too."""
    study, old = document.study, document.classes[label].name
    if tidy_name(name) == old:
        return document
    name = _checked_name(document, name)
    if name in _names_in_use(document):
        raise UserError(_("Some rows are named {name} already. Merge the classes instead.").format(name=name))
    categories = document.table.categories[study.class_column].copy()
    categories[categories == name] = ""  # no row has it any more
    categories[categories == old] = name

    def renamed(condition: Condition) -> Condition:
        values = tuple(name if value == old else value for value in condition.values)
        return replace(condition, values=values) if condition.column == study.class_column else condition

    study = replace(
        _restyled(document, label, name=name).study,
        merged={other: name if target == old else target for other, target in study.merged.items() if other != name},
        filters=tuple(map(renamed, study.filters)),
    )
    return replace(document, table=document.table.with_categories(study.class_column, categories), study=study)


def recolour_class(document: Document, label: int, colour: str) -> Document:
    return _restyled(document, label, colour=colour)


def remove_class(document: Document, label: int) -> Document:
    """Remove a class with its rows and clouds."""
    members = document.rows.ids_where(lambda chunk: document.roles(chunk).classes == label)
    return make_unknown(edits.delete_rows(document, members), label)


def make_unknown(document: Document, label: int) -> Document:
    """Stop counting a name as a class. Its rows stay, and are classified."""
    if len(document.classes) == 1:
        raise UserError(_("The last class cannot be removed."))
    if label in (left_out := left_out_classes(document)):
        document = leave_out_classes(document, left_out - {label})
    study, recipe, name = document.study, document.recipe, document.classes[label].name
    priors = recipe.priors if isinstance(recipe.priors, str) else (*recipe.priors[:label], *recipe.priors[label + 1 :])
    if isinstance(recipe.positive, int):
        positive = None if recipe.positive == label else recipe.positive - (recipe.positive > label)
        recipe = replace(recipe, positive=positive, cut_off=0.5 if positive is None else recipe.cut_off)
    study = replace(
        study,
        classes=study.classes[:label] + study.classes[label + 1 :],
        recipe=replace(recipe, priors=priors),
        merged={other: target for other, target in study.merged.items() if target != name},
    )
    clouds = (cloud for cloud in document.clouds if cloud.label != label)
    return replace(document, study=study, clouds=tuple(replace(c, label=c.label - (c.label > label)) for c in clouds))


def merge_classes(document: Document, label: int, into: int) -> Document:
    """Count one class's rows as another's. Adding a class of the old name parts them again."""
    study, recipe = document.study, document.recipe
    gone, kept, left_out = study.classes[label].name, study.classes[into].name, left_out_classes(document)
    merged = {other: kept if target == gone else target for other, target in study.merged.items()} | {gone: kept}
    if not isinstance(recipe.priors, str):
        weights = list(recipe.priors)
        weights[into] += weights[label]
        recipe = replace(recipe, priors=tuple(weights))
    recipe = replace(recipe, positive=into) if recipe.positive == label else recipe
    clouds = tuple(replace(cloud, label=into) if cloud.label == label else cloud for cloud in document.clouds)
    document = make_unknown(replace(with_study(document, recipe=recipe), clouds=clouds), label)
    return leave_out_classes(with_study(document, merged=merged), {k - (k > label) for k in left_out - {label}})


def leave_out_classes(document: Document, labels: set[int]) -> Document:
    """Leave exactly these classes out of the study, by a filter on the class column."""
    study = document.study
    names = [study.classes[label].name for label in sorted(labels)]
    others = [condition for condition in study.filters if condition.column != study.class_column]
    own = [Condition(study.class_column, "!=", tuple(names))] if names else []
    return with_study(document, filters=(*others, *own))


def left_out_classes(document: Document) -> set[int]:
    """Return the labels of the classes that a filter on the class column leaves out."""
    study, labels = document.study, np.arange(len(document.classes))
    conditions = [condition for condition in study.filters if condition.column == study.class_column]
    cells = edits.class_cells(document, labels)
    return {int(label) for condition in conditions for label in labels[~condition.holds_of(document.table, cells)]}


def unknown_names(document: Document) -> dict[str, int]:
    """Count the rows under each name in the class column that is not a class."""
    known = {*document.study.merged, *(style.name for style in document.classes)}
    if known >= set(document.table.categories[document.study.class_column].tolist()):
        return {}
    return {name: count for name, count in _names_in_use(document).items() if name not in known}


def use_class_column(document: Document, column: int) -> Document:
    """Take the classes from another column. The old one stays in the table, and can be a feature.

    If the study then has no groups, they are looked for as at an import.
    """
    # The patterns behind these two are too slow to compile at the start.
    from app.document.groups import guess_group
    from app.text.meanings import means_no_class

    study, name = document.study, document.columns[column]
    if column == study.class_column:
        return document
    if study.test_rows and study.test_rows.column == column:
        raise UserError(_("{name} marks the test rows, so it cannot also be the class.").format(name=name))
    names = document.table.value_counts(column, limits.MAX_CLASSES)
    if names is None:
        message = _("{name} has over {limit} different values, which is too many to be classes.")
        raise UserError(message.format(name=name, limit=limits.MAX_CLASSES))
    classes = [value for value in names if not means_no_class(value)]
    if not classes:
        raise UserError(_("{name} has no values that could be classes.").format(name=name))
    priors = study.recipe.priors if isinstance(study.recipe.priors, str) else "equal"
    study = replace(
        study,
        class_column=column,
        classes=styled(classes),
        features=tuple(feature for feature in study.features if feature != column),
        recipe=replace(study.recipe, priors=priors, positive=None, cut_off=0.5),
        merged={},
        group=None if study.group == column else study.group,
        filters=document.role_rules.filters,
    )
    table = document.table.as_text(column).as_numbers_if_possible(document.study.class_column)
    document = replace(document, table=table, study=study, clouds=())
    return with_study(document, group=guess_group(document)) if study.group is None else document


def _names_in_use(document: Document) -> Mapping[str, int]:
    return document.table.value_counts(document.study.class_column, limits.MAX_ROWS) or {}


def _restyled(document: Document, label: int, **changes: str) -> Document:
    classes = list(document.classes)
    classes[label] = replace(classes[label], **changes)
    return with_study(document, classes=tuple(classes))


def _checked_name(document: Document, name: str) -> str:
    name = tidy_name(name)
    if name in ("", "?"):
        raise UserError(_("A class needs a name, and “?” is kept for rows without a class."))
    if any(style.name == name for style in document.classes):
        raise UserError(_("There is already a class named {name}.").format(name=name))
    return name
