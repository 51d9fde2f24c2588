"""Recipes that are learnt again in every fold, and leave-one-out on awkward rows."""

from functools import partial

import numpy as np
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from fisher_core import Recipe, leave_one_out
from fisher_core.validation import hold_out
from tests.benchmarks.measuring import compare, comparisons, gaussian_rows, median_ms, row, table, wide_rows
from tests.benchmarks.peers import their_leave_one_out_ms


def reductions():
    comparisons()
    plain = LinearDiscriminantAnalysis()
    for shape, count in ((150, 8), 3), ((200, 60), 10), ((180, 300), 10), ((60, 10_000), 5):
        X, y = (gaussian_rows if shape[1] < 1000 else wide_rows)(*shape, 3)
        ours = median_ms(partial(hold_out, Recipe(components=count), X, y), 3)
        theirs = their_leave_one_out_ms(make_pipeline(StandardScaler(), PCA(count), plain), X, y, 50)
        compare("{} components in every fold, {} × {:,}".format(count, *shape), ours, theirs)
    (X, y), stepwise = gaussian_rows(150, 8, 3), Recipe(select="stepwise")
    selector = SequentialFeatureSelector(plain, n_features_to_select=min(len(stepwise.fit(X, y).selected), 7))
    theirs = their_leave_one_out_ms(make_pipeline(selector, plain), X, y, 3)
    compare("Selection in every fold, 150 × 8", median_ms(partial(hold_out, stepwise, X, y), 3), theirs)


def counts(rows, features, lone):
    """Sparse counts, and the same with so many columns non-zero in only one row."""
    random, labels = np.random.default_rng(7), np.arange(rows) % 3
    usual = random.poisson(random.uniform(0.05, 0.4, (3, features))[labels]).astype(float)
    awkward = usual.copy()
    awkward[:, :lone] = 0
    awkward[random.integers(rows, size=lone), np.arange(lone)] = random.integers(1, 4, lone)
    return usual, awkward, labels


def awkward_rows():
    table("`leave_one_out`", "Without, ms", "With, ms", "Times slower")
    X, y = wide_rows(400, 2000)
    cases = {
        "400 × 2,000, one row repeated": (X, X[[3, *range(1, 400)]], y),
        "400 × 2,000 counts, 600 columns non-zero once": counts(400, 2000, 600),
        "1,000 × 300 counts, 100 columns non-zero once": counts(1000, 300, 100),
    }
    for name, (usual, awkward, labels) in cases.items():
        for shrinkage in 0.0, 0.1:
            times = [median_ms(partial(leave_one_out, X, labels, shrinkage=shrinkage), 3) for X in (usual, awkward)]
            row(f"{name}, shrinkage {shrinkage:g}", *times, times[1] / times[0])


def run(_options):
    reductions()
    awkward_rows()
