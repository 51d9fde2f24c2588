"""Select features by their partial F, stepwise or backward."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Floats, column_norms
from fisher_core.errors import NoDiscriminantError, Reason
from fisher_core.inputs import as_matrix
from fisher_core.lda.moments import Moments, require_classes
from fisher_core.lda.standardising import Standardised, standardise
from fisher_core.lda.triangles import triangle
from fisher_core.preprocessing.sweep import TOLERANCE, Sweep
from fisher_core.progress import Progress, part

_TIE = 1e-9  # rounding must not choose between copies of a feature


@dataclass(frozen=True)
class Step:
    """This is one line of the table of steps.

    Attributes
    ----------
    feature : int
        The feature's place among all d.
    action : {"enter", "remove"}
    f : float
        Its partial F. It is infinite for a feature that differs between classes and not within them.
    wilks_lambda : float
        Wilks' lambda of the features that are in after the step.
    """

    feature: int
    action: Literal["enter", "remove"]
    f: float
    wilks_lambda: float


@dataclass(frozen=True)
class Selection:
    """A selection holds the places of the features kept, in order of entry, and the steps that led to them."""

    selected: tuple[int, ...]
    steps: tuple[Step, ...]

    def apply(self, X: ArrayLike) -> Floats:
        """Return the selected columns, with shape (n, len(selected))."""
        return as_matrix(X).take(self.selected, axis=1)

    def apply_moments(self, moments: Moments) -> Moments:
        """Return the moments of the selected columns."""
        kept = list(self.selected)
        source_sizes = np.broadcast_to(moments.source_sizes, moments.anchor.shape)[kept]
        return Moments(moments.count, moments.anchor[kept], moments.offset[kept], moments.factor[:, kept], source_sizes)


def select_features(
    classes: Sequence[Moments],
    backward: bool = False,
    f_enter: float = 3.84,
    f_remove: float = 2.71,
    progress: Progress | None = None,
) -> Selection:
    """Choose features one step at a time.

    With p other features in, a feature's partial F is that of the class in an analysis of covariance on them:
    ``(n - K - p) / (K - 1) * (lambda without it / lambda with it - 1)``. Each step removes the feature with the least
    F under ``f_remove``, or else enters the one with the greatest F of at least ``f_enter``. A feature stays out if
    those that are in explain over 99.9% of its variance within classes.

    Parameters
    ----------
    classes : sequence of Moments
        The moments of each of the K classes.
    backward : bool
        Whether to start from all the features. Where there are over n - K, it starts from the best that fit.
    f_enter, f_remove : float
        The thresholds, with ``0 <= f_remove <= f_enter``.
    progress : callable, optional

    Raises
    ------
    NoDiscriminantError
        With the reason NOTHING_SELECTED, if no feature is in at the end.

    Examples
    --------
    >>> from fisher_core.lda.moments import class_moments
    >>> X = np.array([[5.0, 1], [7, 2], [5, 3], [7, 7], [5, 8], [7, 9]])
    >>> found = select_features(list(class_moments(X, np.repeat([0, 1], 3), [0, 1]).values()))
    >>> found.selected, round(found.steps[0].f, 6)
    ((1,), 54.0)
    """
    if not 0 <= f_remove <= f_enter:
        raise ValueError(f"f_remove must be from 0 to f_enter, but they are {f_remove} and {f_enter}")
    require_classes(classes)
    scatter = standardise(classes)
    spreads = scatter.within_sizes * scatter.inverse_scale
    flat = spreads <= scatter.noise
    perfect, between = _perfect_features(scatter, flat.nonzero()[0].tolist())
    steps = [] if backward else [Step(feature, "enter", math.inf, 0.0) for feature in perfect]
    scale = np.reciprocal(spreads, out=np.zeros(len(spreads)), where=~flat)
    sweep = Sweep(triangle(scatter.within() * scale, part(progress, 0, 0.5)), between * scale, part(progress, 0.5, 1))
    freedom, contrasts = scatter.count - len(classes), len(classes) - 1 - len(perfect)
    if contrasts and not flat.all():
        if backward:
            _enter_all(sweep, len(spreads), freedom)
        for feature, action, f, wilks in _steps(sweep, freedom, contrasts, f_enter, f_remove):
            steps.append(Step(feature, action, f, 0.0 if perfect else wilks))
    if not perfect and not sweep.chosen:
        raise NoDiscriminantError(Reason.NOTHING_SELECTED)
    return Selection((*perfect, *sweep.chosen), tuple(steps))


def _perfect_features(scatter: Standardised, flat: list[int]) -> tuple[list[int], Floats]:
    """Return the features with no spread that each tell more classes apart, and the factor of S_B that they leave."""
    perfect, between = [], scatter.between
    while flat and (new := (column_norms(between[:, flat]) ** 2 >= TOLERANCE).nonzero()[0]).size:
        perfect.append(flat[new[0]])
        contrast = between[:, perfect[-1]]
        between = between - np.outer(contrast, contrast @ between / (contrast @ contrast))
    return perfect, between


def _enter_all(sweep: Sweep, features: int, freedom: int) -> None:
    if features <= freedom:
        for feature in range(features):
            if sweep.tolerates(feature):
                sweep.enter(feature)
    else:
        while (gains := sweep.gains()[1]).max() >= 0:
            sweep.enter(_first_greatest(gains))


def _steps(
    sweep: Sweep, freedom: int, contrasts: int, f_enter: float, f_remove: float
) -> Iterator[tuple[int, Literal["enter", "remove"], float, float]]:
    action: Literal["enter", "remove"]
    leaving, entering, _ = sweep.gains()
    seen = set()
    while (chosen := frozenset(sweep.chosen)) not in seen:  # an F that equals both thresholds could go round for ever
        seen.add(chosen)
        if chosen and (f := leaving.min() * (freedom - len(chosen) + 1) / contrasts) < f_remove:
            feature, action = sweep.chosen[int(leaving.argmin())], "remove"
            sweep.remove(feature)
        elif len(chosen) < freedom and (f := entering.max() * (freedom - len(chosen)) / contrasts) >= f_enter:
            feature, action = _first_greatest(entering), "enter"
            sweep.enter(feature)
        else:
            return
        leaving, entering, wilks = sweep.gains()
        yield feature, action, float(f), wilks


def _first_greatest(gains: Floats) -> int:
    return int((gains >= gains.max() * (1 - _TIE)).argmax())
