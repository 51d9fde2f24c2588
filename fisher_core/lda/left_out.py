"""Find the distances from rows to the class means, had the rows' whole group been left out of the fit.

Leaving out m rows with residuals E takes E'B^-1 E from S_W, where B is the identity less 1 / n_k between rows of one
class. The Woodbury formula then needs only an (m, m) inverse, for any number of shrinkages at once. The columns keep
the scales of the full data, so the result equals refitting only where there is no shrinkage.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from fisher_core.arrays import Flags, Floats, Integers
from fisher_core.lda.frames import Frame
from fisher_core.lda.spectrum import Spectrum
from fisher_core.sample import Sample

LEAST_SLACK = 1e-5  # a fold that keeps less of some direction's scatter is refitted, as the formulas lose digits

_BLOCK_CELLS = 1 << 19
_LEAST_BLOCK_ROWS = 128  # each block reads the whole frame once more
_FAR_APART = 1e3  # standard deviations; beyond it, distances from inner products cancel too many digits


@dataclass(frozen=True, eq=False)
class LeftOut:
    """These are the folds of b units that have m rows each, under G shrinkages."""

    places: Integers  # (b, m)
    counts: Floats  # (b, K) the rows that each fold keeps
    distances: Floats  # (G, b, m, K) squared, under the fold's pooled covariance; infinite to a class with no rows
    trusted: Flags  # (b,) whether the fold is sure to equal a refit
    mean_products: Callable[[], Floats]  # (G, b, K, K) inner products of the fold's means, in the same metric
    residual_squares: Floats | float = np.nan  # (b, m) from the full data's class means, if the folds share its frame


def suits_closed_form(spectrum: Spectrum) -> bool:
    """Return whether `left_out` can do without shrinkage: there is spread everywhere, and no class is far off."""
    frame = spectrum.unshrunk
    if spectrum.flat_directions:
        return False
    return bool(abs(frame.means / frame.spreads).max() * spectrum.degrees_of_freedom**0.5 < _FAR_APART)


def left_out(spectrum: Spectrum, sample: Sample, shrinkages: Floats) -> Iterator[LeftOut]:
    """Leave out every unit of the sample that ``spectrum`` describes. For a shrinkage of 0, see `suits_closed_form`."""
    frame, rank, classes = _frame(spectrum, shrinkages), spectrum.rank, len(spectrum.counts)
    least_slack = LEAST_SLACK if shrinkages.any() else max(LEAST_SLACK, 4 * frame.worst_rounding(0.0))
    coordinates = _coordinates(spectrum, frame, sample)
    for units in sample.units_by_size():
        size = units.shape[1]
        cells = len(shrinkages) * (size + classes) * (rank + classes) + size * len(frame.noise) // 4
        batch = max(_BLOCK_CELLS // cells, min(_LEAST_BLOCK_ROWS // size, 16 * _BLOCK_CELLS // cells), 1)
        for start in range(0, len(units), batch):
            places = units[start : start + batch]
            folds = _Folds(spectrum, sample, places, coordinates(places.ravel()), shrinkages, least_slack)
            yield folds.by_decomposing() if size > 1 and 2 * size > rank else folds.by_woodbury()


def _frame(spectrum: Spectrum, shrinkages: Floats) -> Frame:
    return spectrum.principal if shrinkages.any() else spectrum.unshrunk


def _coordinates(spectrum: Spectrum, frame: Frame, sample: Sample) -> Callable[[Integers], Floats]:
    """Return a function from the places of m rows to their (m, rank) coordinates."""
    known = frame.directions.factor_rows
    if known is not None and spectrum.scatter.classes is sample.moments and len(known) == len(sample.X):
        # The factors of wide data are the rows' residuals, class by class.
        residuals = np.empty_like(known)
        residuals[sample.codes.argsort(kind="stable")] = known
        return lambda places: residuals[places] + frame.means[sample.codes[places]]

    def projected(places: Integers) -> Floats:
        rows = sample.X.take(places, axis=0)
        rows -= spectrum.scatter.origin
        rows *= frame.inverse_scale
        return frame.directions.coordinates(rows.T).T

    return projected


class _Folds:
    """This is one batch of folds, in coordinates where the full data's S_W is diagonal."""

    def __init__(
        self, spectrum: Spectrum, sample: Sample, places: Integers, rows: Floats, shrinkages: Floats, least_slack: float
    ) -> None:
        self._places, self._shrinkages, self._all_counts = places, shrinkages, spectrum.counts
        self._unshrunk, self._least_slack = not shrinkages.any(), least_slack
        frame = _frame(spectrum, shrinkages)
        scale = 1 / frame.spreads if self._unshrunk else np.ones(len(frame.spreads))
        self._means, self._squares = frame.means * scale, (frame.spreads * scale) ** 2
        self._codes = sample.codes[places]
        self._members = (self._codes[..., None] == np.arange(len(self._means))).astype(float)  # (b, m, K)
        self._rows = np.multiply(rows, scale, order="C").reshape(*places.shape, -1)
        self._residuals = self._rows - self._means[self._codes]
        self._counts = spectrum.counts - self._members.sum(axis=1)
        # A fold's means are ``means - pulls.mT @ residuals``.
        self._pulls = self._members * (np.sign(self._counts) / np.maximum(self._counts, 1))[:, None]

    def by_woodbury(self) -> LeftOut:
        """Use Woodbury's formula. In names, e are the residuals, c the means, x the rows and f the fold's means."""
        kept, members, pulls = 1 - self._shrinkages[:, None], self._members, self._pulls
        weights = 1 / (kept * self._squares + self._shrinkages[:, None])
        residuals, weighted_means = self._residuals, self._means * weights[:, None]
        if residuals.shape[1] > len(weights):
            ee = (residuals * weights[:, None, None]) @ residuals.mT
        else:
            ee = np.moveaxis(np.tensordot(residuals[:, :, None] * residuals[:, None], weights.T, 1), -1, 0)
        ec = (residuals.reshape(-1, residuals.shape[-1]) @ weighted_means.mT).reshape(*ee.shape[:-1], -1)
        cc = weighted_means @ self._means.T
        ef, xe = ec - ee @ pulls, ee + members @ ec.mT
        own_means = cc[:, self._codes]
        xf = ec + own_means - xe @ pulls
        xx = xe.diagonal(axis1=-2, axis2=-1) + ((ec + own_means) * members).sum(axis=-1)
        ff = cc.diagonal(axis1=-2, axis2=-1)[:, None] - (pulls * (ec + ef)).sum(axis=-2)

        identity, kept = np.eye(ee.shape[-1]), kept[..., None, None]
        slack = identity - (np.sign(pulls) / self._all_counts) @ members.mT - kept * ee
        trusted = np.zeros(len(members), dtype=bool)
        if self._unshrunk:
            trusted = np.linalg.eigvalsh(slack[0])[:, 0] > self._least_slack
            slack[0, ~trusted] = identity
        inverse = kept * (1 / slack if len(identity) == 1 else np.linalg.inv(slack))
        rows_lost, means_lost = xe @ inverse, inverse @ ef
        xx = xx + (rows_lost * xe).sum(axis=-1)
        ff = ff + (means_lost * ef).sum(axis=-2)
        distances = xx[..., None] - 2 * (xf + rows_lost @ ef) + ff[..., None, :]
        return self._result(
            distances, trusted, lambda: cc[:, None] - pulls.mT @ ef - ec.mT @ pulls + ef.mT @ means_lost
        )

    def by_decomposing(self) -> LeftOut:
        """Decompose each fold's S_W, which for a large group is smaller than Woodbury's matrix."""
        residuals, shrinkages = self._residuals, self._shrinkages[:, None, None]
        shifts = self._pulls.mT @ residuals
        lost = residuals.mT @ residuals + shifts.mT @ (shifts * self._counts[..., None])
        squares, turn = np.linalg.eigh(np.diag(self._squares) - lost)
        least = self._least_slack if self._unshrunk else 0.0
        weights = 1 / ((1 - shrinkages) * np.maximum(squares, least) + shrinkages)
        rows, means = self._rows @ turn, (self._means - shifts) @ turn
        weighted = means * weights[:, :, None]
        ff = weighted @ means.mT
        distances = rows**2 @ weights[..., None] - 2 * rows @ weighted.mT + ff.diagonal(axis1=-2, axis2=-1)[:, :, None]
        return self._result(distances, (squares[:, 0] > least) & self._unshrunk, lambda: ff)

    def _result(self, distances: Floats, trusted: Flags, products: Callable[[], Floats]) -> LeftOut:
        present = self._counts > 0
        freedom = np.maximum(self._counts.sum(axis=1) - present.sum(axis=1), 1)[:, None, None]
        distances = np.where(present[:, None], np.maximum(distances, 0) * freedom, np.inf)
        trusted = trusted & present.all(axis=1)
        squares = np.einsum("bmr,bmr->bm", self._residuals, self._residuals)
        return LeftOut(self._places, self._counts, distances, trusted, lambda: products() * freedom, squares)
