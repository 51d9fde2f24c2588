"""Find how a fit does on rows that it has not seen. The window, the report and the command line all get it from here.

Each result is worked out once for an analysis, which must have a fit.
"""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

import numpy as np

from app.analysis.analysis import Analysis
from app.analysis.inputs import Sample, joined
from app.analysis.row_groups import count_sharing_groups
from app.document.document import Document
from app.errors import Progress, UserError, no_progress
from app.text.i18n import _
from fisher_core import Fit, validation
from fisher_core.arrays import Integers

# A test can take minutes and its result is small, so it outlives Undo and any edit that leaves the fitted rows alone.
_permutation_tests: dict[object, validation.PermutationTest] = {}


@dataclass(frozen=True, eq=False)
class Check:
    """A check holds the fitted rows, held out as the study says, and its test rows if it has any."""

    ids: Integers  # of the fitted rows, in the order of ``held_out``
    labels: Integers  # their own classes
    held_out: validation.HeldOut
    test_ids: Integers
    test: validation.Assessment | None
    test_shares_groups: bool  # whether some specimen has both fitted rows and test rows


def check(analysis: Analysis, progress: Progress = no_progress) -> Check:
    def work(progress: Progress) -> Check:
        fit, sample, tested = _fit(analysis), analysis.sample(), rows_to_test(analysis)
        held_out = validation.hold_out(
            analysis.recipe,
            sample.X,
            sample.labels,
            analysis.groups(sample),
            fit=fit,
            seed=analysis.document.study.seed,
            progress=progress,
        )
        test = validation.assess(fit, tested.X, tested.labels) if len(tested) else None
        shared = count_sharing_groups(analysis.document, tested.ids, sample.ids)
        return Check(sample.ids, sample.labels, held_out, tested.ids, test, shared > 0)

    return analysis.slow_results.get("check", work, progress)


def known_check(analysis: Analysis) -> Check | None:
    """Return the check if it has been worked out, without waiting."""
    found: Check | None = analysis.slow_results.known("check")
    return found


def held_out_by_row(analysis: Analysis, progress: Progress = no_progress) -> validation.HeldOut | None:
    """Hold out each row in turn, whatever the groups. Return None where that would take too many refits."""

    def work(progress: Progress) -> validation.HeldOut | None:
        if not validation.holds_out_each_row(_fit(analysis)):
            return None
        if analysis.document.study.group is None:
            return check(analysis, progress).held_out
        sample = analysis.sample()
        found = validation.hold_out(analysis.recipe, sample.X, sample.labels, progress=progress)
        return found if found.scheme == "rows" else None

    return analysis.slow_results.get("by row", work, progress)


def permutation(analysis: Analysis, progress: Progress = no_progress) -> validation.PermutationTest | None:
    """Run the study's permutation test, if it asks for one."""
    study = analysis.document.study

    def work(progress: Progress) -> validation.PermutationTest:
        sample = analysis.sample()
        X, y, groups = sample.X, sample.labels, analysis.groups(sample)
        arrays = (X, y) if groups is None else (X, y, groups)
        digests = tuple(hashlib.sha256(array.tobytes()).digest() for array in arrays)
        if (key := (digests, analysis.recipe, study.permutations, study.seed)) not in _permutation_tests:
            _permutation_tests[key] = validation.permutation_test(
                analysis.recipe, X, y, groups, shuffles=study.permutations, seed=study.seed, progress=progress
            )
        return _permutation_tests[key]

    return analysis.slow_results.get("permutation", work, progress) if study.permutations else None


def cut_off_for(analysis: Analysis, percent: float | None, progress: Progress = no_progress) -> float:
    """Find the highest cut-off at which the held-out rows reach a sensitivity. None is a typed text, not a number."""
    if percent is None or not 1 <= percent <= 100:
        raise UserError(_("The sensitivity must be a number from 1 to 100."))
    if analysis.fit is None or (found := check(analysis, progress).held_out.cut_off_for(percent / 100)) is None:
        raise UserError(_("No cut-off reaches that sensitivity."))
    return found


def rows_to_test(analysis: Analysis) -> Sample:
    """Return the test rows that can be scored: they have every input, and a class that was fitted."""
    document, parts = analysis.document, []
    for chunk in document.rows.chunks if document.study.test_rows else ():
        rows, roles = analysis.rows(chunk), document.roles(chunk)
        places = chunk.ids.searchsorted(rows.ids)
        classes = roles.classes[places]
        parts.append(
            Sample(rows.ids, rows.X, classes).select(roles.tested[places] & np.isin(classes, [*analysis.moments]))
        )
    return joined(parts, len(analysis.inputs))


def scheme_name(document: Document, held_out: validation.HeldOut) -> str:
    """Say in a few words how the rows were held out."""
    if document.study.group is None:
        return _("Leave-one-out") if held_out.scheme == "rows" else _("10-fold")
    message = _("Held out by {group}") if held_out.scheme == "groups" else _("10-fold by {group}")
    return message.format(group=document.columns[document.study.group])


def _fit(analysis: Analysis) -> Fit:
    assert analysis.fit is not None
    return analysis.fit
