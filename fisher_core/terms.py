"""Restate a recipe's linear functions in terms of the features themselves, so that they can be worked out by hand.

A feature's *term* is its natural logarithm if the recipe transforms it, and otherwise the feature as it is. Log-ratios,
selection and principal components are all linear in the terms, and so fold into the coefficients.
"""

from dataclasses import replace

import numpy as np

from fisher_core.arrays import Floats
from fisher_core.coefficients import LinearFunctions
from fisher_core.preparation import Preparation


def used_terms(preparation: Preparation) -> list[int]:
    """Return the ascending places of the t features that a prepared row depends on.

    These are the selected ones. A log-ratio depends on every measurement. See `in_terms` for an example.
    """
    used = set(preparation.selection.selected if preparation.selection else range(preparation.features))
    ratios = _ratios(preparation)
    return sorted(used | set(ratios) if used & set(ratios) else used)


def term_values(preparation: Preparation, X: Floats) -> Floats:
    """Return the (n, t) terms of (n, d) rows. See `in_terms` for an example."""
    if preparation.logarithm:
        X = replace(preparation.logarithm, ratio=False).apply(X)
    return X[:, used_terms(preparation)] if preparation.selection else X


def in_terms(preparation: Preparation, functions: LinearFunctions) -> LinearFunctions:
    """Restate functions of prepared rows as functions of the terms.

    Parameters
    ----------
    preparation : Preparation
    functions : LinearFunctions
        With weights of shape (p, m), for rows as the preparation leaves them.

    Returns
    -------
    LinearFunctions
        With weights of shape (t, m). They have the same values on `term_values` as the others on prepared rows.

    Examples
    --------
    >>> from fisher_core.preprocessing.logarithm import Logarithm
    >>> from fisher_core.preprocessing.selection import Selection
    >>> second_ratio = Preparation(2, Logarithm(ratio=True), Selection((1,), ()))
    >>> used_terms(second_ratio), term_values(second_ratio, np.array([[1, np.e]])).tolist()
    ([0, 1], [[0.0, 1.0]])
    >>> in_terms(second_ratio, LinearFunctions(np.array([[6.0]]), np.zeros(1))).weights.tolist()
    [[-3.0], [3.0]]
    """
    if not preparation.changes_rows:
        return functions
    weights, constants = functions.weights, functions.constants
    if components := preparation.components:
        weights = components.weights @ weights
        constants = constants - components.origin @ weights
    whole = np.zeros((preparation.features, len(constants)))
    whole[list(preparation.selection.selected) if preparation.selection else slice(None)] = weights
    if ratios := _ratios(preparation):
        whole[ratios] -= whole[ratios].mean(axis=0)
    return LinearFunctions(whole[used_terms(preparation)], constants)


def _ratios(preparation: Preparation) -> list[int]:
    if (logarithm := preparation.logarithm) is None or not logarithm.ratio:
        return []
    return sorted(set(range(preparation.features)) - set(logarithm.indicators))
