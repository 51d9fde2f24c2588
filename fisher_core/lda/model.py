"""Fit Fisher's linear discriminant, and hold the fitted model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, Integers, Labels, column_norms, read_only, unit
from fisher_core.classifiers.linear import LinearRule, centred_blocks
from fisher_core.classifiers.method import Settings
from fisher_core.classifiers.protocol import Scorer
from fisher_core.inputs import Priors, Shrinkage, check_shrinkage, resolve_priors
from fisher_core.lda.axes import Axes, canonical_axes
from fisher_core.lda.left_out import left_out
from fisher_core.lda.moments import Moments, require_classes
from fisher_core.lda.shrinkage import SHRINKAGES, best_shrinkage, estimated_odds, needs_shrinkage
from fisher_core.lda.spectrum import Spectrum, decompose
from fisher_core.progress import Progress, part
from fisher_core.sample import Sample
from fisher_core.temperature import least_loss


@dataclass(frozen=True, eq=False)
class Model(Scorer):
    """This is Fisher's discriminant for K classes and d features; see `fit`. It is a `Classifier`.

    The log odds of class k are ``log p_k - (x - m_k)' C^-1 (x - m_k) / 2 T``, for the pooled covariance C.

    Attributes
    ----------
    classes : ndarray of shape (K,)
        The sorted labels. Every array with a part for each class follows them.
    priors : ndarray of shape (K,)
    shrinkage : float
        The g that was used.
    temperature : float
        T, which is 1 unless "auto" found the probabilities too sure. It changes neither axes nor eigenvalues.
    moments, spectrum, axes
        The stages of the calculation.

    Examples
    --------
    >>> model = fit([[0], [2], [4], [6], [8], [10]], list("aaabbb"))
    >>> model.direction, model.offset, model.transform([[9]]), model.posterior([[5]])
    (array([1.]), 5.0, array([[2.]]), array([[0.5, 0.5]]))
    """

    classes: Labels
    priors: Floats
    shrinkage: float
    moments: tuple[Moments, ...]
    spectrum: Spectrum
    axes: Axes
    temperature: float = 1.0

    @property
    def counts(self) -> Integers:
        """Return the (K,) numbers of rows in the classes."""
        return read_only(self.spectrum.counts.astype(int))

    @property
    def means(self) -> Floats:
        """Return the (K, d) class means."""
        return read_only(np.array([moments.mean for moments in self.moments]))

    @property
    def centred_means(self) -> Floats:
        """Return the (K, d) ``means - origin``, with the digits that subtracting would lose."""
        return self.spectrum.scatter.centred_means

    @property
    def between_factor(self) -> Floats:
        """Return a (K, d) matrix F with S_B = F'F."""
        return self.spectrum.scatter.between_factor

    @property
    def within_factor(self) -> Floats:
        """Return an (any, d) matrix F with S_W = F'F."""
        return read_only(np.concatenate([moments.factor for moments in self.moments]))

    @property
    def origin(self) -> Floats:
        """Return the (d,) mean of all rows, where the canonical scores are 0."""
        return self.spectrum.scatter.origin

    @property
    def eigenvalues(self) -> Floats:
        """Return the non-zero eigenvalues of S_W^-1 S_B (S_W as shrunk), largest first; inf on a perfect axis."""
        return self.axes.eigenvalues

    @property
    def scaling(self) -> Floats:
        """Return the (d, axes) canonical axes with unit pooled within-class variance."""
        return self.axes.scaling

    @property
    def shares(self) -> Floats | None:
        """Return each axis's part of the separation, or None if an axis separates perfectly."""
        return None if self.separates_perfectly else read_only(self.eigenvalues / float(self.eigenvalues.sum()))

    @property
    def centroids(self) -> Floats:
        """Return the (K, axes) canonical scores of the class means."""
        return read_only(self.centred_means @ self.scaling)

    @property
    def separates_perfectly(self) -> bool:
        """Return whether class means differ along a direction with no within-class spread."""
        return self.axes.perfect is not None

    @cached_property
    def unshrunk_eigenvalues(self) -> Floats:
        """Return the eigenvalues of S_W^-1 S_B with S_W as it is, which the tests of significance use."""
        return canonical_axes(self.spectrum, 0.0).eigenvalues if self.shrinkage else self.eigenvalues

    @property
    def wilks_lambda(self) -> float:
        """Return det S_W / det S_T, without shrinkage."""
        return float(np.prod(1 / (1 + self.unshrunk_eigenvalues)))

    @cached_property
    def direction(self) -> Floats:
        """Return S_W^-1 (m_2 - m_1) at unit length, for two classes."""
        if len(self.classes) != 2:
            raise ValueError(f"direction, offset and criterion need two classes, not {len(self.classes)}; see scaling")
        return read_only(unit(self.scaling[:, 0]))

    @property
    def offset(self) -> float:
        """Return the offset of the boundary ``direction @ x == offset``, for two classes."""
        direction, (first, second) = self.direction, self.centroids[:, 0]
        score = (first + second) / 2
        if not self.separates_perfectly:
            score -= self.temperature * np.log(self.priors[1] / self.priors[0]) / (second - first)
        return float(direction @ self.origin + score / column_norms(self.scaling[:, 0]))

    @property
    def criterion(self) -> float:
        """Return J(w) = (w'(m_2 - m_1))^2 / w'S_W w with the unshrunk S_W, for two classes."""
        direction = self.direction
        spread = float(column_norms(self.within_factor @ direction))
        if self.separates_perfectly or spread <= self.spectrum.noise @ abs(direction):
            return np.inf
        first, second = self.centred_means
        return (float(direction @ (second - first)) / spread) ** 2

    @property
    def criterion_eigenvalue(self) -> float:
        """Return J n_1 n_2 / n for two classes, which does not shrink as rows are added."""
        first, second = self.spectrum.counts.tolist()
        return float(self.criterion * first * second / (first + second))

    @cached_property
    def linear(self) -> LinearRule:
        """Return the log odds as affine functions."""
        return LinearRule(
            self.origin, self.axes.pooled.tempered(self.temperature), np.log(self.priors), self.axes.perfect
        )

    def scores(self, X: ArrayLike) -> Floats:
        """Return the (n, K) log posteriors of (n, d) rows, up to a constant for each row."""
        return self.linear.scores(X)

    def transform(self, X: ArrayLike) -> Floats:
        """Return the (n, axes) canonical scores of (n, d) rows: ``(X - origin) @ scaling``."""
        return np.concatenate([block @ self.scaling for block in centred_blocks(X, self.origin)])


def fit(X: ArrayLike, y: ArrayLike, priors: Priors = "equal", shrinkage: Shrinkage = 0.0) -> Model:
    """Fit Fisher's linear discriminant, whose axes w maximise ``w' S_B w / w' S_W w``.

    Parameters
    ----------
    X : array_like of shape (n, d)
    y : array_like of shape (n,)
        Labels of any one sortable kind.
    priors : "equal", "proportional" or array_like of shape (K,)
        Numbers follow the sorted labels, and sum to 1.
    shrinkage : float or "auto"
        g turns S_W into ``(1 - g) S_W + g diag(S_T)``. "auto" is 0 unless d > 2 and n - K < 2 d. It then starts from
        Ledoit and Wolf's g, and settles g and a temperature by the log loss on rows left out.

    Raises
    ------
    NoDiscriminantError
        For one class, or identical means. Other bad input raises a plain ValueError.

    Examples
    --------
    >>> X = [[4, 1], [2, 4], [2, 3], [3, 6], [4, 4], [9, 10], [6, 8], [9, 5], [8, 7], [10, 8]]
    >>> model = fit(X, list("AAAAABBBBB"))
    >>> model.direction.round(4).tolist(), model.predict([[5, 5]]).tolist()
    ([0.9196, 0.393], ['A'])
    """
    sample = Sample.of(X, y)
    if isinstance(shrinkage, str) and shrinkage == "auto":
        if needs_shrinkage(len(sample.X), sample.X.shape[1], len(sample.classes)):
            return fit_tuned(sample, priors)
        shrinkage = 0.0
    return fit_moments(sample.classes, sample.moments, priors, shrinkage)


def fit_tuned(sample: Sample, priors: Priors, progress: Progress | None = None) -> Model:
    """Fit with the shrinkage and the temperature that "auto" chooses, by leaving out each unit in turn."""
    spectrum, rows = decompose(sample.moments, None, part(progress, 0, 0.3)), sample.independent_rows
    resolved, frame = resolve_priors(priors, spectrum.counts), spectrum.principal
    evidence = np.empty((len(resolved), len(SHRINKAGES), len(sample.codes)))
    residual_squares, done = np.empty(len(sample.codes)), 0
    for folds in left_out(spectrum, sample, np.array(SHRINKAGES)):
        evidence[:, :, folds.places] = -0.5 * np.moveaxis(folds.distances, -1, 0)
        residual_squares[folds.places] = folds.residual_squares
        done += folds.places.size
        part(progress, 0.3, 1)(done / len(sample.codes))
    features = int(np.count_nonzero(spectrum.varying))
    odds = estimated_odds(residual_squares, (frame.spreads**4).sum(), features, rows - len(resolved))
    best, temperature = best_shrinkage(least_loss(evidence, sample.members[:, None], resolved[:, None], rows), odds)
    shrinkage = SHRINKAGES[int(best)]
    axes = canonical_axes(spectrum, shrinkage)
    return Model(sample.classes, resolved, shrinkage, sample.moments, spectrum, axes, float(temperature))


def fit_moments(
    classes: ArrayLike,
    moments: Sequence[Moments],
    priors: Priors = "equal",
    shrinkage: float = 0.0,
) -> Model:
    """Fit from each class's moments, at a cost that does not depend on the number of rows."""
    require_classes(moments)
    settings = Settings(resolve_priors(priors, np.array([own.count for own in moments])), check_shrinkage(shrinkage))
    return fit_settled(np.asarray(classes), moments, settings)


def fit_settled(classes: Labels, moments: Sequence[Moments], settings: Settings) -> Model:
    """Do as `fit_moments` with options that are checked already, as a recipe calls every classifier."""
    spectrum, shrinkage = decompose(moments, settings.shrinkage, settings.progress), settings.shrinkage
    return Model(classes, settings.priors, shrinkage, tuple(moments), spectrum, canonical_axes(spectrum, shrinkage))
