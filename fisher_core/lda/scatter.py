"""Form the scatter matrices themselves, for showing the calculation. The fit works from their factors."""

from dataclasses import dataclass

import numpy as np

from fisher_core.arrays import Floats, Frozen, column_norms
from fisher_core.lda.model import Model

_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class Scatter(Frozen):
    """These are the top left corners of the matrices. An entry that is too large for a float is infinite."""

    classes: list[Floats]  # S_k
    within: Floats
    between: Floats
    total_diagonal: Floats  # diag(S_T)
    shrunk: Floats  # (1 - g) S_W + g diag(S_T)
    inverse: Floats | None  # of the shrunk matrix, leaving out redundant directions; None if it separates perfectly


def scatter_matrices(model: Model, features: int, classes: int) -> Scatter:
    """Form them for the first few features and classes, since the cost grows with the square of their number."""
    own = [moments.factor[:, :features] for moments in model.moments]
    within, between = np.concatenate(own), model.between_factor[:, :features]
    total = model.spectrum.total_sizes[:features]
    shrunk = np.concatenate([within * (1 - model.shrinkage) ** 0.5, np.diag(total * model.shrinkage**0.5)])
    whitener = model.spectrum.whitener(model.shrinkage, features)
    inverse = None if model.separates_perfectly else _gram(whitener.T)
    return Scatter(
        [*map(_gram, own[:classes])], _gram(within), _gram(between), _gram(np.diag(total)), _gram(shrunk), inverse
    )


def _gram(factor: Floats) -> Floats:
    """Return F'F, with entries that are mere rounding set to 0."""
    sizes = column_norms(factor)
    directions = factor / np.where(sizes > 0, sizes, 1)
    cosines = directions.T @ directions
    with np.errstate(over="ignore"):
        return np.where(abs(cosines) > _ROUNDING, cosines * sizes * sizes[:, None], 0.0)
