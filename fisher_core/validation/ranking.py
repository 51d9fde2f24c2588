"""Compare several recipes' held-out errors on the same folds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from fisher_core.errors import NoDiscriminantError
from fisher_core.progress import Progress, part, steps
from fisher_core.recipe import Recipe, fit_sample, transformed
from fisher_core.sample import Sample
from fisher_core.validation.folds import MOST_REFITS, Folding
from fisher_core.validation.held_out import HeldOut
from fisher_core.validation.placing import Placer


@dataclass(frozen=True, eq=False)
class Ranked:
    """This is one line of the list that `rank` returns.

    Attributes
    ----------
    recipe : Recipe
    held_out : HeldOut or None
        None if the recipe could not be fitted.
    fault : NoDiscriminantError or None
        Why it could not.
    """

    recipe: Recipe
    held_out: HeldOut | None
    fault: NoDiscriminantError | None


def rank(
    recipes: Sequence[Recipe],
    X: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike | None = None,
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[Ranked]:
    """Hold out the same folds under each recipe, and list them from the fewest errors on.

    Recipes that tie keep their order, and those that cannot be fitted come last. With over 200 rows or groups, all
    use ten folds, even one that has a closed form.

    Parameters
    ----------
    recipes : sequence of Recipe
    X, y, groups, seed, progress
        As for `hold_out`.

    Examples
    --------
    >>> X, y = [[1], [2], [4], [8], [16], [32], [64], [128]], list("aaaabbbb")
    >>> [(own.recipe.transform, own.held_out.errors) for own in rank([Recipe(), Recipe(transform="log")], X, y)]
    [('log', 0), (None, 2)]
    """
    sample, ranked = Sample.of(X, y, groups).copy(), []
    for recipe, own in steps(recipes, progress):
        try:
            fit = fit_sample(recipe, sample, part(own, 0, 0.1))
        except NoDiscriminantError as fault:
            ranked.append(Ranked(recipe, None, fault))
            continue
        folding = Folding.of(recipe, transformed(recipe, sample)[1], fit, seed)
        if sample.unit_count > MOST_REFITS:
            folding = folding.without_closed_form()
        scores = folding.scores(part(own, 0.1, 1))
        ranked.append(
            Ranked(recipe, HeldOut(fit, sample.codes, scores, sample.unit_count, folding, Placer(folding, fit)), None)
        )
    return sorted(ranked, key=lambda entry: entry.held_out.errors if entry.held_out else math.inf)
