"""Leave out each row in turn from Fisher's model, in closed form."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, Frozen, Integers, Labels
from fisher_core.classifiers.protocol import first_best, softmax
from fisher_core.errors import NoDiscriminantError
from fisher_core.inputs import Priors
from fisher_core.lda.downdate import Downdate
from fisher_core.lda.model import Model, fit_moments
from fisher_core.lda.moments import Moments, class_members, merge, moments_of
from fisher_core.progress import Progress, part
from fisher_core.sample import Sample

_BLOCK_CELLS = 1 << 16
_LEAST_BLOCK_COLUMNS = 512  # narrower matrix products waste the processor


@dataclass(frozen=True, eq=False)
class LeaveOneOut(Frozen):
    """This is what `leave_one_out` says of each row.

    Attributes
    ----------
    classes : ndarray of shape (K,)
        The sorted labels.
    predicted : ndarray of shape (n,)
    posterior : ndarray of shape (n, K)
    """

    classes: Labels
    predicted: Labels
    posterior: Floats


def leave_one_out(
    X: ArrayLike, y: ArrayLike, priors: Priors = "equal", shrinkage: float = 0.0, progress: Progress | None = None
) -> LeaveOneOut:
    """Classify each row by Fisher's model of all the others. `hold_out` does so for any recipe, and by group.

    Every fold keeps the priors of the full data. A class's only row goes to one of the other classes, and in a fold
    with no discriminant the priors decide.

    Parameters
    ----------
    X : array_like of shape (n, d)
    y : array_like of shape (n,)
    priors, shrinkage
        As for `fit`, but the shrinkage is a number.
    progress : callable, optional
        Is told the fraction done, and may raise to stop the work.

    Examples
    --------
    >>> leave_one_out([[1], [2], [3], [4], [5], [9]], list("aaabbb")).predicted.tolist()
    ['a', 'a', 'a', 'a', 'b', 'b']
    """
    sample = Sample.of(X, y)
    model = fit_moments(sample.classes, sample.moments, priors, shrinkage)
    scores = held_out_log_odds(model, sample.X, sample.codes, progress)
    return LeaveOneOut(sample.classes, sample.classes.take(first_best(scores)), softmax(scores))


def held_out_log_odds(model: Model, X: Floats, codes: Integers, progress: Progress | None = None) -> Floats:
    """Return the (n, K) log odds of the (n, d) rows that ``model`` fits, each left out. ``codes`` are their classes."""
    done, X, scores = 0, np.ascontiguousarray(X), np.empty((len(model.classes), len(X)))
    downdate = Downdate(model, X)
    for own, members in class_members(codes, range(len(model.classes))).items():
        for places, odds in _class_folds(model, downdate, X, members, own):
            scores[:, places] = odds
            done += len(places)
            if progress:
                progress(done / len(X))
    return scores.T


def held_out_distances(model: Model, X: Floats, codes: Integers, progress: Progress | None = None) -> Floats | None:
    """Return the (n, K) squared distances to the means of each row's fold, or None if some row needs a refit.

    The model must be unshrunk, and have no flat directions.
    """
    done, X, odds = 0, np.ascontiguousarray(X), np.empty((len(model.classes), len(X)))
    downdate = Downdate(model, X)
    for own, members in class_members(codes, range(len(model.classes))).items():
        for places in _blocks(downdate, members, len(odds)):
            odds[:, places], trusted = downdate.log_odds(X.take(places, axis=0), own)
            if len(members) < 2 or not trusted.all():
                return None
            done += len(places)
            part(progress, 0, 1)(done / len(X))
    odds -= np.log(model.priors)[:, None]
    odds *= -2
    return np.maximum(odds, 0, out=odds).T


def _blocks(downdate: Downdate, members: Integers, classes: int) -> Iterator[Integers]:
    size = max(_BLOCK_CELLS // downdate.cells_per_row, _LEAST_BLOCK_COLUMNS // classes, 1)
    return (members[start : start + size] for start in range(0, len(members), size))


def _class_folds(
    model: Model, downdate: Downdate, X: Floats, members: Integers, own: int
) -> Iterator[tuple[Integers, Floats]]:
    flags = []
    for places in _blocks(downdate, members, len(model.classes)):
        odds, trusted = downdate.log_odds(X.take(places, axis=0), own)
        flags.append(trusted)
        yield (places, odds) if trusted.all() else (places[trusted], odds[:, trusted])
    if (closed := np.concatenate(flags)).all():
        return
    ordinary, special = [moments_of(X, members[closed])] if closed.any() else [], members[~closed]
    for index, place in enumerate(special):
        others = np.delete(special, index)
        parts = [*ordinary, moments_of(X, others)] if len(others) else ordinary
        rest = replace(merge(parts), source_sizes=model.moments[own].source_sizes) if parts else None
        yield special[index : index + 1], _refitted_odds(model, own, rest, X[place])


def _refitted_odds(model: Model, own: int, rest: Moments | None, row: Floats) -> Floats:
    """Return the (K, 1) log odds of a row, with ``rest`` for its class."""
    moments = [*model.moments[:own], *([rest] if rest else []), *model.moments[own + 1 :]]
    kept = np.arange(len(model.classes)) if rest else np.delete(np.arange(len(model.classes)), own)
    priors = model.priors[kept] / model.priors[kept].sum()
    odds = np.full((len(model.classes), 1), -np.inf)
    try:
        fold = fit_moments(kept, moments, priors, model.shrinkage)
        odds[kept] = fold.scores(row[None]).T
    except NoDiscriminantError:
        odds[kept, 0] = np.log(priors)
    return odds
