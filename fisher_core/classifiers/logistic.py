"""Fit multinomial logistic regression, by Newton's method."""

from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from fisher_core.arrays import Floats, Integers, column_norms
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
_LEAST_CHANCE = 1e-20  # arithmetic on numbers that underflow is slow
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
    classes, X, codes, scatter = sample.classes, sample.X, sample.codes, standardise(sample.moments)
    scatter.require_distinct_means()
    span = data_span(scatter, part(settings.progress, 0, 0.1))
    spreads = column_norms(scatter.total() @ span)
    basis = scatter.inverse_deviations[:, None] * span / spreads  # to uncorrelated features of unit variance
    blocks = [np.vstack([basis.T @ block.T, np.ones(len(block))]) for block in centred_blocks(X, scatter.origin, 8)]
    # Orthonormal contrasts treat all classes alike, which a baseline class would not under the ridge.
    contrasts = np.linalg.qr(np.ones((len(classes), 1)), mode="complete")[0][:, 1:]
    ends = np.cumsum([block.shape[1] for block in blocks[:-1]])
    likelihood = _Likelihood(blocks, blocks, np.split(codes, ends), contrasts)
    is_maximum = False
    if len(spreads) < scatter.count - 1:  # or else any classes can be separated
        found, is_maximum = _maximise(likelihood, np.zeros(len(spreads) + 1), part(settings.progress, 0.1, 0.5))
    if not is_maximum:
        # The ridge leaves no direction so flat that single precision, which is twice as quick, would lose it.
        likelihood = replace(likelihood, rough_blocks=[block.astype(np.float32) for block in blocks])
        found, _ = _maximise(likelihood, np.append(RIDGE / spreads**2, 0.0), part(settings.progress, 0.5, 1))
    coefficients = (contrasts @ found).T
    constants = coefficients[-1] + np.log(settings.priors * scatter.count / scatter.counts)
    return LinearClassifier(classes, LinearRule.from_weights(scatter.origin, basis @ coefficients[:-1], constants))


@dataclass(frozen=True, eq=False)
class _Likelihood:
    """This is the likelihood of coefficients with shape (K - 1, r + 1), whose last column holds the intercepts."""

    blocks: list[Floats]  # each (r + 1, m)
    rough_blocks: list[Floats]  # the same for iterated steps, which need not be exact, perhaps in single precision
    codes: list[Integers]  # each (m,)
    contrasts: Floats  # (K, K - 1)

    def at(self, coefficients: Floats) -> tuple[float, list[Floats]]:
        """Return minus the log likelihood, and each block's (K, m) probabilities."""
        loss, probabilities = 0.0, []
        for block, codes in zip(self.blocks, self.codes, strict=True):
            scores = self.contrasts @ coefficients @ block
            scores -= scores.max(axis=0)
            odds = np.exp(scores)
            total = odds.sum(axis=0)
            loss += float(np.log(total).sum() - scores[codes, np.arange(len(codes))].sum())
            probabilities.append(odds / total)
        return loss, probabilities

    def gradient(self, probabilities: list[Floats]) -> Floats:
        """Return the loss's gradient, shaped like the coefficients."""
        gradient = np.zeros((self.contrasts.shape[1], len(self.blocks[0])))
        for block, codes, chances in zip(self.blocks, self.codes, probabilities, strict=True):
            gradient += (self.contrasts.T @ chances - self.contrasts.T.take(codes, axis=1)) @ block.T
        return gradient

    def exact_step(self, probabilities: list[Floats], gradient: Floats, penalties: Floats) -> Floats:
        """Return Newton's step, from the whole Hessian."""
        contrasts, (free, width) = self.contrasts, gradient.shape
        parts = np.zeros((free, width, free, width))
        for block, chances in zip(self.blocks, probabilities, strict=True):
            expected = contrasts.T @ chances
            for i, j in combinations_with_replacement(range(free), 2):
                covariances = contrasts[:, i] * contrasts[:, j] @ chances - expected[i] * expected[j]
                parts[i, :, j] += (block * covariances) @ block.T
                parts[j, :, i] = parts[i, :, j]
        hessian = parts.reshape(gradient.size, -1)
        hessian[np.diag_indices(len(hessian))] += np.tile(penalties, free) + 1e-15 * hessian.max() + 1e-300
        return np.asarray(np.linalg.solve(hessian, -gradient.ravel()), dtype=float).reshape(gradient.shape)

    def iterated_step(self, probabilities: list[Floats], gradient: Floats, penalties: Floats) -> Floats:
        """Return nearly that step by conjugate gradients, which never form the Hessian.

        The features are uncorrelated, so the Hessian that rows with average probabilities would give is a good guide.
        """
        chances = np.concatenate(probabilities, axis=1)
        variances, turn = np.linalg.eigh(
            self.contrasts.T @ (np.diag(chances.sum(axis=1)) - chances @ chances.T) @ self.contrasts
        )
        guide = np.maximum(variances, 1e-15 * chances.shape[1])[:, None] + penalties
        step, residual, direction = np.zeros(gradient.shape), -gradient, np.zeros(gradient.shape)
        first = previous = 0.0
        rough = [np.maximum(own, _LEAST_CHANCE).astype(self.rough_blocks[0].dtype) for own in probabilities]
        for _ in range(_MOST_ITERATIONS):
            guided = turn @ (turn.T @ residual / guide)
            if (size := float(np.vdot(residual, guided))) <= _NEARLY * (first := first or size):
                break
            direction = guided + direction * (size / previous if previous else 0)
            pushed = self._curved(rough, direction) + penalties * direction
            length = size / max(float(np.vdot(direction, pushed)), 1e-12 * size)
            step, residual, previous = step + length * direction, residual - length * pushed, size
        return step

    def _curved(self, probabilities: list[Floats], direction: Floats) -> Floats:
        """Return the Hessian times a direction."""
        weights = (self.contrasts @ direction).astype(probabilities[0].dtype)
        total = np.zeros(weights.shape)
        for block, chances in zip(self.rough_blocks, probabilities, strict=True):
            moved = chances * (weights @ block)
            total += (moved - chances * moved.sum(axis=0)) @ block.T
        return self.contrasts.T @ total

    def separates(self, probabilities: list[Floats]) -> bool:
        """Return whether every row is more likely than not to be in its own class."""
        pairs = zip(probabilities, self.codes, strict=True)
        return all(chances[codes, np.arange(len(codes))].min() > 0.5 for chances, codes in pairs)


def _maximise(likelihood: _Likelihood, penalties: Floats, progress: Progress) -> tuple[Floats, bool]:
    """Return the best coefficients found, and whether they are a maximum and not on the way to infinity."""
    coefficients = np.zeros((likelihood.contrasts.shape[1], len(penalties)))
    loss, probabilities = likelihood.at(coefficients)
    unbounded, idle_steps = not penalties.any(), 0
    newton_step = likelihood.exact_step if coefficients.size <= _MOST_SOLVED else likelihood.iterated_step
    for done in range(_MOST_STEPS):
        progress(done / (done + 5))
        gradient = likelihood.gradient(probabilities) + penalties * coefficients
        step = newton_step(probabilities, gradient, penalties)
        if abs(step).max() < _SETTLED:
            return coefficients + step, True
        # Towards infinity the steps stay long although they gain nothing.
        idle_steps += -(gradient * step).sum() < _NO_GAIN
        if idle_steps > 2 or (unbounded and likelihood.separates(probabilities)):
            break
        for halving in range(_MOST_HALVINGS):
            trial = coefficients + step / 2**halving
            trial_loss, probabilities = likelihood.at(trial)
            trial_loss += float((penalties * trial**2).sum()) / 2
            if trial_loss <= loss * (1 + 1e-12):
                break
        coefficients, loss = trial, trial_loss
    return coefficients, False
