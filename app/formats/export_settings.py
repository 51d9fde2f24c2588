"""Write and read a study as settings in an export's heading, such as ``transform=log group=specimen``."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast, get_args
from urllib.parse import quote, unquote

from app.analysis.analysis import Analysis
from app.document import class_edits, limits, study_edits
from app.document.conditions import COMPARISONS, Condition, Relation
from app.document.document import Document
from app.errors import UserError
from app.text.typed_numbers import parse_typed
from fisher_core import Recipe
from fisher_core.lda.shrinkage import needs_shrinkage

Setting = tuple[str, ...]  # a key, then its values

_RESERVED = re.compile(r"[\s:%\[\]\x00-\x1f]")
_WORDS = ("transform", "select", "classifier")
_NUMBERS = ("components", "kernel_width", "cut_off")


def settings_text(settings: Sequence[Setting]) -> str:
    def escaped(value: str) -> str:
        return _RESERVED.sub(lambda found: quote(found[0], safe=""), value)

    return " ".join(f"{key}={':'.join(map(escaped, values))}" for key, *values in settings)


def parse_settings(text: str) -> list[Setting]:
    return [(key, *map(unquote, values.split(":"))) for key, values in re.findall(r"(\w+)=(\S+)", text)]


def study_settings(analysis: Analysis) -> Iterator[Setting]:
    """Yield what differs from the study that the table would open with anyway."""
    document, study, recipe, plain = analysis.document, analysis.document.study, analysis.document.recipe, Recipe()
    if recipe.priors != "equal":
        yield "priors", *([recipe.priors] if isinstance(recipe.priors, str) else (str(float(p)) for p in recipe.priors))
    if _must_name_shrinkage(analysis):
        yield "shrinkage", str(recipe.shrinkage if recipe.shrinkage == "auto" else float(recipe.shrinkage))
    for key in (*_WORDS, *_NUMBERS):
        if getattr(recipe, key) != getattr(plain, key):
            yield key, str(getattr(recipe, key))
    if (recipe.f_enter, recipe.f_remove) != (plain.f_enter, plain.f_remove):
        yield "f", str(recipe.f_enter), str(recipe.f_remove)
    yield from (("merge", name, target) for name, target in study.merged.items())
    yield from (("unknown", name) for name in class_edits.unknown_names(document))
    if isinstance(recipe.positive, int):
        yield "positive", document.classes[recipe.positive].name
    conditions = [*(("where", condition) for condition in document.role_rules.filters), ("test", study.test_rows)]
    yield from ((key, document.columns[own.column], own.relation, *own.values) for key, own in conditions if own)
    if study.group is not None:
        yield "group", document.columns[study.group]
    yield from ((key, str(getattr(study, key))) for key in ("permutations", "seed") if getattr(study, key))


def _must_name_shrinkage(analysis: Analysis) -> bool:
    """An export with held-out results opens with "auto", and one without, such as 1.0's, with 0."""
    fit, shrinkage = analysis.fit, analysis.recipe.shrinkage
    if fit is None or shrinkage:
        return shrinkage != ("auto" if fit else 0)
    few_rows = needs_shrinkage(analysis.fitted_rows, len(analysis.prepared_names), len(fit.classes))
    return few_rows or analysis.document.study.group is not None


def with_settings(document: Document, settings: Sequence[Setting]) -> Document:
    """Apply each setting that still makes sense: the table may have been edited since. Priors come last."""
    for key, *values in sorted(settings, key=lambda setting: setting[0] == "priors"):
        with suppress(UserError, ValueError):
            document = _with_setting(document, key, values)
    return document


def _with_setting(document: Document, key: str, values: list[str]) -> Document:
    names = [style.name for style in document.classes]
    if key == "merge":
        name, target = values
        return (
            class_edits.merge_classes(document, names.index(name), names.index(target)) if name != target else document
        )
    if key == "unknown":
        return class_edits.make_unknown(document, names.index(values[0]))
    if key == "where":
        return study_edits.add_filter(document, _condition(document, values))
    if key == "test":
        return study_edits.use_test_rows(document, _condition(document, values))
    if key == "group":
        return study_edits.use_group(document, study_edits.column_named(document, values[0]))
    if key in ("permutations", "seed"):
        most = limits.MAX_SEED if key == "seed" else limits.MAX_PERMUTATIONS
        return study_edits.with_study(document, **{key: int(_number(values[0], 0, most))})
    return study_edits.with_study(document, recipe=replace(document.recipe, **_recipe_changes(key, values, names)))


def _recipe_changes(key: str, values: list[str], classes: list[str]) -> dict[str, Any]:
    if key in _WORDS or (key, *values) in (("priors", "proportional"), ("shrinkage", "auto")):
        return {key: values[0]}
    if key == "priors" and len(values) == len(classes):
        return {key: tuple(_number(weight, 1e-100, 1e100) for weight in values)}
    if key == "positive":
        return {key: classes.index(values[0])}
    if key == "f":
        enter, remove = values
        return {"f_enter": _number(enter, 0, 1e100), "f_remove": _number(remove, 0, _number(enter, 0, 1e100))}
    if key == "components":
        return {key: int(_number(values[0], 1, limits.MAX_COLUMNS))}
    return {key: _number(values[0], 0, 100)} if key in (*_NUMBERS, "shrinkage") else {}


def _condition(document: Document, parts: list[str]) -> Condition:
    name, relation, *values = parts
    if relation not in get_args(Relation):
        raise ValueError(relation)
    column = study_edits.column_named(document, name)
    if relation not in COMPARISONS:  # a value that no row has any more must not cost the others their effect
        present = document.table.value_counts(column, limits.MAX_ROWS) or {}
        values = [value for value in values if value in present]
    return study_edits.make_condition(document, column, cast(Relation, relation), values)


def _number(text: str, low: float, high: float) -> float:
    if (value := parse_typed(text)) is None or not low <= value <= high:
        raise ValueError(text)
    return value
