"""Give a linear classifier's functions in terms of the user's own columns, with the cut-off in them."""

from dataclasses import replace

from app.analysis.analysis import Analysis
from fisher_core import Fit, Model
from fisher_core.coefficients import (
    ClassificationFunctions,
    LinearFunctions,
    boundary,
    classification_functions,
    rule_functions,
)
from fisher_core.terms import in_terms, used_terms


def own_model(analysis: Analysis) -> Model | None:
    """Return Fisher's model if it is the classifier, and None if it only lends another its axes."""
    return analysis.fit.base if analysis.fit and isinstance(analysis.fit.base, Model) else None


def has_functions(analysis: Analysis) -> bool:
    return analysis.fit is not None and analysis.fit.rule.linear is not None


def is_logged(fit: Fit, place: int) -> bool:
    """Say whether an input enters the functions by its logarithm."""
    return bool(fit.recipe.transform) and place not in fit.recipe.indicators


def term_names(analysis: Analysis, fit: Fit) -> list[str]:
    """Name what the functions' weights multiply, such as ``ln(wing)`` and ``sex=M``."""
    names = analysis.input_names
    return [f"ln({names[k]})" if is_logged(fit, k) else names[k] for k in used_terms(fit.preparation)]


def pair_function(fit: Fit, first: int = 0, second: int = 1) -> LinearFunctions | None:
    """Return the function that is positive where the second class beats the first, if it is linear.

    Fisher's has length 1, as it is drawn. Any other is the difference of the two scores, such as the log odds.
    """
    if (rule := fit.rule.linear) is None or (function := boundary(rule, first, second, unit=False)) is None:
        return None
    function = in_terms(fit.preparation, function)
    return function.at_unit_length() if isinstance(fit.base, Model) else function


def class_functions(fit: Fit) -> ClassificationFunctions:
    """Return a function for each class, of which the largest wins. The classifier must be linear."""
    assert fit.rule.linear is not None
    if not isinstance(fit.base, Model) or fit.base.separates_perfectly:
        found = rule_functions(fit.rule.linear)
    else:
        found = classification_functions(fit.base)
        if fit.cut_off:
            found = replace(found, main=replace(found.main, constants=found.main.constants + fit.cut_off.shift))
    tie_break = found.tie_break and in_terms(fit.preparation, found.tie_break)
    return replace(found, main=in_terms(fit.preparation, found.main), tie_break=tie_break)
