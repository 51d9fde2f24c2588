"""Classify by the nearest class mean, which takes no account of how the classes are spread."""

from collections.abc import Sequence

import numpy as np

from fisher_core.arrays import Flags, Floats, Labels, column_norms
from fisher_core.classifiers.linear import LinearRule, Metric
from fisher_core.classifiers.method import RowsLeftOut, Settings
from fisher_core.classifiers.protocol import LinearClassifier
from fisher_core.lda.left_out import LEAST_SLACK
from fisher_core.lda.moments import Moments
from fisher_core.lda.standardising import standardise

_NO_SPREAD = 1e-15  # of the distance between the means


def fit_moments(classes: Labels, moments: Sequence[Moments], settings: Settings) -> LinearClassifier:
    """Fit the scores ``log p_k - |x - m_k|^2 / 2v``, with Euclidean distances in the units given.

    v is the pooled variance within classes, averaged over the features that are not constant. So with equal priors the
    nearest mean wins, and the probabilities are those of round Gaussians of one size.

    Examples
    --------
    >>> from fisher_core import Recipe
    >>> fit = Recipe(classifier="nearest-mean").fit([[0, 0], [4, 4], [3, 0], [7, 4]], ["a", "a", "b", "b"])
    >>> fit.predict([[3.4, 0], [3.6, 4]]).tolist()
    ['a', 'b']
    """
    scatter = standardise(moments)
    scatter.require_distinct_means()
    varying, origin, bonus = scatter.inverse_scale > 0, scatter.origin, np.log(settings.priors)
    means = scatter.centred_means * varying
    extent = float(abs(means).max())
    span = np.linalg.qr((means[1:] - means[0]).T / extent)[0] * varying[:, None]
    spread = float(column_norms(scatter.within_sizes[varying]))
    deviation = spread / (max(scatter.count - len(classes), 1) * np.count_nonzero(varying)) ** 0.5
    if deviation > _NO_SPREAD * extent:
        return LinearClassifier(classes, LinearRule(origin, Metric(span / deviation, means @ span / deviation), bonus))
    level = Metric(span[:, :0], np.empty((len(classes), 0)))
    return LinearClassifier(classes, LinearRule(origin, level, bonus, Metric(span / extent, means @ span / extent)))


def leaving_out(classes: Labels, moments: Sequence[Moments], settings: Settings) -> RowsLeftOut:
    """Return the closed form for rows that are left out.

    With ``c = n_k / (n_k - 1)``, a row with the residual e takes ``c |e|²`` from the scatter within classes, and lies
    at ``c e`` from its class's new mean.
    """
    rule, scatter = fit_moments(classes, moments, settings).rule, standardise(moments)
    varying, rows_in_all = scatter.varying, scatter.count
    spread, freedom = float(column_norms(scatter.within_sizes[varying])), rows_in_all - len(classes)

    def left_out(rows: Floats, own: int) -> tuple[Floats, Flags]:
        if rule.perfect:  # each class is one point, with or without the row
            return rule.scores(rows), np.ones(len(rows), dtype=bool)
        centred, stretch = rows - scatter.origin, moments[own].count / (moments[own].count - 1)
        shares = (((centred - scatter.centred_means[own])[:, varying] / spread) ** 2).sum(axis=1)
        slack = 1 - stretch * shares
        # A column that only this row makes vary would no longer count in v.
        column_slack = 1 - ((centred * scatter.inverse_scale) ** 2).max(axis=1) * rows_in_all / (rows_in_all - 1)
        trusted = np.minimum(slack, column_slack) > LEAST_SLACK
        evidence = rule.pooled.closeness(centred)
        evidence[own] -= (stretch**2 - 1) * shares * (freedom * np.count_nonzero(varying) / 2)
        evidence *= (freedom - 1) / freedom / np.where(trusted, slack, 1)
        return evidence.T + rule.bonus, trusted

    return left_out
