"""Find all that a fit needs from one class's rows, in a form that merges without losing digits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fisher_core.arrays import Floats, Frozen, Integers, column_norms
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.inputs import require_finite
from fisher_core.lda.triangles import triangle
from fisher_core.progress import Progress, steps

MANY_FEATURES = 64  # beyond it, matrix products take the time, and not the calls to them

_BLOCK_CELLS = 1 << 16  # stays in the processor's cache
_FEW_CLASSES = 6
_BLOCK_ROWS_PER_FEATURE = 8
_GRAM_MIN_WORK = 40_000  # rows times features squared
_GRAM_MIN_EIGENVALUE = 1e-4  # so that squaring costs at most four of sixteen digits


@dataclass(frozen=True, eq=False)
class Moments(Frozen):
    """These are the count, mean and scatter of some rows.

    The mean is ``anchor + offset``, kept apart so that data far from zero keep their digits.
    The scatter is ``factor.T @ factor``, and the factor may have any number of rows.
    Columns that were worked out from others, as logarithms are, also carry the rounding of numbers as large as
    ``source_sizes``. It is the same for all the classes of a table.
    """

    count: int
    anchor: Floats
    offset: Floats
    factor: Floats
    source_sizes: Floats | float = 0.0

    @property
    def mean(self) -> Floats:
        """Return the (d,) mean."""
        return self.anchor + self.offset

    @property
    def scatter(self) -> Floats:
        """Return the (d, d) sums of products about the mean."""
        return self.factor.T @ self.factor

    @property
    def deviations(self) -> Floats:
        """Return the (d,) standard deviations ``sqrt(diag(scatter) / (count - 1))``. There must be two rows or more."""
        return column_norms(self.factor) / float((self.count - 1) ** 0.5)

    def mean_from(self, origin: Floats) -> Floats:
        """Return the (d,) ``mean - origin``, with the digits that subtracting would lose."""
        return (self.anchor - origin) + self.offset

    def mapped(self, origin: Floats, weights: Floats, centre: Floats | float = 0.0) -> "Moments":
        """Return the moments of ``(X - origin) @ weights + centre``."""
        anchor = (self.anchor - origin) @ weights + centre
        return Moments(self.count, anchor, self.offset @ weights, self.factor @ weights)


def require_classes(classes: Sequence[Moments]) -> None:
    """Raise NoDiscriminantError unless there are two classes and a feature."""
    if not classes:
        raise NoDiscriminantError(Reason.NO_ROWS)
    if not len(classes[0].anchor):
        raise NoDiscriminantError(Reason.NO_FEATURES)
    if len(classes) == 1:
        raise NoDiscriminantError(Reason.ONE_CLASS)


def merge(parts: Sequence[Moments]) -> Moments:
    """Return the moments of all the parts' rows. Nothing is ever subtracted, so no rounding lingers."""
    if len(parts) == 1:
        return parts[0]
    counts = np.array([part.count for part in parts], dtype=float)
    anchor = parts[0].anchor
    means = (np.array([part.anchor for part in parts]) - anchor) + np.array([part.offset for part in parts])
    offset = (counts / counts.sum()) @ means
    stack = np.concatenate([*(part.factor for part in parts), np.sqrt(counts)[:, None] * (means - offset)])
    return Moments(int(counts.sum()), anchor, offset, triangle(stack))


def class_moments(
    X: Floats, codes: Integers, classes: Sequence[int], progress: Progress | None = None
) -> dict[int, Moments]:
    """Return the moments of the rows with each of the given codes. Codes with no rows are left out."""
    if not _is_two_columns(X):
        X = np.ascontiguousarray(X)
    members = [(code, rows) for code, rows in class_members(codes, classes).items() if len(rows)]
    try:
        if progress:
            return {code: moments_of(X, rows, own) for (code, rows), own in steps(members, progress)}
        return {code: moments_of(X, rows) for code, rows in members}
    except ValueError:
        require_finite(X)  # names the cell by its place in X, not in a block
        raise


def class_members(codes: Integers, classes: Sequence[int]) -> dict[int, Integers]:
    """Return the ascending places of the rows with each code."""
    if len(classes) <= _FEW_CLASSES:
        return {code: (codes == code).nonzero()[0] for code in classes}
    short = codes.astype(np.int16) if max(classes) < 1 << 15 else codes  # numpy sorts these by radix
    order = short.argsort(kind="stable")
    ordered = short.take(order)
    return {code: order[ordered.searchsorted(key) : ordered.searchsorted(key, side="right")]
            for code, key in zip(classes, np.array(classes, dtype=short.dtype), strict=True)}  # fmt: skip


def moments_of(X: Floats, rows: Integers, progress: Progress | None = None) -> Moments:
    """Return the moments of at least one of the rows of an X that is C-ordered, or two whole columns."""
    if X.shape[1] > MANY_FEATURES and len(rows) <= _BLOCK_ROWS_PER_FEATURE * X.shape[1]:
        return _centred(X, rows)
    return (None if _is_two_columns(X) else _from_gram(X, rows, progress)) or _from_qr(X, rows)


def _centred(X: Floats, rows: Integers) -> Moments:
    """Take the centred rows as the factor. Making a triangle of so few would cost more than it saves."""
    factor, anchor = np.empty((len(rows), X.shape[1])), X[rows[0]].copy()
    total, size = np.zeros(len(anchor)), _BLOCK_CELLS // len(anchor) + 1
    for start in range(0, len(rows), size):
        block = X.take(rows[start : start + size], axis=0, out=factor[start : start + size], mode="clip")
        require_finite(block)
        block -= anchor
        total += np.add.reduce(block)
    factor -= total / len(rows)
    return Moments(len(rows), anchor, total / len(rows), factor)


def _is_two_columns(X: Floats) -> bool:
    """Return whether X is laid out as Gram-Schmidt wants it, which then beats turning it round for sums of products."""
    return X.shape[1] == 2 and X.flags.f_contiguous


def _blocks(rows: Integers, features: int, per_feature: int) -> list[Integers]:
    size = max(_BLOCK_CELLS // max(features, 1), per_feature * features)
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _from_qr(X: Floats, rows: Integers) -> Moments:
    parts = []
    for block in _blocks(rows, X.shape[1], _BLOCK_ROWS_PER_FEATURE):
        columns = X.T.take(block, axis=1) if X.flags.f_contiguous else X.take(block, axis=0).T
        if len(block) > len(columns):  # numpy is quick along the longer side
            columns = np.ascontiguousarray(columns)
        require_finite(columns)
        anchor = columns[:, 0].copy()
        columns -= anchor[:, None]
        offset = np.add.reduce(columns, axis=1) / len(block)
        columns -= offset[:, None]
        parts.append(Moments(len(block), anchor, offset, triangle(columns.T)))
    return merge(parts)


def _from_gram(X: Floats, rows: Integers, progress: Progress | None) -> Moments | None:
    """Go the fast way, by sums of products. Return None unless the scatter proves well conditioned."""
    count, features = len(rows), X.shape[1]
    if count * features**2 < _GRAM_MIN_WORK or count < 2 * features:
        return None
    gram, total = np.zeros((features, features)), np.zeros(features)
    blocks = _blocks(rows, features, 1)
    ones = np.ones(len(blocks[0]))
    with np.errstate(all="ignore"):
        anchor = X.take(rows[:: count // 32 + 1], axis=0).mean(axis=0)
        # Subtracting a flat array avoids numpy's slow loops over short rows.
        anchors = np.tile(anchor, len(ones))
        for block, _ in steps(blocks, progress):
            values = X.take(block, axis=0)
            values.reshape(-1)[:] -= anchors[: values.size]
            total += ones[: len(block)] @ values
            gram += values.T @ values
        size = np.sqrt(gram.diagonal())
    if not ((size > 1e-140) & (size < 1e140)).all():
        return None
    scaled = (gram - np.outer(total, total / count)) / np.outer(size, size)
    try:
        np.linalg.cholesky(scaled - _GRAM_MIN_EIGENVALUE * np.eye(features))
    except np.linalg.LinAlgError:
        return None
    return Moments(count, anchor, total / count, np.linalg.cholesky(scaled).T * size)
