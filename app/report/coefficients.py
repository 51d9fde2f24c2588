"""Write the report's sections on the canonical axes and on the functions that classify."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from app.report.digits import Digits, Use
from app.report.findings import Findings
from app.report.functions import class_functions, has_functions, own_model, pair_function, term_names
from app.report.sections import Coefficient, Section, Table, array_table, labelled_table
from app.text.i18n import _
from app.text.numbers import number
from fisher_core import Undefined
from fisher_core.coefficients import (
    LinearFunctions,
    raw_coefficients,
    standardised_coefficients,
    structure_coefficients,
)
from fisher_core.terms import in_terms, used_terms

_MOST_CELLS_FOR_EACH_AXIS = 200_000


def axis_names(count: int) -> list[str]:
    return [f"LD{axis + 1}" for axis in range(count)]


def axis_sections(findings: Findings) -> Iterator[Section]:
    analysis, fit = findings.analysis, findings.fit
    if (model := own_model(analysis)) is None:
        return
    features, axes = analysis.prepared_names, axis_names(len(model.eigenvalues))
    headers = [_("Feature"), *axes]
    digits = Digits(analysis, Use.REPORT, most_cells=_MOST_CELLS_FOR_EACH_AXIS)
    raw = in_terms(fit.preparation, raw_coefficients(model))
    figures = max(digits.of(LinearFunctions(raw.weights[:, [k]], raw.constants[[k]])) for k in range(len(axes)))
    rescaled = _("An axis that separates perfectly has no spread within classes, so its total variance is made 1.")
    yield Section(
        _("Raw coefficients"),
        _("Multiply each feature by its coefficient and add the constant to get a row's score on that axis."),
        _functions_table(findings, axes, raw, figures),
        [rescaled] if model.separates_perfectly else [],
    )
    yield Section(
        _("Standardised coefficients"),
        _("The coefficients with every feature measured in its within-class standard deviations, so that their sizes "
          "can be compared."),
        array_table(headers, features, standardised_coefficients(model)),
    )  # fmt: skip
    structure = structure_coefficients(model)
    gaps = any(isinstance(cell, Undefined) for row in structure for cell in row)
    yield Section(
        _("Structure coefficients"),
        _("The correlation of each feature with each axis within the classes, which shows what an axis stands for."),
        labelled_table(headers, features, structure),
        [_("A correlation needs both the feature and the axis to vary within the classes.")] if gaps else [],
        figure="loadings",
    )
    yield Section(
        _("Centroids"),
        _("Each class's mean score on each axis."),
        array_table([_("Class"), *axes], analysis.class_names, model.centroids, partial(Coefficient, digits=figures)),
    )


def function_sections(findings: Findings) -> Iterator[Section]:
    analysis, fit, names = findings.analysis, findings.fit, findings.analysis.class_names
    if not has_functions(analysis):
        return
    digits, model, remarks = Digits(analysis, Use.REPORT), own_model(analysis), list(_term_remarks(findings))
    if len(names) == 2 and (function := pair_function(fit)):
        explanation = _(
            "Multiply each feature by its coefficient and add the constant. "
            "If the sum is above 0 the class is {second}; otherwise {first}."
        )
        yield Section(
            _("Discriminant function"),
            explanation.format(first=names[0], second=names[1]),
            _functions_table(findings, [_("Coefficient")], function, digits.of(function)),
            remarks,
        )
        if model is None:
            return
        remarks = []
    functions = class_functions(fit)
    if fit.rule.linear and fit.rule.linear.perfect:
        remarks.append(_("These measure nearness to each class along the directions that have no spread."))
    elif model and functions.centred:
        remarks.append(_("The data lie far from zero, so a large term that all classes share has been left out."))
    yield Section(
        _("Classification functions"),
        _("Work out each class's function as for a score, and put the row in the class with the largest."),
        _functions_table(findings, names, functions.main, digits.of(functions.main)),
        remarks,
    )
    if functions.tie_break:
        yield Section(
            _("Tie-breaking functions"),
            _("Among the classes that share the largest classification function, the largest of these decides."),
            _functions_table(findings, names, functions.tie_break, digits.of(functions.tie_break)),
        )


def _term_remarks(findings: Findings) -> Iterator[str]:
    fit = findings.fit
    if fit.recipe.transform:
        yield _("ln is the natural logarithm of the value in the units given.")
    if indicators := [place for place in used_terms(fit.preparation) if place in fit.recipe.indicators]:
        message = _("A feature such as {name} is 1 for a row with that value, and otherwise 0.")
        yield message.format(name=findings.analysis.input_names[indicators[0]])
    if fit.cut_off and fit.cut_off.probability != 0.5:
        yield _("The cut-off of {cut_off} is in the constant.").format(cut_off=number(fit.cut_off.probability, 12))


def _functions_table(findings: Findings, names: Sequence[str], functions: LinearFunctions, digits: int) -> Table:
    return array_table(
        [_("Feature"), *names],
        [*term_names(findings.analysis, findings.fit), _("(Constant)")],
        np.vstack([functions.weights, functions.constants]),
        partial(Coefficient, digits=digits),
    )
