"""Random awkward data against the definition. FISHER_LAB_EXACT_CASES=200 runs more of each kind."""

import os

import numpy as np
import pytest

import fisher_core
from tests.core.exact_reference import KINDS, Exact, awkward_data

TOLERANCE = 1e-5  # a shift of 1e6 already costs the inputs eight digits


@pytest.mark.parametrize("seed", range(int(os.environ.get("FISHER_LAB_EXACT_CASES", "3"))))
@pytest.mark.parametrize("kind", KINDS)
def test_fit_and_leave_one_out_follow_the_definition(kind, seed):
    rng = np.random.default_rng([seed, list(KINDS).index(kind)])
    decimals, y = awkward_data(kind, rng)
    X, priors = decimals.astype(float), rng.dirichlet(np.full(y.max() + 1, 5))
    shrinkage = (0.0, 0.0, float(rng.choice([0.001, 0.3, 1.0])))[seed % 3]
    exact = Exact(decimals, y, priors, shrinkage)
    if not exact.solvable:
        with pytest.raises(fisher_core.NoDiscriminantError):
            fisher_core.fit(X, y, priors, shrinkage)
        return
    model = fisher_core.fit(X, y, priors, shrinkage)
    np.testing.assert_allclose(model.eigenvalues, exact.eigenvalues(), rtol=TOLERANCE)
    np.testing.assert_allclose(model.posterior(X), [exact.posterior(row) for row in decimals], atol=TOLERANCE)
    if len(priors) == 2:
        want, span = exact.direction(X.shape[1]), np.ptp(X, axis=0)
        assert (abs(model.direction - want) * span).max() <= TOLERANCE * (abs(want) * span).max()
    folds = [
        Exact(np.delete(decimals, i, axis=0), np.delete(y, i), priors, shrinkage).posterior(decimals[i])
        for i in range(len(y))
    ]
    np.testing.assert_allclose(fisher_core.leave_one_out(X, y, priors, shrinkage).posterior, folds, atol=TOLERANCE)
