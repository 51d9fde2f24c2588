"""These options make up a study. Each is an edit of the document, so a project keeps whatever is not given."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from app.analysis.analysis import Analysis
from app.analysis.checking import rows_to_test
from app.analysis.logarithms import logarithm_fault
from app.cli import values
from app.cli.table_options import table_choices
from app.document import held_back, limits, study_edits
from app.document.conditions import Condition
from app.document.document import Document
from app.errors import UserError
from app.text.i18n import _
from app.text.names import name_list, tidy_name
from fisher_core.classifiers import CLASSIFIERS

_NONE = "none"
_RECIPE_OPTIONS = (
    "transform", "select", "f_enter", "f_remove", "components", "classifier", "priors", "shrinkage", "kernel_width",
    "cut_off",
)  # fmt: skip


def add_study_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("rows and features")).add_argument
    add("--label", metavar="COLUMN", help=_("the column that holds the class"))
    add("--where", metavar="COLUMN=A,B", type=values.condition, action="append", default=[],
        help=_("keep these rows; also != < <= > >=; may be repeated"))  # fmt: skip
    add("--exclude-rows", metavar="N,N", type=values.row_numbers, action="extend", default=[],
        help=_("leave out the rows with these numbers in the file"))  # fmt: skip
    add("--features", metavar="A,B,...", type=values.names, help=_("the columns to fit on"))
    add("--transform", choices=("log", "log-ratio", _NONE), help=_("take logarithms; log-ratio also takes out size"))
    add("--select", choices=("stepwise", "backward", _NONE), help=_("select features by their partial F"))
    threshold = values.number(lambda value: value >= 0, _("it must be a number of at least 0"))
    add("--f-enter", metavar="F", type=threshold, help=_("the F at which a feature enters (default: 3.84)"))
    add("--f-remove", metavar="F", type=threshold, help=_("the F under which a feature leaves (default: 2.71)"))
    components = values.whole_number(1, limits.MAX_COLUMNS)
    add("--components", metavar="N", type=lambda text: text if text == _NONE else components(text),
        help=_("use the first N principal components"))  # fmt: skip

    add = parser.add_argument_group(_("method")).add_argument
    add("--classifier", choices=tuple(CLASSIFIERS), help=_("the classifier (default: fisher)"))
    add("--priors", choices=("equal", "proportional"), help=_("prior probabilities of the classes (default: equal)"))
    add("--shrinkage", metavar="G", type=values.shrinkage, help=_("from 0 to 1, or auto (the default for a table)"))
    width = values.number(lambda value: 0.01 <= value <= 100, _("it must be a number from 0.01 to 100"))
    add("--kernel-width", metavar="W", type=width, help=_("the kernel's width, in median distances (default: 1)"))
    add("--positive", metavar="CLASS", help=_("the positive one of two classes (default: the second)"))
    cut_off = values.number(lambda value: 0 < value < 1, _("it must be a number above 0 and below 1"))
    add("--cut-off", metavar="P", type=cut_off, help=_("the probability from which a row is positive (default: 0.5)"))

    group = parser.add_argument_group(_("check"))
    add, add_test = group.add_argument, group.add_mutually_exclusive_group().add_argument
    add("--group", metavar="COLUMN", help=_("hold out together the rows that share this column's value, or none"))
    add_test("--test", metavar="FILE", type=Path, help=_("score the fit on this table"))
    add_test("--test-rows", metavar="COLUMN=A", type=values.condition, help=_("keep these rows back as a test"))
    add(
        "--permutations",
        metavar="N",
        type=values.whole_number(0, limits.MAX_PERMUTATIONS),
        help=_("shuffle the classes N times"),
    )
    add(
        "--seed",
        metavar="S",
        type=values.whole_number(0, limits.MAX_SEED),
        help=_("the seed of the shuffles and the folds"),
    )


def with_study_options(document: Document, options: argparse.Namespace) -> tuple[Document, list[str]]:
    """Return the document as the options change it, and notes on how a test file was read."""
    for typed in options.where:
        document = study_edits.add_filter(document, _condition(document, typed))
    if options.exclude_rows:
        document = study_edits.exclude_rows(document, np.array(options.exclude_rows))
    document = _with_recipe(document, options)
    document = study_edits.with_study(document, **_given(options, ("permutations", "seed")))
    if options.group is not None:
        column = None if options.group == _NONE else study_edits.column_named(document, options.group)
        document = study_edits.use_group(document, column)
    if options.test_rows:
        document = held_back.replace_test_rows(document, _condition(document, options.test_rows))
    if options.test is None:
        return document, []
    from app.formats.tables.appending import append_test_table

    # The test file is read as the table is, but for where in the file it starts.
    choices = replace(table_choices(options), features=None, sheet=None, header_row=None)
    document, notes = append_test_table(document, options.test, choices=choices)
    return document, [f"{options.test.name}: {note}" for note in notes[1:]]


def _given(options: argparse.Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: None if value == _NONE else value for name in names if (value := getattr(options, name)) is not None}


def _condition(document: Document, typed: values.TypedCondition) -> Condition:
    column = study_edits.column_named(document, typed.column)
    return study_edits.make_condition(document, column, typed.relation, typed.values)


def _with_recipe(document: Document, options: argparse.Namespace) -> Document:
    changes, old = _given(options, _RECIPE_OPTIONS), document.recipe
    if options.positive is not None:
        names = [style.name for style in document.classes]
        if (name := tidy_name(options.positive)) not in names:
            message = _("There is no class named {missing}. The classes are {names}.")
            raise UserError(message.format(missing=name, names=name_list(names, 20)))
        changes["positive"] = names.index(name)
    enter, remove = changes.get("f_enter", old.f_enter), changes.get("f_remove", old.f_remove)
    if remove > enter:
        message = _("--f-remove ({remove:g}) must not be above --f-enter ({enter:g}), or selection would never end.")
        raise UserError(message.format(enter=enter, remove=remove))
    return study_edits.with_recipe(document, **changes)


def refuse_idle_options(analysis: Analysis, options: argparse.Namespace) -> None:
    """Refuse an option that would do nothing to this fit, or less than it says."""
    fit, recipe = analysis.fit, analysis.document.recipe
    assert fit is not None
    two_classes = _("{option} needs two classes, and there are {count}. Leave the others out with --where.")
    not_taken = _("{option} does not apply to the classifier {classifier}.")
    has_components = len(fit.preparation.components.shares) if fit.preparation.components else 0
    for name, is_idle, message in (
        ("f_enter", not recipe.select, _("{option} needs --select.")),
        ("f_remove", not recipe.select, _("{option} needs --select.")),
        ("components", has_components < (recipe.components or 0), _("{option} can be at most {most} for these rows.")),
        ("shrinkage", not recipe.method.takes_shrinkage and options.shrinkage not in (0, "auto"), not_taken),
        ("kernel_width", recipe.classifier != "kernel", not_taken),
        ("cut_off", not fit.has_probabilities, not_taken),
        ("cut_off", len(fit.classes) != 2, two_classes),
        ("positive", len(fit.classes) != 2, two_classes),
        ("positive", recipe.positive not in analysis.moments, _("{option} names a class that has no rows to fit.")),
    ):
        if is_idle and getattr(options, name) is not None:
            fields = {"count": len(fit.classes), "classifier": recipe.classifier, "most": has_components}
            raise UserError(message.format(option="--" + name.replace("_", "-"), **fields))
    if options.test or options.test_rows:
        _refuse_unscored_test(analysis)


def _refuse_unscored_test(analysis: Analysis) -> None:
    if analysis.recipe.transform and (sentence := logarithm_fault(analysis.document)):
        raise UserError(sentence)
    if not len(rows_to_test(analysis)):
        raise UserError(_("No test row has both a fitted class and a value for every feature."))
