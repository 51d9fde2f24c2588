"""Apply the log and log-ratio transforms."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Flags, Floats
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.inputs import as_matrix, require_finite


@dataclass(frozen=True)
class Logarithm:
    """Take the natural logarithm of each measurement. It learns nothing from the data.

    Parameters
    ----------
    ratio : bool
        Whether to subtract each row's mean logarithm, which takes out size: ``log x_j - mean(log x)``.
    indicators : tuple of int
        The places of 0/1 columns. They are left alone, and take no part in the mean.

    Examples
    --------
    >>> Logarithm(ratio=True, indicators=(2,)).apply([[1, 4, 0], [10, 40, 1]]).round(3).tolist()
    [[-0.693, 0.693, 0.0], [-0.693, 0.693, 1.0]]
    """

    ratio: bool = False
    indicators: tuple[int, ...] = ()

    def accepts(self, X: ArrayLike) -> Flags:
        """Return, with shape (n,), whether all of each row's measurements are above 0."""
        return np.asarray(~self._not_positive(as_matrix(X)).any(axis=1))

    def apply(self, X: ArrayLike) -> Floats:
        """Transform the rows of X, keeping its shape (n, d).

        Raises
        ------
        NoDiscriminantError
            With the reason NOT_POSITIVE, and the places of the ``columns`` and ``rows`` that hold 0 or less.
        """
        rows = as_matrix(X)
        require_finite(rows)
        if (faults := self._not_positive(rows)).any():
            columns, places = (tuple(np.flatnonzero(faults.any(axis=axis)).tolist()) for axis in (0, 1))
            raise NoDiscriminantError(Reason.NOT_POSITIVE, columns=columns, rows=places)
        if not self.indicators:
            return self._logarithms(rows)
        transformed, measured = rows.copy(), np.delete(np.arange(rows.shape[1]), self.indicators)
        transformed[:, measured] = self._logarithms(rows[:, measured])
        return transformed

    def source_size(self, X: Floats) -> float:
        """Return how large a number would be that is rounded as coarsely as the transform of these (n, d) rows is.

        A logarithm near 0 still has its measurement's relative error, and a log-ratio that of the logarithms.
        """
        if not self.ratio:
            return 1.0
        extremes = np.delete(np.array([X.min(axis=0, initial=1), X.max(axis=0, initial=1)]), self.indicators, axis=1)
        return 1 + float(abs(np.log(extremes)).max(initial=0))

    def _not_positive(self, rows: Floats) -> Flags:
        faults = rows <= 0
        faults[:, list(self.indicators)] = False
        return faults

    def _logarithms(self, measurements: Floats) -> Floats:
        logs: Floats = np.log(measurements)
        if self.ratio and logs.size:
            shares = np.full(logs.shape[1], 1 / logs.shape[1])
            # The second pass takes out the first one's rounding, which a fit would take for one more feature.
            for _ in range(2):
                logs -= (logs @ shares)[:, None]
        return logs
