"""Adjust any classifier that has probabilities, by a temperature and a cut-off."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, Labels
from fisher_core.classifiers.linear import LinearRule
from fisher_core.classifiers.protocol import LEVEL_ODDS, Classifier, Scorer, ScoresOn, softmax


@dataclass(frozen=True)
class CutOff:
    """A row goes to the class at position ``positive``, of two, if its probability is at least ``probability``."""

    positive: int
    probability: float

    @property
    def shift(self) -> Floats:
        """Return the (2,) terms to add to the log odds, so that the larger one wins."""
        shift = np.zeros(2)
        shift[self.positive] = math.log1p(-self.probability) - math.log(self.probability)
        # A tie goes to the earlier class, but a row right at the cut-off is positive.
        shift[1] += 2 * LEVEL_ODDS * self.positive
        return shift


@dataclass(frozen=True, eq=False)
class Adjusted(Scorer):
    """This classifier divides another's log likelihoods by ``temperature``, and decides by a cut-off.

    The cut-off is part of `scores` and `linear`, so that the largest score wins as ever. It leaves `posterior` alone.
    """

    classes: Labels
    base: Classifier
    priors: Floats
    temperature: float
    cut_off: CutOff | None

    @cached_property
    def linear(self) -> LinearRule | None:
        """Return the scores as affine functions, or None if the boundaries are curved."""
        if (rule := self.base.linear) is None:
            return None
        bonus = self._tempered(rule.bonus) + (self.cut_off.shift if self.cut_off else 0)
        return replace(rule, pooled=rule.pooled.tempered(self.temperature), bonus=bonus)

    def scores(self, X: ArrayLike) -> Floats:
        """Return the (n, K) log odds of (n, d) rows, shifted by the cut-off."""
        return self._decisive(self.base.scores(X))

    def scores_on(self, point: Floats, directions: Floats) -> ScoresOn | None:
        """Return the scores on a flat slice, if the base has a quick way to them."""
        quick = self.base.scores_on(point, directions) if isinstance(self.base, Scorer) else None
        return (lambda places: self._decisive(quick(places))) if quick else None

    def posterior(self, X: ArrayLike) -> Floats:
        """Return the (n, K) probabilities of the classes."""
        return softmax(self._tempered(self.base.scores(X)))

    def _decisive(self, scores: Floats) -> Floats:
        return self._tempered(scores) + self.cut_off.shift if self.cut_off else self._tempered(scores)

    def _tempered(self, scores: Floats) -> Floats:
        if self.temperature == 1:
            return scores
        tempered: Floats = (scores - np.log(self.priors)) / self.temperature + np.log(self.priors)
        return tempered


def adjusted(base: Classifier, priors: Floats, temperature: float, cut_off: CutOff | None) -> Classifier:
    """Return the classifier with these adjustments on top of its own, or itself if there are none."""
    if isinstance(base, Adjusted):
        return replace(base, temperature=base.temperature * temperature, cut_off=cut_off or base.cut_off)
    return Adjusted(base.classes, base, priors, temperature, cut_off) if cut_off or temperature != 1 else base
