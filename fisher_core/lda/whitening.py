"""Find directions that make S_W the identity, from Cholesky's factor. They cost a tenth as much as eigenvectors."""

from typing import NamedTuple

import numpy as np

from fisher_core.arrays import EPS, Flags, Floats, column_norms
from fisher_core.lda.factoring import CLEAR_SPREAD, inverse_root, lower_product, products
from fisher_core.lda.frames import Directions
from fisher_core.lda.standardising import Standardised
from fisher_core.progress import Progress, part, steps

_MOST_REDUNDANT = 500  # features; clearing more would take one long step
_SHIFT = 1e-7  # of the diagonal; it keeps every pivot above the least that `inverse_root` takes


def whitened_directions(scatter: Standardised, shrinkage: float, progress: Progress | None) -> dict[float, Directions]:
    """Return, by their shrinkage, the directions that whiten S_W as it is and as it is shrunk.

    There are none unless each feature proves to have a clear spread of its own, or to be constant or redundant.
    With a redundant feature, there are only those for a shrinkage of 0.
    """
    varying, sizes = scatter.varying, scatter.within_sizes * scatter.inverse_scale
    if scatter.count - len(scatter.counts) < np.count_nonzero(varying) or not sizes[varying].min() > 1e-100:
        return {}
    squares = _within_products(scatter, part(progress, 0, 0.4))
    unshrunk = _proved(scatter, squares, _clear_turn(squares, part(progress, 0.4, 0.55)))
    if unshrunk is None and not 0 < shrinkage < CLEAR_SPREAD**2:
        unshrunk = _proved(scatter, squares, _turn_in_two_passes(scatter.within(), squares, part(progress, 0.55, 0.85)))
    if unshrunk is None:
        return {}
    if not shrinkage or len(unshrunk.spreads) < np.count_nonzero(varying):
        return {0.0: unshrunk}
    # Either S_W or the shrinkage itself gives every direction a clear spread, so this needs no proof of its own.
    squares *= 1 - shrinkage
    squares[np.diag_indices(len(squares))] += shrinkage * varying
    return {0.0: unshrunk, shrinkage: unshrunk._replace(span=_turn(squares, part(progress, 0.85, 1)).matrix)}


def _within_products(scatter: Standardised, progress: Progress) -> Floats:
    """Return the standardised S_W. Large classes are squared where they lie, which spares a copy of all the rows."""
    scale, factors = scatter.inverse_scale, [own.factor for own in scatter.classes]
    if max(scale.max(), scatter.within_sizes.max()) > 1e100 or min(map(len, factors)) < len(scale):
        return products(scatter.within(), progress)
    squares = np.zeros((len(scale), len(scale)))
    for factor, own in steps(factors, progress):
        squares += products(factor, own)
    squares *= scale
    squares *= scale[:, None]
    return squares


class _Turn(NamedTuple):
    """The (d, r) ``matrix`` whitens the r features that are ``kept``. The others are all but redundant."""

    matrix: Floats
    kept: Flags


def _turn(squares: Floats, progress: Progress) -> _Turn:
    root, kept = inverse_root(squares, progress)
    return _Turn(root.T if kept.all() else root[kept].T, kept)


def _clear_turn(squares: Floats, progress: Progress) -> _Turn | None:
    """Return None if some feature has so little spread to itself that squaring has cost too many digits."""
    turn = _turn(squares, progress)
    return turn if (column_norms(turn.matrix.T) * np.sqrt(squares.diagonal())).max() * CLEAR_SPREAD < 1 else None


def _turn_in_two_passes(within: Floats, squares: Floats, progress: Progress) -> _Turn | None:
    """Whiten the rows roughly, and then square them again (the shifted Cholesky QR of Fukaya and others).

    That is as exact as a QR decomposition, and unlike LAPACK's it can be stopped.
    """
    rough = inverse_root(squares + np.diag(_SHIFT * squares.diagonal()), part(progress, 0, 0.1))[0]
    turned = lower_product(rough, within.T, part(progress, 0.1, 0.5)).T
    if (fine := _clear_turn(products(turned, part(progress, 0.5, 0.8)), part(progress, 0.8, 0.9))) is None:
        return None
    whole = np.zeros(squares.shape)
    whole[fine.kept] = fine.matrix.T
    return _Turn(lower_product(whole, rough, part(progress, 0.9, 1))[fine.kept].T, fine.kept)


def _proved(scatter: Standardised, squares: Floats, found: _Turn | None) -> Directions | None:
    """Return the directions if each spread is far above rounding, and the features not kept are truly redundant."""
    if found is None or not column_norms(found.matrix.T) @ scatter.noise < CLEAR_SPREAD:
        return None
    turn = found.matrix
    unseen: Floats = np.empty((len(turn), 0))
    if (redundant := scatter.varying & ~found.kept).any():
        if np.count_nonzero(redundant) > _MOST_REDUNDANT:
            return None
        total = scatter.total()
        unseen = _unexplained(total[: -len(scatter.counts)], squares, turn, redundant)
        if (column_norms(total @ unseen) > (scatter.noise + 8 * EPS) @ abs(unseen)).any():
            return None
        unseen = np.linalg.qr(unseen)[0]
        turn = turn - unseen @ (unseen.T @ turn)
    return Directions(turn, np.ones(turn.shape[1]), None, unseen)


def _unexplained(within: Floats, squares: Floats, turn: Floats, features: Flags) -> Floats:
    """Return the (d, m) weights that leave of each of some features what the others do not explain."""
    weights = -turn @ (turn.T @ squares[:, features])
    weights[features] += np.eye(weights.shape[1])
    # Once more from the rows themselves, for the digits that squaring lost.
    return weights - turn @ (turn.T @ ((within @ weights).T @ within).T)
