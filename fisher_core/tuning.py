"""Fit any classifier to prepared rows, with what "auto" learns from rows held out: shrinkage and temperature."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fisher_core.adjusting import adjusted
from fisher_core.arrays import Floats, Integers
from fisher_core.classifiers.method import Method, Settings
from fisher_core.classifiers.protocol import Classifier
from fisher_core.errors import NoDiscriminantError
from fisher_core.lda.factoring import products
from fisher_core.lda.model import fit_tuned
from fisher_core.lda.shrinkage import LEAST_SHRINKAGE, SHRINKAGES, best_shrinkage, estimated_odds, needs_shrinkage
from fisher_core.lda.standardising import standardise
from fisher_core.progress import steps
from fisher_core.sample import Sample
from fisher_core.temperature import Tempered, least_loss

_FOLDS = 5


class Caution(NamedTuple):
    """This is what "auto" does about few rows. It is settled once, on the full data, and every fold follows it."""

    few_rows: bool = False  # it shrinks a classifier that takes shrinkage, and the axes of any other
    tempers: bool = False  # it tempers a classifier that it does not shrink

    @classmethod
    def of(cls, method: Method, independent_counts: Integers, features: int) -> "Caution":
        """Settle it from the (K,) numbers of independent rows, and that of the features after any reduction."""
        if features <= 2:
            return cls()
        few_rows = needs_shrinkage(int(independent_counts.sum()), features, len(independent_counts))
        return cls(few_rows, bool(method.is_too_sure and method.is_too_sure(independent_counts, features)))

    def needs_rows(self, method: Method) -> bool:
        """Return whether the classes' moments are not enough."""
        return not method.from_moments or self.tempers or (self.few_rows and method.takes_shrinkage)


def fit_with_care(method: Method, sample: Sample, settings: Settings, caution: Caution) -> tuple[Classifier, float]:
    """Return the classifier, tempered if need be, and its shrinkage."""
    if caution.few_rows and method.takes_shrinkage:
        if not method.shrunk_evidence:
            model = fit_tuned(sample, settings.priors, settings.progress)
            return model, model.shrinkage
        best, temperature = best_shrinkage(_losses(method, sample, settings, SHRINKAGES), _estimated_odds(sample))
        settings = settings._replace(shrinkage=SHRINKAGES[int(best)], progress=None)
        return adjusted(_fit(method, sample, settings), settings.priors, float(temperature), None), settings.shrinkage
    # A classifier that tempers itself does so by row, which is enough unless the rows come in groups.
    tempers = caution.tempers and not (method.tempers_itself and sample.groups is None)
    rule = _fit(method, sample, settings._replace(progress=None) if tempers else settings)
    if tempers:
        # The least shrinkage stands for none, under which a fold's class could be singular.
        losses = _losses(method, sample, settings, [LEAST_SHRINKAGE])
        rule = adjusted(rule, settings.priors, float(losses.temperature[0]), None)
    return rule, settings.shrinkage


def _fit(method: Method, sample: Sample, settings: Settings) -> Classifier:
    if method.from_moments:
        return method.from_moments(sample.classes, sample.moments, settings)
    assert method.from_rows
    return method.from_rows(sample, settings)


def _losses(method: Method, sample: Sample, settings: Settings, shrinkages: Sequence[float]) -> Tempered:
    """Score each shrinkage on five folds. A fold that loses a class or has no rule does not count."""
    evidence = np.full((len(sample.classes), len(shrinkages), len(sample.codes)), np.nan)
    for places, _ in steps(sample.stratified_folds(_FOLDS, seed=0), settings.progress):
        rest, rows = sample.without(places), sample.X[places]
        if len(rest.classes) < len(sample.classes):
            continue
        with contextlib.suppress(NoDiscriminantError):
            if method.shrunk_evidence:
                evidence[:, :, places] = method.shrunk_evidence(rest.moments, rows, np.array(shrinkages))
            else:
                scores = _fit(method, rest, settings._replace(progress=None)).scores(rows)
                evidence[:, 0, places] = (scores - np.log(settings.priors)).T
    return least_loss(evidence, sample.members[:, None], settings.priors[:, None], sample.independent_rows)


def _estimated_odds(sample: Sample) -> Floats:
    scatter = standardise(sample.moments)
    residuals = (sample.X - scatter.origin) * scatter.inverse_scale - scatter.means[sample.codes]
    square_sum = (products(residuals if len(residuals) > residuals.shape[1] else residuals.T) ** 2).sum()
    features, freedom = max(int(np.count_nonzero(scatter.varying)), 1), sample.independent_rows - len(sample.classes)
    return estimated_odds((residuals**2).sum(axis=1), square_sum, features, freedom)
