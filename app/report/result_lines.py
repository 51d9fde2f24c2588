"""Put the fit in a few lines, for the Result tab."""

import math
from itertools import combinations
from typing import NamedTuple

from app.analysis.analysis import Analysis
from app.analysis.remarks import why_no_model
from app.report.digits import Digits, Use
from app.report.equation import no_equation
from app.report.functions import has_functions, is_logged, own_model, pair_function
from app.text.i18n import _
from app.text.names import name_list, short
from app.text.numbers import MINUS, coefficient, number, percent
from fisher_core import Fit, Model
from fisher_core.coefficients import LinearFunctions
from fisher_core.terms import used_terms

_MOST_TERMS = 8
_MOST_BOUNDARIES = 6
_MOST_AXES = 5


class ResultLines(NamedTuple):
    """Any of these lines may be empty."""

    equation: str = ""
    reading: str = ""  # how to read the equation, or why there is none
    axes_title: str = ""
    axes: str = ""
    criterion: str = ""
    meaning: str = ""


def result_lines(analysis: Analysis) -> ResultLines:
    fit, model = analysis.fit, own_model(analysis)
    if fit is None:
        return ResultLines(reading=why_no_model(analysis))
    if not has_functions(analysis):
        return ResultLines(reading=no_equation())
    if len(fit.classes) == 2 and (function := pair_function(fit)):
        figures, (first, second) = Digits(analysis, Use.SCREEN).of(function), map(short, analysis.class_names)
        reading = _("Where the left side is larger the class is {second}; otherwise {first}.")
        direction = _direction(model, function, figures) if model else ()
        equation = _equation(analysis, fit, function, figures)
        return ResultLines(equation, reading.format(first=first, second=second), *direction)
    return ResultLines("", _boundaries(analysis, fit), *(_axes(model) if model else ()))


def _equation(analysis: Analysis, fit: Fit, function: LinearFunctions, figures: int) -> str:
    """Write a function such as ``−0.92 x + 0.39 ln(y) = 7.4``."""
    weights, text = function.weights[:, 0].tolist(), ""
    for weight, place in zip(weights[:_MOST_TERMS], used_terms(fit.preparation), strict=False):
        sign = (f" {MINUS} " if weight < 0 else " + ") if text else MINUS * (weight < 0)
        form = "[{}]" if place in fit.recipe.indicators else "ln({})" if is_logged(fit, place) else "{}"
        text += f"{sign}{coefficient(abs(weight), figures)} {form.format(short(analysis.input_names[place]))}"
    return f"{text}{' + …' * (len(weights) > _MOST_TERMS)} = {coefficient(-function.constants[0], figures)}"


def _direction(model: Model, function: LinearFunctions, figures: int) -> tuple[str, ...]:
    weights = [coefficient(weight, figures) for weight in function.weights[: _MOST_TERMS + 1, 0].tolist()]
    return (
        _("Fisher's direction"),
        f"w = ({name_list(weights, _MOST_TERMS)})",
        _("J = {criterion}    eigenvalue = {eigenvalue}").format(
            criterion=number(model.criterion), eigenvalue=number(model.criterion_eigenvalue)
        ),
        _(
            "J is the squared gap between the projected means, divided by the scatter within the classes. "
            "Scatter is a sum, so J shrinks as points are added. The eigenvalue, J n₁ n₂ / n, does not."
        ),
    )


def _boundaries(analysis: Analysis, fit: Fit) -> str:
    names, lines = [short(name) for name in analysis.class_names], []
    if len(used_terms(fit.preparation)) <= 2 and math.comb(len(names), 2) <= _MOST_BOUNDARIES:
        digits = Digits(analysis, Use.SCREEN)
        for first, second in combinations(range(len(names)), 2):
            if function := pair_function(fit, first, second):
                equation = _equation(analysis, fit, function, digits.of(function))
                lines.append(f"{names[first]} | {names[second]}:  {equation}")
    return "\n".join([*lines, _("Each class has a linear score, and the largest wins. Copy gives all the scores.")])


def _axes(model: Model) -> tuple[str, ...]:
    axes = []
    for rank, eigenvalue in enumerate(model.eigenvalues[:_MOST_AXES].tolist()):
        share = "" if model.shares is None else f"  ({percent(model.shares[rank])})"
        axes.append(_("LD{rank}: eigenvalue {eigenvalue}").format(rank=rank + 1, eigenvalue=number(eigenvalue)) + share)
    return (
        _("Canonical axes"),
        "\n".join(axes + ["…"] * (len(model.eigenvalues) > _MOST_AXES)),
        _("Wilks' lambda = {value}").format(value=number(model.wilks_lambda)),
        _("An axis's eigenvalue is the scatter between the classes along it, divided by the scatter within them."),
    )
