import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

import fisher_core
from fisher_core import Undefined, coefficients, significance
from fisher_core.tails import chi_square_tail, f_tail
from fisher_core.validation import confusion, roc
from tests.core.reference_cases import case_data, random_data

FROM_R = json.loads((Path(__file__).parent / "values_from_r.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_every_statistic_agrees_with_r(name):
    X, y = case_data(name)
    model, want = fisher_core.fit(X, y, "proportional"), FROM_R[name]
    signs = np.sign(model.scaling[0] * want["scaling"][:2])
    wilks, rao, box = significance.wilks_tests(model), significance.rao_f(model), fisher_core.box_m(X, y)
    functions, held_out = coefficients.classification_functions(model), fisher_core.leave_one_out(X, y, "proportional")
    codes = model.classes.searchsorted(y)
    have = {
        "eigenvalues": model.eigenvalues,
        "correlations": significance.canonical_correlations(model),
        "wilks": [each.value for each in wilks],
        "chi_square": [each.test.value for each in wilks],
        "chi_square_freedom": [each.test.freedom for each in wilks],
        "chi_square_p": [each.test.p for each in wilks],
        "rao": [rao.value, rao.numerator_freedom, rao.denominator_freedom, rao.p],
        "feature_f": [test.value for test in significance.feature_tests(model)],
        "feature_p": [test.p for test in significance.feature_tests(model)],
        "box": [box.statistic, box.test.value, box.test.p],
        "scaling": model.scaling * signs,
        "constants": coefficients.raw_coefficients(model).constants * signs,
        "standardised": coefficients.standardised_coefficients(model) * signs,
        "structure": np.array(coefficients.structure_coefficients(model)) * signs,
        "centroids": model.centroids * signs,
        "function_weights": functions.main.weights,
        "function_constants": functions.main.constants,
        "training": confusion(codes, model.classes.searchsorted(model.predict(X)), 3),
        "held_out": confusion(codes, model.classes.searchsorted(held_out.predicted), 3),
        "held_out_own_posterior": held_out.posterior[np.arange(len(y)), codes].mean(),
    }
    assert have.keys() == want.keys()
    for key, values in have.items():
        np.testing.assert_allclose(np.ravel(values), want[key], rtol=1e-8, err_msg=key)


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_with_one_feature_raos_f_is_the_analysis_of_variance(classes):
    X, y = random_data(classes, features=1, classes=classes)
    test, want = significance.rao_f(fisher_core.fit(X, y)), stats.f_oneway(*(X[y == k, 0] for k in range(classes)))
    assert (test.value, test.p) == pytest.approx((want.statistic, want.pvalue), rel=1e-9)


def test_redundant_columns_and_shrinkage_leave_the_tests_alone():
    X, y = random_data(0, classes=3)
    plain = fisher_core.fit(X, y)
    padded = fisher_core.fit(np.column_stack([X, X.sum(axis=1), np.full(len(X), 0.1)]), y, shrinkage=0.4)
    assert significance.rao_f(padded).p == pytest.approx(significance.rao_f(plain).p, rel=1e-8)
    assert [each.test.freedom for each in significance.wilks_tests(padded)] == [6, 2]
    assert significance.feature_tests(padded)[-1] is Undefined.CONSTANT
    assert coefficients.structure_coefficients(padded)[-1] == [Undefined.CONSTANT] * 2


@pytest.mark.parametrize(
    ("name", "means", "covariances"),
    [
        ("parallel_lines", Undefined.NO_SPREAD, Undefined.SINGULAR_CLASS),
        ("flag_isolates_one_class", Undefined.NO_SPREAD, Undefined.SINGULAR_CLASS),
        ("more_columns_than_rows", Undefined.TOO_FEW_ROWS, Undefined.TOO_FEW_ROWS),
        ("one_point_each", Undefined.TOO_FEW_ROWS, Undefined.TOO_FEW_ROWS),
    ],
)
def test_an_undefined_statistic_says_why(name, means, covariances):
    X, y = case_data(name)
    model, box = fisher_core.fit(X, y), fisher_core.box_m(X, y)
    assert significance.rao_f(model) is means
    assert significance.wilks_tests(model)[0] == significance.Wilks(0.0, means)
    assert (box.statistic, box.test) == (None, covariances)


@pytest.mark.parametrize("name", ["sums_to_100", "collinear_far_away", "constant_column"])
def test_rounding_does_not_pass_for_a_full_covariance(name):
    assert fisher_core.box_m(*case_data(name)).test is Undefined.SINGULAR_CLASS


def test_box_m_needs_no_difference_of_means():
    X = np.array([[-1.0], [0], [1], [-2], [0], [2]])
    assert fisher_core.box_m(X, list("aaabbb")).statistic == pytest.approx(4 * np.log(2.5) - 2 * np.log(4))


@pytest.mark.parametrize("freedom", [1, 2, 3, 20, 999, 100_001, 12_000_000])
@pytest.mark.parametrize("p", [1 - 1e-9, 0.9, 0.5, 0.45, 0.05, 1e-12])
def test_tails_agree_with_scipy(freedom, p):
    value = stats.chi2.isf(p, freedom)
    assert chi_square_tail(value, freedom) == pytest.approx(stats.chi2.sf(value, freedom), rel=1e-9, abs=0)
    for other in (1, 2.5, 288, 2_000_000):
        value = stats.f.isf(p, freedom, other)
        assert f_tail(value, freedom, other) == pytest.approx(stats.f.sf(value, freedom, other), rel=1e-8, abs=0)


def test_tails_at_their_ends():
    assert [chi_square_tail(value, 3) for value in (0, 1e-300, 1e9, np.inf)] == [1, 1, 0, 0]
    assert [f_tail(value, 2, 1e6) for value in (0, 1e-300, 1e300, np.inf)] == [1, 1, 0, 0]


@pytest.mark.parametrize("seed", range(5))
def test_roc_area_counts_ties_as_half(seed):
    rng = np.random.default_rng(seed)
    low, high = rng.integers(0, 8, 40), rng.integers(2, 10, 25)
    curve = roc(low, high)
    assert curve.area == pytest.approx(roc_auc_score([0] * 40 + [1] * 25, [*low, *high]))
    assert np.trapezoid(curve.true_positive_rate, curve.false_positive_rate) == pytest.approx(curve.area)


def test_roc_takes_infinite_scores_but_not_nan():
    assert roc([-np.inf, np.inf], [np.inf]).area == 0.75
    with pytest.raises(ValueError, match="NaN"):
        roc([np.nan], [1])
