"""Describe how a kind of classifier is fitted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fisher_core.arrays import Flags, Floats, Integers, Labels
from fisher_core.classifiers.protocol import Classifier
from fisher_core.lda.moments import Moments
from fisher_core.progress import Progress
from fisher_core.sample import Sample

# From (m, d) fitted rows of one class and its position, to their (m, K) held-out scores and (m,) which to trust.
RowsLeftOut = Callable[[Floats, int], tuple[Floats, Flags]]


class Settings(NamedTuple):
    """A recipe tells a classifier these, all checked and resolved. Each classifier reads the ones that it needs."""

    priors: Floats  # (K,) positive, with a sum of 1
    shrinkage: float = 0.0
    kernel_width: float = 1.0
    progress: Progress | None = None


LeavingOut = Callable[[Labels, Sequence[Moments], Settings], RowsLeftOut]


@dataclass(frozen=True)
class Method:
    """A method fits one kind of classifier. Give `from_moments` if the moments are enough, or else `from_rows`.

    Either gets at least two classes, each with rows, and at least one feature. It may raise NoDiscriminantError.

    Attributes
    ----------
    from_moments : callable (classes, moments, settings)
    from_rows : callable (sample, settings)
    has_probabilities, takes_shrinkage : bool
        The second needs the first, since "auto" goes by the log loss.
    tempers_itself : bool
        Whether the fit returns probabilities that are tempered already, on rows left out one at a time.
    is_too_sure : callable (counts, features) or None
        Whether, with so few independent rows in each class, "auto" must temper the probabilities.
    shrunk_evidence : callable (moments, rows, shrinkages) or None
        The (K, G, m) log likelihoods of m rows under G shrinkages, which "auto" chooses among. A classifier that takes
        shrinkage needs it, except Fisher's, which has a closed form.
    leaving_out : callable (classes, moments, settings) or None
        A closed form for leaving out one row at a time, without shrinkage, of classes with two rows or more.
        The rows that it is not trusted with are refitted.
    curved : type or None
        The dataclass that the fit returns, if its rule is not linear.
    """

    from_moments: Callable[[Labels, Sequence[Moments], Settings], Classifier] | None = None
    from_rows: Callable[[Sample, Settings], Classifier] | None = None
    has_probabilities: bool = True
    takes_shrinkage: bool = False
    tempers_itself: bool = False
    is_too_sure: Callable[[Integers, int], bool] | None = None
    shrunk_evidence: Callable[[Sequence[Moments], Floats, Floats], Floats] | None = None
    leaving_out: LeavingOut | None = None
    curved: type[Classifier] | None = None


def has_few_rows(counts: Integers, features: int) -> bool:
    """Return whether n - K < 5 d. On real tables, a classifier's probabilities are then too often wrong and certain."""
    return int(counts.sum()) - len(counts) < 5 * features
