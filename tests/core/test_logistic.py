"""Logistic regression takes its ridge exactly where a linear programme finds that the likelihood has no maximum."""

import numpy as np
import pytest
from scipy.optimize import linprog

from fisher_core import Recipe
from fisher_core.classifiers.logistic import RIDGE


def can_separate(Z, y):
    each = np.eye(y.max() + 1)
    margins = np.array(
        [np.outer(each[own] - rival, [*z, 1]).ravel() for z, own in zip(Z, y, strict=True) for rival in each]
    )
    return -linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1)).fun > 1e-5


def gradient_and_slopes(X, y):
    """In the standardised features, of the likelihood and of the log odds."""
    fit, deviations = Recipe(classifier="logistic", priors="proportional").fit(X, y), X.std(axis=0, ddof=1)
    residuals = np.eye(y.max() + 1)[y] - fit.posterior(X)
    assert abs(residuals.sum(axis=0)).max() < 1e-7
    return ((X - X.mean(axis=0)) / deviations).T @ residuals, fit.linear.pooled.weights * deviations[:, None]


@pytest.mark.parametrize("kind", ["plain", "indicator", "two against the rest", "rounded"])
@pytest.mark.parametrize("seed", range(12))
def test_the_ridge_is_taken_only_without_a_maximum(kind, seed):
    random, classes = np.random.default_rng(seed), 2 + seed % 4
    y = np.arange(20 * classes) % classes
    X = random.normal(size=(len(y), 3)) + [0.3, 1, 5][seed % 3] * random.normal(size=(classes, 3))[y]
    if kind == "indicator":
        X[:, 0] = (y == 0) & (np.arange(len(y)) < 20)
    elif kind == "two against the rest":
        X[:, 0] += 30 * (y < 2)
    elif kind == "rounded":
        X = X.round()
    gradient, slopes = gradient_and_slopes(X, y)
    np.testing.assert_allclose(gradient, RIDGE * slopes * can_separate(X, y), atol=1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_a_code_for_a_missing_value_does_not_bring_in_the_ridge(seed):
    random, y = np.random.default_rng(seed), np.arange(60) % 5
    X = random.normal(size=(60, 1)) + 0.7 * random.normal(size=(5, 1))[y]
    X[0] = -999_999
    assert abs(gradient_and_slopes(X, y)[0]).max() < 1e-7
