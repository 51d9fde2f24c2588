"""The definition of the discriminant, worked in 220 digits on the decimals as written, and awkward data for it."""

from decimal import Decimal

import mpmath
import numpy as np

mp = mpmath.MPContext()
mp.dps = 220
EPSILON = mp.mpf(10) ** -70  # the e of S_W + e diag(S_T)


class Exact:
    """``solvable`` is False for one class or identical means; then the priors decide."""

    def __init__(self, X, y, priors, shrinkage):
        self.classes, self.priors = sorted(set(y.tolist())), priors
        self.used = [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]
        rows = precise(X[:, self.used])
        self.means = np.array([rows[y == k].sum(axis=0) / int((y == k).sum()) for k in self.classes])
        centred = rows - rows.sum(axis=0) / len(rows)
        total = (centred**2).sum(axis=0)
        self.solvable = bool(((self.means - self.means[0]) ** 2 > EPSILON**2 * total).any())
        if not self.solvable:
            return
        residuals = rows - self.means[np.searchsorted(self.classes, y)]
        within = residuals.T @ residuals
        self.between = centred.T @ centred - within
        if (within.diagonal() < EPSILON**2 * total).all():
            self.scale = np.full(len(total), mp.sqrt(total.max()))
            shrinkage = 0
        else:
            self.scale = np.array([mp.sqrt(value) for value in total])
        standard = within / np.outer(self.scale, self.scale) * (1 - mp.mpf(shrinkage))
        self.within = mp.matrix(standard.tolist()) + (EPSILON + shrinkage) * mp.eye(len(total))
        self.inverse = np.array(mp.inverse(self.within).tolist()) / np.outer(self.scale, self.scale)
        self.freedom = max(len(rows) - len(self.classes), 1)

    def posterior(self, row):
        odds = [mp.log(self.priors[k]) for k in self.classes]
        if self.solvable:
            gaps = precise(row[self.used]) - self.means
            odds = [odd - self.freedom * (gap @ self.inverse @ gap) / 2 for odd, gap in zip(odds, gaps, strict=True)]
        weights = np.zeros(len(self.priors))
        weights[self.classes] = [float(mp.exp(max(odd - max(odds), -800))) for odd in odds]
        return weights / weights.sum()

    def direction(self, features):
        w = self.inverse @ (self.means[1] - self.means[0])
        full = np.zeros(features)
        full[self.used] = w / mp.sqrt(w @ w)
        return full

    def eigenvalues(self):
        whiten = mp.inverse(mp.cholesky(self.within))
        between = mp.matrix((self.between / np.outer(self.scale, self.scale)).tolist())
        values = sorted(mp.eigsy(whiten * between * whiten.T, eigvals_only=True), reverse=True)
        return [np.inf if value > 1e25 else float(value) for value in values if value > 1e-35]


def precise(decimals):
    return np.vectorize(lambda value: mp.mpf(str(value)), otypes=[object])(decimals)


def awkward_data(kind, rng):
    """X as Decimals and y as 0 to K - 1."""
    classes, features = int(rng.integers(2, 5)), int(rng.integers(2, 5))
    sizes = rng.integers(2, 7, classes)
    if kind in ("few_points", "one_point_each"):
        sizes = rng.integers(1, 3 if kind == "few_points" else 2, classes)
    elif kind == "single_member":
        sizes[rng.integers(classes)] = 1
    elif kind == "imbalance":
        sizes[0] = 25
    elif kind in ("wide", "wide_sparse"):
        sizes, features = rng.integers(1, 4, classes), int(rng.integers(5, 12))
    y = rng.permutation(np.repeat(np.arange(classes), sizes))
    X = rng.integers(-300, 300, (len(y), features)) + rng.integers(-300, 300, (classes, features))[y]
    X = KINDS[kind](X, y, rng)
    decimals = np.vectorize(lambda value: Decimal(int(value)).scaleb(-2), otypes=[object])(X)
    disguise = rng.integers(5)
    if disguise == 1:
        return decimals + np.array([Decimal(int(value)) for value in rng.integers(0, 10**6, X.shape[1])]), y
    if disguise == 2:
        return decimals * np.array([Decimal(10) ** int(power) for power in rng.integers(-9, 10, X.shape[1])]), y
    if disguise == 3:
        return decimals * Decimal(10) ** int(rng.choice([-160, 160])), y
    return decimals, y


def _mixed(X, rng):
    return X @ (np.triu(rng.integers(-3, 4, (X.shape[1],) * 2), 1) + np.eye(X.shape[1], dtype=int))[::-1]


def _with_column(X, column):
    return np.column_stack([X, column])


def _means_at(X, y, means):
    """Whole numbers whose class means are exactly the given ones."""
    for k in np.unique(y):
        X[np.argmax(y == k)] -= X[y == k].sum(axis=0)
    return X + means


KINDS = {
    "ordinary": lambda X, y, rng: X,
    "few_points": lambda X, y, rng: X,
    "one_point_each": lambda X, y, rng: X,
    "single_member": lambda X, y, rng: X,
    "imbalance": lambda X, y, rng: X,
    "wide": lambda X, y, rng: X,
    "wide_sparse": lambda X, y, rng: X * (rng.random(X.shape) < 0.4),
    "collinear": lambda X, y, rng: np.outer(X[:, 0], rng.integers(1, 9, X.shape[1])) + 17,
    "collinear_means": lambda X, y, rng: _means_at(X, y, np.outer(y**2, rng.integers(1, 99, X.shape[1]))),
    "identical_means": lambda X, y, rng: _means_at(X, y, 13),
    "two_means_alike": lambda X, y, rng: _means_at(X, y, X[y // 2].copy()),
    "constant_column": lambda X, y, rng: _with_column(X, np.full(len(y), 10)),
    "sums_to_100": lambda X, y, rng: _with_column(X, 10000 - X.sum(axis=1)),
    "flag": lambda X, y, rng: _with_column(X, 100 * (y == y[0])),
    "hidden_flag": lambda X, y, rng: _mixed(_with_column(X, 100 * (y == y[0])), rng),
    "flag_and_sum": lambda X, y, rng: _with_column(_with_column(X, X.sum(axis=1)), 30 * (y // 2) + X[:, 0]),
    "almost_a_flag": lambda X, y, rng: _with_column(X, 100 * (y == y[0]) * (np.arange(len(y)) > 0)),
    "lone_value": lambda X, y, rng: _with_column(X, 70 * (np.arange(len(y)) == 0)),
    "parallel_lines": lambda X, y, rng: _mixed(np.column_stack([X[:, 0], 70 * y]), rng),
    "repeated_points": lambda X, y, rng: X[rng.integers(0, 4, len(y))],
    "repeated_classes": lambda X, y, rng: X[y],
    "one_stray": lambda X, y, rng: X[y] + np.outer(np.arange(len(y)) == 0, X[-1]),
    "outlier": lambda X, y, rng: X * np.where(np.arange(len(y)) == 0, 10**4, 1)[:, None],
    "far_apart": lambda X, y, rng: X + 10**6 * (y == 0)[:, None],
    "grid": lambda X, y, rng: 100 * (X % 3),
    "one_feature": lambda X, y, rng: X[:, :1],
}
