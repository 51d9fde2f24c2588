"""Write the part of the exported script that repeats the recipe: its settings, its functions and the calls."""

import math
from dataclasses import dataclass, field

from app.errors import UserError
from app.report import script_steps as steps
from app.text.i18n import N_, _
from fisher_core import Fit
from fisher_core.classifiers import kernel, logistic

# Each classifier's code and comment, and whether it needs principal_components.
_CLASSIFIERS = {
    "fisher": (steps.FISHER, N_("For each class, the logarithm of each row's probability, up to a constant."), False),
    "quadratic": (steps.QUADRATIC, N_("A normal distribution for each class, with a covariance of its own."), True),
    "logistic": (steps.LOGISTIC, N_("Maximum likelihood, with a weak ridge only if the classes separate."), True),
    "least-squares": (steps.LEAST_SQUARES, N_("Regression on the class indicators, weighted by the priors."), True),
    "nearest-mean": (steps.NEAREST_MEAN, N_("Plain distance to each class's mean, in the units given."), False),
    "kernel": (steps.KERNEL, N_("Fisher's discriminant on each row's nearness to the landmarks."), False),
}


@dataclass
class RecipeCode:
    """Names in the script: ``measured`` is the table's rows, and ``X`` those that the classifier is given."""

    settings: str = ""
    functions: str = ""
    preparing: str = ""  # the lines that make X
    fitting: str = ""  # the lines that make class_scores
    decide: str = "class_scores"  # the function of prepared rows whose largest value wins
    calls: list[str] = field(default_factory=list)  # the functions that prepare rows, in order

    def prepared(self, rows: str) -> str:
        """Write the expression for some rows after every step so far."""
        for call in self.calls:
            rows = f"{call}({rows})"
        return rows


def recipe_code(fit: Fit) -> RecipeCode:
    if fit.recipe.classifier not in _CLASSIFIERS:
        raise UserError(_("There is no script for the classifier {name}.").format(name=fit.recipe.classifier))
    template, comment, turns = _CLASSIFIERS[fit.recipe.classifier]
    code = RecipeCode()
    _add_preparation(code, fit, turns)
    code.functions += template.format(comment=_(comment), tempered=" / TEMPERATURE" * (fit.temperature != 1))
    code.fitting = "" if template is steps.FISHER else "class_scores = fit_classifier(X, y)\n"
    if fit.temperature != 1:
        if code.fitting:
            code.functions += steps.TEMPERED
            code.fitting = "class_scores = tempered(fit_classifier(X, y))\n"
        note = _("Fisher Lab chose this divisor of the log likelihoods by the held-out log loss.")
        code.settings += f"TEMPERATURE = {float(fit.temperature)!r}  # {note}\n"
    if template is steps.LOGISTIC:
        code.settings += f"RIDGE = {logistic.RIDGE!r}\n"
    if isinstance(fit.base, kernel.KernelFisher):
        code.settings += f"RIDGE = {kernel.RIDGE!r}\nINVERSE_WIDTHS = {fit.base.inverse_widths.tolist()!r}\n"
    if fit.cut_off and fit.cut_off.probability != 0.5:
        code.settings += f"POSITIVE, CUT_OFF = {fit.cut_off.positive}, {fit.cut_off.probability!r}\n"
        code.functions += steps.CUT_OFF.format(comment=_("The positive class wins from the cut-off on."))
        code.decide = "with_cut_off"
    comment = _("The place in CLASSES of each of any rows that have the FEATURES.")
    code.functions += steps.CLASSIFY.format(comment=comment, decide=code.decide, prepared=code.prepared("rows"))
    return code


def _add_preparation(code: RecipeCode, fit: Fit, turns: bool) -> None:
    recipe = fit.recipe
    if recipe.transform:
        is_ratio = recipe.transform == "log-ratio"
        comment = _("Natural logarithms, less each row's mean.") if is_ratio else _("Natural logarithms.")
        measurements = (
            f"np.delete(range(len(FEATURES)), {[*recipe.indicators]})" if recipe.indicators else "slice(None)"
        )
        code.functions += steps.LOG.format(comment=comment, measurements=measurements, ratio=steps.RATIO * is_ratio)
        code.calls.append("transform")
    if recipe.select or recipe.components or turns:
        code.functions += steps.STANDARDISE.format(comment=_("A function that gives X mean 0 and variance 1."))
    if recipe.select and _selects_a_flat_feature(fit):
        comment = _("A feature has no spread within classes, and so no F. These are the ones that were selected.")
        code.functions += steps.SELECTED.format(comment=comment, places=list(fit.selected))
        code.calls.append("selected")
    elif recipe.select:
        all_fit = fit.preparation.features <= fit.counts.sum() - len(fit.classes)
        code.settings += f"F_ENTER, F_REMOVE = {recipe.f_enter!r}, {recipe.f_remove!r}\n"
        code.functions += steps.SELECT.format(
            comment=_("Remove the least F under F_REMOVE, or else enter the greatest of at least F_ENTER."),
            partial_f=_("Each feature's F given the others, or -1 if they explain nearly all of it."),
            start=(steps.START_FROM_ALL if all_fit else steps.START_FROM_MOST) * (recipe.select == "backward"),
        )
        code.preparing += f"selected = select({code.prepared('measured')}, y)\n"
        code.calls.append("selected")
    if recipe.components or turns:
        code.functions += steps.COMPONENTS.format(comment=_("A function that gives the principal components of X."))
    if recipe.components:
        code.preparing += f"reduced = principal_components({code.prepared('measured')}, {recipe.components})\n"
        code.calls.append("reduced")
    code.preparing += f"X = {code.prepared('measured')}\n"


def _selects_a_flat_feature(fit: Fit) -> bool:
    spectrum = fit.fisher.spectrum if fit.fisher else None
    is_flat = spectrum is not None and bool((spectrum.within_sizes <= spectrum.noise).any())
    return is_flat or any(math.isinf(step.f) for step in fit.steps)
