"""These steps lead from the two means to the direction w, its threshold and J."""

from collections.abc import Iterator

from app.report.steps.calculation import Calculation
from app.report.steps.notation import MOST_SHOWN, Fraction, Parts, Step, equation, numeral, term
from app.scene.spotlight import Spotlight, Subject
from app.text.i18n import N_, _
from app.text.numbers import coefficient, number
from fisher_core.arrays import column_norms
from fisher_core.coefficients import LinearFunctions
from fisher_core.conventions import Convention, spellings
from fisher_core.lda import working

TEMPERING = N_("T is the factor on the covariance that keeps the probabilities honest with few rows.")
PROJECTED = r"\mathbf{w}^\mathsf{T}"

_GAP = r"\mathbf{m}_2 - \mathbf{m}_1"
_AXIS, _THRESHOLD = Spotlight(Subject.AXIS), Spotlight(Subject.THRESHOLD)


def two_class_steps(calculation: Calculation, function: LinearFunctions) -> Iterator[Step]:
    along = working.along_direction(calculation.model)
    yield from _between(calculation)
    yield _direction(calculation, function)
    yield _threshold(calculation, along, -function.constants[0])
    yield _criterion(calculation, along)


def _between(calculation: Calculation) -> Iterator[Step]:
    gap, lights = working.mean_difference(calculation.model), Spotlight(Subject.GAP)
    first, second = (calculation.vector(working.class_mean(moments)) for moments in calculation.model.moments)
    yield Step(
        _("Difference of means"),
        _("The step from the first mean to the second."),
        (equation([_GAP], ["=", second, "-", first], ["=", calculation.vector(gap)], lights=lights),),
    )
    value = calculation.square(working.outer_square(gap[:MOST_SHOWN]))
    yield Step(
        _("Between-class scatter"),
        _("What a good direction keeps. Some books multiply it by n₁n₂ / n, which leaves w as it is."),
        (equation(["S_B", "=", rf"({_GAP})({_GAP})^\mathsf{{T}}"], ["=", value], lights=lights),),
    )


def _direction(calculation: Calculation, function: LinearFunctions) -> Step:
    unit = calculation.vector(calculation.without_rounding(function.weights))
    if calculation.scatter.inverse is None:
        meaning = _("The within-class scatter has no inverse. None is needed: w is a direction in which the means "
                    "differ and the classes have no spread, at length 1.")  # fmt: skip
        return Step(_("Fisher's direction"), meaning, (equation([r"\mathbf{w}", "=", unit], lights=_AXIS),))
    textbook = calculation.without_rounding(spellings(calculation.model)[Convention.TEXTBOOK])
    gap, length = calculation.vector(working.mean_difference(calculation.model)), float(column_norms(textbook))
    return Step(
        _("Fisher's direction"),
        _("The step from one mean to the other, corrected for the spread. Only its direction matters, so w is "
          "scaled to length 1."),
        (
            equation(
                [r"\mathbf{v}", "=", rf"{calculation.inverse_symbol} ({_GAP})"],
                ["=", calculation.square(calculation.scatter.inverse), gap],
                ["=", calculation.vector(textbook)],
                lights=_AXIS,
            ),
            equation([r"\Vert \mathbf{v} \Vert", "=", numeral(length, calculation.digits)], lights=_AXIS),
            equation([r"\mathbf{w}", "=", r"\mathbf{v}\, /\, \Vert \mathbf{v} \Vert"], ["=", unit], lights=_AXIS),
        ),
    )  # fmt: skip


def _threshold(calculation: Calculation, along: working.AlongDirection, offset: float) -> Step:
    model, digits = calculation.model, calculation.digits
    projected = tuple(
        term(
            rf"{PROJECTED} \mathbf{{m}}_{k}",
            "=",
            numeral(mean, digits),
            lights=Spotlight(Subject.PROJECTED_MEAN, label),
        )
        for (k, label), mean in zip(calculation.classes, along.means.tolist(), strict=True)
    )
    first, second = along.means.tolist()
    total = f"{coefficient(first, digits)} {'−' if second < 0 else '+'} {coefficient(abs(second), digits)}"
    halfway: Parts = ["c", "=", Fraction(total, "2")]
    result: Parts = ["=", numeral(offset, digits)]
    rule = equation([rf"{PROJECTED} \mathbf{{x}} > c \;\Rightarrow\; \mathbf{{x}} \in C_2"], lights=_THRESHOLD)
    cut_off = calculation.fit.cut_off if calculation.fit.recipe.cut_off != 0.5 else None
    if model.separates_perfectly or (model.priors[0] == model.priors[1] and not cut_off):
        meaning = _("The boundary crosses w halfway between the two means.")
        return Step(_("Threshold"), meaning, (projected, equation(halfway, result, lights=_THRESHOLD), rule))
    meaning, odds = _("Unequal priors p move the boundary from halfway, towards the less likely class."), "p_2 / p_1"
    known = [term("p_1", "=", model.priors[0]), term("p_2", "=", model.priors[1])]
    if cut_off:
        meaning = _("The boundary lies where the second class's probability is q, which the cut-off sets.")
        odds = "p_2 (1 - q) / (p_1 q)"
        known.append(term("q", "=", cut_off.probability if cut_off.positive else 1 - cut_off.probability))
    if model.temperature != 1:
        meaning += " " + _(TEMPERING)
        known.append(term("T", "=", model.temperature))
    tempered = "T" * (model.temperature != 1)
    shift = rf"\dfrac{{{tempered} \ln({odds})}}{{(n - 2)\, \Vert \mathbf{{v}} \Vert}}"
    moved = equation(["s", "=", shift], ["=", numeral(along.midpoint - offset, digits)], lights=_THRESHOLD)
    threshold = equation(halfway, ["-", "s"], result, lights=_THRESHOLD)
    return Step(_("Threshold"), meaning, (projected, tuple(known), moved, threshold, rule))


def _criterion(calculation: Calculation, along: working.AlongDirection) -> Step:
    model, lights = calculation.model, Spotlight(Subject.PROJECTED_MEAN)
    ratio = rf"\dfrac{{{PROJECTED} S_B\, \mathbf{{w}}}}{{{PROJECTED} S_W\, \mathbf{{w}}}}"
    if model.shrinkage:
        meaning = _("The squared gap between the projected means over their scatter, here without shrinkage.")
    else:
        meaning = _("The squared gap between the projected means over their scatter. No direction has a larger J.")
    growth = _("Scatter is a sum, so J falls as points are added; the value below it does not.")
    numbers = Fraction(number(along.between), number(along.within))
    return Step(
        _("Fisher's criterion"),
        f"{meaning} {growth}",
        (
            equation([r"J(\mathbf{w})", "=", ratio], ["=", numbers], ["=", model.criterion], lights=lights),
            equation([r"\lambda", "=", r"J\, n_1 n_2\, /\, n"], ["=", model.criterion_eigenvalue]),
        ),
    )
