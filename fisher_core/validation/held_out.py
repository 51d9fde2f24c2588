"""Classify each row by a recipe that is learnt without that row."""

from dataclasses import dataclass, field
from functools import cached_property

from numpy.typing import ArrayLike

from fisher_core.arrays import Flags, Floats
from fisher_core.fitted import Fit
from fisher_core.progress import Progress, part
from fisher_core.recipe import Recipe, fit_sample, transformed
from fisher_core.sample import Sample
from fisher_core.typicality import Typicality, typicality_of
from fisher_core.validation.assessment import Assessment
from fisher_core.validation.folds import Folding, Scheme
from fisher_core.validation.placing import Placer


@dataclass(frozen=True, eq=False)
class HeldOut(Assessment):
    """This is the `Assessment` of every row by a fit that did not see it; see `hold_out`.

    Canonical scores and typicalities may need another pass through the folds, which is made when they are first
    asked for. `measure` makes it with progress.

    Attributes
    ----------
    fit : Fit
        The recipe's fit to all the rows.

    Examples
    --------
    >>> held_out = hold_out(Recipe(), [[1], [2], [3], [7], [8], [30]], list("aaabbb"))
    >>> held_out.canonical_scores.shape, held_out.fits_no_class.nonzero()[0].tolist()
    ((6, 1), [5])
    """

    fit: Fit
    _folding: Folding = field(repr=False)
    _placer: Placer = field(repr=False)

    @property
    def scheme(self) -> Scheme:
        """Return "rows" or "groups" if each was held out in turn, or else "folds"."""
        return self._folding.scheme

    def measure(self, progress: Progress | None = None, scores: bool = True) -> None:
        """Work out the typicalities now, and the canonical scores unless ``scores`` is False."""
        if scores:
            self._placer.canonical_scores(part(progress, 0, 0.9))
        self._placer.typicalities(self.chosen, part(progress, 0.9 * scores, 1))

    @property
    def canonical_scores(self) -> Floats:
        """Return each row's (n, axes) scores in its fold, mapped affinely from the fold's centroids to the fit's."""
        return self._placer.canonical_scores()

    @property
    def typicality(self) -> Floats:
        """Return the (n,) chances that a member of the predicted class lies further out, or NaN with no fit."""
        return self._placer.typicalities(self.chosen).values

    @property
    def fits_no_class(self) -> Flags:
        """Flag the rows whose typicality would be under 0.01 for every class."""
        return self._placer.typicalities(self.chosen).fits_no_class

    def typicality_of(self, X: ArrayLike) -> tuple[Floats, Flags]:
        """Return the typicalities of (m, d) new rows under the full fit, and whether each fits no class."""
        return typicality_of(self.fit, self.typicality_scale, X)

    @cached_property
    def typicality_scale(self) -> Typicality | None:
        """Return what turns distances into typicalities, or None if Fisher's model of the rows has no discriminant."""
        return Typicality.exact(self.fit) or self._placer.typicalities(self.chosen).scale


def hold_out(
    recipe: Recipe,
    X: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike | None = None,
    *,
    fit: Fit | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> HeldOut:
    """Classify each row by the recipe, learnt again from the rows outside its fold.

    A fold is one row, or one group, where there is a closed form or there are at most 200. Otherwise there are ten
    stratified folds that keep groups whole. Folds keep the full data's priors, which decide where no rule is found.

    Parameters
    ----------
    recipe : Recipe
    X : array_like of shape (n, d)
    y : array_like of shape (n,)
    groups : array_like of shape (n,), optional
        Rows with the same label here are held out together.
    fit : Fit, optional
        The recipe's fit to these rows, if it is at hand.
    seed : int
        It chooses the ten folds.
    progress : callable, optional
        Is told the fraction done, and may raise to stop the work.

    Raises
    ------
    NoDiscriminantError
        If the recipe cannot be fitted to all the rows.

    Examples
    --------
    >>> held_out = hold_out(Recipe(), [[1], [2], [3], [4], [5], [9]], list("aaabbb"))
    >>> held_out.scheme, held_out.errors, held_out.predicted.tolist()
    ('rows', 1, ['a', 'a', 'a', 'a', 'b', 'b'])
    """
    sample = Sample.of(X, y, groups).copy()
    features = sample.X.shape[1]
    if fit is None:
        fit, progress = fit_sample(recipe, sample, part(progress, 0, 0.1)), part(progress, 0.1, 1)
    elif (fit.recipe, fit.counts.tolist(), fit.preparation.features) != (recipe, sample.counts.tolist(), features):
        raise ValueError("fit must be the recipe's fit to these rows")
    folding = Folding.of(recipe, transformed(recipe, sample)[1], fit, seed)
    placer = Placer(folding, fit)
    return HeldOut(fit, sample.codes, folding.scores(progress, placer.add), sample.unit_count, folding, placer)
