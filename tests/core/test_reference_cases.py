from fractions import Fraction

import numpy as np
import pytest

import fisher_core
from fisher_core.coefficients import classification_functions
from tests.core.reference_cases import CASES, SOLVABLE, case_data


@pytest.mark.parametrize("name", SOLVABLE)
def test_reference_case(name):
    (X, y), case = case_data(name), CASES[name]
    want, tolerance, span = case["expect"], case["tolerance"], np.ptp(X, axis=0)
    model = fisher_core.fit(X, y, case["priors"])
    assert model.predict(X).tolist() == want["predicted"]
    for key, value in (("eigenvalues", "eigenvalues"), ("wilks_lambda", "wilks_lambda"), ("J", "criterion")):
        if key in want:
            np.testing.assert_allclose(getattr(model, value), want[key], rtol=tolerance)
    if "posterior" in want:
        np.testing.assert_allclose(model.posterior(X), want["posterior"], rtol=0, atol=tolerance)
    if "direction" in want:
        # Weighted by each column's range, or a direction like (1, 1e-18) would pass with any second weight.
        weights = abs(np.array(want["direction"]))
        assert (abs(model.direction - want["direction"]) * span).max() <= tolerance * (weights * span).max()
        gap = _distance(model.direction, model.offset, X[0]) - _distance(want["direction"], want["offset"], X[0])
        assert abs(gap) <= tolerance * (weights @ span) + 8 * np.finfo(float).eps * (weights @ abs(X[0]))
    if "scaling" in want:
        have, expected = model.scaling * span[:, None], np.array(want["scaling"]) * span[:, None]
        have *= np.sign((have * expected).sum(axis=0))
        assert (abs(have - expected) <= tolerance * abs(expected).max(axis=0)).all()
    if "loo_predicted" in want:
        assert fisher_core.leave_one_out(X, y, case["priors"]).predicted.tolist() == want["loo_predicted"]
    if "box_m" in want:
        assert fisher_core.box_m(X, y).statistic == pytest.approx(want["box_m"], rel=tolerance, abs=tolerance)


def _distance(direction, offset, row):
    return float(sum(Fraction(a) * Fraction(b) for a, b in zip(direction, row, strict=True)) - Fraction(offset))


def test_means_that_differ_only_by_rounding_are_identical():
    with pytest.raises(fisher_core.NoDiscriminantError) as caught:
        fisher_core.fit(*case_data("identical_means"))
    assert caught.value.reason is fisher_core.Reason.IDENTICAL_MEANS


@pytest.mark.parametrize("shrinkage", [0, 0.3])
@pytest.mark.parametrize("name", SOLVABLE)
def test_classification_functions_predict_as_the_model_does(name, shrinkage):
    X, y = case_data(name)
    model = fisher_core.fit(X, y, CASES[name]["priors"], shrinkage)
    functions = classification_functions(model)
    values = X @ functions.main.weights + functions.main.constants
    if functions.tie_break:
        level = values == values.max(axis=1, keepdims=True)
        values = np.where(level, X @ functions.tie_break.weights + functions.tie_break.constants, -np.inf)
    assert (model.classes[values.argmax(axis=1)] == model.predict(X)).all()


def test_fishers_compound_of_1936():
    w = fisher_core.fit(*case_data("iris_setosa_versicolor")).direction
    np.testing.assert_allclose(w / w[0], [1, 5.9037, -7.1299, -10.1036], atol=2e-4)
