"""Choose which rows are held out together, and score them by a recipe that is learnt again without them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from fisher_core.arrays import Floats, Frozen, Integers
from fisher_core.classifiers.method import LeavingOut, RowsLeftOut, Settings
from fisher_core.errors import NoDiscriminantError
from fisher_core.fitted import Fit
from fisher_core.lda.left_out import LeftOut, left_out, suits_closed_form
from fisher_core.lda.model import Model
from fisher_core.lda.moments import MANY_FEATURES, class_members
from fisher_core.progress import Progress, part, steps
from fisher_core.recipe import Recipe, fit_sample
from fisher_core.sample import Sample
from fisher_core.tuning import Caution
from fisher_core.validation.by_row import held_out_log_odds
from fisher_core.validation.on_components import folds_on_components

Scheme = Literal["rows", "groups", "folds"]

MOST_REFITS = 200
_FOLDS = 10
_BLOCK_CELLS = 1 << 21
_MOST_WORK = 2e10  # refits times rows times features squared


@dataclass(frozen=True, eq=False)
class Fold:
    """A fold holds rows that were held out, and the fit to the others."""

    places: Integers
    classes: Integers  # the positions of the classes that still have rows
    fit: Fit | None  # None if the other rows have no discriminant


@dataclass(frozen=True, eq=False)
class Folding(Frozen):
    """A folding is a recipe and a sample, ready to be split. The transform learns nothing, so it is done already."""

    recipe: Recipe  # with no transform and no cut-off
    sample: Sample
    priors: Floats
    caution: Caution
    model: Model | None  # the full data's, if a fold learns nothing but Fisher's model
    rows_left_out: RowsLeftOut | None  # the closed form of another classifier, if it serves
    seed: int

    @classmethod
    def of(cls, recipe: Recipe, sample: Sample, fit: Fit, seed: int) -> "Folding":
        """Make the folding of a sample that is transformed already, from the fit to all of it."""
        plain = replace(recipe, transform=None, positive=None, cut_off=0.5)
        leaving_out = _leaving_out(fit) if sample.groups is None else None
        rows_left_out = leaving_out(fit.classes, fit.moments, Settings(fit.priors)) if leaving_out else None
        return cls(plain, sample, fit.priors, fit.caution, _plain_model(fit), rows_left_out, seed)

    def without_closed_form(self) -> "Folding":
        """Return the folding in which every fold is refitted."""
        return replace(self, model=None, rows_left_out=None)

    @property
    def has_closed_form(self) -> bool:
        """Return whether `scores` needs no refits, but for a few unusual units."""
        return bool(self.model or self.rows_left_out) and (self.sample.groups is None or self.places_in_closed_form)

    @property
    def places_in_closed_form(self) -> bool:
        """Return whether `closed_folds` can be used."""
        return self.model is not None and not self.model.shrinkage and suits_closed_form(self.model.spectrum)

    @property
    def scheme(self) -> Scheme:
        """Return what is held out at a time."""
        if not self.has_closed_form and self.sample.unit_count > MOST_REFITS:
            return "folds"
        return "rows" if self.sample.groups is None else "groups"

    def scores(self, progress: Progress | None, visit: Callable[[Fold | LeftOut], None] | None = None) -> Floats:
        """Return the (n, K) held-out scores. ``visit`` is shown the folds, where making them again would be slow."""
        sample, scores = self.sample, np.empty((len(self.sample.codes), len(self.priors)), order="F")
        if self.rows_left_out:
            return self._scores_by_row(self.rows_left_out, scores, progress)
        by_row = self.model if sample.groups is None else None
        if by_row and not (visit and sample.X.shape[1] > MANY_FEATURES and self.places_in_closed_form):
            return held_out_log_odds(by_row, sample.X, sample.codes, progress)
        done = 0.0
        for fold in self.closed_folds(progress) if self.has_closed_form else self.refitted_folds(progress):
            if isinstance(fold, Fold):
                scores[fold.places] = self.scores_in(fold)
            elif by_row and not fold.trusted.all():  # it has closed forms for more kinds of unusual row
                return held_out_log_odds(by_row, sample.X, sample.codes, part(progress, done, 1))
            else:
                scores[fold.places] = np.log(self.priors) - 0.5 * fold.distances[0]
                done += fold.places.size / len(scores)
            if visit and (not self.has_closed_form or sample.X.shape[1] > MANY_FEATURES):
                visit(fold)
        return scores

    def _scores_by_row(self, rows_left_out: RowsLeftOut, scores: Floats, progress: Progress | None) -> Floats:
        X, classes = self.sample.X, range(len(self.priors))
        size, trusted = max(_BLOCK_CELLS // (X.shape[1] + len(classes)), 1), np.empty(len(X), dtype=bool)
        members = class_members(self.sample.codes, classes)
        blocks = [(k, members[k][start : start + size]) for k in classes for start in range(0, len(members[k]), size)]
        for (own, places), _ in steps(blocks, part(progress, 0, 0.9)):
            scores[places], trusted[places] = rows_left_out(X.take(places, axis=0), own)
        for places, fold_progress in steps(list(np.argwhere(~trusted)), part(progress, 0.9, 1)):
            scores[places] = self.scores_in(self.refit(places, fold_progress))
        part(progress, 0, 1)(1)
        return scores

    def scores_in(self, fold: Fold) -> Floats:
        """Return the (m, K) scores of a fold's rows. With no fit, the priors of the classes that are left decide."""
        scores, log_priors = np.full((len(fold.places), len(self.priors)), -np.inf), np.log(self.priors)
        left = fold.classes if len(fold.classes) else slice(None)
        scores[:, left] = fold.fit.scores(self.sample.X[fold.places]) if fold.fit else log_priors[left]
        return scores

    def refitted_folds(self, progress: Progress | None) -> Iterator[Fold | LeftOut]:
        """Refit without each unit in turn, or without each of ten stratified folds if there are too many."""
        sample, recipe = self.sample, self.recipe
        folds = sample.each_unit() if sample.unit_count <= MOST_REFITS else sample.stratified_folds(_FOLDS, self.seed)
        if recipe.components and recipe.classifier == "fisher" and not (recipe.select or self.caution.few_rows):
            shrinkage = 0.0 if isinstance(recipe.shrinkage, str) else recipe.shrinkage
            batches = list(folds_on_components(sample, folds, recipe.components, shrinkage, part(progress, 0, 0.9)))
            yield from batches
            folds = [places for batch in batches for places in batch.places[~batch.trusted]]
            progress = part(progress, 0.9, 1)
        for places, fold_progress in steps(folds, progress):
            yield self.refit(places, fold_progress)
        part(progress, 0, 1)(1)

    def closed_folds(self, progress: Progress | None, may_join: bool = False) -> Iterator[LeftOut | Fold]:
        """Yield batches of units in closed form, and then refit those that the formula cannot be trusted with.

        With ``may_join``, those share ten folds if refitting each would take long.
        """
        assert self.model
        done, rows, unusual = 0, len(self.sample.codes), []
        for batch in left_out(self.model.spectrum, self.sample, np.zeros(1)):
            yield batch
            done += batch.places[batch.trusted].size
            unusual += list(batch.places[~batch.trusted])
            part(progress, 0, 1)(done / rows)
        if may_join and len(unusual) > max(_FOLDS, min(MOST_REFITS, _MOST_WORK / (rows * self.sample.X.shape[1] ** 2))):
            unusual = [np.concatenate(unusual[fold::_FOLDS]) for fold in range(_FOLDS)]
        for places, fold_progress in steps(unusual, part(progress, done / rows, 1)):
            yield self.refit(places, fold_progress)

    def refit(self, places: Integers, progress: Progress | None) -> Fold:
        """Learn the recipe without the rows at these places."""
        rest = self.sample.without(places)
        if len(rest.classes) < 2:
            return Fold(places, rest.classes, None)
        priors = self.priors[rest.classes]
        try:
            fit = fit_sample(replace(self.recipe, priors=priors / priors.sum()), rest, progress, self.caution)
        except NoDiscriminantError:
            fit = None
        return Fold(places, rest.classes, fit)


def holds_out_each_row(fit: Fit) -> bool:
    """Return whether leave-one-out by row has a closed form for a fit, or takes at most 200 refits.

    If so, `hold_out` without groups is leave-one-out. If not, it uses ten folds.

    Examples
    --------
    >>> X, y = np.arange(600.0).reshape(300, 2) ** 0.5, np.arange(300) // 150
    >>> holds_out_each_row(Recipe().fit(X, y)), holds_out_each_row(Recipe(components=1).fit(X, y))
    (True, False)
    """
    return bool(_plain_model(fit) or _leaving_out(fit)) or int(fit.counts.sum()) <= MOST_REFITS


def _plain_model(fit: Fit) -> Model | None:
    learns_more = fit.few_rows or fit.recipe.select or fit.recipe.components
    return fit.base if isinstance(fit.base, Model) and not learns_more else None


def _leaving_out(fit: Fit) -> LeavingOut | None:
    """Return the classifier's closed form, unless a fold learns more, or many rows would have to be refitted anyway."""
    learns_more = any(fit.caution) or fit.shrinkage or fit.recipe.select or fit.recipe.components
    has_room = fit.counts.min() > 1 and (fit.counts - 1).sum() >= 2 * fit.preparation.features
    return fit.recipe.method.leaving_out if has_room and not learns_more else None
