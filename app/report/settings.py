"""Write the report's sections on what was fitted: the settings, the features that were kept, and the classes."""

import math
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from app.analysis.remarks import priors_name
from app.report.findings import Findings
from app.report.sections import Cell, Section, Share, Table, array_table, labelled_table
from app.text.i18n import N_, _
from app.text.names import name_list, row_list
from fisher_core import Undefined

_TRANSFORMS = {"log": N_("Natural logarithm"), "log-ratio": N_("Centred log-ratio")}
_SELECTIONS = {"stepwise": N_("Stepwise"), "backward": N_("Backward")}


def settings_sections(findings: Findings) -> Iterator[Section]:
    document = findings.analysis.document
    rows, skipped = findings.rows, findings.rows.skipped
    others = {
        _("Rows classified only"): len(rows.unknown) + len(rows.unscored),
        _("Test rows"): findings.test.rows if findings.test else 0,
        _("Rows left out"): len(rows.filtered) + len(rows.excluded),
    }
    facts: list[tuple[str, Cell]] = [
        (_("Rows used"), len(rows.fitted)),
        (_("Rows skipped"), len(skipped)),
        *((name, count) for name, count in others.items() if count),
        (_("Class column"), document.label_name),
        (_("Features"), len(document.features)),
        *_recipe_facts(findings),
    ]
    remarks = [_("Skipped rows: {rows}.").format(rows=row_list(skipped, 20))] if len(skipped) else []
    if findings.tunes_shrinkage:
        remarks.append(
            _("There are few rows for each feature, so the shrinkage and a factor on the covariance were chosen to "
              "give the best held-out probabilities.")
        )  # fmt: skip
    yield Section(
        _("Data and settings"),
        _("A row is used when it has a class and a value for every feature, and skipped when a value is missing."),
        Table([_("Item"), _("Value")], facts),
        remarks,
    )


def _recipe_facts(findings: Findings) -> Iterator[tuple[str, Cell]]:
    fit, recipe, document = findings.fit, findings.fit.recipe, findings.analysis.document
    if recipe.transform:
        yield _("Transform"), _(_TRANSFORMS[recipe.transform])
    if recipe.select:
        yield _("Selection of features"), _(_SELECTIONS[recipe.select])
        yield _("F to enter"), recipe.f_enter
        yield _("F to remove"), recipe.f_remove
    if components := fit.preparation.components:
        yield _("Principal components"), len(components.shares)
    yield _("Priors"), priors_name(document)
    if recipe.method.takes_shrinkage:
        yield _("Shrinkage"), fit.shrinkage
    if fit.temperature != 1:
        gaussian = recipe.classifier == "fisher"
        yield _("Factor on the covariance") if gaussian else _("Divisor of the log likelihoods"), fit.temperature
    if recipe.classifier == "kernel":
        yield _("Kernel width, in median distances"), recipe.kernel_width
    if findings.permutation or findings.held_out.scheme == "folds":
        yield _("Seed"), str(document.study.seed)


def reduction_sections(findings: Findings) -> Iterator[Section]:
    analysis, fit = findings.analysis, findings.fit
    if fit.recipe.select:
        names, actions = analysis.transformed_names, {"enter": _("entered"), "remove": _("removed")}
        steps: list[list[Cell]] = [
            [names[step.feature], actions[step.action], step.f, step.wilks_lambda] for step in fit.steps
        ]
        yield Section(
            _("Selection of features"),
            _("A feature's F says how much it adds to those already in. Wilks' lambda is given after each step."),
            Table([_("Feature"), _("Step"), "F", "Λ"], steps) if steps else None,
            [_("Kept: {names}.").format(names=name_list([names[place] for place in fit.selected], 50))],
        )
    if components := fit.preparation.components:
        shares = components.shares.tolist()
        yield Section(
            _("Principal components"),
            _("The classifier is given these components of the standardised features, in place of the features."),
            labelled_table(
                [_("Component"), _("Share of variance"), _("Cumulative")],
                analysis.prepared_names,
                zip(map(Share, shares), (Share(round(total, 12)) for total in accumulate(shares)), strict=True),
            ),
        )


def class_sections(findings: Findings) -> Iterator[Section]:
    analysis, fit, names = findings.analysis, findings.fit, findings.analysis.class_names
    yield Section(
        _("Classes"),
        _("A prior is how likely the class is taken to be before a row's values are seen."),
        labelled_table(
            [_("Class"), _("Number of rows"), _("Prior")],
            names,
            zip(fit.counts.tolist(), map(Share, fit.priors.tolist()), strict=True),
        ),
    )
    headers, features = [_("Feature"), *names], analysis.input_names
    classes, unknown = analysis.moments.values(), np.full(len(features), np.nan)
    deviations = np.array([own.deviations if own.count > 1 else unknown for own in classes])
    yield Section(
        _("Class means"),
        _("Each feature's average in each class, in the units given."),
        array_table(headers, features, np.array([own.mean for own in classes]).T),
    )
    yield Section(
        _("Class standard deviations"),
        _("Each feature's spread in each class, in the units given, dividing by the class's rows less one."),
        array_table(headers, features, deviations.T, _deviation),
    )


def _deviation(value: float) -> Cell:
    return Undefined.TOO_FEW_ROWS if math.isnan(value) else value
