"""fisher_core beside scikit-learn."""

from functools import partial

from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import fisher_core
from tests.benchmarks.measuring import compare, comparisons, gaussian_rows, median_ms, wide_rows
from tests.benchmarks.peers import their_fit_ms

SHAPES = [
    (200, 2, 2),
    (1_000_000, 2, 2),
    (100_000, 50, 2),
    (30_000, 7, 12),
    (5000, 500, 3),
    (4000, 1500, 3),
    (100, 20_000, 3),
    (400, 5000, 3),
]


def run(_options):
    comparisons()
    for rows, features, classes in SHAPES:
        X, y = (gaussian_rows if rows > features else wide_rows)(rows, features, classes)
        repeats = 301 if features * rows < 1000 else 3
        ours = median_ms(partial(fisher_core.fit, X, y), repeats)
        compare(f"`fit`, {rows:,} × {features:,}, {classes} classes", ours, their_fit_ms(X, y, repeats))
    for shape in (150, 8, 3), (30_000, 7, 12), (50_000, 50, 2), (5000, 500, 3):
        X, y = gaussian_rows(*shape)
        fits = fisher_core.Recipe(classifier="logistic").fit, LogisticRegression().fit
        compare("Logistic, {:,} × {}, {} classes".format(*shape), *(median_ms(partial(own, X, y), 3) for own in fits))
    X, y = gaussian_rows(1_000_000, 4, 3)
    ours = median_ms(partial(fisher_core.fit(X, y).posterior, X), 5)
    theirs = median_ms(partial(LinearDiscriminantAnalysis().fit(X, y).predict_proba, X), 5)
    compare("`posterior`, 1,000,000 × 4", ours, theirs)
    X, y = gaussian_rows(1000, 4, 3)
    ours = median_ms(partial(fisher_core.leave_one_out, X, y), 101)
    theirs = median_ms(partial(cross_val_predict, LinearDiscriminantAnalysis(), X, y, cv=LeaveOneOut()), 3)
    compare("`leave_one_out`, 1,000 × 4", ours, theirs)
