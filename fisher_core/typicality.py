"""Find how typical a row is of a class, and whether it fits none. Probabilities cannot say, since they sum to 1."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fisher_core.arrays import Flags, Floats, Frozen, Integers, read_only
from fisher_core.classifiers.protocol import first_best
from fisher_core.fitted import Fit, Pipeline
from fisher_core.lda.model import Model
from fisher_core.tails import f_tails

_TIE = 1e-9  # distances this close differ only by rounding, as those of repeated rows do
LEAST_TYPICALITY = 0.01

_WIDE_DIRECTIONS = 10
_LEAST_VARIANCE = 1e-4  # of the total, for directions in which the fitted rows have no spread
_MOST_REFERENCES = 2000


@dataclass(frozen=True, eq=False)
class Ruler(Frozen):
    """A ruler gives squared Mahalanobis distances to the class means, over all d features."""

    origin: Floats  # (d,)
    inverse_scale: Floats  # (d,)
    centres: Floats  # (K, d) standardised
    directions: Floats  # (d, q) orthonormal, unless they span all the features that vary
    variances: Floats  # (q,) along them
    other_variance: float  # along every direction across them

    @classmethod
    def of(cls, model: Model, whole: Model) -> "Ruler":
        """Return the ruler of a fold's model, made like that of the ``whole`` data's so that their distances compare.

        Where there are more features than rows, S_W is as good as the rows themselves. Only its widest directions are
        kept then, and the others share their variance.
        """
        spectrum, shrinkage = model.spectrum, whole.shrinkage
        freedom, kept = whole.spectrum.degrees_of_freedom, spectrum.rank
        if len(whole.origin) > freedom and whole.spectrum.flat_directions:
            kept = min(_WIDE_DIRECTIONS, int(freedom) // 2, kept)
        frame = spectrum.frame(shrinkage) if kept == np.count_nonzero(spectrum.varying) else spectrum.principal
        squares = frame.spreads**2
        others = squares[kept:].sum() / max(np.count_nonzero(spectrum.varying) - kept, 1)
        variances = (1 - shrinkage) * np.append(squares[:kept], others) + shrinkage
        variances = np.where(variances > 0, variances, _LEAST_VARIANCE) / spectrum.degrees_of_freedom
        centres, directions = model.centred_means * spectrum.inverse_scale, frame.directions.leading(kept).copy()
        return cls(model.origin, spectrum.inverse_scale, centres, directions, variances[:-1], float(variances[-1]))

    def distances(self, X: Floats) -> Floats:
        """Return the (n, K) squared distances of (n, d) rows."""
        with np.errstate(over="ignore", invalid="ignore"):
            rows = (X - self.origin) * self.inverse_scale
            along, centres = rows @ self.directions, self.centres @ self.directions
            found = np.column_stack([(along - centre) ** 2 @ (1 / self.variances) for centre in centres])
            if len(self.variances) < np.count_nonzero(self.inverse_scale):
                rows -= along @ self.directions.T
                for k, centre in enumerate(self.centres - centres @ self.directions.T):
                    found[:, k] += ((rows - centre) ** 2).sum(axis=1) / self.other_variance
        return np.where(np.isnan(found), np.inf, found)


@dataclass(frozen=True, eq=False)
class Distances(Frozen):
    """These are rows' squared distances to the class means of fits that did not see them, or NaN with no fit."""

    squares: Floats  # (n, K)
    counts: Floats  # (n, K) each fit's rows
    features: Floats  # (n,) each fit's prepared features


@dataclass(frozen=True, eq=False)
class Typicality(Frozen):
    """This turns distances into typicalities: by Hotelling's F where that is exact, or else by rank.

    Attributes
    ----------
    ruler : Ruler
    counts : ndarray of shape (K,)
    reference : ndarray or None
        Sorted held-out distances from rows to their own classes, for each feature. None where the F is used.
    """

    ruler: Ruler
    counts: Floats
    reference: Floats | None

    @classmethod
    def exact(cls, fit: Fit) -> "Typicality | None":
        """Return the scale of Hotelling's F, or None unless the fit is Fisher's with a regular, unshrunk S_W."""
        if isinstance(model := fit.base, Model) and model.spectrum.is_regular and not model.shrinkage:
            return cls(Ruler.of(model, model), model.spectrum.counts, None)
        return None

    @classmethod
    def by_rank(cls, model: Model, held_out: Distances, codes: Integers) -> "Typicality":
        """Compare rows with the held-out ones, whose classes are at ``codes``."""
        own = held_out.squares[np.arange(len(codes)), codes] / held_out.features
        own = np.sort(own[np.isfinite(own)])
        evenly = np.linspace(0, len(own) - 1, min(len(own), _MOST_REFERENCES)).round().astype(int)
        return cls(Ruler.of(model, model), model.spectrum.counts, own[evenly])

    def of(self, distances: Distances, chosen: Integers, *, new: bool) -> tuple[Floats, Flags]:
        """Return how typical n rows are of the classes at ``chosen``, and whether they fit no class.

        Rows that are not ``new`` are among the reference already.
        """
        rows = np.arange(len(chosen))
        if self.reference is None:
            typicality, best = _by_f(distances, chosen)
            return read_only(typicality.copy()), read_only(best < LEAST_TYPICALITY)
        squares, count = distances.squares / distances.features[:, None], len(self.reference)
        both = np.array([squares[rows, chosen], squares.min(axis=1)])
        further = count - self.reference.searchsorted(both * (1 - _TIE))
        shares = np.where(np.isnan(both) | (count == 0), np.nan, np.maximum(further + new, 1) / max(count + new, 1))
        beyond = (further[1] == 0) & ~np.isnan(shares[1])
        return read_only(shares[0].copy()), read_only(beyond | (shares[1] < LEAST_TYPICALITY))


def typicality_of(fit: Pipeline, scale: Typicality | None, X: ArrayLike) -> tuple[Floats, Flags]:
    """Return how typical (n, d) new rows are of their predicted classes, and whether they fit no class."""
    rows = fit.prepare(X)
    if scale is None:
        return unknown_typicality(len(rows))
    squares, features = scale.ruler.distances(rows), np.full(len(rows), float(rows.shape[1]))
    distances = Distances(squares, np.broadcast_to(scale.counts, squares.shape), features)
    return scale.of(distances, first_best(fit.rule.scores(rows)), new=True)


def unknown_typicality(rows: int) -> tuple[Floats, Flags]:
    """Return what is said of rows where Fisher's model, which measures the distances, does not exist."""
    return read_only(np.full(rows, np.nan)), read_only(np.zeros(rows, dtype=bool))


def _by_f(distances: Distances, chosen: Integers) -> Floats:
    """Return the (2, n) typicalities of the chosen class, and of the class that fits best."""
    counts, features = distances.counts, distances.features
    freedom = np.maximum(counts.sum(axis=1) - np.count_nonzero(counts, axis=1), features)
    spare = freedom - features + 1
    statistics = distances.squares * (np.maximum(counts, 1) / (counts + 1)) * (spare / (freedom * features))[:, None]
    own, best = statistics[np.arange(len(chosen)), chosen], statistics.min(axis=1)
    tails, waiting = np.full((2, len(own)), np.nan), ~np.isnan(own)
    while waiting.any():  # once for each pair of degrees of freedom, of which there are few
        first = waiting.argmax()
        rows = waiting & (features == features[first]) & (spare == spare[first])
        tails[0][rows] = tails[1][rows] = f_tails(own[rows], features[first], spare[first])
        others = rows & (best != own)  # the chosen class is nearly always the one that fits best
        tails[1][others] = f_tails(best[others], features[first], spare[first])
        waiting &= ~rows
    return tails
