"""Compare a recipe's held-out errors with those of shuffled classes, by the permutation test."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, Frozen, Integers
from fisher_core.classifiers.protocol import first_best
from fisher_core.errors import NoDiscriminantError
from fisher_core.fitted import Fit
from fisher_core.inputs import resolve_priors
from fisher_core.lda.model import Model
from fisher_core.lda.relabelling import Relabelling
from fisher_core.lda.shrinkage import SHRINKAGES
from fisher_core.preprocessing.components import principal_components
from fisher_core.progress import Progress, part, steps
from fisher_core.recipe import Recipe, fit_sample, transformed
from fisher_core.sample import Sample
from fisher_core.validation.folds import MOST_REFITS, Folding

# Beyond these, the work that shuffles can share costs more than it saves.
_MOST_SHARED_ROWS, _MOST_SHARED_GROUP = 1000, 20
_BATCH_CELLS = 1 << 17
_HELD_LABELS = 1 << 22
_SHUFFLES_AT_A_TIME = 2000


@dataclass(frozen=True, eq=False)
class PermutationTest(Frozen):
    """This is what `permutation_test` found with N shuffles.

    Attributes
    ----------
    errors : int
        The held-out errors with the real classes.
    shuffled_errors : ndarray of shape (N,)
        Those of each shuffle.

    Examples
    --------
    >>> PermutationTest(3, np.array([9, 3, 12, 8])).p
    0.4
    """

    errors: int
    shuffled_errors: Integers

    @property
    def p(self) -> float:
        """Return (1 + the shuffles with no more errors) / (N + 1)."""
        return (1 + int(np.count_nonzero(self.shuffled_errors <= self.errors))) / (len(self.shuffled_errors) + 1)


def permutation_test(
    recipe: Recipe,
    X: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike | None = None,
    *,
    shuffles: int = 999,
    seed: int = 0,
    progress: Progress | None = None,
) -> PermutationTest:
    """Test whether the held-out errors are fewer than with shuffled classes, redoing the whole recipe for each.

    Groups that lie in one class swap classes whole. In other groups, the rows swap classes with each other.

    Parameters
    ----------
    recipe, X, y, groups, progress
        As for `hold_out`.
    shuffles : int
    seed : int
        It chooses the shuffles, and any ten folds.

    Examples
    --------
    >>> X, y = np.arange(60.0)[:, None], np.arange(60) // 30
    >>> permutation_test(Recipe(), X, y, shuffles=99).p
    0.01
    """
    if not isinstance(shuffles, int | np.integer) or shuffles < 1:
        raise ValueError(f"shuffles must be a whole number, at least 1, not {shuffles!r}")
    sample = transformed(recipe, Sample.of(X, y, groups))[1]
    recipe, random = replace(recipe, transform=None), np.random.default_rng(seed)
    first = part(progress, 0, 1 / (shuffles + 1))
    whole = fit_sample(recipe, sample, part(first, 0, 0.1))
    folding = _for_errors(Folding.of(recipe, sample, whole, seed), whole)
    errors, shuffled_errors = _errors(folding.scores(part(first, 0.1, 1)), sample.codes, whole), []
    count = _counter(folding, whole)
    for start in range(0, shuffles, _SHUFFLES_AT_A_TIME):
        end = min(start + _SHUFFLES_AT_A_TIME, shuffles)
        labellings = (_shuffled(sample, random) for _ in range(start, end))
        own = part(progress, (start + 1) / (shuffles + 1), (end + 1) / (shuffles + 1))
        shuffled_errors.append(count(folding, whole, labellings, end - start, own))
    return PermutationTest(int(errors), np.concatenate(shuffled_errors))


def _counter(folding: Folding, whole: Fit) -> Callable[[Folding, Fit, Iterator[Integers], int, Progress], Integers]:
    """Return the way to count the shuffles' errors that shares the most work among them."""
    if _can_share(folding, whole):
        return _shared_errors
    recipe = folding.recipe
    if recipe.components and not recipe.select and folding.scheme != "folds":  # ten folds depend on the classes
        return _errors_on_components
    return _separate_errors


def _for_errors(folding: Folding, whole: Fit) -> Folding:
    """With equal priors and no cut-off, no temperature changes a prediction, so none need be sought."""
    if folding.recipe.priors == "equal" and not whole.cut_off:
        return replace(folding, caution=folding.caution._replace(tempers=False))
    return folding


def _errors(scores: Floats, codes: Integers, whole: Fit) -> Integers:
    """Count the errors among (..., n, K) scores."""
    shifted = scores + whole.cut_off.shift if whole.cut_off else scores
    chosen = first_best(shifted.reshape(-1, shifted.shape[-1])).reshape(codes.shape)
    return np.asarray(np.count_nonzero(chosen != codes, axis=-1))


def _relabelled(folding: Folding, codes: Integers) -> Folding:
    sample = replace(folding.sample, codes=codes)
    priors = resolve_priors(folding.recipe.priors, sample.counts)
    return replace(folding.without_closed_form(), sample=sample, priors=priors)


def _separate_errors(
    folding: Folding, whole: Fit, labellings: Iterator[Integers], count: int, progress: Progress
) -> Integers:
    errors = np.empty(count, dtype=np.intp)
    for (index, own), codes in zip(steps(range(count), progress), labellings, strict=True):
        shuffled = _relabelled(folding, codes)
        if folding.has_closed_form:
            with contextlib.suppress(NoDiscriminantError):
                fit = fit_sample(folding.recipe, shuffled.sample, None, folding.caution)
                shuffled = Folding.of(folding.recipe, shuffled.sample, fit, folding.seed)
        errors[index] = _errors(shuffled.scores(own), codes, whole)
    return errors


def _errors_on_components(
    folding: Folding, whole: Fit, labellings: Iterator[Integers], count: int, progress: Progress
) -> Integers:
    """Find each fold's components once, and fit the classifier to them for every shuffle."""
    errors, size = np.zeros(count, dtype=np.intp), max(_HELD_LABELS // len(folding.sample.codes), 1)
    for start, batch_progress in steps(range(0, count, size), progress):
        batch = list(islice(labellings, size))
        for places, fold_progress in steps(folding.sample.each_unit(), batch_progress):
            reduced = _on_components(folding, places)
            for (index, codes), _ in steps(list(enumerate(batch, start)), fold_progress):
                errors[index] += _errors(_refitted_scores(reduced, codes, places), codes[places], whole)
    return errors


def _on_components(folding: Folding, places: Integers) -> Folding:
    """Return the folding with all rows on the components of those outside ``places``, which no class changes."""
    recipe, sample = folding.recipe, folding.sample
    if recipe.components and len(places) < len(sample.codes):
        with contextlib.suppress(NoDiscriminantError):  # the rows are all the same, so the priors will decide
            components = principal_components(sample.without(places).moments, recipe.components)
            moments = [components.apply_moments(own) for own in sample.moments]
            reduced = replace(sample, X=components.apply(sample.X)).with_moments(moments)
            return replace(folding, recipe=replace(recipe, components=None), sample=reduced)
    return folding


def _refitted_scores(folding: Folding, codes: Integers, places: Integers) -> Floats:
    shuffled = _relabelled(folding, codes)
    return shuffled.scores_in(shuffled.refit(places, None))


def _can_share(folding: Folding, whole: Fit) -> bool:
    """Return whether every shuffle has the same folds, in which only Fisher's model depends on the classes."""
    sample = folding.sample
    if not isinstance(whole.base, Model) or whole.recipe.select or folding.places_in_closed_form:
        return False
    small_groups = not whole.few_rows or np.bincount(sample.units).max() <= _MOST_SHARED_GROUP
    return bool(small_groups and 2 < sample.unit_count <= MOST_REFITS and len(sample.codes) <= _MOST_SHARED_ROWS)


def _shared_errors(
    folding: Folding, whole: Fit, labellings: Iterator[Integers], count: int, progress: Progress
) -> Integers:
    """Go through the folds once, and in each through all the shuffles."""
    codes, errors, classes = np.array(list(labellings)), np.zeros(count, dtype=np.intp), len(folding.priors)
    members = codes == np.arange(classes)[:, None, None]
    priors = np.array([resolve_priors(folding.recipe.priors, counts) for counts in members.sum(axis=2).T]).T
    size = max(_BATCH_CELLS // (classes * codes.shape[1] * (len(SHRINKAGES) if whole.few_rows else classes)), 1)
    for places, fold_progress in steps(folding.sample.each_unit(), progress):
        reduced, kept = _on_components(folding, places), np.delete(members, places, axis=2)
        shrinkage = None if whole.few_rows else whole.shrinkage
        shared = Relabelling(reduced.sample.without(places), reduced.sample.X[places], shrinkage)
        for start, _ in steps(range(0, count, size), fold_progress):
            batch = slice(start, start + size)
            scores, trusted = shared.scores(kept[:, batch], priors[:, batch])
            for index in (~trusted).nonzero()[0]:
                scores[index] = _refitted_scores(reduced, codes[batch][index], places)
            errors[batch] += _errors(scores, codes[batch, places], whole)
    return errors


def _shuffled(sample: Sample, random: "np.random.Generator") -> Integers:
    codes, groups = sample.codes, sample.groups
    if groups is None:
        return random.permutation(codes)
    shuffled = np.empty_like(codes)
    shuffled[groups.argsort(kind="stable")] = codes[np.lexsort((random.random(len(codes)), groups))]
    classes = sample.class_of_units
    pure = classes >= 0
    classes[pure] = random.permutation(classes[pure])
    return np.where(pure[groups], classes[groups], shuffled)
