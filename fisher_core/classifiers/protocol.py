"""Define what every classifier can do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, Frozen, Integers, Labels
from fisher_core.classifiers.linear import LinearRule

ScoresOn = Callable[[Floats], Floats]  # from (n, 2) places on a slice to (n, K) scores

LEVEL_ODDS = 1e-10  # scores that differ by less than this are tied


class Classifier(Protocol):
    """A classifier is a fitted rule for K classes. `Scorer` is a base that needs only `scores`.

    A classifier whose rule is not linear is a frozen dataclass of arrays, numbers and such dataclasses, and holds no
    training rows. That is all that saving it needs.

    Examples
    --------
    >>> from fisher_core import CLASSIFIERS, Recipe
    >>> X, y = [[0], [1], [2], [7], [8], [9]], list("aaabbb")
    >>> {Recipe(classifier=name).fit(X, y).predict([[8]]).item() for name in CLASSIFIERS}
    {'b'}
    """

    @property
    def classes(self) -> Labels:
        """Return the (K,) sorted labels."""

    @property
    def has_probabilities(self) -> bool:
        """Return whether the scores are log odds."""

    @property
    def linear(self) -> LinearRule | None:
        """Return the scores as affine functions, or None if the boundaries are curved."""

    def scores(self, X: ArrayLike) -> Floats:
        """Return the (n, K) scores of (n, d) rows. The largest wins."""

    def predict(self, X: ArrayLike) -> Labels:
        """Return the (n,) classes of (n, d) rows. A tie goes to the earlier class."""

    def posterior(self, X: ArrayLike) -> Floats:
        """Return the (n, K) probabilities of the classes. Raise ValueError unless `has_probabilities`."""


class Scorer(Frozen):
    """This base for classifiers derives `predict` and `posterior` from `scores`."""

    classes: Labels

    @property
    def has_probabilities(self) -> bool:
        """Return whether the scores are log odds."""
        return True

    @property
    def linear(self) -> LinearRule | None:
        """Return the scores as affine functions, or None if the boundaries are curved."""
        return None

    def scores(self, X: ArrayLike) -> Floats:
        """Return the (n, K) scores of (n, d) rows. The largest wins."""
        raise NotImplementedError

    def scores_on(self, point: Floats, directions: Floats) -> ScoresOn | None:
        """Return the scores of ``point + places @ directions`` at a cost that does not grow with d, if possible."""
        return None

    def predict(self, X: ArrayLike) -> Labels:
        """Return the (n,) classes of (n, d) rows. A tie goes to the earlier class."""
        return self.classes.take(first_best(self.scores(X)))

    def posterior(self, X: ArrayLike) -> Floats:
        """Return the (n, K) probabilities of the classes. Raise ValueError unless `has_probabilities`."""
        if not self.has_probabilities:
            raise ValueError("this classifier has no probabilities")
        return softmax(self.scores(X))


@dataclass(frozen=True, eq=False)
class LinearClassifier(Scorer):
    """This classifier is nothing but a `LinearRule`."""

    classes: Labels
    rule: LinearRule
    log_odds: bool = True  # False if the scores give no probabilities

    @property
    def has_probabilities(self) -> bool:
        """Return whether the scores are log odds."""
        return self.log_odds

    @property
    def linear(self) -> LinearRule:
        """Return the rule."""
        return self.rule

    def scores(self, X: ArrayLike) -> Floats:
        """Return the rule's (n, K) scores of (n, d) rows."""
        return self.rule.scores(X)


def softmax(scores: Floats) -> Floats:
    """Turn (n, K) log probabilities that lack their constant into probabilities."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    probabilities: Floats = odds
    return probabilities


def first_best(scores: Floats) -> Integers:
    """Return each row's first class with the largest of (n, K) scores. Rounding must not decide a row on a boundary."""
    if scores.shape[1] == 2:  # argmax along the short axis is ten times slower than one comparison
        return np.asarray(scores[:, 1] > scores[:, 0] + LEVEL_ODDS).view(np.int8)
    best: Integers = (scores.max(axis=1) - LEVEL_ODDS <= scores.T).argmax(axis=0)
    return best
