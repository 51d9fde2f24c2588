"""Write a fitted rule as tables of coefficients, and find the digits that they need when printed."""

import math
from dataclasses import dataclass

import numpy as np

from fisher_core.arrays import EPS, Floats, Frozen, Integers, column_norms
from fisher_core.classifiers.linear import LinearRule, Metric
from fisher_core.errors import Undefined
from fisher_core.lda.model import Model

_FAR_FROM_ZERO = 1e3  # standard deviations; beyond it, functions about zero cancel too many digits
_SMALLEST_WEIGHT = 1e-290  # any smaller, and a float starts to lose it
_ALL_DIGITS = 17


@dataclass(frozen=True, eq=False)
class LinearFunctions(Frozen):
    """These are the functions ``X @ weights + constants`` of (n, d) rows.

    Attributes
    ----------
    weights : ndarray of shape (d, functions)
    constants : ndarray of shape (functions,)

    Examples
    --------
    >>> line = LinearFunctions(np.array([[2.0], [1.0]]), np.array([-3.0]))
    >>> [[1, 5]] @ line.weights + line.constants
    array([[4.]])
    """

    weights: Floats
    constants: Floats

    def at_unit_length(self) -> "LinearFunctions":
        """Divide by the weights' length, unless that would lose one of them, as with weights of 1e-149 and 1e300."""
        size = float(column_norms(self.weights.ravel()))
        if not size or abs(self.weights[self.weights != 0]).min() / size < _SMALLEST_WEIGHT:
            return self
        return LinearFunctions(self.weights / size, self.constants / size)


@dataclass(frozen=True, eq=False)
class ClassificationFunctions:
    """There is one function for each of K classes. A row goes to the class whose function is largest.

    Attributes
    ----------
    main : LinearFunctions
        The K functions.
    tie_break : LinearFunctions or None
        K more, which decide among the classes that a perfect separation leaves level.
    centred : bool
        Whether a term that all the classes share is left out.
    """

    main: LinearFunctions
    tie_break: LinearFunctions | None
    centred: bool


def raw_coefficients(model: Model) -> LinearFunctions:
    """Return the canonical scores as functions of the features.

    Parameters
    ----------
    model : Model

    Returns
    -------
    LinearFunctions
        The (d, axes) weights W are ``model.scaling``. The constants are -m' W, for the mean m of all rows.

    Examples
    --------
    >>> from fisher_core import fit
    >>> raw = raw_coefficients(fit([[0], [2], [4], [6], [8], [10]], list("aaabbb")))
    >>> raw.weights, raw.constants
    (array([[0.5]]), array([-2.5]))
    """
    return LinearFunctions(model.scaling, -(model.origin @ model.scaling))


def standardised_coefficients(model: Model) -> Floats:
    """Return the canonical axes for features that have unit variance within the classes.

    Parameters
    ----------
    model : Model

    Returns
    -------
    ndarray of shape (d, axes)
        W_ij sqrt(C_ii), for the raw weights W and the pooled covariance C.

    Examples
    --------
    >>> from fisher_core import fit
    >>> standardised_coefficients(fit([[0], [2], [4], [6], [8], [10]], list("aaabbb")))
    array([[1.]])
    """
    deviations = model.spectrum.within_sizes / model.spectrum.degrees_of_freedom**0.5
    standardised: Floats = model.scaling * deviations[:, None]
    return standardised


def structure_coefficients(model: Model) -> list[list[float | Undefined]]:
    """Return the correlation of each feature with each canonical score, within the classes.

    Parameters
    ----------
    model : Model

    Returns
    -------
    d lists of length axes
        (C w_j)_i / sqrt(C_ii w_j' C w_j), for the axis w_j and the unshrunk pooled covariance C. Where the feature or
        the score has no spread, the cell is an `Undefined` that says so.

    Examples
    --------
    >>> from fisher_core import fit
    >>> first, second = structure_coefficients(fit([[0, 1], [2, 1], [6, 1], [8, 1]], list("aabb")))
    >>> round(first[0], 6), second[0].name
    (1.0, 'CONSTANT')
    """
    within, spectrum = model.within_factor, model.spectrum
    scores = within @ model.scaling
    feature_sizes, score_sizes = spectrum.within_sizes, column_norms(scores)
    spread_features = feature_sizes > spectrum.noise
    spread_scores = np.isfinite(model.eigenvalues) & (score_sizes > spectrum.noise @ abs(model.scaling))
    features = within / np.where(spread_features, feature_sizes, 1)
    correlations = (features.T @ (scores / np.where(spread_scores, score_sizes, 1))).clip(-1, 1)
    table = correlations.astype(object)
    table[~np.outer(spread_features, spread_scores)] = Undefined.NO_SPREAD
    table[~spectrum.varying] = Undefined.CONSTANT
    return [list(row) for row in table]


def classification_functions(model: Model) -> ClassificationFunctions:
    """Return Fisher's classification functions, as textbooks and SPSS give them.

    Parameters
    ----------
    model : Model

    Returns
    -------
    ClassificationFunctions
        Class k has the weights C^-1 m_k and the constant ln p_k - m_k' C^-1 m_k / 2, for its mean m_k, its prior p_k
        and the pooled covariance C. For data that lie far from zero or separate perfectly, they are those of
        `rule_functions`.

    Examples
    --------
    >>> from fisher_core import fit
    >>> main = classification_functions(fit([[0], [2], [4], [6], [8], [10]], list("aaabbb"))).main
    >>> main.weights, (main.constants - np.log(0.5)).round(6)
    (array([[0.5, 2. ]]), array([-0.5, -8. ]))
    """
    spectrum = model.spectrum
    basis = spectrum.whitener(model.shrinkage) * (spectrum.degrees_of_freedom / model.temperature) ** 0.5
    if model.separates_perfectly or abs(model.origin @ basis).max() > _FAR_FROM_ZERO:
        return rule_functions(model.linear)
    main = _nearest_centre(Metric(basis, model.means @ basis), np.zeros_like(model.origin), np.log(model.priors))
    return ClassificationFunctions(main, None, centred=False)


def rule_functions(rule: LinearRule) -> ClassificationFunctions:
    """Return the class scores of any linear classifier as functions of the features.

    Parameters
    ----------
    rule : LinearRule

    Returns
    -------
    ClassificationFunctions
        The rule's (d, K) weights W, with the constants b - o' W, for its scores b at its origin o.

    Examples
    --------
    >>> rule = LinearRule.from_weights(np.array([10.0]), np.array([[-1.0, 1.0]]), np.zeros(2))
    >>> rule_functions(rule).main.constants
    array([ 10., -10.])
    """
    pooled = _nearest_centre(rule.pooled, rule.origin, rule.bonus)
    if rule.perfect is None:
        return ClassificationFunctions(pooled, None, centred=True)
    tied = len(np.unique(rule.perfect.centres, axis=0)) < len(rule.bonus)
    main = _nearest_centre(rule.perfect, rule.origin, 0.0)
    return ClassificationFunctions(main, pooled if tied else None, centred=True)


def _nearest_centre(metric: Metric, origin: Floats, bonus: Floats | float) -> LinearFunctions:
    weights = metric.weights
    return LinearFunctions(weights, bonus + metric.biases - origin @ weights)


def boundary(rule: LinearRule, first: int = 0, second: int = 1, *, unit: bool = True) -> LinearFunctions | None:
    """Return one function that is positive where the second class beats the first.

    Parameters
    ----------
    rule : LinearRule
    first, second : int
        The places of two classes.
    unit : bool
        Whether to return it `at_unit_length`.

    Returns
    -------
    LinearFunctions or None
        The second class's score less the first's, with (d, 1) weights. None if no feature has a say between them.

    Examples
    --------
    >>> from fisher_core import fit
    >>> line = boundary(fit([[0], [2], [4], [6], [8], [10]], list("aaabbb")).linear)
    >>> line.weights, line.constants
    (array([[1.]]), array([-5.]))
    """
    metric, bonus = rule.pooled, rule.bonus[second] - rule.bonus[first]
    if rule.perfect is not None and (rule.perfect.centres[first] != rule.perfect.centres[second]).any():
        metric, bonus = rule.perfect, 0.0
    start, end = metric.centres[first], metric.centres[second]
    weights = metric.basis @ (end - start)
    if not weights.any():
        return None
    constant = bonus - (end - start) @ (start + end) / 2 - weights @ rule.origin
    function = LinearFunctions(weights[:, None], np.array([constant]))
    return function.at_unit_length() if unit else function


def digits_needed(functions: LinearFunctions, X: Floats, spare: float) -> int:
    """Return the significant figures at which rounded functions put every row in the class that the exact ones do.

    Parameters
    ----------
    functions : LinearFunctions
        One for each class, of which the largest wins, or a single one whose sign decides.
    X : ndarray of shape (n, d)
        The rows to try them on.
    spare : float
        The digits that should outlast cancellation, for the sake of rows that are not in X.

    Returns
    -------
    int
        At most 17. The search starts from spare + log10(median(s / l)), where s is the sum of the sizes of a row's
        terms and l is the lead of its best class.

    Examples
    --------
    >>> rows, weights = np.array([[-1.0], [1.0]]), np.array([[1 / 3]])
    >>> digits_needed(LinearFunctions(weights, np.zeros(1)), rows, 4)
    4
    >>> digits_needed(LinearFunctions(weights, np.array([-2010 / 3])), rows + 2010, 4)
    8
    """
    table = np.vstack([functions.weights, functions.constants])
    if table.shape[1] == 1:
        table = np.hstack([np.zeros_like(table), table])
    table = np.array(list(dict.fromkeys(map(tuple, table.T.tolist())))).T  # equal functions round alike
    if table.shape[1] == 1:
        return math.ceil(spare)
    scores, sizes = _values(table, X), _values(abs(table), abs(X)).max(axis=1)
    classes, best = _winners(scores), scores.max(axis=1)
    scores[np.arange(len(X)), classes] = -np.inf
    leads = best - scores.max(axis=1)
    clear = leads > EPS * sizes  # no number of digits decides a row that lies on a boundary
    if not clear.any():
        return _ALL_DIGITS
    cancelled = math.log10(np.median(sizes[clear] / leads[clear]))
    for digits in range(math.ceil(spare + cancelled), _ALL_DIGITS):
        rounded = np.array([float(f"{value:.{digits}g}") for value in table.ravel().tolist()]).reshape(table.shape)
        if (_winners(_values(rounded, X)) == classes)[clear].all():
            return digits
    return _ALL_DIGITS


def _winners(values: Floats) -> Integers:
    return np.asarray((values.max(axis=1) == values.T).argmax(axis=0))


def _values(table: Floats, X: Floats) -> Floats:
    """Return the (n, K) values. Each function's lie together, so a row's largest is far quicker to find."""
    return np.asarray(table[:-1].T @ X.T + table[-1, :, None]).T
