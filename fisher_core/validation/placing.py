"""Find where held-out rows lie: on the full fit's canonical axes, and how far from each class."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from fisher_core.arrays import Flags, Floats, Integers, read_only
from fisher_core.fitted import Fit
from fisher_core.lda.left_out import LeftOut
from fisher_core.lda.model import Model
from fisher_core.lda.moments import MANY_FEATURES
from fisher_core.progress import Progress
from fisher_core.typicality import Distances, Ruler, Typicality, unknown_typicality
from fisher_core.validation.by_row import held_out_distances
from fisher_core.validation.folds import Fold, Folding

_NARROWEST = 1e-6  # of the centroids' widest spread; a direction with less carries no row anywhere


class Typicalities(NamedTuple):
    """This is how typical the n held-out rows are, and the scale that says so."""

    scale: Typicality | None
    values: Floats
    fits_no_class: Flags


class _Placed(NamedTuple):
    """These are the rows of some folds."""

    places: Integers
    scores: Floats
    squares: Floats
    counts: Floats
    features: int


class Placer:
    """This collects the rows' places fold by fold. A row whose fold has no discriminant lies at the origin."""

    def __init__(self, folding: Folding, fit: Fit) -> None:
        if folding.rows_left_out:  # rows are placed by Fisher's model, whatever classifies them
            folding = replace(folding, model=fit.fisher)
        self._folding, self._fit, self._rows = folding, fit, 0
        self._seen: list[Fold | _Placed] = []
        self._scores: Floats | None = None
        self._typicalities: Typicalities | None = None
        self._distances: Distances | None = None

    def add(self, fold: Fold | LeftOut) -> None:
        """Take note of a fold. Rows that a closed form is not trusted with must follow in a fold of their own."""
        self._rows += fold.places[fold.trusted].size if isinstance(fold, LeftOut) else len(fold.places)
        if isinstance(fold, Fold) and self._folding.sample.X.shape[1] <= MANY_FEATURES:
            self._seen.append(fold)  # a small fit can be kept until someone asks
        elif placed := self._placed(fold, with_scores=True):
            self._seen.append(placed)

    def canonical_scores(self, progress: Progress | None = None) -> Floats:
        """Return the (n, axes) scores, in any thread. Unless every row has been seen, that takes a pass."""
        if self._scores is None:
            self._scores, distances = self._assembled(progress, with_scores=True)
            self._distances = None if self._typicalities or self._goes_by_row else distances
        return self._scores

    def typicalities(self, chosen: Integers, progress: Progress | None = None) -> Typicalities:
        """Measure the rows against the classes at ``chosen``. Their distances take much memory, and are let go."""
        if self._typicalities is None:
            if (model := self._fit.fisher) is None:
                return Typicalities(None, *unknown_typicality(len(chosen)))
            distances = self._by_row(progress) or self._by_fold(progress)
            scale = Typicality.exact(self._fit) or Typicality.by_rank(model, distances, self._folding.sample.codes)
            self._typicalities, self._distances = Typicalities(scale, *scale.of(distances, chosen, new=False)), None
        return self._typicalities

    @property
    def _goes_by_row(self) -> bool:
        sample = self._folding.sample
        return sample.groups is None and self._rows < len(sample.X) and self._folding.places_in_closed_form

    def _by_fold(self, progress: Progress | None) -> Distances:
        # The scores come free with refits, but are most of a formula's work.
        if not self._folding.places_in_closed_form:
            self.canonical_scores(progress)
        return self._distances or self._assembled(progress, with_scores=False)[1]

    def _by_row(self, progress: Progress | None) -> Distances | None:
        """Take the distances from the closed form for single rows, which is ten times as fast as that for groups."""
        sample, model = self._folding.sample, self._folding.model
        if model is None or not self._goes_by_row:
            return None
        if (squares := held_out_distances(model, sample.X, sample.codes, progress)) is None:
            return None
        counts = model.spectrum.counts[:, None] - (sample.codes == np.arange(len(model.classes))[:, None])
        return Distances(squares, counts.T, np.full(len(squares), float(len(model.origin))))

    def _assembled(self, progress: Progress | None, with_scores: bool) -> tuple[Floats, Distances]:
        seen = self._seen if self._rows == len(self._folding.sample.X) else None
        folding, whole = self._folding, self._fit.fisher
        rows, classes = len(folding.sample.X), len(folding.priors)
        scores, features = np.zeros((rows, len(whole.eigenvalues) if whole else 0)), np.ones(rows)
        squares, counts = np.full((rows, classes), np.nan, order="F"), np.zeros((rows, classes), order="F")
        again = (
            partial(folding.closed_folds, may_join=True) if folding.places_in_closed_form else folding.refitted_folds
        )
        for fold in () if whole is None else again(progress) if seen is None else seen:
            if own := fold if isinstance(fold, _Placed) else self._placed(fold, with_scores):
                scores[own.places], squares[own.places] = own.scores, own.squares
                counts[own.places], features[own.places] = own.counts, own.features
        return read_only(scores), Distances(squares, counts, features)

    def _placed(self, fold: Fold | LeftOut, with_scores: bool) -> _Placed | None:
        if (whole := self._fit.fisher) is None:
            return None
        if isinstance(fold, Fold):
            return _refitted(fold, self._folding, whole)
        squares, counts = fold.distances[0, fold.trusted], fold.counts[fold.trusted, None]
        scores = _from_distances(fold, squares, whole) if with_scores else np.zeros(1)
        return _Placed(fold.places[fold.trusted], scores, squares, counts, len(whole.origin))


def _refitted(fold: Fold, folding: Folding, whole: Model) -> _Placed | None:
    if not (fold.fit and (model := fold.fit.fisher)):
        return None
    rows = fold.fit.prepare(folding.sample.X[fold.places])
    source, target = model.centroids, whole.centroids[fold.classes]
    middle, aim = source.mean(axis=0), target.mean(axis=0)
    carry = np.linalg.lstsq(source - middle, target - aim, rcond=_NARROWEST)[0]
    squares, counts = np.full((len(rows), len(whole.classes)), np.inf), np.zeros(len(whole.classes))
    squares[:, fold.classes], counts[fold.classes] = Ruler.of(model, whole).distances(rows), model.counts
    scores = ((rows - model.origin) @ model.scaling - middle) @ carry + aim
    return _Placed(fold.places, scores, squares, counts, rows.shape[1])


def _from_distances(batch: LeftOut, squares: Floats, whole: Model) -> Floats:
    """Apply the same map from distances alone: they say which mixture of the fold's means lies nearest to a row."""
    classes = len(whole.classes)
    centring = np.eye(classes) - 1 / classes
    products = centring @ batch.mean_products()[0, batch.trusted] @ centring
    along = -0.5 * (squares - products.diagonal(axis1=1, axis2=2)[:, None]) @ centring
    mixtures = along @ np.linalg.pinv(products, _NARROWEST**2, hermitian=True) @ centring + 1 / classes
    return np.asarray(mixtures @ whole.centroids)
