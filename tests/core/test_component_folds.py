"""The quick ways to principal components, against whole decompositions and true refits."""

import numpy as np
import pytest

from fisher_core import Recipe
from fisher_core.lda.leading import leading_eigenvectors
from fisher_core.validation import folds, hold_out

SPECTRA = {
    "flat": np.linspace(2, 1, 120),
    "spikes": np.append([1e6, 1e4, 50], np.linspace(2, 0, 117)),
    "falling": 0.3 ** np.arange(120),
    "repeated": np.append([5.0] * 5, np.linspace(1, 0, 115)),
    "low rank": np.append([5, 4, 3, 2, 1], np.zeros(115)),
}


@pytest.mark.parametrize("kind", SPECTRA)
def test_leading_eigenvectors_span_the_true_space(kind):
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(120, 120)))[0]
    values, vectors = leading_eigenvectors(turn * SPECTRA[kind] @ turn.T, 5)
    np.testing.assert_allclose(values[:5], SPECTRA[kind][:5], rtol=1e-9)
    assert abs(turn[:, 5:].T @ vectors[:, :5]).max() < 1e-7


def test_an_eigenvector_that_the_guess_lacks_is_not_missed():
    values, _ = leading_eigenvectors(np.diag(np.arange(120.0, 0, -1)), 3, np.eye(120)[:, 1:14])
    assert values[:3].tolist() == [120, 119, 118]


def awkward(kind, X, y):
    if kind == "lone columns":
        X[:, :3] = 0
        X[[0, 1, 1], [0, 1, 2]] = 4
    elif kind == "outlier":
        X[2, 1] = 1e7
    elif kind == "far from zero":
        X = X * np.geomspace(1e-3, 1e3, X.shape[1]) + 1e3
        X[:, 0] = 0.1
    elif kind == "copies":
        X = X[:, np.arange(X.shape[1]) % 3]
    elif kind == "tiny class":
        y[0] = 3
    elif kind == "perfect":
        X = 1e-7 * X + y[:, None]
    return X, y


@pytest.mark.parametrize(
    "kind", ["plain", "lone columns", "outlier", "far from zero", "copies", "tiny class", "perfect"]
)
@pytest.mark.parametrize(
    ("rows", "features", "group", "shrinkage"), [(24, 6, 1, 0), (24, 70, 1, 0.3), (90, 100, 7, 0), (203, 80, 1, "auto")]
)
def test_folds_on_components_equal_refits(kind, rows, features, group, shrinkage, monkeypatch):
    random, y = np.random.default_rng(1), np.arange(rows) % 3
    X, y = awkward(kind, random.normal(size=(rows, features)) + 0.5 * random.normal(size=(3, features))[y], y)
    study = Recipe(components=4, shrinkage=shrinkage), X, y, np.arange(rows) // group if group > 1 else None
    refits, refit = [], folds.Folding.refit
    monkeypatch.setattr(folds.Folding, "refit", lambda *given: refits.append(1) or refit(*given))
    quick = hold_out(*study)
    assert kind not in ("plain", "lone columns") or not refits

    def untrusted(sample, places, *_):
        return (folds.LeftOut(own[None], *nothing(len(own), len(sample.classes))) for own in places)

    def nothing(size, classes):
        products = np.zeros((1, 1, classes, classes))
        return np.ones((1, classes)), np.zeros((1, 1, size, classes)), np.zeros(1, dtype=bool), lambda: products

    monkeypatch.setattr(folds, "folds_on_components", untrusted)
    slow = hold_out(*study)
    for name in "posterior", "canonical_scores", "typicality":
        np.testing.assert_allclose(getattr(quick, name), getattr(slow, name), rtol=1e-7, atol=1e-8)


@pytest.mark.parametrize("seed", range(5))
def test_rounding_does_not_rank_repeated_rows(seed):
    y = np.arange(90) % 2
    X, recipe = np.round(np.random.default_rng(seed).normal(size=(90, 2)) + y[:, None]), Recipe(shrinkage=0.2)
    groups = np.arange(90) // 4 * 2 + y
    for each in (recipe, Recipe(components=2, shrinkage=0.2)):
        for held in (None, groups):
            assert (hold_out(each, X, y, held).typicality == hold_out(each, 0.3 * X + 7, y, held).typicality).all()
