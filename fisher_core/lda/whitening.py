"""Find directions that make S_W the identity, from Cholesky's factor. They cost a tenth as much as eigenvectors."""

import numpy as np

from fisher_core.arrays import EPS, Flags, Floats, column_norms
from fisher_core.lda.factoring import CLEAR_SPREAD, inverse_root, products
from fisher_core.lda.frames import Directions
from fisher_core.lda.standardising import Standardised
from fisher_core.progress import Progress, part

_MOST_REDUNDANT = 500  # features; clearing more would take one long step


def whitened_directions(scatter: Standardised, shrinkage: float, progress: Progress | None) -> dict[float, Directions]:
    """Return, by their shrinkage, the directions that whiten S_W as it is and as it is shrunk.

    There are none unless each feature proves to have a clear spread of its own, or to be constant or redundant.
    With a redundant feature, there are only those for a shrinkage of 0.
    """
    varying, sizes = scatter.varying, scatter.within_sizes * scatter.inverse_scale
    if scatter.count - len(scatter.counts) < np.count_nonzero(varying) or not sizes[varying].min() > 1e-100:
        return {}
    total = scatter.total()
    squares = products(total[: -len(scatter.counts)], part(progress, 0, 0.7))
    if (unshrunk := _unshrunk(scatter, total, squares, part(progress, 0.7, 0.85))) is None:
        return {}
    if not shrinkage or len(unshrunk.spreads) < np.count_nonzero(varying):
        return {0.0: unshrunk}
    # Shrinking only widens the narrowest spreads, so this matrix needs no proof of its own.
    squares *= 1 - shrinkage
    squares[np.diag_indices(len(squares))] += shrinkage * varying
    turn = _turn(squares, part(progress, 0.85, 1))[0]
    return {0.0: unshrunk, shrinkage: unshrunk._replace(span=turn)}


def _turn(squares: Floats, progress: Progress) -> tuple[Floats, Flags]:
    root, kept = inverse_root(squares, progress)
    return root.T if kept.all() else root[kept].T, kept


def _unshrunk(scatter: Standardised, total: Floats, squares: Floats, progress: Progress) -> Directions | None:
    (turn, kept), sizes, noise = _turn(squares, progress), scatter.within_sizes * scatter.inverse_scale, scatter.noise
    inflation = column_norms(turn.T)  # one over the spread that each feature has to itself
    if not ((inflation * sizes).max() * CLEAR_SPREAD < 1 and inflation @ noise < CLEAR_SPREAD):
        return None
    unseen: Floats = np.empty((len(turn), 0))
    if (redundant := scatter.varying & ~kept).any():
        if np.count_nonzero(redundant) > _MOST_REDUNDANT:
            return None
        unseen = _unexplained(total[: -len(scatter.counts)], squares, turn, redundant)
        if (column_norms(total @ unseen) > (noise + 8 * EPS) @ abs(unseen)).any():
            return None
        unseen = np.linalg.qr(unseen)[0]
        turn = turn - unseen @ (unseen.T @ turn)
    return Directions(turn, np.ones(turn.shape[1]), None, unseen)


def _unexplained(within: Floats, squares: Floats, turn: Floats, features: Flags) -> Floats:
    """Return the (d, m) weights that leave of each of some features what the others do not explain."""
    weights = -turn @ (turn.T @ squares[:, features])
    weights[features] = np.eye(weights.shape[1])
    # Once more from the rows themselves, for the digits that squaring lost.
    return weights - turn @ (turn.T @ ((within @ weights).T @ within).T)
