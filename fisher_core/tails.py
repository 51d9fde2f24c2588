"""Upper tails of the chi-square and F distributions.

mpmath's own `gammainc` and `betainc` take seconds or give up at millions of degrees of freedom. So mpmath supplies
the leading factor, whose logarithms cancel many digits, and the continued fractions of the incomplete
gamma and beta functions the rest.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

_TINY = 1e-300


@cache
def _precise() -> Any:
    """A context of our own, since the precision of mpmath's global one is shared between threads."""
    import mpmath

    context = mpmath.MPContext()
    context.dps = 30
    return context


def chi_square_tail(value: float, freedom: float) -> float:
    """The probability that a chi-square variable exceeds ``value``."""
    if not 0 < value < math.inf:
        return float(value <= 0)
    a, x, mp = freedom / 2, value / 2, _precise()
    factor = float(mp.exp(a * mp.log(x) - x - mp.loggamma(a)))
    if x > a + 1:
        return factor / _fraction(x + 1 - a, ((k * (a - k), x + 2 * k + 1 - a) for k in itertools.count(1)))
    pairs = (((-(a + k - 1) * x, a + 2 * k - 1), (k * x, a + 2 * k)) for k in itertools.count(1))
    return 1 - factor / _fraction(a, itertools.chain.from_iterable(pairs))


def f_tail(value: float, numerator_freedom: float, denominator_freedom: float) -> float:
    """The probability that an F variable exceeds ``value``."""
    if not 0 < value < math.inf:
        return float(value <= 0)
    a, b, mp = denominator_freedom / 2, numerator_freedom / 2, _precise()
    odds = mp.mpf(value) * b / a
    x, rest = 1 / (1 + odds), odds / (1 + odds)
    log_beta = mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(mp.mpf(a) + b)
    factor = float(mp.exp(a * mp.log(x) + b * mp.log(rest) - log_beta))
    if x < (a + 1) / (a + b + 2):
        return factor / a / _fraction(1.0, _beta_terms(a, b, float(x)))
    return 1 - factor / b / _fraction(1.0, _beta_terms(b, a, float(rest)))


def _beta_terms(a: float, b: float, x: float) -> Iterator[tuple[float, float]]:
    for k in itertools.count():
        yield -(a + k) * (a + b + k) * x / ((a + 2 * k) * (a + 2 * k + 1)), 1.0
        yield (k + 1) * (b - k - 1) * x / ((a + 2 * k + 1) * (a + 2 * k + 2)), 1.0


def _fraction(first: float, terms: Iterable[tuple[float, float]]) -> float:
    """``first + a1 / (b1 + a2 / (b2 + ...))`` by Lentz's method."""
    value, upper, lower, settled = first, first, 0.0, 0
    for numerator, denominator in terms:
        upper = (denominator + numerator / upper) or _TINY
        lower = 1 / ((denominator + numerator * lower) or _TINY)
        value *= upper * lower
        # Odd and even terms differ greatly in size, so one small step proves nothing.
        settled = settled + 1 if abs(upper * lower - 1) < 1e-15 else 0
        if settled == 2:
            break
    return value
