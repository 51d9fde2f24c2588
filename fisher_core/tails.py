"""Find the upper tails of the chi-square and F distributions.

mpmath's own `gammainc` and `betainc` take seconds or give up at millions of degrees of freedom. So mpmath supplies
the leading factor, whose logarithms cancel many digits, and the continued fractions of the incomplete
gamma and beta functions the rest.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats

_Values = TypeVar("_Values", float, Floats)

_TINY = 1e-200
_BLOCK = 1 << 13


@cache
def _precise() -> Any:
    """Return a context of our own, since the precision of mpmath's global one is shared between threads."""
    import mpmath

    context = mpmath.MPContext()
    context.dps = 30
    return context


def chi_square_tail(value: float, freedom: float) -> float:
    """Return the probability that a chi-square variable exceeds ``value``.

    Examples
    --------
    >>> round(chi_square_tail(5.9915, 2), 5)
    0.05
    """
    if not 0 < value < math.inf:
        return float(value <= 0)
    a, x, mp = freedom / 2, value / 2, _precise()
    factor = float(mp.exp(a * mp.log(x) - x - mp.loggamma(a)))
    if x > a + 1:
        return factor / _fraction(x + 1 - a, ((k * (a - k), x + 2 * k + 1 - a) for k in itertools.count(1)))
    pairs = (((-(a + k - 1) * x, a + 2 * k - 1), (k * x, a + 2 * k)) for k in itertools.count(1))
    return 1 - factor / _fraction(a, itertools.chain.from_iterable(pairs))


def f_tail(value: float, numerator_freedom: float, denominator_freedom: float) -> float:
    """Return the probability that an F variable exceeds ``value``.

    Examples
    --------
    >>> round(f_tail(4.9646, 1, 10), 5)
    0.05
    """
    if not 0 < value < math.inf:
        return float(value <= 0)
    a, b, mp = denominator_freedom / 2, numerator_freedom / 2, _precise()
    odds = mp.mpf(value) * b / a
    x, rest = 1 / (1 + odds), odds / (1 + odds)
    factor = float(mp.exp(a * mp.log(x) + b * mp.log(rest) - _log_beta(a, b)))
    if x < (a + 1) / (a + b + 2):
        return factor / _beta_fraction(a, b, float(x))
    return 1 - factor / _beta_fraction(b, a, float(rest))


def f_tails(values: ArrayLike, numerator_freedom: float, denominator_freedom: float) -> Floats:
    """Return `f_tail` of each of (n,) values, far more quickly, and right to about eight figures.

    Examples
    --------
    >>> f_tails([0, 4.9646, math.inf], 1, 10).round(5).tolist()
    [1.0, 0.05, 0.0]
    """
    given = np.asarray(values, dtype=float)
    a, b = denominator_freedom / 2, numerator_freedom / 2
    tails, log_beta = np.where(given <= 0, 1.0, 0.0), float(_log_beta(a, b))
    ordinary = np.flatnonzero((given > 0) & (given < math.inf))
    ordinary = ordinary[given[ordinary].argsort()]  # neighbours need about as many terms
    for start in range(0, len(ordinary), _BLOCK):
        places = ordinary[start : start + _BLOCK]
        log_odds = np.log(given[places]) + math.log(b / a)
        shared = np.log1p(np.exp(-abs(log_odds)))  # as logaddexp does, at a fraction of its cost
        log_x, log_rest = -np.maximum(log_odds, 0) - shared, np.minimum(log_odds, 0) - shared
        x, factor = np.exp(log_x), np.exp(a * log_x + b * log_rest - log_beta)
        far = x < (a + 1) / (a + b + 2)
        tails[places[far]] = factor[far] / _beta_fraction(a, b, x[far])
        tails[places[~far]] = 1 - factor[~far] / _beta_fraction(b, a, np.exp(log_rest[~far]))
    return tails


def _log_beta(a: float, b: float) -> Any:
    mp = _precise()
    return mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(mp.mpf(a) + b)


def _beta_fraction(a: float, b: float, x: _Values) -> _Values:
    def terms() -> Iterator[tuple[_Values, float]]:
        for k in itertools.count():
            yield -(a + k) * (a + b + k) / ((a + 2 * k) * (a + 2 * k + 1)) * x, 1.0
            yield (k + 1) * (b - k - 1) / ((a + 2 * k + 1) * (a + 2 * k + 2)) * x, 1.0

    return a * _fraction(1.0, terms())


def _fraction(first: float, terms: Iterable[tuple[_Values, float]]) -> _Values:
    """Evaluate ``first + a1 / (b1 + a2 / (b2 + ...))`` by Lentz's method, for numbers or arrays."""
    value: Any = first
    upper, lower, was_small, settled = value, 0 * value, False, False
    for numerator, denominator in terms:
        upper = denominator + numerator / upper + _TINY
        lower = 1 / (denominator + numerator * lower + _TINY)
        step = upper * lower
        value = value * step
        # Odd and even terms differ greatly in size, so one small step proves nothing.
        small = abs(step - 1) < 1e-15
        settled, was_small = settled | (small & was_small), small
        if np.asarray(settled).all():
            break
    return cast(_Values, value)
