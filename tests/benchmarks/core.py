"""fisher_core beside scikit-learn."""

from functools import partial

from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import fisher_core
from tests.benchmarks.measuring import gaussian_rows, median_ms, row, table


def run(_options):
    table("Work", "Fisher Lab, ms", "scikit-learn, ms", "Times faster")
    for rows, features, classes in (200, 2, 2), (1_000_000, 2, 2), (100_000, 50, 2), (30_000, 7, 12), (5000, 500, 3):
        X, y = gaussian_rows(rows, features, classes)
        repeats = 301 if rows < 1000 else 7
        ours = median_ms(partial(fisher_core.fit, X, y), repeats)
        solvers = (LinearDiscriminantAnalysis(solver=solver) for solver in ("svd", "lsqr", "eigen"))
        theirs = min(median_ms(partial(solver.fit, X, y), repeats) for solver in solvers)
        row(f"`fit`, {rows:,} × {features}, {classes} classes", ours, theirs, theirs / ours)
    X, y = gaussian_rows(1_000_000, 4, 3)
    ours = median_ms(partial(fisher_core.fit(X, y).posterior, X), 5)
    theirs = median_ms(partial(LinearDiscriminantAnalysis().fit(X, y).predict_proba, X), 5)
    row("`posterior`, 1,000,000 × 4", ours, theirs, theirs / ours)
    X, y = gaussian_rows(1000, 4, 3)
    ours = median_ms(partial(fisher_core.leave_one_out, X, y), 101)
    theirs = median_ms(partial(cross_val_predict, LinearDiscriminantAnalysis(), X, y, cv=LeaveOneOut()), 3)
    row("`leave_one_out`, 1,000 × 4", ours, theirs, theirs / ours)
