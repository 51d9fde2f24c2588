"""Fit multinomial logistic regression, by Newton's method."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from fisher_core.arrays import Flags, Floats, column_norms
from fisher_core.classifiers.linear import LinearRule, centred_blocks
from fisher_core.classifiers.method import Settings
from fisher_core.classifiers.protocol import LinearClassifier
from fisher_core.lda.standardising import standardise
from fisher_core.preprocessing.components import data_span
from fisher_core.progress import Progress, part
from fisher_core.sample import Sample

RIDGE = 0.01  # times half the sum of the squared standardised coefficients

_MOST_STEPS = 100
_MOST_HALVINGS = 30
_MOST_SOLVED = 150  # coefficients; the steps for more are found by iterating
_MOST_ITERATIONS = 300
_LEAST_CHANCE, _LEAST_EXPONENT = 1e-20, -200.0  # arithmetic on numbers that underflow is slow
_WIDEST_START = 20.0  # in log odds
_UNLIKELY = 1e-4
_NEGLIGIBLE = 0.1  # of the ridge
_NEARLY = 1e-3  # of the squared gradient
_SETTLED = 1e-6  # a step that moves no log odds by more leaves an error of about its square
_NO_GAIN = 1e-9  # in the log likelihood


def fit_rows(sample: Sample, settings: Settings) -> LinearClassifier:
    """Fit linear log odds by maximum likelihood, then add ``log(p_k n / n_k)`` to move them to the priors.

    Where some classes can be separated, the likelihood has no maximum. Only then, it is penalised by `RIDGE`.

    Examples
    --------
    >>> from fisher_core import Recipe
    >>> X, y = [[0], [0], [0], [0], [1], [1], [1], [1]], [0, 0, 0, 1, 0, 1, 1, 1]
    >>> Recipe(classifier="logistic").fit(X, y).posterior([[0], [1]]).round(6).tolist()
    [[0.75, 0.25], [0.25, 0.75]]
    """
    classes, X, scatter = sample.classes, sample.X, standardise(sample.moments)
    scatter.require_distinct_means()
    span = data_span(scatter, part(settings.progress, 0, 0.1))
    spreads = column_norms(scatter.total() @ span)
    basis = scatter.inverse_deviations[:, None] * span / spreads  # to uncorrelated features of unit variance
    blocks = [np.vstack([basis.T @ block.T, np.ones(len(block))]) for block in centred_blocks(X, scatter.origin, 8)]
    # Orthonormal contrasts treat all classes alike, which a baseline class would not under the ridge.
    contrasts = np.linalg.qr(np.ones((len(classes), 1)), mode="complete")[0][:, 1:]
    ends = np.cumsum([block.shape[1] for block in blocks[:-1]])
    likelihood = _Likelihood(blocks, np.split(sample.members, ends, axis=1), contrasts)
    start = likelihood.tamed(contrasts.T @ _fishers(scatter.centred_means @ basis, scatter.counts))
    is_maximum = False
    if len(spreads) < scatter.count - 1:  # or else any classes can be separated
        found, is_maximum = _maximise(likelihood, start, np.zeros(len(spreads) + 1), part(settings.progress, 0.1, 0.5))
    if not is_maximum:
        found, _ = _maximise(likelihood, start, np.append(RIDGE / spreads**2, 0.0), part(settings.progress, 0.5, 1))
    coefficients = (contrasts @ found).T
    constants = coefficients[-1] + np.log(settings.priors * scatter.count / scatter.counts)
    return LinearClassifier(classes, LinearRule.from_weights(scatter.origin, basis @ coefficients[:-1], constants))


def _fishers(means: Floats, counts: Floats) -> Floats:
    """Return about Fisher's (K, r + 1) coefficients, from the class means of features with the covariance I."""
    shares = counts / counts.sum()
    weights = np.linalg.solve(1.01 * np.eye(len(means)) - means @ means.T * shares, means)
    return np.column_stack([weights, np.log(shares) - (weights * means).sum(axis=1) / 2])


@dataclass(frozen=True, eq=False)
class _Likelihood:
    """This is the likelihood of coefficients with shape (K - 1, r + 1), whose last column holds the intercepts."""

    blocks: list[Floats]  # each (r + 1, m)
    members: list[Flags]  # each (K, m)
    contrasts: Floats  # (K, K - 1)

    def scores(self, coefficients: Floats) -> Iterator[Floats]:
        """Yield each block's (K, m) scores."""
        return (self.contrasts @ (coefficients @ block) for block in self.blocks)

    def tamed(self, coefficients: Floats) -> Floats:
        """Scale down coefficients until no class is so certain that a way to infinity would look like a maximum."""
        widest = max(float(np.ptp(scores, axis=0).max()) for scores in self.scores(coefficients))
        return coefficients / max(widest / _WIDEST_START, 1)

    def at(self, coefficients: Floats, penalties: Floats) -> tuple[float, list[Floats]]:
        """Return the penalty less the log likelihood, and each block's (K, m) probabilities."""
        loss, probabilities = float((penalties * coefficients**2).sum()) / 2, []
        for scores, members in zip(self.scores(coefficients), self.members, strict=True):
            scores -= scores.max(axis=0)
            odds = np.exp(np.maximum(scores, _LEAST_EXPONENT))
            total = odds.sum(axis=0)
            loss += float(np.log(total).sum() - (scores * members).sum())
            probabilities.append(np.divide(odds, total, out=odds))
        return loss, probabilities

    def gradient(self, probabilities: list[Floats]) -> Floats:
        """Return the gradient of minus the log likelihood, shaped like the coefficients."""
        parts = zip(self.blocks, self.members, probabilities, strict=True)
        return np.asarray(sum(self.contrasts.T @ (chances - members) @ block.T for block, members, chances in parts))

    def exact_step(self, probabilities: list[Floats], gradient: Floats, penalties: Floats, least: float) -> Floats:
        """Return Newton's step. Each pair of classes adds to the Hessian its rows with ``p_j p_k > least``."""
        (classes, free), width = self.contrasts.shape, len(penalties)
        pairs = list(combinations(range(classes), 2))
        parts = np.zeros((len(pairs), width, width))
        for block, chances in zip(self.blocks, probabilities, strict=True):
            likely = chances > _UNLIKELY / classes  # a pair of unlikely classes adds little in any direction
            for own, (j, k) in zip(parts, pairs, strict=True):
                weights = chances[j] * chances[k]
                rows, weights = _kept((likely[j] | likely[k]) & (weights > least), block, weights)
                rows = rows * np.sqrt(weights)
                own += rows @ rows.T
        gaps = np.array([self.contrasts[j] - self.contrasts[k] for j, k in pairs])
        hessian = np.tensordot(gaps[:, :, None] * gaps[:, None], parts, (0, 0)).swapaxes(1, 2).reshape(free * width, -1)
        hessian.flat[:: len(hessian) + 1] += np.tile(penalties, free) + 1e-15 * hessian.max() + least + 1e-300
        return np.asarray(np.linalg.solve(hessian, -gradient.ravel()), dtype=float).reshape(gradient.shape)

    def iterated_step(self, probabilities: list[Floats], gradient: Floats, penalties: Floats, least: float) -> Floats:
        """Return nearly that step by conjugate gradients, which never form the Hessian.

        The features are uncorrelated, so the Hessian that rows with average probabilities would give is a good guide.
        """
        chances = np.concatenate(probabilities, axis=1)
        variances, turn = np.linalg.eigh(
            self.contrasts.T @ (np.diag(chances.sum(axis=1)) - chances @ chances.T) @ self.contrasts
        )
        guide = np.maximum(variances, 1e-15 * chances.shape[1])[:, None] + penalties
        # A ridge leaves no direction so flat that single precision, which is twice as quick, would lose it.
        precision = np.float32 if penalties.any() else np.float64
        rough = [
            [np.asarray(kept, precision) for kept in _kept(1 - own.max(axis=0) >= least, block, own + _LEAST_CHANCE)]
            for block, own in zip(self.blocks, probabilities, strict=True)
        ]
        step, residual, direction = np.zeros(gradient.shape), -gradient, np.zeros(gradient.shape)
        first = previous = 0.0
        for _ in range(_MOST_ITERATIONS):
            guided = turn @ (turn.T @ residual / guide)
            if (size := float(np.vdot(residual, guided))) <= _NEARLY * (first := first or size):
                break
            direction = guided + direction * (size / previous if previous else 0)
            weights, pushed = (self.contrasts @ direction).astype(precision), (penalties + least) * direction
            for block, own in rough:
                moved = own * (weights @ block)
                pushed += self.contrasts.T @ ((moved - own * moved.sum(axis=0)) @ block.T)
            length = size / max(float(np.vdot(direction, pushed)), 1e-12 * size)
            step, residual, previous = step + length * direction, residual - length * pushed, size
        return step

    def has_no_errors(self, probabilities: list[Floats]) -> bool:
        """Return whether every row is more likely than not to be in its own class."""
        pairs = zip(probabilities, self.members, strict=True)
        return all(np.array_equal(chances > 0.5, members) for chances, members in pairs)

    def sets_a_class_apart(self, coefficients: Floats) -> bool:
        """Return whether some class's score is higher in all of its own rows than in any other."""
        lowest, highest = np.full(len(self.contrasts), np.inf), np.full(len(self.contrasts), -np.inf)
        for scores, members in zip(self.scores(coefficients), self.members, strict=True):
            lowest = np.minimum(lowest, np.where(members, scores, np.inf).min(axis=1))
            highest = np.maximum(highest, np.where(members, -np.inf, scores).max(axis=1))
            if (lowest <= highest).all():
                return False
        return True


def _kept(which: Flags, block: Floats, values: Floats) -> tuple[Floats, Floats]:
    """Return some of a block's rows with their values, or all if picking them would cost more than it saves."""
    if 2 * np.count_nonzero(which) > len(which):
        return block, values
    places = which.nonzero()[0]
    return block.take(places, axis=1), values.take(places, axis=-1)


def _maximise(
    likelihood: _Likelihood, coefficients: Floats, penalties: Floats, progress: Progress
) -> tuple[Floats, bool]:
    """Improve some coefficients. Also return whether they end at a maximum, and not on the way to infinity."""
    loss, probabilities = likelihood.at(coefficients, penalties)
    unbounded, idle_steps = not penalties.any(), 0
    # Beside a ridge, rows that are all but certain add nothing to the Hessian. The gradient still has them all.
    least = _NEGLIGIBLE * penalties[0] / sum(block.shape[1] for block in likelihood.blocks)
    newton_step = likelihood.exact_step if coefficients.size <= _MOST_SOLVED else likelihood.iterated_step
    for done in range(_MOST_STEPS):
        progress(done / (done + 5))
        if unbounded and likelihood.has_no_errors(probabilities):
            break
        gradient = likelihood.gradient(probabilities) + penalties * coefficients
        step = newton_step(probabilities, gradient, penalties, least)
        # A far outlier squeezes the other rows together, so that coefficients and their rounding are both large.
        if abs(step).max() < _SETTLED * max(abs(coefficients).max() / 100, 1):
            return coefficients + step, True
        # Towards infinity the steps stay long although they gain nothing.
        idle_steps += -float(np.vdot(gradient, step)) < _NO_GAIN
        if idle_steps > 2 or (unbounded and likelihood.sets_a_class_apart(step)):
            break
        for halving in range(_MOST_HALVINGS):
            trial = coefficients + step / 2**halving
            trial_loss, probabilities = likelihood.at(trial, penalties)
            if trial_loss <= loss * (1 + 1e-12):
                break
        coefficients, loss = trial, trial_loss
    return coefficients, False
