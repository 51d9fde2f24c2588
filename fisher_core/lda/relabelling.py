"""Find Fisher's model of the same rows under many labellings, for little more than the cost of one.

The model is a ridge regression of the class indicators Y on the standardised rows (Hastie, Buja and Tibshirani, 1995).
The matrix M that gives that regression's residuals depends only on the rows. With h = 1 - g, P the pseudo-inverse of
Y'MY and f a row's fitted indicators, the row's log likelihoods are ``(f P - diag(P) / 2 + 1 / 2 n_k) (n - K) / h``.
Leaving out a unit changes P by the Woodbury formula. Arrays have the classes first and the S labellings later.
"""

import numpy as np

from fisher_core.arrays import EPS, Flags, Floats, Integers
from fisher_core.lda.shrinkage import SHRINKAGES, best_shrinkage, estimated_odds
from fisher_core.lda.standardising import standardise
from fisher_core.sample import Sample
from fisher_core.temperature import least_loss

_LEAST_KEPT = 1e-9  # of S_W, in place of none
_CLEAR = 1e-8  # the least ratio of eigenvalues at which the limit of no shrinkage is trusted


class Relabelling:
    """This holds the rows of a sample, whose own classes do not matter, and some new rows to score.

    Parameters
    ----------
    sample : Sample
    new : ndarray of shape (m, d)
    shrinkage : float or None
        None for "auto" to choose it, and the temperature, for each labelling.
    """

    def __init__(self, sample: Sample, new: Floats, shrinkage: float | None) -> None:
        scatter, count = standardise(sample.moments), len(sample.X)
        rows = sample.X - scatter.origin
        rows *= scatter.inverse_scale
        self._gram, self._features = rows @ rows.T, max(int(np.count_nonzero(scatter.varying)), 1)
        # The constant is lifted above the other eigenvectors, so that it can be dropped.
        squares, turn = np.linalg.eigh(self._gram + 2 * self._features / count)
        squares, self._turn = squares[:-1], turn[:, :-1]
        squares[squares < count * EPS * self._features] = 0
        self._squares, self._usable, self._least_ratio = squares, bool(squares[-1] > 0), 0.0
        shrinkages = np.array(SHRINKAGES if shrinkage is None else [shrinkage])
        if shrinkage is not None and shrinkage < SHRINKAGES[0]:
            least = squares[squares > 0].min(initial=1)
            self._usable &= least > _CLEAR * squares[-1] and np.count_nonzero(squares) == min(rows.shape[1], count - 1)
            shrinkages, self._least_ratio = np.array([shrinkage or 1e-12 * least]), _CLEAR
        self._kept = np.maximum(1 - shrinkages, _LEAST_KEPT)
        totals = self._kept[:, None] * squares + shrinkages[:, None]
        self._weights = shrinkages[:, None] / totals  # (G, n - 1) the eigenvalues of M
        cross = (new - scatter.origin) * scatter.inverse_scale @ rows.T @ self._turn
        self._fitting = cross * (self._kept[:, None] * (squares > 0) / totals)[:, None]  # (G, m, n - 1)
        self._independent_rows = sample.independent_rows
        self._units = [self._unit_parts(places) for places in sample.units_by_size()] if shrinkage is None else []

    def _unit_parts(self, places: Integers) -> tuple[Integers, Floats, Floats]:
        """Return the (m, u) places of u units of m rows, M's columns (m, n, G u), and its blocks (m, m, 1, G, u)."""
        size, weighted = places.shape[1], self._turn[places.T][:, None] * self._weights[:, None]
        blocks = np.einsum("igur,jur->ijgu", weighted, self._turn[places.T])
        return places.T, self._turn @ weighted.reshape(size, -1, weighted.shape[-1]).mT, blocks[:, :, None]

    def scores(self, members: Flags, priors: Floats) -> tuple[Floats, Flags]:
        """Return the new rows' (S, m, K) log odds and (S,) which to trust, for (K, S, n) members and (K, S) priors."""
        indicators, classes = members.astype(float), len(members)
        counts, labellings = indicators.sum(axis=2), np.arange(members.shape[1])
        turned = (indicators.reshape(-1, len(self._turn)) @ self._turn).reshape(*counts.shape, -1).transpose(1, 0, 2)
        contrasts = np.linalg.qr(np.ones((classes, 1)), mode="complete")[0][:, 1:]
        free = contrasts.T @ turned
        sums = np.moveaxis(np.tensordot(free[:, :, None] * free[:, None], self._weights.T, 1), -1, 1)
        trusted, counts = counts.all(axis=0) & self._usable, np.maximum(counts, 1)
        # Classes that are single points follow a rule of their own.
        trusted &= self._features - (turned**2 @ self._squares / counts.T).sum(axis=1) > _CLEAR * self._features
        if self._least_ratio:
            trusted &= np.linalg.eigvalsh(sums[:, 0])[:, 0] > self._least_ratio * self._weights.max()
        sums[~trusted] = np.eye(classes - 1)
        inverse = contrasts @ np.linalg.inv(sums) @ contrasts.T  # (S, G, K, K)
        rows = members.shape[2]
        if self._units:
            best, temperature = self._chosen(indicators, counts, priors, inverse.transpose(2, 3, 0, 1)[..., None])
        else:
            best, temperature = np.zeros(len(labellings), dtype=np.intp), np.ones(len(labellings))
        inverse = inverse[labellings, best]
        fitted = counts.T[:, None] / rows + self._fitting[best] @ turned.mT
        evidence = fitted @ inverse + (0.5 / counts.T - 0.5 * inverse.diagonal(axis1=1, axis2=2))[:, None]
        evidence -= evidence.max(axis=2, keepdims=True)
        factor = max(rows - classes, 1) / (self._kept[best] * temperature)
        return evidence * factor[:, None, None] + np.log(priors.T)[:, None], trusted

    def _chosen(self, indicators: Floats, counts: Floats, priors: Floats, inverse: Floats) -> tuple[Integers, Floats]:
        """Return each labelling's place among the shrinkages, and its temperature, as `fit_tuned` would choose them."""
        evidence = np.empty((*counts.shape, len(self._kept), indicators.shape[2]))
        order = np.concatenate([places.ravel() for places, _, _ in self._units])
        done = 0
        with np.errstate(all="ignore"):  # a unit that is all of its class gives no number, and does not count
            for parts in self._units:
                for own in self._left_out(indicators, counts, inverse, *parts):
                    evidence[..., done : done + own.shape[-1]] = own
                    done += own.shape[-1]
        members = indicators[:, :, None, order] > 0
        tempered = least_loss(evidence, members, priors[:, :, None], self._independent_rows)
        return best_shrinkage(tempered, self._estimated_odds(indicators, counts))

    def _left_out(
        self, indicators: Floats, counts: Floats, inverse: Floats, places: Integers, columns: Floats, blocks: Floats
    ) -> Floats:
        """Return the (m, K, S, G, u) log likelihoods of each unit's rows, had the unit been left out."""
        classes, labellings, rows = indicators.shape
        shape = len(places), classes, labellings, len(self._kept), -1
        residuals = (indicators.reshape(-1, rows) @ columns).reshape(shape)
        own = np.ascontiguousarray(indicators[:, :, None, places].transpose(3, 0, 1, 2, 4))  # (m, K, S, 1, u)
        weighted = np.einsum("ik...,kl...->il...", residuals, inverse)
        solved = _solved(blocks - np.einsum("ik...,jk...->ij...", weighted, residuals), weighted.copy())
        evidence: Floats = np.einsum("ij...,jk...->ik...", np.einsum("ik...,jk...->ij...", own, weighted), solved)
        evidence += np.einsum("ik...,kl...->il...", own, inverse)
        evidence -= solved
        left = counts[:, :, None, None] - own.sum(axis=0)
        evidence += 0.5 * (1 / left - np.einsum("kk...->k...", inverse) - np.einsum("j...,j...->...", weighted, solved))
        evidence *= max(rows - len(places) - classes, 1) / self._kept[:, None]
        return evidence

    def _estimated_odds(self, indicators: Floats, counts: Floats) -> Floats:
        averaging = indicators / counts[..., None]
        to_means = (averaging.reshape(-1, len(self._gram)) @ self._gram).reshape(averaging.shape)
        mean_products = np.einsum("ksn,lsn->kls", to_means, averaging)
        own = np.einsum("kks->ks", mean_products)[..., None] - 2 * to_means
        square_sum = np.vdot(self._gram, self._gram) - 2 * np.einsum("ks,ksn,ksn->s", counts, to_means, to_means)
        square_sum += np.einsum("ks,ls,kls->s", counts, counts, mean_products**2)
        residual_squares = self._gram.diagonal() + (own * indicators).sum(axis=0)
        return estimated_odds(residual_squares, square_sum, self._features, self._independent_rows - len(counts))


def _solved(matrices: Floats, right: Floats) -> Floats:
    """Solve positive definite (m, m, ...) systems for (m, K, ...) in place. LAPACK is slow on many that are tiny."""
    for pivot in range(len(matrices)):
        scale = 1 / matrices[pivot, pivot]
        right[pivot] *= scale
        later = matrices[pivot, pivot + 1 :] * scale
        for row in range(len(matrices)):
            if row != pivot:
                right[row] -= matrices[row, pivot] * right[pivot]
                matrices[row, pivot + 1 :] -= matrices[row, pivot] * later
        matrices[pivot, pivot + 1 :] = later
    return right
