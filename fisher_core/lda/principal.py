"""Find S_W's eigenvectors, by the quickest way that proves to lose few digits."""

import numpy as np

from fisher_core.arrays import EPS, Floats, column_norms
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.lda.factoring import CLEAR_SPREAD, products, singular_directions
from fisher_core.lda.frames import Directions
from fisher_core.lda.moments import MANY_FEATURES
from fisher_core.lda.standardising import Standardised
from fisher_core.lda.triangles import triangle
from fisher_core.progress import Progress, part

_FEW_FEATURES = 16


def principal_directions(scatter: Standardised, progress: Progress | None = None) -> Directions:
    """Return orthonormal directions that span the data, from the widest to those in which only class means vary."""
    noise, features = scatter.noise, len(scatter.origin)
    total = scatter.total()
    within = total[: -len(scatter.counts)]
    if features > _FEW_FEATURES:
        if len(within) > features and (found := _by_columns(total, products(within, part(progress, 0, 0.3)), noise)):
            return found
        if features > max(len(total), MANY_FEATURES) and (found := _by_rows(total, len(within), noise, progress)):
            return found
        within = triangle(within, part(progress, 0.3, 0.6))  # spares the SVD its long left vectors
    if len(within) >= features:
        turn, spreads = singular_directions(within, noise)
        if np.count_nonzero(spreads) == features:
            return Directions(turn, spreads)
    span, extents = singular_directions(np.concatenate([within, scatter.between]), noise)
    span = span[:, extents > 0]
    if not span.size:
        raise NoDiscriminantError(Reason.IDENTICAL_MEANS)
    padding = np.zeros((max(span.shape[1] - len(within), 0), span.shape[1]))
    return Directions(*singular_directions(np.concatenate([within @ span, padding]), noise, span))


def _by_columns(total: Floats, within_scatter: Floats, noise: Floats) -> Directions | None:
    """Find them from S_W itself, in a third of the time.

    Return None unless in every direction squaring proves to cost at most four digits, or only rounding varies.
    """
    squares, turn = np.linalg.eigh(within_scatter)
    clear = squares > 1e-4 * squares[-1] + noise.sum() ** 2
    if not clear.any() or (squares[~clear] > 1e-10).any():
        return None
    spreads = np.sqrt(squares[clear][::-1])
    if (column_norms(total @ turn[:, ~clear]) > 16 * EPS * spreads[0] ** 2 / spreads[-1]).any():
        return None
    return Directions(turn[:, clear][:, ::-1].copy(), spreads)


def _by_rows(total: Floats, rows: int, noise: Floats, progress: Progress | None) -> Directions | None:
    """Find them from the rows' products, which is many times quicker for wide data. This may overwrite ``total``.

    Return None unless every spread proves either clear of rounding, or nothing but rounding.
    """
    within, between = total[:rows], total[rows:]
    squares, mixtures = np.linalg.eigh(products(within.T, progress))
    widest, floor = max(float(squares[-1]), 0) ** 0.5, 100 * float(column_norms(noise))
    spreads = np.sqrt(squares[squares > max(CLEAR_SPREAD * widest, floor) ** 2][::-1])
    if not (rank := len(spreads)):
        return None
    rounding, mixing = 16 * EPS * widest / spreads[-1], mixtures[:, ::-1][:, :rank] / spreads
    if column_norms((mixtures[:, : rows - rank].T @ within).T).max(initial=0) > rounding * widest:
        return None
    across, size = between, float(column_norms(between.T).max())
    for _ in range(2):  # the second pass takes out the first one's rounding
        across = across - (within @ across.T).T @ mixing @ mixing.T @ within
    flat, extents, _ = np.linalg.svd(across.T, full_matrices=False)
    real = extents > max(CLEAR_SPREAD * size, floor)
    if (extents[~real] > rounding * size).any():
        return None
    flats = int(np.count_nonzero(real))
    between[:flats] = flat.T[real]
    whole = np.zeros((rows + flats, rank + flats))
    whole[:rows, :rank], whole[rows:, rank:] = mixing, np.eye(flats)
    spreads = np.concatenate([spreads, np.zeros(flats)])
    return Directions(total[: rows + flats].T, spreads, whole, None, whole[:rows] * spreads**2)
