"""Hold a recipe once it is fitted."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from fisher_core.adjusting import Adjusted, CutOff
from fisher_core.arrays import Flags, Floats, Integers, Labels
from fisher_core.classifiers.linear import LinearRule
from fisher_core.classifiers.protocol import Classifier, Scorer, ScoresOn
from fisher_core.errors import NoDiscriminantError
from fisher_core.lda.model import Model, fit_moments
from fisher_core.lda.moments import Moments
from fisher_core.preparation import Preparation
from fisher_core.preprocessing.selection import Step
from fisher_core.tuning import Caution

if TYPE_CHECKING:
    from fisher_core.recipe import Recipe

# For the axes of a classifier that has no shrinkage of its own to choose. Unshrunk, they would show only points.
_SHRINKAGE_FOR_AXES = 0.1


@dataclass(frozen=True, eq=False)
class Pipeline(Scorer):
    """A pipeline has all that a fitted recipe needs to classify new rows. It is a `Classifier` of plain rows.

    Attributes
    ----------
    classes : ndarray of shape (K,)
        The sorted labels.
    recipe : Recipe
    counts, priors : ndarray of shape (K,)
    shrinkage, temperature : float
        The numbers that were used. 0 and 1 change nothing.
    preparation : Preparation
        The transform and the reduction.
    rule : Classifier
        The classifier of prepared rows, with the temperature and the cut-off in it.
    """

    classes: Labels
    recipe: "Recipe"
    counts: Integers
    priors: Floats
    shrinkage: float
    temperature: float
    preparation: Preparation
    rule: Classifier

    @property
    def selected(self) -> tuple[int, ...]:
        """Return the places of the features in use, in order of entry. With no selection, that is all of them."""
        selection = self.preparation.selection
        return selection.selected if selection else tuple(range(self.preparation.features))

    @property
    def steps(self) -> tuple[Step, ...]:
        """Return the steps of the selection."""
        return self.preparation.selection.steps if self.preparation.selection else ()

    @property
    def prepares(self) -> bool:
        """Return whether `prepare` changes the rows."""
        return self.preparation.changes_rows

    @property
    def cut_off(self) -> CutOff | None:
        """Return the cut-off that decides, or None if the largest probability or score does."""
        return self.rule.cut_off if isinstance(self.rule, Adjusted) else None

    @property
    def base(self) -> Classifier:
        """Return the classifier of prepared rows as it was fitted, before any `Adjusted`."""
        return self.rule.base if isinstance(self.rule, Adjusted) else self.rule

    @property
    def has_probabilities(self) -> bool:
        """Return whether the scores are log odds."""
        return self.rule.has_probabilities

    @cached_property
    def linear(self) -> LinearRule | None:
        """Return the scores as affine functions of plain rows, or None if the classifier or the transform is curved."""
        rule = self.rule.linear
        return rule and self.preparation.pull_back(rule)

    def accepts(self, X: ArrayLike) -> Flags:
        """Flag the (n, d) rows that the transform is defined for. The other methods raise for the rest."""
        return self.preparation.accepts(X)

    def prepare(self, X: ArrayLike) -> Floats:
        """Transform and reduce (n, d) rows to (n, p)."""
        return self.preparation.apply(X)

    def scores(self, X: ArrayLike) -> Floats:
        """Return the (n, K) scores of (n, d) rows. The cut-off is in them, so the largest wins."""
        return self.rule.scores(self.prepare(X) if self.prepares else X)

    def scores_on(self, point: Floats, directions: Floats) -> ScoresOn | None:
        """Return the scores on a flat slice of plain rows, if the rule sees them as they are and has a quick way."""
        return None if self.prepares or not isinstance(self.rule, Scorer) else self.rule.scores_on(point, directions)

    def posterior(self, X: ArrayLike) -> Floats:
        """Return the (n, K) probabilities, which the cut-off does not change. Raise ValueError if there are none."""
        return self.rule.posterior(self.prepare(X) if self.prepares else X)


@dataclass(frozen=True, eq=False)
class Fit(Pipeline):
    """`Recipe.fit` returns this: a `Pipeline`, with what is known of the rows that it was fitted to.

    Attributes
    ----------
    moments : tuple of Moments
        Those of each class's prepared rows.
    caution : Caution
        What "auto" did about few rows.

    Examples
    --------
    >>> from fisher_core import Recipe
    >>> fit = Recipe(transform="log", select="stepwise").fit([[5, 1], [7, 2], [7, 70], [5, 90]], list("aabb"))
    >>> fit.selected, fit.predict([[6, 20]]).tolist(), fit.accepts([[6, 0]]).tolist()
    ((1,), ['b'], [False])
    """

    moments: tuple[Moments, ...]
    caution: Caution

    @property
    def few_rows(self) -> bool:
        """Return whether the shrinkage is "auto" and there were few enough rows for it to shrink."""
        return self.caution.few_rows

    @cached_property
    def fisher(self) -> Model | None:
        """Return Fisher's model of the prepared rows, whatever the classifier, or None if it has no discriminant."""
        if isinstance(self.base, Model):
            return self.base
        shrinkage = self.recipe.shrinkage
        if isinstance(shrinkage, str):
            shrinkage = self.shrinkage or _SHRINKAGE_FOR_AXES * self.few_rows
        try:
            return fit_moments(self.classes, self.moments, self.priors, shrinkage)
        except NoDiscriminantError:
            return None
