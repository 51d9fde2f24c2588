"""Test whether the class means, or the class covariances, really differ. None of them uses shrinkage."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, column_norms
from fisher_core.errors import Undefined
from fisher_core.lda.axes import canonical_axes
from fisher_core.lda.factoring import singular_directions
from fisher_core.lda.model import Model
from fisher_core.lda.moments import MANY_FEATURES, Moments, require_classes
from fisher_core.lda.standardising import column_rounding
from fisher_core.lda.triangles import triangle
from fisher_core.sample import Sample
from fisher_core.tails import chi_square_tail, f_tail, f_tails


@dataclass(frozen=True)
class ChiSquare:
    """A chi-square statistic has its degrees of freedom and its upper tail ``p``."""

    value: float
    freedom: int

    @property
    def p(self) -> float:
        """Return the probability of a greater value if the classes do not differ."""
        return chi_square_tail(self.value, self.freedom)


@dataclass(frozen=True)
class FTest:
    """An F statistic has its degrees of freedom and its upper tail ``p``."""

    value: float
    numerator_freedom: float
    denominator_freedom: float
    _known_p: float | None = field(default=None, repr=False, compare=False)

    @property
    def p(self) -> float:
        """Return the probability of a greater value if the classes do not differ."""
        if self._known_p is not None:
            return self._known_p
        return f_tail(self.value, self.numerator_freedom, self.denominator_freedom)


@dataclass(frozen=True)
class Wilks:
    """This is Wilks' lambda of one axis and all after it, with Bartlett's chi-square."""

    value: float
    test: ChiSquare | Undefined


@dataclass(frozen=True)
class BoxM:
    """This is Box's M with its chi-square. ``statistic`` is None exactly when ``test`` is the reason why."""

    statistic: float | None
    test: ChiSquare | Undefined


def class_distances(model: Model) -> Floats:
    """Return the (K, K) squared Mahalanobis distances ``D^2 = (m_j - m_k)' C^-1 (m_j - m_k)`` between class means.

    C is the pooled covariance, ``S_W / (n - K)``. D^2 is infinite where two means differ along a direction in which
    no class has any spread, as they do when there are more features than rows.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[1], [2], [3], [5], [6], [7]], list("aaabbb"))
    >>> class_distances(model).round(6).tolist()
    [[0.0, 16.0], [16.0, 0.0]]
    """
    axes = canonical_axes(model.spectrum, 0.0) if model.shrinkage else model.axes
    distances: Floats = np.array([((axes.pooled.centres - centre) ** 2).sum(axis=1) for centre in axes.pooled.centres])
    if axes.perfect is not None:
        distances[(axes.perfect.centres[:, None] != axes.perfect.centres).any(axis=2)] = np.inf
    return distances


def distance_tests(model: Model) -> dict[tuple[int, int], FTest | Undefined]:
    """Test whether each two classes j < k, given by their positions in ``model.classes``, have the same mean.

    With v = n - K and r features that are not redundant, ``F = D^2 n_j n_k / (n_j + n_k) (v - r + 1) / (v r)`` on r and
    v - r + 1 degrees of freedom. This is Hotelling's test with the covariance pooled over all the classes.
    The p values are not adjusted for the number of pairs.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[1], [2], [3], [5], [6], [7]], list("aaabbb"))
    >>> test = distance_tests(model)[0, 1]
    >>> round(test.value, 6), round(test.p, 4)
    (24.0, 0.008)
    """
    distances, counts, reason = class_distances(model).tolist(), model.counts.tolist(), _why_no_test(model)
    rank, freedom = model.spectrum.rank, sum(counts) - len(counts)

    def test(j: int, k: int) -> FTest:
        hotelling = distances[j][k] * counts[j] * counts[k] / (counts[j] + counts[k])
        return FTest(hotelling * (freedom - rank + 1) / (freedom * rank), rank, freedom - rank + 1)

    return {pair: reason or test(*pair) for pair in combinations(range(len(counts)), 2)}


def canonical_correlations(model: Model) -> Floats:
    """Return each canonical score's correlation with the classes, ``sqrt(between / total scatter)``, as (axes,).

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[1], [2], [3], [5], [6], [7]], list("aaabbb"))
    >>> (canonical_correlations(model) ** 2 * 28).round(6).tolist()
    [24.0]
    """
    between = column_norms(model.between_factor @ model.scaling)
    correlations: Floats = between / np.hypot(between, column_norms(model.within_factor @ model.scaling))
    return correlations


def wilks_tests(model: Model) -> list[Wilks]:
    """Test, for each axis, whether it and the later ones separate anything.

    Wilks' lambda is the product of 1 / (1 + eigenvalue) over those axes. With r features that are not redundant,
    Bartlett's chi-square is ``-(n - 1 - (r + K) / 2) log lambda``.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[1], [2], [3], [5], [6], [7]], list("aaabbb"))
    >>> (first,) = wilks_tests(model)
    >>> round(first.value, 4), round(first.test.value, 4)
    (0.1429, 6.8107)
    """
    logs = np.log1p(model.unshrunk_eigenvalues)[::-1].cumsum()[::-1].tolist()
    rank, contrasts = model.spectrum.rank, len(model.classes) - 1
    reason = _why_no_test(model)
    return [
        Wilks(math.exp(-log), reason or ChiSquare(_bartlett_rows(model) * log, (rank - axis) * (contrasts - axis)))
        for axis, log in enumerate(logs)
    ]


def rao_f(model: Model) -> FTest | Undefined:
    """Return Wilks' lambda as an F statistic. It is exact with up to three classes or two features.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[1], [2], [3], [5], [6], [7]], list("aaabbb"))
    >>> round(rao_f(model).value, 6)
    24.0
    """
    if reason := _why_no_test(model):
        return reason
    rank, contrasts = model.spectrum.rank, len(model.classes) - 1
    numerator = rank * contrasts
    root = math.sqrt((numerator**2 - 4) / (rank**2 + contrasts**2 - 5)) if numerator > 2 else 1.0
    denominator = root * _bartlett_rows(model) - numerator / 2 + 1
    ratio = math.expm1(float(np.log1p(model.unshrunk_eigenvalues).sum()) / root)
    return FTest(ratio * denominator / numerator, numerator, denominator)


def feature_tests(model: Model) -> list[FTest | Undefined]:
    """Return each feature's one-way analysis of variance: ``F = (between / (K - 1)) / (within / (n - K))``.

    Examples
    --------
    >>> from fisher_core import fit
    >>> model = fit([[1], [2], [3], [5], [6], [7]], list("aaabbb"))
    >>> [round(test.value, 6) for test in feature_tests(model)]
    [24.0]
    """
    spectrum, contrasts = model.spectrum, len(model.classes) - 1
    freedom = int(model.counts.sum()) - len(model.classes)
    between, within = spectrum.scatter.between_sizes, spectrum.within_sizes
    spread = within > spectrum.noise
    values = np.divide(between, within, out=np.zeros(len(within)), where=spread & (between > spectrum.noise))
    values = values**2 * freedom / contrasts
    tails = f_tails(values, contrasts, freedom).tolist() if len(values) > MANY_FEATURES and freedom else None

    def test(column: int) -> FTest | Undefined:
        if not spectrum.varying[column]:
            return Undefined.CONSTANT
        if not spread[column]:
            return Undefined.NO_SPREAD
        return FTest(float(values[column]), contrasts, freedom, tails[column] if tails else None)

    return [test(column) for column in range(len(between))]


def _bartlett_rows(model: Model) -> float:
    return int(model.counts.sum()) - 1 - (model.spectrum.rank + len(model.classes)) / 2


def _why_no_test(model: Model) -> Undefined | None:
    if not model.spectrum.flat_directions:
        return None
    too_few = model.counts.sum() - len(model.classes) < model.spectrum.rank
    return Undefined.TOO_FEW_ROWS if too_few else Undefined.NO_SPREAD


def box_m(X: ArrayLike, y: ArrayLike) -> BoxM:
    """Test whether the classes share one covariance, by Box's ``M = (n - K) log|C| - sum of (n_k - 1) log|C_k|``.

    Parameters
    ----------
    X : array-like of shape (n, d)
    y : array-like of shape (n,)

    Examples
    --------
    >>> round(box_m([[1], [2], [3], [4], [7], [10]], list("aaabbb")).statistic, 4)
    2.0433
    """
    moments = Sample.of(X, y).moments
    require_classes(moments)
    return box_m_of_moments(moments)


def box_m_of_moments(classes: Sequence[Moments]) -> BoxM:
    """Return `box_m` from each class's moments."""
    features = len(classes[0].anchor)
    if any(moments.count <= features for moments in classes):
        return BoxM(None, Undefined.TOO_FEW_ROWS)
    classes = [replace(moments, factor=triangle(moments.factor)) for moments in classes]
    if any(_is_singular(moments) for moments in classes):
        return BoxM(None, Undefined.SINGULAR_CLASS)
    freedoms = np.array([moments.count - 1.0 for moments in classes])
    within = np.concatenate([moments.factor for moments in classes])
    scale = column_norms(within)

    def log_determinant(factor: Floats, freedom: float) -> float:
        return 2 * float(np.linalg.slogdet(factor / scale)[1]) - features * math.log(freedom)

    pooled = log_determinant(triangle(within), freedoms.sum())
    own = np.array([log_determinant(moments.factor, moments.count - 1) for moments in classes])
    statistic, contrasts = max(float(freedoms @ (pooled - own)), 0.0), len(classes) - 1
    size = (2 * features**2 + 3 * features - 1) / (6 * (features + 1) * contrasts)
    correction = size * float((1 / freedoms).sum() - 1 / freedoms.sum())
    return BoxM(statistic, ChiSquare(statistic * (1 - correction), contrasts * features * (features + 1) // 2))


def _is_singular(moments: Moments) -> bool:
    scale = column_norms(moments.factor)
    stored, noise = column_rounding(moments.count, abs(moments.mean) + moments.source_sizes, scale)
    return bool((scale <= stored).any() or not singular_directions(moments.factor / scale, noise / scale)[1].all())
