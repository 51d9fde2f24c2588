"""These steps lead from three or more means to the canonical axes and the rule."""

from collections.abc import Iterator

from app.report.steps.calculation import Calculation
from app.report.steps.notation import MOST_SHOWN, Parts, Step, equation, listed, matrix, term
from app.report.steps.two_classes import TEMPERING
from app.scene.spotlight import Spotlight, Subject
from app.text.i18n import _
from fisher_core.lda import working


def more_class_steps(calculation: Calculation) -> Iterator[Step]:
    yield _between(calculation)
    yield _eigenproblem(calculation)
    yield _axes(calculation)
    yield _decision(calculation)


def cost_formula(calculation: Calculation, k: int | str) -> str:
    """Write what the winning class makes smallest."""
    return rf"D_{k}^2 {'/ T' * (calculation.model.temperature != 1)} - 2\, \ln p_{k}"


def _between(calculation: Calculation) -> Step:
    model, lights = calculation.model, Spotlight(Subject.BETWEEN)
    shifts = [
        term(rf"\mathbf{{m}}_{k} - \mathbf{{m}}", "=", matrix(shift), lights=Spotlight(Subject.BETWEEN, label))
        for (k, label), shift in zip(calculation.classes, working.mean_deviations(model), strict=False)
    ]
    definition = r"\sum_k\; n_k (\mathbf{m}_k - \mathbf{m})(\mathbf{m}_k - \mathbf{m})^\mathsf{T}"
    return Step(
        _("Between-class scatter"),
        _("How the class means spread about the mean m of all points: what a good direction keeps."),
        (
            equation([r"\mathbf{m}", "=", calculation.vector(working.overall_mean(model))], lights=lights),
            listed(shifts, len(model.classes)),
            equation(["S_B", "=", definition], ["=", calculation.square(calculation.scatter.between)], lights=lights),
        ),
    )


def _eigenproblem(calculation: Calculation) -> Step:
    model = calculation.model
    meaning = _("Each solution is an axis, and its eigenvalue λ is the scatter between classes over that within them.")
    lines = [equation([rf"S_B\, \mathbf{{w}} = \lambda\, {calculation.within_symbol}\, \mathbf{{w}}"])]
    if model.separates_perfectly:
        meaning += " " + _("An axis with no spread within classes has an infinite λ.")
    else:
        name, quotient = f"{calculation.inverse_symbol} S_B", working.scatter_quotient(model, MOST_SHOWN)
        lines.append(equation([name, "=", calculation.square(quotient)]))
        polynomial: list[Parts] = []
        if calculation.features == 2:
            trace, determinant = working.characteristic(model)
            polynomial = [["=", r"\lambda^2", "-", trace, r"\lambda", "+", determinant]]
        lines.append(equation([rf"\det({name} - \lambda I)"], *polynomial, ["=", 0]))
    eigenvalues = [
        term(rf"\lambda_{rank + 1}", "=", value, lights=Spotlight(Subject.AXIS, axis=rank))
        for rank, value in enumerate(model.eigenvalues[:MOST_SHOWN].tolist())
    ]
    return Step(_("The eigenproblem"), meaning, (*lines, listed(eigenvalues, len(model.eigenvalues))))


def _axes(calculation: Calculation) -> Step:
    scaling = calculation.model.scaling
    axes = [
        term(rf"\mathbf{{w}}_{rank + 1}", "=", calculation.vector(axis), lights=Spotlight(Subject.AXIS, axis=rank))
        for rank, axis in enumerate(calculation.without_rounding(scaling[:, :MOST_SHOWN]).T)
    ]
    meaning = _("The eigenvectors, scaled to variance 1 within classes (or overall, on an axis with no spread).")
    return Step(_("Canonical axes"), meaning, (listed(axes, scaling.shape[1]),))


def _decision(calculation: Calculation) -> Step:
    model, lights = calculation.model, Spotlight(Subject.THRESHOLD)
    meaning = _("A point goes to the class with the smallest value: its squared distance D from the mean, measured "
                "on the axes, less a reward for the prior p.")  # fmt: skip
    if model.separates_perfectly:
        meaning += " " + _("Axes with no spread decide first, and the others only break ties.")
    priors = [term(f"p_{k}", "=", prior) for k, prior in enumerate(model.priors[:MOST_SHOWN].tolist(), 1)]
    known = listed(priors, len(model.priors))
    if model.temperature != 1:
        meaning += " " + _(TEMPERING)
        known += (term("T", "=", model.temperature),)
    distance = r"D_k^2 = \sum_j\; (\mathbf{w}_j^\mathsf{T} (\mathbf{x} - \mathbf{m}_k))^2"
    choice = rf"\mathrm{{argmin}}_k\; ({cost_formula(calculation, 'k')})"
    lines = equation([distance], lights=lights), equation([choice], lights=lights), known
    return Step(_("The decision"), meaning, lines)
