"""Measure what a classifier said of rows whose classes are known."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, Frozen, Integers, Labels, read_only
from fisher_core.classifiers.protocol import first_best, softmax
from fisher_core.fitted import Pipeline
from fisher_core.progress import Progress, steps
from fisher_core.sample import Sample
from fisher_core.validation.measures import Roc, auc_interval, confusion, roc, wilson_interval

_BLOCK_CELLS = 1 << 20


@dataclass(frozen=True, eq=False)
class TwoClass:
    """These are the measures of a screening rule; see `assess`. One that would divide by no rows is None.

    Attributes
    ----------
    positive : label
    cut_off : float or None
        None for a classifier with no probabilities.
    sensitivity, specificity : float or None
        The shares of the positive and of the negative rows that were called so.
    positive_predictive_value, negative_predictive_value : float or None
        The shares of the rows called positive and negative that are so. They hold for these rows' mix of classes.
    roc : Roc or None
    auc_interval : (float, float) or None
        DeLong's 95% interval for `auc`.
    """

    positive: object
    cut_off: float | None
    sensitivity: float | None
    specificity: float | None
    positive_predictive_value: float | None
    negative_predictive_value: float | None
    roc: Roc | None
    auc_interval: tuple[float, float] | None

    @property
    def auc(self) -> float | None:
        """Return the area under the ROC curve."""
        return self.roc.area if self.roc else None


@dataclass(frozen=True, eq=False)
class Assessment(Frozen):
    """An assessment holds the scores of n rows whose classes are known, and the measures that follow; see `assess`.

    Attributes
    ----------
    fit : Pipeline
        It gives the classes and the cut-off.
    actual : ndarray of shape (n,)
        The rows' positions among the classes.
    scores : ndarray of shape (n, K)
        Without the cut-off.
    units : int
        The number of groups, or of rows where there are none.
    """

    fit: Pipeline
    actual: Integers
    scores: Floats
    units: int

    @property
    def classes(self) -> Labels:
        """Return the (K,) sorted labels."""
        return self.fit.classes

    @property
    def rows(self) -> int:
        """Return the number of rows, n."""
        return len(self.actual)

    @cached_property
    def chosen(self) -> Integers:
        """Return the (n,) positions of the predicted classes."""
        return read_only(first_best(self.scores + self.fit.cut_off.shift if self.fit.cut_off else self.scores))

    @cached_property
    def predicted(self) -> Labels:
        """Return the (n,) predicted labels."""
        return read_only(self.classes.take(self.chosen))

    @cached_property
    def posterior(self) -> Floats | None:
        """Return the (n, K) probabilities, or None if the classifier has none."""
        return read_only(softmax(self.scores)) if self.fit.has_probabilities else None

    @cached_property
    def confusion(self) -> Integers:
        """Return the (K, K) counts of rows by actual class (down) and predicted class (across)."""
        return read_only(confusion(self.actual, self.chosen, len(self.classes)))

    @property
    def errors(self) -> int:
        """Return the number of rows that were put in a wrong class."""
        return self.rows - int(self.confusion.trace())

    @property
    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% interval for the share of rows that are right, as if there were as many rows as units."""
        return wilson_interval(1 - self.errors / self.rows, self.units)

    @property
    def chance(self) -> float:
        """Return the share that always naming the largest class would get right."""
        return int(self.confusion.sum(axis=1).max()) / self.rows

    @cached_property
    def two_class(self) -> TwoClass | None:
        """Return sensitivity, specificity and the like, or None unless there are two classes."""
        if len(self.classes) != 2:
            return None
        positive = self.fit.recipe.positive_position(self.classes)
        (true_negative, false_positive), (false_negative, true_positive) = (
            self.confusion if positive else self.confusion[::-1, ::-1]
        ).tolist()
        negatives, positives = self._leads(positive)
        both = len(negatives) and len(positives)
        return TwoClass(
            self.classes.tolist()[positive],
            self.fit.recipe.cut_off if self.fit.has_probabilities else None,
            _share(true_positive, false_negative),
            _share(true_negative, false_positive),
            _share(true_positive, false_positive),
            _share(true_negative, false_negative),
            roc(negatives, positives) if both else None,
            auc_interval(negatives, positives) if both else None,
        )

    def cut_off_for(self, sensitivity: float) -> float | None:
        """Return the highest cut-off that reaches a sensitivity here, rounded down as far as no row changes class.

        None if no cut-off does, or if there are not two classes with probabilities.
        """
        if not 0 < sensitivity <= 1:
            raise ValueError(f"sensitivity must be above 0 and at most 1, not {sensitivity}")
        if len(self.classes) != 2 or self.posterior is None:
            return None
        positive = self.fit.recipe.positive_position(self.classes)
        chances = self.posterior[:, positive]
        own = np.sort(chances[self.actual == positive])
        if not len(own):
            return None
        # Near 1, a probability has too few digits left to tell rows apart.
        highest = min(float(own[-max(math.ceil(sensitivity * len(own) - 1e-9), 1)]), 0.9999999)
        if highest < 1e-290:
            return None
        too_low, zeros = chances[chances < highest].max(initial=0), -math.floor(math.log10(highest))
        rounded = (math.floor(highest * 10**places) / 10**places for places in range(zeros + 1, zeros + 12))
        return next((value for value in rounded if too_low < value <= highest), highest)

    def _leads(self, positive: int) -> tuple[Floats, Floats]:
        leads = self.scores[:, positive] - self.scores[:, 1 - positive]
        return leads[self.actual != positive], leads[self.actual == positive]


def assess(
    fit: Pipeline, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None, progress: Progress | None = None
) -> Assessment:
    """Score a fit on rows whose classes are known: a test set, or the rows that it was fitted to.

    Parameters
    ----------
    fit : Fit
    X : array_like of shape (n, d)
    y : array_like of shape (n,)
        Each label must be one of the fit's classes.
    groups : array_like of shape (n,), optional
        They widen the interval.
    progress : callable, optional

    Examples
    --------
    >>> from fisher_core import Recipe
    >>> fit = Recipe().fit([[1], [2], [5], [6]], list("aabb"))
    >>> test = assess(fit, [[0], [4], [7]], list("aab"))
    >>> test.errors, test.two_class.sensitivity, test.two_class.specificity
    (1, 1.0, 0.5)
    """
    sample = Sample.of(X, y, groups)
    if not len(sample.codes):
        raise ValueError("there are no rows to assess")
    known = {label: position for position, label in enumerate(fit.classes.tolist())}
    if strangers := [label for label in sample.classes.tolist() if label not in known]:
        raise ValueError(f"y has labels that are not among the fit's classes: {strangers}")
    actual = np.array([known[label] for label in sample.classes.tolist()])[sample.codes]
    rows, scores = fit.prepare(sample.X), np.empty((len(actual), len(known)), order="F")
    size = max(_BLOCK_CELLS // (len(known) + rows.shape[1]), 1)
    for start, _ in steps(range(0, len(rows), size), progress):
        scores[start : start + size] = fit.rule.scores(rows[start : start + size])
    return Assessment(fit, actual, scores - fit.cut_off.shift if fit.cut_off else scores, sample.unit_count)


def _share(part: int, rest: int) -> float | None:
    return part / (part + rest) if part + rest else None
