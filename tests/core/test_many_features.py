"""The quick ways with many features, against the careful ones."""

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression

import fisher_core
from fisher_core import Recipe, significance
from fisher_core.classifiers import logistic
from fisher_core.geometry.plane import canonical_plane
from fisher_core.geometry.regions import scores_at
from fisher_core.lda import factoring, principal, spectrum, triangles
from fisher_core.validation import folds, hold_out


def tall(kind="plain", rows=330, features=130):
    random, y = np.random.default_rng(3), np.arange(rows) % 3
    X = (
        random.normal(size=(rows, features))
        + random.normal(size=(rows, 1))
        + 0.2 * random.normal(size=(3, features))[y]
    )
    if kind == "constant":
        X[:, [0, 70]] = 0.1
    elif kind == "redundant":
        X[:, 5], X[:, 120], X[:, 60] = X[:, 1] - X[:, 2], 3 * X[:, 4], 7
    elif kind == "lone":
        X[:, :40] = 0
        X[np.arange(40) % 25, np.arange(40)] = np.arange(1, 41)
    elif kind == "extreme":
        X = (X + 1e4) * np.resize([1e-200, 1e200], features)
    elif kind == "nearly redundant":
        X[:, 5] = X[:, 1] + 1e-7 * X[:, 5]
    elif kind == "both":
        X[:, 5], X[:, 9] = X[:, 1] + 1e-6 * X[:, 5], X[:, 3] - X[:, 2]
    elif kind == "perfect":
        X[:, 5] = X[:, 1] + (y == 2)
    return X, y


def by_decomposing(monkeypatch):
    monkeypatch.setattr(spectrum, "whitened_directions", lambda *_: {})
    monkeypatch.setattr(principal, "_by_columns", lambda *_: None)


@pytest.mark.parametrize("shrinkage", [0.0, 1e-6, 0.1, 1.0])
@pytest.mark.parametrize(
    "kind", ["plain", "constant", "redundant", "lone", "extreme", "nearly redundant", "both", "perfect"]
)
def test_squaring_is_used_only_where_it_gives_the_same(kind, shrinkage, monkeypatch):
    X, y = tall(kind)
    new = X[:9] + X[9:18, :] * np.linspace(0, 1e-5, X.shape[1])

    def results():
        held_out = hold_out(Recipe(shrinkage=shrinkage), X, y)
        model = held_out.fit.fisher
        found = model.eigenvalues, model.transform(new), model.posterior(new), model.spectrum.spreads
        return model, (*found, held_out.posterior, held_out.canonical_scores, held_out.typicality_of(new)[0])

    model, quick = results()
    assert model.spectrum.unshrunk.directions.is_principal == (kind == "perfect")
    by_decomposing(monkeypatch)
    for got, want in zip(quick, results()[1], strict=True):
        np.testing.assert_allclose(got, want, atol=1e-7)


@pytest.mark.parametrize("shrinkage", [0.0, 0.2])
def test_a_picture_needs_no_eigenvectors(shrinkage, monkeypatch):
    monkeypatch.delattr(spectrum, "principal_directions")
    held_out = hold_out(Recipe(shrinkage=shrinkage), *tall())
    assert held_out.canonical_scores.shape == (330, 2) and held_out.typicality.min() > 0
    assert canonical_plane(held_out.fit.fisher).forward.shape == (130, 2)


def test_many_unusual_rows_are_placed_in_ten_folds(monkeypatch):
    refits, refit = [], folds.Folding.refit
    monkeypatch.setattr(folds, "_MOST_WORK", 0)
    monkeypatch.setattr(
        folds.Folding, "refit", lambda own, places, told: refits.append(places) or refit(own, places, told)
    )
    held_out = hold_out(Recipe(), *tall("lone"))
    assert np.isfinite(held_out.canonical_scores).all()
    assert len(refits) == 10 and sorted(np.concatenate(refits)) == list(range(25))
    # Their typicalities still equal those of a refit for each, which groups of one row are given.
    monkeypatch.undo()
    np.testing.assert_allclose(held_out.typicality, hold_out(Recipe(), *tall("lone"), np.arange(330)).typicality, 1e-6)


def test_a_fit_reports_progress_between_the_blocks_of_its_products(monkeypatch):
    (X, y), seen = tall(rows=800), []
    whole = Recipe().fit(X, y)
    monkeypatch.setattr(factoring, "_BLOCK_WORK", 0)
    np.testing.assert_allclose(Recipe().fit(X, y, progress=seen.append).scores(X), whole.scores(X))
    assert len(set(seen)) > 6 and seen == sorted(seen)


def test_a_large_triangle_is_made_in_steps(monkeypatch):
    monkeypatch.setattr(triangles, "_MOST_AT_ONCE", 0)
    X, seen = tall("redundant", features=200)[0], []
    X[:, 0] = 0
    found = triangles.triangle(X, seen.append)
    np.testing.assert_allclose(found.T @ found, X.T @ X, atol=1e-10)
    assert found.shape == (200, 200) and not np.tril(found, -1).any() and len(seen) == 3


def test_the_tests_of_significance_take_the_rows_as_a_factor():
    X, y = tall(rows=400, features=70)
    tests = significance.feature_tests(fisher_core.fit(X, y))
    assert [test.p for test in tests] == pytest.approx(stats.f_oneway(*(X[y == k] for k in range(3))).pvalue, rel=1e-9)
    covariances, freedoms = [np.cov(X[y == k].T) for k in range(3)], np.bincount(y) - 1
    pooled = np.linalg.slogdet(np.average(covariances, 0, freedoms))[1]
    assert fisher_core.box_m(X, y).statistic == pytest.approx(freedoms @ (pooled - np.linalg.slogdet(covariances)[1]))


def test_the_widest_directions_of_a_large_matrix_are_found_by_iterating(monkeypatch):
    factor = np.random.default_rng(0).normal(size=(200, 120)) * np.linspace(1, 2, 120) ** 3
    monkeypatch.setattr(factoring, "_LEAST_ITERATED", 100)
    for got, want in zip(
        factoring.nearly_widest_directions(factor, 2), factoring.widest_directions(factor, 2), strict=True
    ):
        np.testing.assert_allclose(got, want, atol=1e-5)
    assert not len(factoring.nearly_widest_directions(0 * factor, 1)[1])


@pytest.mark.parametrize(("rows", "penalised"), [(1500, False), (120, True), (40, True)])
def test_logistic_regression_with_many_coefficients(rows, penalised):
    random, y = np.random.default_rng(1), np.arange(rows) % 5
    X = random.normal(size=(rows, 70)) + random.normal(size=(rows, 1)) + 0.15 * random.normal(size=(5, 70))[y]
    Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    peer = LogisticRegression(C=1 / logistic.RIDGE if penalised else 1e15, solver="newton-cg", tol=1e-10).fit(Z, y)
    assert Recipe(classifier="logistic").fit(X, y).posterior(X) == pytest.approx(peer.predict_proba(Z), abs=1e-6)


def test_iterated_steps_notice_one_class_that_separates(monkeypatch):
    random, y = np.random.default_rng(2), np.arange(900) % 5
    X = random.normal(size=(900, 45))
    X[y == 0, 0] += 9
    iterated = Recipe(classifier="logistic").fit(X, y).scores(X)
    monkeypatch.setattr(logistic, "_MOST_SOLVED", 10_000)
    np.testing.assert_allclose(iterated, Recipe(classifier="logistic").fit(X, y).scores(X), atol=1e-5)


@pytest.mark.parametrize(("classifier", "rows"), [("quadratic", 40), ("quadratic", 400), ("kernel", 40)])
def test_scores_on_a_slice_are_those_of_its_points(classifier, rows):
    X, y = tall(rows=rows, features=50)
    fit = Recipe(classifier=classifier, shrinkage="auto", cut_off=0.3).fit(X, y == 0)
    plane, places = canonical_plane(fit.fisher), np.random.default_rng(0).normal(size=(20, 2))
    quick = fit.scores_on(plane.lift(np.zeros(2)), plane.backward)
    np.testing.assert_allclose(quick(places), scores_at(fit, plane, places), atol=1e-9)


@pytest.mark.parametrize("scales", [(1, 1), (1, 1e-13), (1e-13, 1), (0, 1), (1e-170, 1e-170), (1e170, 1)])
def test_two_columns_are_decomposed_as_lapack_does(scales):
    matrix = np.random.default_rng(0).normal(size=(4, 2)) * scales
    (turn, values), (_, want, vectors) = factoring.right_singular(matrix), np.linalg.svd(matrix)
    np.testing.assert_allclose(values, want, rtol=1e-12)
    np.testing.assert_allclose(abs(turn), abs(vectors.T), atol=1e-14)
