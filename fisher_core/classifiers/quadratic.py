"""Fit quadratic discriminant analysis: a Gaussian for each class, with a covariance of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Flags, Floats, Integers, Labels
from fisher_core.classifiers.linear import centred_blocks
from fisher_core.classifiers.method import RowsLeftOut, Settings
from fisher_core.classifiers.protocol import Scorer, ScoresOn
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.lda.factoring import singular_directions, widest_directions
from fisher_core.lda.left_out import LEAST_SLACK
from fisher_core.lda.moments import Moments
from fisher_core.lda.shrinkage import LEAST_SHRINKAGE
from fisher_core.lda.standardising import Standardised, standardise
from fisher_core.lda.triangles import triangle
from fisher_core.preprocessing.components import data_span
from fisher_core.progress import Progress, part, steps

_FARTHEST = 1e300  # squared distances stop here, so that every row has probabilities


@dataclass(frozen=True, eq=False)
class Quadratic(Scorer):
    """The scores are ``log p_k - log|C_k| / 2 - (x - m_k)' C_k^-1 (x - m_k) / 2``.

    Attributes
    ----------
    classes : ndarray of shape (K,)
    origin : ndarray of shape (d,)
    inverse_scale : ndarray of shape (d,)
    centres : ndarray of shape (K, d)
        The class means, standardised as ``(x - origin) * inverse_scale``.
    roots : ndarray of shape (K, q, d)
        For each class a matrix A. The inverse of its standardised covariance is ``A.T @ A`` without shrinkage, and
        ``(I - A.T @ A) / floor`` with it. So q need be no more than the class's rows.
    floor : float
        The variance that the shrinkage adds in every direction.
    constants : ndarray of shape (K,)
        The first two terms of the scores.
    """

    classes: Labels
    origin: Floats
    inverse_scale: Floats
    centres: Floats
    roots: Floats
    floor: float
    constants: Floats

    def scores(self, X: ArrayLike) -> Floats:
        """Return the (n, K) log posteriors of (n, d) rows, up to a constant for each row."""
        blocks = [self._squared_distances(block) for block in centred_blocks(X, self.origin, len(self.classes))]
        squares: Floats = np.fmin(np.concatenate(blocks, axis=1), _FARTHEST)
        return (self.constants[:, None] - squares / 2).T

    def scores_on(self, point: Floats, directions: Floats) -> ScoresOn:
        """Return the scores on a flat slice, where each is a quadratic form in the place and 1."""
        forms = []
        for root, centre in zip(self.roots, self.centres, strict=True):
            frame = np.vstack([directions * self.inverse_scale, (point - self.origin) * self.inverse_scale - centre])
            along = frame @ root.T
            forms.append((frame @ frame.T - along @ along.T) / self.floor if self.floor else along @ along.T)

        def scores(at: Floats) -> Floats:
            places = np.vstack([at.T, np.ones(len(at))])
            squares: Floats = np.array([(form @ places * places).sum(axis=0) for form in forms]).T
            return self.constants - squares / 2

        return scores

    def _squared_distances(self, centred: Floats) -> Floats:
        squares = np.empty((len(self.classes), len(centred)))
        with np.errstate(over="ignore", invalid="ignore"):
            rows = centred.T * self.inverse_scale[:, None]
            for k, (root, centre) in enumerate(zip(self.roots, self.centres, strict=True)):
                gaps = rows - centre[:, None]
                along = _column_squares(root @ gaps)
                squares[k] = abs(_column_squares(gaps) - along) / self.floor if self.floor else along
        return squares


def is_too_sure(counts: Integers, features: int) -> bool:
    """Return whether some class has n_k - 1 < 3 d, too few for its covariance, and is not lost among n >= 100 d."""
    return int(counts.min()) - 1 < 3 * features and int(counts.sum()) < 100 * features


def fit_moments(classes: Labels, moments: Sequence[Moments], settings: Settings) -> Quadratic:
    """Fit the quadratic rule, as MASS's ``qda`` does.

    With the shrinkage g, a class's covariance is ``C_k = (1 - g) S_k / (n_k - 1) + g diag(S_T) / (n - K)``.
    Constant and redundant features are left out.

    Raises
    ------
    NoDiscriminantError
        With the reason SINGULAR_CLASS and the class's ``label``, if g is 0 and a class has no spread in some direction.

    Examples
    --------
    >>> from fisher_core import Recipe
    >>> fit = Recipe(classifier="quadratic").fit([[-1], [1], [-9], [9]], ["narrow", "narrow", "wide", "wide"])
    >>> fit.predict([[-5], [0], [5]]).tolist(), fit.posterior([[0]]).round(6).tolist()
    (['wide', 'narrow', 'wide'], [[0.9, 0.1]])
    """
    scatter, shrinkage = standardise(moments), settings.shrinkage
    if not scatter.varying.any():
        raise NoDiscriminantError(Reason.IDENTICAL_MEANS)
    floor = _floor(scatter, max(shrinkage, LEAST_SHRINKAGE)) if shrinkage else 0.0
    if floor:
        roots, log_determinants = _shrunk_roots(scatter, shrinkage, floor, settings.progress)
    else:
        roots, log_determinants = _plain_roots(scatter, classes, settings.progress)
    constants = np.log(settings.priors) - log_determinants / 2
    return Quadratic(classes, scatter.origin, scatter.inverse_scale, scatter.means, roots, floor, constants)


def leaving_out(classes: Labels, moments: Sequence[Moments], settings: Settings) -> RowsLeftOut:
    """Return the closed form for rows that are left out, which change only their own class.

    A row at the squared distance D² leaves the part ``s = 1 - n_k D² / (n_k - 1)²`` of its class's determinant of
    scatter. Its squared distance becomes ``D² n_k² (n_k - 2) / ((n_k - 1)³ s)``.
    """
    rule = fit_moments(classes, moments, settings)

    def left_out(rows: Floats, own: int) -> tuple[Floats, Flags]:
        scores, count = rule.scores(rows), moments[own].count
        squares = 2 * (rule.constants[own] - scores[:, own])
        slack = 1 - count / (count - 1) ** 2 * squares
        trusted = (slack > LEAST_SLACK) & (count > rule.roots.shape[1] + 1)
        slack[~trusted], widening = 1, (count - 1) / max(count - 2, 1)
        distances = squares * (count / (count - 1)) ** 2 / (widening * slack)
        scores[:, own] = rule.constants[own] - (np.log(slack) + rule.roots.shape[1] * np.log(widening) + distances) / 2
        return scores, trusted

    return left_out


def shrunk_evidence(moments: Sequence[Moments], rows: Floats, shrinkages: Floats) -> Floats:
    """Return the (K, G, m) log likelihoods of (m, d) rows under G shrinkages, with one decomposition for each class."""
    scatter = standardise(moments)
    floors, evidence = _floor(scatter, 1.0) * shrinkages[:, None], []
    standard = (rows - scatter.origin) * scatter.inverse_scale
    for mean, (directions, variances) in zip(scatter.means, _class_spectra(scatter), strict=True):
        gaps, ratios = (standard - mean).T, (1 - shrinkages[:, None]) * variances / floors
        squares = (_column_squares(gaps) - ratios / (1 + ratios) @ (directions.T @ gaps) ** 2) / floors
        evidence.append(-(squares + np.log1p(ratios).sum(axis=1, keepdims=True)) / 2)
    return np.array(evidence)


def _floor(scatter: Standardised, shrinkage: float) -> float:
    return shrinkage / max(scatter.count - len(scatter.counts), 1)


def _class_spectra(scatter: Standardised, progress: Progress | None = None) -> Iterator[tuple[Floats, Floats]]:
    """Yield each class's (d, q) standardised directions with any spread, and the (q,) variances along them."""
    for own, _ in steps(scatter.classes, progress):
        directions, spreads = widest_directions(own.factor * scatter.inverse_scale, own.count)
        yield directions, spreads**2 / max(own.count - 1, 1)


def _shrunk_roots(
    scatter: Standardised, shrinkage: float, floor: float, progress: Progress | None
) -> tuple[Floats, Floats]:
    """Return the roots, and the log determinants less what all classes share."""
    spectra = list(_class_spectra(scatter, progress))
    roots = np.zeros((len(spectra), max(len(variances) for _, variances in spectra), len(scatter.origin)))
    log_determinants = np.empty(len(spectra))
    for k, (directions, variances) in enumerate(spectra):
        ratios = (1 - shrinkage) * variances / floor
        roots[k, : len(ratios)] = (directions * np.sqrt(ratios / (1 + ratios))).T
        log_determinants[k] = np.log1p(ratios).sum()
    return roots, log_determinants


def _plain_roots(scatter: Standardised, classes: Labels, progress: Progress | None) -> tuple[Floats, Floats]:
    span, roots, log_determinants = data_span(scatter, part(progress, 0, 0.3)), [], []
    for (own, _), label in zip(steps(scatter.classes, part(progress, 0.3, 1)), classes.tolist(), strict=True):
        if own.count <= span.shape[1]:
            raise NoDiscriminantError(Reason.SINGULAR_CLASS, label=label)
        factor = triangle(own.factor * scatter.inverse_scale @ span)
        directions, spreads = singular_directions(factor, scatter.noise, span)
        if not spreads.all():
            raise NoDiscriminantError(Reason.SINGULAR_CLASS, label=label)
        deviations = spreads / (own.count - 1) ** 0.5
        roots.append((directions / deviations).T)
        log_determinants.append(2 * np.log(deviations).sum())
    return np.array(roots), np.array(log_determinants)


def _column_squares(matrix: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->j", matrix, matrix)
    return squares
