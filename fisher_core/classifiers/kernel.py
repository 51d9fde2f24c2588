"""Fit Fisher's discriminant in a Gaussian kernel, spanned by landmarks (Mika and others, 1999; the Nyström method)."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fisher_core.adjusting import adjusted
from fisher_core.arrays import EPS, Floats, Integers, Labels
from fisher_core.classifiers.linear import centred_blocks
from fisher_core.classifiers.method import Settings
from fisher_core.classifiers.protocol import Classifier, Scorer, ScoresOn
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.lda.downdate import left_out_distances
from fisher_core.lda.moments import class_members
from fisher_core.lda.standardising import standardise
from fisher_core.sample import Sample
from fisher_core.sampling import standard_draws
from fisher_core.temperature import least_loss

_Item = TypeVar("_Item", bound=np.generic)

RIDGE = 0.3  # added to S_W in the kernel's space, where every row has length 1

_MOST_ROWS = 20_000  # that are fitted
_CLUSTERED_ROWS = 1000
_TEMPERING_ROWS = 300
_PAIRED_ROWS = 200  # whose distances give the median
_CLUSTERS_IN_A_PLANE, _CLUSTERS = 80, 240
_SPARE_LANDMARKS = 16
_JITTER = 1e-9  # for each row; landmarks that are close together are all but redundant
_SAME_PLACE = 1e-12  # a squared distance for each feature
_GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples spread evenly and never repeat
_LEAST_EXPONENT = -200.0  # arithmetic on numbers that underflow is slow


@dataclass(frozen=True, eq=False)
class KernelFisher(Scorer):
    """The scores are ``exp(-|z - landmarks|^2) @ weights + constants``, where ``z = (x - origin) * inverse_widths``.

    Attributes
    ----------
    classes : ndarray of shape (K,)
    origin, inverse_widths : ndarray of shape (d,)
        The second is one over the kernel's width in each feature's units, or 0 for a constant feature.
    landmarks : ndarray of shape (m, d)
        Each is a mixture of several rows. Where there are few rows, they can be worked out from the mixtures.
    weights : ndarray of shape (m, K)
    constants : ndarray of shape (K,)
    """

    classes: Labels
    origin: Floats
    inverse_widths: Floats
    landmarks: Floats
    weights: Floats
    constants: Floats

    def scores(self, X: ArrayLike) -> Floats:
        """Return the (n, K) log posteriors of (n, d) rows, up to a constant for each row."""
        blocks = centred_blocks(X, self.origin, len(self.landmarks))
        parts = [self.weights.T @ _kernel(self.landmarks, block * self.inverse_widths) for block in blocks]
        return (np.concatenate(parts, axis=1) + self.constants[:, None]).T

    def scores_on(self, point: Floats, directions: Floats) -> ScoresOn:
        """Return the scores on a flat slice. Each landmark counts by its place on the slice and its height above it."""
        across, stretch = np.linalg.qr((directions * self.inverse_widths).T)
        gaps = self.landmarks - (point - self.origin) * self.inverse_widths
        places = gaps @ across
        heights = ((gaps - places @ across.T) ** 2).sum(axis=1, keepdims=True)
        weights, ones = self.weights * np.exp(np.maximum(-heights, _LEAST_EXPONENT)), np.ones(len(stretch))
        flat = KernelFisher(self.classes, 0 * ones, ones, places, weights, self.constants)
        return lambda at: flat.scores(at @ stretch.T)


def fit_rows(sample: Sample, settings: Settings) -> Classifier:
    """Fit Fisher's discriminant in the kernel ``exp(-|a - b|^2 / w^2)`` on the standardised features.

    w is ``settings.kernel_width`` times the median distance between rows that differ. The pooled covariance in the
    kernel's space is ``(S_W + RIDGE I) / (n - K)``. Of over 20,000 rows, an even sample of each class is fitted.
    The result is tempered, by leaving out each of some 300 rows in turn with the landmarks kept.

    Examples
    --------
    >>> from fisher_core import Recipe
    >>> X, y = [[0, 0], [1, 1], [0, 1], [1, 0]], ["same", "same", "differ", "differ"]
    >>> Recipe(classifier="kernel").fit(X, y).predict([[0.9, 0.8], [0.1, 0.8]]).tolist()
    ['same', 'differ']
    """
    classes, X, codes, scatter = sample.classes, sample.X, sample.codes, standardise(sample.moments)
    if not scatter.inverse_scale.any():
        raise NoDiscriminantError(Reason.IDENTICAL_MEANS)
    members = _thinned(list(class_members(codes, range(len(classes))).values()), _MOST_ROWS)
    standard = [(X[places] - scatter.origin) * scatter.inverse_deviations for places in members]
    paired = [
        _evenly(rows, round(_PAIRED_ROWS * n / scatter.count)) for rows, n in zip(standard, scatter.counts, strict=True)
    ]
    width = settings.kernel_width * _median_distance(np.concatenate(paired))
    landmarks = _landmarks(standard, int(np.count_nonzero(scatter.inverse_scale))) / width
    fitted = sum(map(len, members))
    within = RIDGE * _kernel(landmarks, landmarks) + _JITTER * fitted * np.eye(len(landmarks))
    means = np.empty((len(classes), len(landmarks)))
    residuals = []
    for k, rows in enumerate(standard):
        features = _kernel(landmarks, rows / width)
        means[k] = features.mean(axis=1)
        features -= means[k, :, None]
        within += features @ features.T * (scatter.counts[k] / scatter.count * fitted / len(rows))
        residuals.append(_evenly(features.T, round(_TEMPERING_ROWS * scatter.counts[k] / scatter.count)))
    inverse = np.asarray(np.linalg.inv(within), dtype=float)
    centre, freedom = means.mean(axis=0), max(fitted - len(classes), 1)
    weights = inverse @ (means - centre).T * freedom
    constants = np.log(settings.priors) - np.einsum("km,mk->k", means + centre, weights) / 2
    rule = KernelFisher(classes, scatter.origin, scatter.inverse_deviations / width, landmarks, weights, constants)
    counts = np.array([*map(len, standard)])
    temperature = _temperature(residuals, means - centre, inverse, counts, settings.priors)
    return adjusted(rule, settings.priors, temperature, None)


def _temperature(residuals: list[Floats], means: Floats, inverse: Floats, counts: Integers, priors: Floats) -> float:
    """Return the temperature that suits some rows of each class when left out, by the Sherman-Morrison formula."""
    rows, own = np.concatenate(residuals), np.repeat(np.arange(len(means)), [*map(len, residuals)])
    members, solved = own == np.arange(len(means))[:, None], rows @ inverse
    own_square, along, products = np.einsum("ij,ij->i", rows, solved), means @ solved.T, means @ inverse @ means.T
    gap_squares = products.diagonal()[:, None] - 2 * products + products.diagonal()
    stretch = (counts / np.maximum(counts - 1, 1))[own]
    slack = np.maximum(1 - stretch * own_square, EPS)
    distances = left_out_distances(own_square, along.T[members.T] - along, gap_squares[:, own], stretch / slack)
    evidence = -0.5 * max(counts.sum() - 1 - len(counts), 1) * distances * np.where(members, stretch**2, 1)
    evidence[:, counts[own] < 2] = np.nan
    return float(least_loss(evidence, members, priors, int(counts.sum())).temperature)


def _evenly(items: NDArray[_Item], count: int) -> NDArray[_Item]:
    """Return all the items, or ``count`` of them (at least one) in no regular pattern that the data might share."""
    count = max(count, 1)
    if len(items) <= count:
        return items
    stretches = np.arange(count + 1) * len(items) // count
    offsets = np.arange(count) * _GOLDEN % 1 * np.diff(stretches)
    picked: NDArray[_Item] = items[stretches[:-1] + offsets.astype(np.intp)]
    return picked


def _thinned(classes: list[NDArray[_Item]], most: int) -> list[NDArray[_Item]]:
    """Return about ``most`` items in all, as many from each class as its size allows."""
    sizes = np.sort([len(items) for items in classes])
    shares = (most - (sizes.cumsum() - sizes)) // np.arange(len(sizes), 0, -1)  # of what the smaller classes leave
    return [_evenly(items, int(shares.max())) for items in classes]


def _median_distance(rows: Floats) -> float:
    squares = _squared_distances(rows, rows)
    apart = squares[squares > _SAME_PLACE * rows.shape[1]]
    return math.sqrt(np.median(apart)) if len(apart) else 1.0


def _landmarks(classes: list[Floats], features: int) -> Floats:
    """Return the centres of small clusters of rows, and some points that are spread as the rows are.

    The clusters form round rows that are picked by their position in the table, so they follow a drag smoothly.
    """
    sample = _thinned(classes, _CLUSTERED_ROWS)
    rows = np.concatenate(sample)
    seeds = np.concatenate(_thinned(sample, _CLUSTERS if features > 2 else _CLUSTERS_IN_A_PLANE))
    squares = _squared_distances(seeds, rows)
    belongs = (squares <= squares.min(axis=0) + _SAME_PLACE * features).astype(float)
    # Each cluster also takes the nearest row that differs from its seed, so that no centre is a row.
    squares[squares <= _SAME_PLACE * features] = np.inf
    belongs[np.arange(len(seeds)), squares.argmin(axis=1)] = 1
    spare = standard_draws(len(rows), 0, _SPARE_LANDMARKS).T / math.sqrt(len(rows))  # a few rows make too few clusters
    return np.vstack([belongs / belongs.sum(axis=1, keepdims=True), spare]) @ rows


def _squared_distances(first: Floats, second: Floats) -> Floats:
    squares: Floats = -2 * first @ second.T
    squares += np.einsum("ij,ij->i", first, first)[:, None]
    squares += np.einsum("ij,ij->i", second, second)
    return squares


def _kernel(landmarks: Floats, rows: Floats) -> Floats:
    """Return the kernel's (m, n) values, for landmarks and rows that are measured in widths."""
    exponents = _squared_distances(landmarks, rows)
    np.negative(exponents, out=exponents)
    return np.exp(exponents.clip(_LEAST_EXPONENT, 0, out=exponents), out=exponents)
