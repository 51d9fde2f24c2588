"""Decompose a scatter matrix from its factor. Large ones go in blocks, so that they can be stopped."""

import contextlib
import math

import numpy as np

from fisher_core.arrays import EPS, Flags, Floats, Integers
from fisher_core.lda.leading import irregular, leading_eigenvectors
from fisher_core.progress import Progress, part, steps

CLEAR_SPREAD = 1e-3  # of the widest, so that squaring costs at most six of sixteen digits

_BLOCK_WORK = 1.5e10  # multiplications, about half a second's worth
_PANEL = 96
_FEW_ROWS = 24
_LEAST_PIVOT = 1e-8
_LEAST_SHARE = 1e-13  # of the widest direction's scatter; less is the rounding of the squared matrix
_LEAST_ITERATED = 600  # rows and columns; a smaller matrix is decomposed whole
_MOST_ITERATIONS = 40
_SETTLED = 1e-13


def products(factor: Floats, progress: Progress | None = None) -> Floats:
    """Return the (d, d) ``factor.T @ factor``."""
    size, total = max(int(2 * _BLOCK_WORK / max(factor.shape[1], 1) ** 2), 256), None
    for start, _ in steps(range(0, len(factor), size), progress):
        block = factor[start : start + size]
        total = block.T @ block if total is None else np.add(total, block.T @ block, out=total)
    assert total is not None
    return total


def inverse_root(matrix: Floats, progress: Progress | None = None) -> tuple[Floats, Flags]:
    """Return the (d, d) inverse W of Cholesky's factor, for want of a triangular solver, and (d,) its rows in use.

    ``W @ matrix @ W.T`` is the identity, but for zeros at each column that the earlier ones all but explain.
    """
    inverse, least = np.zeros(matrix.shape), _LEAST_PIVOT * matrix.diagonal()
    for start in range(0, len(matrix), _PANEL):
        own, known = slice(start, start + _PANEL), inverse[:start, :start]
        explained = lower_product(known, matrix[own, :start].T)
        inverse[own, own] = _small_inverse_root(matrix[own, own] - explained.T @ explained, least[own])
        inverse[own, :start] = -(inverse[own, own] @ explained.T) @ known
        if progress:
            progress(min((start + _PANEL) / len(matrix), 1) ** 3)
    return inverse, inverse.diagonal() > 0


def _small_inverse_root(matrix: Floats, least: Floats) -> Floats:
    kept: Integers = np.flatnonzero(matrix.diagonal() > least)
    inverse = np.zeros(matrix.shape)
    while len(kept):
        with contextlib.suppress(np.linalg.LinAlgError):
            root = np.linalg.cholesky(matrix[kept][:, kept])
            if (root.diagonal() ** 2 > least[kept]).all():
                inverse[np.ix_(kept, kept)] = np.tril(np.linalg.inv(root))
                break
        kept = _independent(matrix[kept][:, kept], least[kept], kept)
    return inverse


def _independent(matrix: Floats, least: Floats, places: Integers) -> Integers:
    """Return the places of the columns that the earlier ones leave more than ``least`` of. It is never all."""
    try:
        margins = np.linalg.cholesky(matrix + np.diag(least / 1000)).diagonal() ** 2 / least
    except np.linalg.LinAlgError:
        return places[:0]
    return places[margins > max(margins.min(), 1)]


def lower_product(lower: Floats, columns: Floats, progress: Progress | None = None) -> Floats:
    """Return ``lower @ columns`` for a lower triangular matrix, in little over half the time."""
    product, size = np.empty((len(lower), columns.shape[1])), min(len(lower) // 8, _BLOCK_WORK // (columns.size + 1))
    size = max(int(size), 2 * _PANEL)
    for start, _ in steps(range(0, len(lower), size), progress):
        end = start + size
        np.matmul(lower[start:end, :end], columns[:end], out=product[start:end])
    return product


def right_singular(matrix: Floats) -> tuple[Floats, Floats]:
    """Return the right singular vectors as columns, and singular values, largest first."""
    if matrix.shape[1] == 2 and 2 <= len(matrix) <= _FEW_ROWS and (found := _by_one_rotation(matrix.tolist())):
        return found
    _, values, vectors = np.linalg.svd(matrix, full_matrices=False)
    return vectors.T, values


def _by_one_rotation(rows: list[list[float]]) -> tuple[Floats, Floats] | None:
    """Use Jacobi's rotation, as exact as LAPACK and quicker to call. Return None if squares leave the range."""
    first = second = cross = 0.0
    for x, y in rows:
        first, second, cross = first + x * x, second + y * y, cross + x * y
    if not 1e-200 < first + second < 1e200:
        return None
    # An angle under 45 degrees keeps the digits of a column that is far shorter than the other.
    angle = math.atan2(2 * cross, abs(first - second)) / 2
    a, b = (math.cos(angle), math.sin(angle)) if first >= second else (math.sin(angle), math.cos(angle))
    wide, narrow = math.hypot(*[a * x + b * y for x, y in rows]), math.hypot(*[a * y - b * x for x, y in rows])
    return np.array([[a, -b], [b, a]]), np.array([wide, min(narrow, wide)])


def singular_directions(factor: Floats, noise: Floats, span: Floats | None = None) -> tuple[Floats, Floats]:
    """Return the right singular vectors as columns, and singular values with those at rounding level set to 0."""
    turn, values = right_singular(factor)
    directions = turn if span is None else span @ turn
    return directions, values * (values > noise @ abs(directions) + 8 * EPS * values[0])


def widest_directions(factor: Floats, count: int, progress: Progress | None = None) -> tuple[Floats, Floats]:
    """Return at most ``count`` leading right singular vectors, as columns, and their singular values.

    They come from the smaller of the two square products, which is many times quicker than a full decomposition.
    Squaring blurs those under `CLEAR_SPREAD` of the widest, and loses those under 3e-7 of it.
    """
    tall = len(factor) >= factor.shape[1]
    matrix = products(factor if tall else factor.T, part(progress, 0, 0.7))
    squares, vectors = leading_eigenvectors(matrix, count, None, part(progress, 0.7, 1))
    kept = (squares > _LEAST_SHARE * max(squares[0], 0)).nonzero()[0][:count]
    spreads = np.sqrt(squares[kept])
    return signed(vectors[:, kept] if tall else (vectors[:, kept].T @ factor).T / spreads), spreads


def nearly_widest_directions(factor: Floats, count: int, progress: Progress | None = None) -> tuple[Floats, Floats]:
    """Do as `widest_directions`, for a picture. Those of a large matrix are sought in at most 40 Krylov steps.

    That finds a direction that stands out. Where many are almost as wide as the widest, it finds a mixture of them.
    """
    if min(factor.shape) < _LEAST_ITERATED:
        return widest_directions(factor, count)
    block, widest = irregular(count, len(factor)) @ factor, 0.0
    space, images = np.empty((0, factor.shape[1])), np.empty((0, len(factor)))
    for _ in steps(range(_MOST_ITERATIONS), progress):
        block = np.linalg.qr(np.vstack([space, block]).T)[0].T[len(space) :]
        space, images = np.vstack([space, block]), np.vstack([images, block @ factor.T])
        mixtures, spreads = widest_directions(images.T, count)
        if spreads.sum() <= widest * (1 + _SETTLED):
            break
        block, widest = images[-count:] @ factor, spreads.sum()
    return signed(space.T @ mixtures), spreads


def signed(directions: Floats) -> Floats:
    """Return (d, m) directions, each with a sign that does not depend on how it was found."""
    # Unequal, irrational weights, so that symmetric data do not sit where a sign flips.
    signs: Floats = np.copysign(1.0, np.arange(1.0, len(directions) + 1) ** -0.1 @ directions)
    return directions * signs
