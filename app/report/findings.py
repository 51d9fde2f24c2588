"""Work out together all the slow results of a study. Every output words these same numbers."""

from dataclasses import dataclass
from functools import cached_property

from app.analysis.analysis import Analysis
from app.analysis.checking import check, held_out_by_row, permutation
from app.analysis.remarks import why_no_model
from app.analysis.row_groups import RowGroups, row_groups
from app.errors import Progress, UserError, no_progress
from fisher_core import Fit
from fisher_core.progress import part
from fisher_core.validation import Assessment, HeldOut, PermutationTest, assess


@dataclass(frozen=True, eq=False)
class Findings:
    analysis: Analysis
    fit: Fit
    held_out: HeldOut
    by_row: HeldOut | None  # the same as ``held_out`` without groups; None where it would take too many refits
    training: Assessment
    test: Assessment | None
    permutation: PermutationTest | None

    @property
    def is_grouped(self) -> bool:
        return self.analysis.document.study.group is not None

    @property
    def tunes_shrinkage(self) -> bool:
        return self.fit.few_rows and self.fit.recipe.method.takes_shrinkage

    @property
    def positive(self) -> str:
        """Name the positive one of two classes."""
        return self.analysis.class_names[self.fit.recipe.positive_position(self.fit.classes)]

    @cached_property
    def rows(self) -> RowGroups:
        return row_groups(self.analysis.document)


def required_fit(analysis: Analysis) -> Fit:
    """Return the fit, or raise UserError with the reason why there is none."""
    if analysis.fit is None:
        raise UserError(why_no_model(analysis))
    return analysis.fit


def findings_of(analysis: Analysis, progress: Progress = no_progress) -> Findings:
    fit, sample = required_fit(analysis), analysis.sample()
    checking = 1 / (1 + analysis.document.study.permutations)  # of the time
    first = part(progress, 0, checking)
    checked = check(analysis, part(first, 0, 0.6))
    by_row = held_out_by_row(analysis, part(first, 0.6, 0.9))
    training = assess(fit, sample.X, sample.labels, progress=part(first, 0.9, 1))
    shuffled = permutation(analysis, part(progress, checking, 1))
    return Findings(analysis, fit, checked.held_out, by_row, training, checked.test, shuffled)
