"""Find what the fit would say of a row had it been left out, without fitting again.

Leaving out a row with residual e from a class of n_k rows takes c e e' from S_W, where c = n_k / (n_k - 1), and puts
the row at c e from its class's new mean. The Sherman-Morrison formula then gives its distance to every mean.
With shrinkage or perfect separation diag(S_T) matters too. It changes little, so a short series accounts for it.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from fisher_core.arrays import Flags, Floats
from fisher_core.lda.left_out import LEAST_SLACK
from fisher_core.lda.model import Model

_MOST_OF_A_COLUMN = 0.9  # a row with more of a column's total scatter is refitted, as the series would crawl
_SERIES_ERROR = 1e-13
_CLEAR_LEAD = 1e-5
_NO_SLACK = 1e-12

# e'Me (m,), g'Me (K, m) and g'Mg (K, m or 1), for m rows' residuals e and the gaps g from each class's mean to theirs
_Forms = tuple[Floats, Floats, Floats]


class Downdate:
    """This gives closed-form folds of a model of the rows X. Arrays are standardised, with a column for each row."""

    def __init__(self, model: Model, X: Floats) -> None:
        self._model, self._spectrum, self._X = model, model.spectrum, X
        self._rows = float(self._spectrum.counts.sum())
        self._shrinkage = 0.0 if self._spectrum.pointlike else model.shrinkage
        self._whitening = self._spectrum.whitening(self._shrinkage)
        self._frame = self._spectrum.frame(model.shrinkage)
        self._means = model.centred_means * self._spectrum.inverse_scale
        self._rounding = self._frame.worst_rounding(self._shrinkage)
        # Where the residuals are independent, every fold loses a direction of S_W. In other wide data, most do.
        freedom, rank = self._rows - len(self._means), np.count_nonzero(self._whitening)
        self._independent = rank == freedom
        self._wide = not self._shrinkage and rank > 1 and (self._independent or len(model.origin) > freedom)

    @property
    def cells_per_row(self) -> int:
        """Return about how large the working arrays are, for each row of a block."""
        classes, features = len(self._means), len(self._model.origin)
        return classes * features if self._shrinkage or self._wide else classes + features

    def log_odds(self, X: Floats, own: int) -> tuple[Floats, Flags]:
        """Return the (K, m) held-out log odds of m rows of class ``own``, and (m,) which of them to trust."""
        moments = self._model.moments[own]
        residuals = np.subtract(X.T, moments.anchor[:, None], order="C")
        residuals -= moments.offset[:, None]
        residuals *= self._spectrum.inverse_scale[:, None]
        gaps = (self._means[own] - self._means).T
        if moments.count == 1 and self._model.separates_perfectly:
            return np.zeros((len(self._means), 1)), np.zeros(1, dtype=bool)
        if self._wide and self._independent and moments.count > 1:
            return self._by_flat_directions(residuals, gaps, own)
        if self._shrinkage:
            forms, trusted = self._shrunk_forms(residuals, gaps, own)
            odds, stable = self._by_rank_one(forms, own)
            return odds, trusted & stable
        whitened, whitened_gaps = self._whitened(residuals), self._whitened(gaps)
        squares = (whitened_gaps**2).sum(axis=0)[:, None]
        own_square = _dots(whitened, whitened)
        odds, trusted = self._by_rank_one((own_square, whitened_gaps.T @ whitened, squares), own)
        if trusted.all() or moments.count == 1:
            return odds, trusted
        if not self._spectrum.flat_directions:
            rest = ~trusted
            odds[:, rest], trusted[rest] = self._by_lone_columns(X[rest], residuals[:, rest], gaps, own)
        elif self._wide and (rest := abs(1 - self._stretch(own) * own_square) < _NO_SLACK).any():
            odds[:, rest], trusted[rest] = self._by_flat_directions(residuals[:, rest], gaps, own)
        return odds, trusted

    def _whitened(self, columns: Floats) -> Floats:
        whitened = self._frame.directions.coordinates(columns)
        whitened *= self._whitening[:, None]
        return whitened

    @cached_property
    def _whitener(self) -> Floats:
        return self._turn * self._whitening

    @cached_property
    def _turn(self) -> Floats:
        return self._frame.directions.leading()

    @cached_property
    def _usual_values(self) -> Floats:
        """Return the (d,) usual value of each *lone* column, which is the same in all rows but one, or else NaN."""
        usual = np.sort(self._X[:3], axis=0)[1]
        return np.where((np.count_nonzero(usual != self._X, axis=0) == 1) & (len(self._X) > 2), usual, np.nan)

    def _by_lone_columns(self, X: Floats, residuals: Floats, gaps: Floats, own: int) -> tuple[Floats, Flags]:
        """A lone column soaks up its odd row, so the fit already treats the other columns as that row's fold would.

        Given the usual value there, the row has the fold's distances, but for 1 / (n_k (n_k - 1)) to its own class.
        """
        odd = np.nan_to_num(X - self._usual_values).T * self._spectrum.inverse_scale[:, None]
        residuals, count = residuals - odd, self._model.moments[own].count
        trusted: Flags = np.logical_and(odd.any(axis=0), self._rounding < LEAST_SLACK)
        if self._spectrum.rank < np.count_nonzero(self._spectrum.varying):
            trusted &= abs(self._frame.directions.outside(residuals)).max(axis=0) < _NO_SLACK
        whitened = self._whitened(residuals)
        distances = np.array([((whitened + gap[:, None]) ** 2).sum(axis=0) for gap in self._whitened(gaps).T])
        distances[own] -= 1 / (count * (count - 1))
        return self._log_odds_of(distances, own), trusted

    def _log_odds_of(self, distances: Floats, own: int) -> Floats:
        """Return the log odds that follow from squared distances under the fold's S_W."""
        alone = self._model.moments[own].count == 1
        freedom = max(self._rows - 1 - len(distances) + alone, 1)
        odds: Floats = np.log(self._model.priors)[:, None] - (freedom / 2) * distances
        if alone:
            odds[own] = -np.inf
        return odds

    def _stretch(self, own: int) -> float:
        count = self._model.moments[own].count
        return count / max(count - 1, 1)

    def _by_rank_one(self, forms: _Forms, own: int) -> tuple[Floats, Flags]:
        own_square, cross, gap_squares = forms
        stretch = self._stretch(own)
        weight = (1 - self._shrinkage) * stretch
        slack = 1 - weight * own_square
        trusted = slack > max(LEAST_SLACK, min(4 * self._rounding, 1) ** 2)
        distances = left_out_distances(own_square, cross, gap_squares, weight / np.where(trusted, slack, 1))
        distances[own] *= stretch**2
        odds = self._log_odds_of(distances, own)
        if (perfect := self._model.axes.perfect) is not None:
            # The row lies exactly at its class's place along the perfect axes, with or without it in the fit.
            odds[(perfect.centres != perfect.centres[own]).any(axis=1)] = -np.inf
        return odds, trusted

    def _column_shares(self, residuals: Floats, own: int) -> tuple[Floats, Flags]:
        """Return the part of diag(S_T) that goes with each row, and whether the series can take it."""
        shares = (residuals + self._means[own][:, None]) ** 2 * (self._rows / (self._rows - 1))
        if (most := shares >= _MOST_OF_A_COLUMN).any():
            # A lone column is constant in the fold. At any scale, it adds the same to every class's distance.
            shares[most & ~np.isnan(self._usual_values)[:, None]] = 0
        trusted = shares.max(axis=0) < _MOST_OF_A_COLUMN
        return shares * trusted, trusted

    def _shrunk_forms(self, residuals: Floats, gaps: Floats, own: int) -> tuple[_Forms, Flags]:
        shares, trusted = self._column_shares(residuals, own)
        # A fold with no spread at all follows a rule of its own.
        within = float(((self._spectrum.within_sizes * self._spectrum.inverse_scale) ** 2).sum())
        trusted &= self._stretch(own) * _dots(residuals, residuals) < (1 - LEAST_SLACK) * within
        solved_gaps = self._whitener @ (self._whitener.T @ gaps)
        solved = _beside(self._whitener @ (self._whitener.T @ residuals), solved_gaps[:, :, None], own)
        vectors = _beside(residuals, gaps[:, :, None], own)
        forms = _series(vectors, solved, shares, own, lambda vectors, _: self._shrunk_solve(vectors), self._shrinkage)
        return forms, trusted

    @cached_property
    def _shrunk_inverse(self) -> Floats:
        return self._whitener @ self._whitener.T

    def _shrunk_solve(self, vectors: Floats) -> Floats:
        """Return g ((1 - g) S_W + g I)^-1 times (d, K, m) vectors."""
        turn, columns = self._turn, vectors.reshape(len(vectors), -1)
        if turn.shape[0] == turn.shape[1] or not self._frame.directions.is_principal:
            return (self._shrinkage * (self._shrunk_inverse @ columns)).reshape(vectors.shape)
        removed = turn @ ((1 - self._shrinkage * self._whitening**2)[:, None] * (turn.T @ columns))
        return vectors - removed.reshape(vectors.shape)

    def _by_flat_directions(self, residuals: Floats, gaps: Floats, own: int) -> tuple[Floats, Flags]:
        """Find the nearest mean where the fold has no spread: where the fit has none, and along S_W^+ e."""
        spread = self._turn[:, self._whitening > 0]
        lost = self._whitener @ (self._whitener.T @ residuals)
        lost /= np.sqrt(_dots(lost, lost))

        def flatten(vectors: Floats, rows: slice | Flags) -> Floats:
            kept = (spread @ (spread.T @ vectors.reshape(len(vectors), -1))).reshape(vectors.shape)
            new = lost[:, None, rows]
            flat: Floats = vectors - kept + new * _dots(new, vectors)
            return flat

        shares, trusted = self._column_shares(residuals, own)
        vectors = _beside(residuals, gaps[:, :, None], own)
        own_square, cross, gap_squares = _series(vectors, flatten(vectors, slice(None)), shares, own, flatten, 1.0)
        distances = own_square + 2 * cross + gap_squares
        distances[own] *= self._stretch(own) ** 2
        nearest, second = np.sort(distances, axis=0)[:2]
        trusted &= second - nearest > max(_CLEAR_LEAD, 100 * self._rounding) * distances.max(axis=0)
        return np.where(distances == nearest, 0.0, -np.inf), trusted


def left_out_distances(own_square: Floats, cross: Floats, gap_squares: Floats, gain: Floats) -> Floats:
    """Return the (K, m) ``(e + g)' (M + gain M e e' M) (e + g)``, from ``e'Me``, ``g'Me`` and ``g'Mg``."""
    along = cross + own_square
    distances: Floats = along**2
    distances *= gain
    distances += along + cross + gap_squares
    return distances


def _dots(left: Floats, right: Floats) -> Floats:
    products: Floats = np.einsum("i...,i...->...", left, right)
    return products


def _beside(residuals: Floats, gaps: Floats, own: int) -> Floats:
    """Return the (d, K, m) gaps, with the residuals in place of the class's gap to itself."""
    vectors = np.repeat(gaps, residuals.shape[1], axis=2)
    vectors[:, own] = residuals
    return vectors


def _series(
    vectors: Floats, solved: Floats, shares: Floats, own: int, solve: Callable[[Floats, Flags], Floats], weight: float
) -> _Forms:
    """Return the forms of (A - weight diag(shares))^-1, by its Neumann series.

    ``solved`` is A^-1 vectors, and ``solve`` applies weight A^-1 for the given rows. That has a norm of at most 1, so
    terms fall at least as fast as a row's largest share. The forms are symmetric, so each solve yields two terms.
    """
    squares, cross = _dots(vectors, solved), _dots(vectors, solved[:, own, None])
    ratio, shares = shares.max(axis=0), shares[:, None]
    error, rows = 1 / (1 - ratio), np.ones(len(ratio), dtype=bool)

    def add_terms(pushed: Floats, solved: Floats) -> None:
        where = slice(None) if rows.all() else rows
        squares[:, where] += weight * _dots(pushed, solved)
        cross[:, where] += weight * _dots(pushed, solved[:, own, None])

    while True:
        pushed = shares * solved
        add_terms(pushed, solved)
        error *= ratio**2
        going = error[rows] > _SERIES_ERROR
        if not going.any():
            break
        if going.mean() < 0.5:
            rows[rows] = going
            pushed, shares = pushed.compress(going, axis=2), shares.compress(going, axis=2)
        solved = solve(pushed, rows)
        add_terms(pushed, solved)
    own_square = squares[own].copy()
    squares[own] = cross[own] = 0
    return own_square, cross, squares
