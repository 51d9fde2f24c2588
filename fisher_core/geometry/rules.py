"""Make rules that decide by one number: the first axis with its threshold, and a compared direction as a classifier.

With two classes the first axis is measured as ``w @ x`` for the unit direction w. With more, it is the score LD1.
"""

import numpy as np

from fisher_core.arrays import Floats, Labels, column_norms
from fisher_core.classifiers.linear import LinearRule
from fisher_core.classifiers.protocol import LinearClassifier, softmax
from fisher_core.coefficients import boundary
from fisher_core.fitted import Fit
from fisher_core.geometry.directions import Rule
from fisher_core.lda.model import Model


def along_first_axis(model: Model, scores: Floats) -> Floats:
    """Turn (n,) scores on LD1 into (n,) places along the first axis.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[0], [2], [4], [6]], list("aabb"))
    >>> along_first_axis(model, model.transform([[5]])[:, 0]).round(9)
    array([5.])
    """
    if len(model.classes) != 2:
        return scores
    return np.asarray(scores / column_norms(model.scaling[:, 0]) + model.direction @ model.origin)


def first_axis_scores(model: Model, places: Floats | float) -> Floats:
    """Turn places along the first axis back into scores on LD1.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[0], [2], [4], [6]], list("aabb"))
    >>> bool(np.isclose(first_axis_scores(model, 5.0), model.transform([[5]])[0, 0]))
    True
    """
    if len(model.classes) != 2:
        return np.asarray(places)
    return np.asarray((places - model.direction @ model.origin) * column_norms(model.scaling[:, 0]))


def first_axis_middle(model: Model) -> float:
    """Return the mean of the class means along the first axis. No prior moves it.

    Examples
    --------
    >>> from fisher_core import fit
    >>> round(first_axis_middle(fit([[0], [2], [4], [6]], list("aabb"), priors=[0.1, 0.9])), 9)
    3.0
    """
    return float(along_first_axis(model, model.centroids[:, 0]).mean())


def first_axis_threshold(fit: Fit, model: Model) -> float | None:
    """Return the place on the first axis at which a fit changes class, with its priors and cut-off.

    Parameters
    ----------
    fit : Fit
    model : Model
        Its Fisher model.

    Returns
    -------
    float or None
        None unless the fit is Fisher's for two classes, since no other is decided by that axis alone.

    Examples
    --------
    >>> from fisher_core import Recipe
    >>> fit = Recipe().fit([[0], [2], [4], [6]], list("aabb"))
    >>> round(first_axis_threshold(fit, fit.fisher), 9)
    3.0
    """
    if fit.recipe.classifier != "fisher" or len(model.classes) != 2 or fit.rule.linear is None:
        return None
    line = boundary(fit.rule.linear)
    return None if line is None else float(-line.constants[0] / (line.weights[:, 0] @ model.direction))


def deciding_priors(fit: Fit) -> Floats:
    """Return the (K,) priors that would move Fisher's boundary as the fit's priors and cut-off do together.

    Examples
    --------
    >>> from fisher_core import Recipe
    >>> deciding_priors(Recipe(cut_off=0.2).fit([[0], [2], [4], [6]], list("aabb"))).round(9)
    array([0.2, 0.8])
    """
    linear = fit.rule.linear
    return fit.priors if linear is None or fit.recipe.cut_off == 0.5 else softmax(linear.bonus[None])[0]


def rule_classifier(rule: Rule, classes: Labels, near: Floats) -> LinearClassifier:
    """Make a classifier of a rule in the plane. It has probabilities if the rule has a finite slope.

    Parameters
    ----------
    rule : Rule
    classes : ndarray of shape (2,)
    near : ndarray of shape (2,)
        A point among the data, so that data far from zero keep their digits.

    Examples
    --------
    >>> rule_classifier(Rule(np.array([1.0, 0.0]), 3.0, 1.0), np.array(["a", "b"]), np.zeros(2)).predict([[4, 0]])
    array(['b'], dtype='<U1')
    """
    on_boundary = near + (rule.offset - rule.direction @ near) * rule.direction
    has_odds = 0 < rule.slope < np.inf
    weights = np.column_stack([np.zeros(2), rule.direction * (rule.slope if has_odds else 1)])
    return LinearClassifier(classes, LinearRule.from_weights(on_boundary, weights, np.zeros(2)), has_odds)
