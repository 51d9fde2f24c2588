"""Regress the class indicators on the features by least squares."""

from collections.abc import Sequence

import numpy as np

from fisher_core.arrays import Flags, Floats, Labels
from fisher_core.classifiers.linear import LinearRule
from fisher_core.classifiers.method import RowsLeftOut, Settings
from fisher_core.classifiers.protocol import LinearClassifier
from fisher_core.lda.left_out import LEAST_SLACK
from fisher_core.lda.moments import Moments
from fisher_core.lda.standardising import standardise
from fisher_core.lda.triangles import triangle
from fisher_core.preprocessing.components import data_span
from fisher_core.progress import part


def fit_moments(classes: Labels, moments: Sequence[Moments], settings: Settings) -> LinearClassifier:
    """Regress each class's 0/1 indicator on the features. The scores are the fitted values, not probabilities.

    A row of class k has the weight ``p_k / n_k``, so proportional priors give ordinary least squares. With the weighted
    mean m and covariance C of all rows, the score is ``p_k (1 + (x - m)' C^-1 (m_k - m))``. Where C is singular, the
    standardised coefficients are the shortest that fit.

    Examples
    --------
    >>> from fisher_core import Recipe
    >>> fit = Recipe(classifier="least-squares").fit([[0], [1], [2], [3]], ["a", "a", "b", "b"])
    >>> fit.scores([[0], [2]]).round(6).tolist()
    [[1.1, -0.1], [0.3, 0.7]]
    """
    origin, whitener, centre = _whitened(moments, settings)
    slopes = (np.array([own.mean_from(origin) for own in moments]) @ whitener - centre).T * settings.priors
    rule = LinearRule.from_weights(origin, whitener @ slopes, settings.priors - centre @ slopes)
    return LinearClassifier(classes, rule, log_odds=False)


def leaving_out(_classes: Labels, moments: Sequence[Moments], settings: Settings) -> RowsLeftOut:
    """Return the closed form for rows that are left out.

    The rest of the row's class then has the weight ``p_k / (n_k - 1)``. In the regression that gives the whole class
    that weight, a row with the leverage h has its residuals divided by ``1 - h``.
    """
    origin, whitener, centre = _whitened(moments, settings)

    def with_constant(centred: Floats) -> Floats:
        return np.column_stack([centred @ whitener - centre, np.ones(len(centred))])

    means = with_constant(np.array([own.mean_from(origin) for own in moments]))

    def left_out(rows: Floats, own: int) -> tuple[Floats, Flags]:
        count, factor = moments[own].count, moments[own].factor @ whitener
        weight, indicators = settings.priors[own] / (count - 1), np.arange(len(means)) == own
        products = np.eye(means.shape[1]) + weight * np.outer(means[own], means[own])
        products[:-1, :-1] += weight / count * (factor.T @ factor)
        features = with_constant(rows - origin)
        solved = features @ np.linalg.inv(products)
        fitted = solved @ means.T * (settings.priors + weight * indicators)
        slack = 1 - weight * np.einsum("ij,ij->i", solved, features)
        trusted = slack > LEAST_SLACK
        return indicators - (indicators - fitted) / np.where(trusted, slack, 1)[:, None], trusted

    return left_out


def _whitened(moments: Sequence[Moments], settings: Settings) -> tuple[Floats, Floats, Floats]:
    """Return what gives ``(x - origin) @ whitener - centre`` the weighted mean 0 and the weighted covariance I."""
    scatter, priors = standardise(moments), settings.priors
    scatter.require_distinct_means()
    basis = scatter.inverse_scale[:, None] * data_span(scatter, part(settings.progress, 0, 0.5))
    means = scatter.centred_means @ basis
    within = [own.factor @ basis * np.sqrt(prior / own.count) for own, prior in zip(moments, priors, strict=True)]
    root = triangle(np.concatenate([*within, np.sqrt(priors)[:, None] * (means - priors @ means)]))
    part(settings.progress, 0, 1)(0.8)
    whitener = basis @ np.linalg.inv(root)
    return scatter.origin, whitener, priors @ scatter.centred_means @ whitener
