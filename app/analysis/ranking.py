"""Compare every classifier on the same folds of a study."""

from dataclasses import dataclass, replace

from app.analysis.analysis import Analysis
from app.analysis.remarks import why_no_model
from app.document.document import Document
from app.errors import Progress
from fisher_core import CLASSIFIERS, validation


@dataclass(frozen=True)
class Standing:
    """This is a classifier's held-out result, or else the reason why it has none."""

    classifier: str
    errors: int | None = None
    interval: tuple[float, float] = (0.0, 0.0)
    reason: str = ""


@dataclass(frozen=True)
class Ranking:
    rows: int
    chance: float
    in_ten_folds: bool
    standings: tuple[Standing, ...]  # from the fewest errors on


def ranking_key(document: Document) -> object:
    """Return a value that stays equal for as long as the ranking does. The chosen classifier is no part of it."""
    study = document.study
    recipe = replace(study.recipe, classifier=next(iter(CLASSIFIERS)))
    return document.rows, document.role_rules, study.features, recipe, study.group, study.seed


def rank_classifiers(analysis: Analysis, progress: Progress) -> Ranking:
    """Put each classifier into the study's recipe in turn. Two or more classes must have rows."""
    sample = analysis.sample()
    recipes = [replace(analysis.recipe, classifier=name) for name in CLASSIFIERS]
    groups, seed = analysis.groups(sample), analysis.document.study.seed
    ranked = validation.rank(recipes, sample.X, sample.labels, groups, seed=seed, progress=progress)
    standings = tuple(
        Standing(own.recipe.classifier, own.held_out.errors, own.held_out.interval)
        if own.held_out
        else Standing(own.recipe.classifier, reason=why_no_model(replace(analysis, fit=None, failure=own.fault)))
        for own in ranked
    )
    best = ranked[0].held_out
    return Ranking(len(sample), best.chance if best else 0.0, best is not None and best.scheme == "folds", standings)
