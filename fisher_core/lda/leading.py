"""Find the first few eigenvectors of a scatter matrix, in short steps and far sooner than all of them.

A block of vectors is multiplied by Chebyshev polynomials of the matrix, which damp all the smaller eigenvalues
(Zhou and Saad's filtered subspace iteration). Cholesky's factor then proves that no larger one was missed.
"""

import math

import numpy as np

from fisher_core.arrays import EPS, Floats, column_norms
from fisher_core.progress import Progress, steps

_SPARE = 10  # vectors; the further their eigenvalues fall, the quicker the others settle
_ROWS_PER_VECTOR = 5  # a smaller matrix is decomposed whole
_SETTLED = 1e-10  # radians from the true space
_MOST_GROWTH = 36.0  # as a logarithm; with more, the widest direction would swamp the others' digits
_MOST_SQUARED_GROWTH = 5.0  # the same for a matrix that is squared
_MOST_ROUNDS = 12
_LEAST_VALUE = 1e-12  # of the largest


def leading_eigenvectors(
    matrix: Floats, count: int, guess: Floats | None = None, progress: Progress | None = None
) -> tuple[Floats, Floats]:
    """Return the largest eigenvalues of a positive semi-definite matrix, and their eigenvectors as columns.

    The first ``count`` are exact, and a few more are estimates. Together they are a good ``guess`` for a like matrix.
    """
    width = count + _SPARE
    if len(matrix) >= _ROWS_PER_VECTOR * width:
        block = matrix @ irregular(width, len(matrix)).T if guess is None else guess
        if (found := _iterated(matrix, count, block, progress)) and _misses_none(matrix, count, *found):
            return found
    values, vectors = np.linalg.eigh(matrix)
    return values[::-1][:width], vectors[:, ::-1][:, :width]


def irregular(rows: int, columns: int) -> Floats:
    """Return fixed numbers in no regular pattern that data might share, for an iteration to start from."""
    numbers: Floats = np.sin(np.outer(np.arange(1.0, rows + 1), np.arange(columns) ** 2.0 + 1))
    return numbers


def _iterated(matrix: Floats, count: int, block: Floats, progress: Progress | None) -> tuple[Floats, Floats] | None:
    """Return None if the block does not settle."""
    for _, own in steps(range(_MOST_ROUNDS), progress):
        block = np.linalg.qr(block)[0]
        images = matrix @ block
        values, turn = np.linalg.eigh(-block.T @ images)
        values, block = -values, block @ turn
        errors = column_norms(images @ turn - block * values)[:count]
        allowed = max(_SETTLED * (values[count - 1] - values[count]), 32 * EPS * values[0])
        if errors.max() <= allowed:
            return values, block
        if values[count - 1] < _LEAST_VALUE * values[0]:
            return None
        # Vectors that have settled are brought down to the next one's eigenvalue, so that they do not outgrow it.
        first = int((errors > allowed / 4).argmax())
        half = max(values[-1], 1e-3 * values[count - 1]) / 2  # of the range that is damped
        doubled = block[:, :first] * (values[first] - values[:first]) @ block[:, :first].T
        doubled += matrix
        doubled *= 2 / half
        doubled.flat[:: len(matrix) + 1] -= 2
        slowest, fastest = np.arccosh(np.maximum(values[[count - 1, first]] / half - 1, 1.01))
        degree = min(math.log(2 * errors.max() / allowed) / slowest, _MOST_GROWTH / fastest)
        block = _filtered(doubled, block, degree, fastest, own)
    return None


def _filtered(doubled: Floats, block: Floats, degree: float, growth: float, progress: Progress) -> Floats:
    """Return T(doubled / 2) @ block, for a Chebyshev polynomial T of at least this degree."""
    while degree * block.shape[1] > 1.2 * len(block) and growth < _MOST_SQUARED_GROWTH:
        # T_2n(x) is T_n(2 x^2 - 1), and one square costs less than the half of the steps that it saves.
        doubled, degree, growth = doubled @ doubled.T, degree / 2, 2 * growth
        doubled.flat[:: len(block) + 1] -= 2
        progress(0)
    earlier, block = block, doubled @ block / 2
    for step in range(1, math.ceil(degree)):
        earlier, block = block, np.subtract(doubled @ block, earlier, out=earlier)
        if step % 16 == 0:
            progress(step / degree)
    return block


def _misses_none(matrix: Floats, count: int, values: Floats, vectors: Floats) -> bool:
    """Return whether all the other eigenvalues prove to lie under the middle of the gap after the first ``count``."""
    rest = (vectors[:, :count] * values[:count]) @ vectors[:, :count].T
    rest -= matrix
    rest.flat[:: len(rest) + 1] += (values[count - 1] + values[count]) / 2
    try:
        np.linalg.cholesky(rest)
    except np.linalg.LinAlgError:
        return False
    return True
