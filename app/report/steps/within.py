"""These steps lead from the rows to the inverse of the within-class scatter."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from app.analysis.remarks import remarks
from app.report.steps.calculation import Calculation
from app.report.steps.notation import (
    MOST_SHOWN,
    Fraction,
    Line,
    Parts,
    Step,
    equation,
    factor,
    listed,
    matrix,
    numeral,
    term,
)
from app.scene.spotlight import Spotlight, Subject
from app.text.i18n import _
from app.text.names import name_list
from app.text.numbers import number
from fisher_core.arrays import Floats
from fisher_core.lda import working

_HAND_EXAMPLE = 24  # rows, up to which every one is written out
_FIRST_FEW = 3  # rows of each class otherwise, or one with many features
_DETERMINANT_DIGITS = 5  # so that it comes out whole in a hand example
_DEVIATION = r"\mathbf{x} - \mathbf{m}_k"
_WITHIN = Spotlight(Subject.WITHIN)


def within_steps(calculation: Calculation) -> Iterator[Step]:
    yield _means(calculation)
    yield from _deviations_and_products(calculation)
    yield _class_scatters(calculation)
    yield _within(calculation)
    if calculation.model.shrinkage and not calculation.model.spectrum.pointlike:
        yield _shrinkage(calculation)
    determinant = working.within_determinant(calculation.model) if calculation.features <= MOST_SHOWN else None
    if determinant is not None and calculation.features > 1:
        yield _determinant(calculation, determinant)
    if calculation.scatter.inverse is not None:
        yield _inverse(calculation, calculation.scatter.inverse, determinant)


def _means(calculation: Calculation) -> Step:
    analysis = calculation.analysis
    numbered = [f"C{k} = {name}" for k, name in zip("₁₂₃₄₅", analysis.class_names, strict=False)]
    meaning = _("The centre of each class ({classes}), with one line for each feature ({features}).").format(
        classes=name_list(numbered, MOST_SHOWN), features=name_list(analysis.prepared_names, MOST_SHOWN)
    )
    definition = r"\mathbf{m}_k = \dfrac{1}{n_k}\;\, \sum_{\mathbf{x} \in C_k} \mathbf{x}"
    lines = [equation([definition], lights=Spotlight(Subject.MEAN))]
    for (k, label), moments in zip(calculation.classes, calculation.model.moments, strict=False):
        total: Parts = [Fraction("1", str(moments.count)), calculation.vector(working.class_sum(moments))]
        mean: Parts = ["=", calculation.vector(working.class_mean(moments))]
        lines.append(equation([rf"\mathbf{{m}}_{k}", "=", *total], mean, lights=Spotlight(Subject.MEAN, label)))
    return Step(_("Class means"), meaning, tuple(lines))


def _deviations_and_products(calculation: Calculation) -> Iterator[Step]:
    deviations = [equation([_DEVIATION], lights=Spotlight(Subject.DEVIATION))]
    products = [equation([rf"({_DEVIATION})({_DEVIATION})^\mathsf{{T}}"], lights=Spotlight(Subject.DEVIATION))]
    is_small = calculation.analysis.fitted_rows <= _HAND_EXAMPLE and calculation.features <= MOST_SHOWN
    most = _HAND_EXAMPLE if is_small else _FIRST_FEW if calculation.features <= 2 else 1
    for (k, label), moments in zip(calculation.classes, calculation.model.moments, strict=False):
        mean = calculation.vector(working.class_mean(moments))
        for lines in (deviations, products):
            lines.append(equation([f"C_{k}:"], lights=Spotlight(Subject.DEVIATION, label)))
        for row, values in islice(_rows_of(calculation, label), min(most, moments.count)):
            deviation = working.deviations(moments, values)
            column, product = matrix(deviation), calculation.square(working.outer_square(deviation[:MOST_SHOWN]))
            difference: Parts = [calculation.vector(values), "-", mean]
            deviations.append(equation(difference, ["=", column], lights=Spotlight(Subject.DEVIATION, label, row)))
            lights = Spotlight(Subject.PRODUCT, label, row)
            products.append(equation([column, column.transposed], ["=", product], lights=lights))
        for lines in (deviations, products) if moments.count > most else ():
            lines.append(equation([r"\cdots"], lights=Spotlight(Subject.DEVIATION, label)))
    meaning = _("Each point less the mean of its own class.")
    if not is_small:
        meaning += " " + _("The rest of the points go the same way.")
    yield Step(_("Deviations from the mean"), meaning, tuple(deviations))
    meaning = _("Each deviation times itself: squares on the diagonal, and products of two features beside it.")
    yield Step(_("Their products"), meaning, tuple(products))


def _rows_of(calculation: Calculation, label: int) -> Iterator[tuple[int, Floats]]:
    """Yield the ids and the prepared values of a class's rows, reading no more chunks than are asked for."""
    document = calculation.analysis.document
    for chunk in document.rows.chunks:
        if document.roles(chunk).counts[label + 1 : label + 2].any():
            rows = calculation.analysis.rows(chunk)
            first = np.flatnonzero(rows.labels == label)[:_HAND_EXAMPLE]
            if len(first):
                yield from zip(rows.ids[first].tolist(), calculation.fit.prepare(rows.X[first]), strict=True)


def _class_scatters(calculation: Calculation) -> Step:
    definition = rf"S_k = \sum_{{\mathbf{{x}} \in C_k}} ({_DEVIATION})({_DEVIATION})^\mathsf{{T}}"
    scatters = [
        term(f"S_{k}", "=", calculation.square(own), lights=Spotlight(Subject.SCATTER, label))
        for (k, label), own in zip(calculation.classes, calculation.scatter.classes, strict=True)
    ]
    return Step(
        _("Scatter of each class"),
        _("The sum of a class's products: its covariance, before dividing by the number of points."),
        (equation([definition], lights=Spotlight(Subject.SCATTER)), listed(scatters, len(calculation.model.classes))),
    )


def _within(calculation: Calculation) -> Step:
    count = len(calculation.model.classes)
    parts = " + ".join(f"S_{k}" for k, _label in calculation.classes) if count <= MOST_SHOWN else r"\sum_k S_k"
    return Step(
        _("Within-class scatter"),
        " ".join([_("The spread that a good direction avoids."), *remarks(calculation.analysis)]),
        (equation(["S_W", "=", parts], ["=", calculation.square(calculation.scatter.within)], lights=_WITHIN),),
    )


def _shrinkage(calculation: Calculation) -> Step:
    definition = [r"\tilde{S}_W", "=", r"(1 - g)\, S_W + g\, \mathrm{diag}(S_T)"]
    return Step(
        _("Shrinkage"),
        _("Mixing in each feature's total scatter steadies the fit. From here on this matrix is used."),
        (
            (
                term("g", "=", calculation.model.shrinkage),
                term(r"\mathrm{diag}(S_T)", "=", calculation.square(calculation.scatter.total_diagonal)),
            ),
            equation(definition, ["=", calculation.square(calculation.scatter.shrunk)]),
        ),
    )


def _determinant(calculation: Calculation, determinant: float) -> Step:
    name = rf"\det {calculation.within_symbol}"
    line: Line = equation([name, "=", determinant], lights=_WITHIN)
    if calculation.features == 2:
        (a, b), (c, d) = calculation.scatter.shrunk.tolist()
        cancelled = math.log10(a) + math.log10(d) - math.log10(determinant) if determinant and a and d else 0
        digits = 4 + min(max(int(cancelled), 0), 11)  # the subtraction costs so many
        first: Parts = [factor(a, digits), r"\times", factor(d, digits)]
        second: Parts = [factor(b, digits), r"\times", factor(c, digits)]
        line = equation(
            [name, "=", *first], ["-", *second], ["=", numeral(determinant, _DETERMINANT_DIGITS)], lights=_WITHIN
        )
    if determinant:
        return Step(_("Its determinant"), _("It is not 0, so the matrix has an inverse."), (line,))
    return Step(_("Its determinant"), _("It is 0: along some direction the classes have no spread."), (line,))


def _inverse(calculation: Calculation, inverse: Floats, determinant: float | None) -> Step:
    name, value = calculation.inverse_symbol, calculation.square(inverse)
    if working.is_redundant(calculation.model):
        meaning = _("There is no true inverse, so this one leaves out the directions in which nothing varies.")
    else:
        meaning = _("It plays down the directions in which the classes are wide, and plays up the narrow ones.")
    line = equation([name, "=", value], lights=_WITHIN)
    if determinant and calculation.features == 2:
        swapped: Parts = [
            Fraction("1", number(determinant, _DETERMINANT_DIGITS)),
            matrix(working.adjugate(calculation.scatter.shrunk)),
        ]
        line = equation([name, "=", *swapped], ["=", value], lights=_WITHIN)
    return Step(_("Its inverse"), meaning, (line,))
