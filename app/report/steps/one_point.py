"""The last step applies the rule to one point."""

from collections.abc import Iterator

import numpy as np

from app.analysis.inputs import Sample, joined
from app.document.classes import UNLABELLED
from app.report.steps.calculation import Calculation
from app.report.steps.more_classes import cost_formula
from app.report.steps.notation import MOST_SHOWN, Line, Parts, Step, equation, factor, numeral
from app.report.steps.two_classes import PROJECTED
from app.scene.spotlight import Spotlight, Subject
from app.text.i18n import _
from app.text.names import short
from fisher_core.arrays import Floats, Integers
from fisher_core.coefficients import LinearFunctions
from fisher_core.lda.working import distances_and_costs

_MOST_CELLS = 20_000  # that are searched for a telling point, so that a long table costs no more than a frame


def point_step(calculation: Calculation, selection: Integers) -> Step:
    """Classify the first selected row that has every feature, or else a telling one."""
    analysis, fit = calculation.analysis, calculation.fit
    selected = analysis.rows(analysis.document.rows.take(selection))
    rows, place = (selected, 0) if len(selected) else _telling_row(calculation)
    row, own, plain = int(rows.ids[place]), int(rows.labels[place]), rows.X[place : place + 1]
    values, label = fit.prepare(plain)[0], int(fit.predict(plain)[0])
    winner = fit.classes.tolist().index(label)
    lines = [equation([r"\mathbf{x}", "=", calculation.vector(values)], lights=Spotlight(Subject.POINT, row=row))]
    if calculation.boundary:
        lines += _against_threshold(calculation, calculation.boundary, row, values, winner)
    else:
        lines += _against_means(calculation, row, values, winner)
    names = {"row": row, "given": short(analysis.document.classes[label].name)}
    if own == UNLABELLED:
        meaning = _("Row {row} is not among the fitted rows. It goes to {given}.").format(**names)
    elif own == label:
        meaning = _("Row {row} goes to {given}, which is its own class.").format(**names)
    else:
        message = _("Row {row} goes to {given}, but belongs to {own}: it is a training error.")
        meaning = message.format(own=short(analysis.document.classes[own].name), **names)
    if not len(selected):
        meaning += " " + _("Select a point with Move to follow that one instead.")
    return Step(_("One point classified"), meaning, tuple(lines))


def _telling_row(calculation: Calculation) -> tuple[Sample, int]:
    """Choose the newest row with no class, or else the closest call. Of a long table only the end is searched."""
    analysis = calculation.analysis
    parts: list[Sample] = []
    most = _MOST_CELLS // len(analysis.inputs)
    for chunk in reversed(analysis.document.rows.chunks):
        parts.insert(0, analysis.rows(chunk))
        if sum(map(len, parts)) >= most:
            break
    rows = joined(parts, len(analysis.inputs))
    if len(new := np.flatnonzero(rows.labels == UNLABELLED)):
        return rows, int(new[-1])
    skipped = max(len(rows) - most, 0)
    scores = np.sort(calculation.fit.scores(rows.X[skipped:]), axis=1)
    return rows, skipped + int((scores[:, -1] - scores[:, -2]).argmin())


def _against_threshold(
    calculation: Calculation, function: LinearFunctions, row: int, values: Floats, winner: int
) -> Iterator[Line]:
    digits, lights = calculation.digits, Spotlight(Subject.PROJECTED_POINT, row=row)
    weights = calculation.without_rounding(function.weights)[:, 0]
    products: list[Parts] = [
        ["+" if place else "=", factor(weights[place], digits), r"\times", factor(values[place], digits)]
        for place in range(min(len(values), MOST_SHOWN))
    ]
    if len(values) > MOST_SHOWN:
        products[-1] = ["+", r"\cdots"]
    score, threshold = numeral(float(weights @ values), digits), numeral(-function.constants[0], digits)
    yield equation([rf"{PROJECTED} \mathbf{{x}}"], *products, ["=", score], lights=lights)
    relation = r"\approx" if score == threshold else ">" if winner else "<"
    yield equation([score, relation, "c", "=", threshold], _verdict(winner), lights=lights)


def _against_means(calculation: Calculation, row: int, values: Floats, winner: int) -> Iterator[Line]:
    model, digits = calculation.model, calculation.digits
    if not model.separates_perfectly:  # there the nearest mean along the axes without spread wins outright
        squares, costs = distances_and_costs(model, values)
        for place in sorted(costs.argsort()[:MOST_SHOWN].tolist()):
            k = f"{{{place + 1}}}"
            yield equation(
                [f"D_{k}^2", "=", numeral(squares[place], digits)],
                [cost_formula(calculation, k), "=", numeral(costs[place], digits)],
                lights=Spotlight(Subject.DISTANCE, int(model.classes[place]), row),
            )
    yield equation(_verdict(winner), lights=Spotlight(Subject.DISTANCE, int(model.classes[winner]), row))


def _verdict(winner: int) -> list[str]:
    return [r"\Rightarrow", rf"\mathbf{{x}} \in C_{{{winner + 1}}}"]
