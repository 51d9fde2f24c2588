"""Word a study's main result, and the few other sentences that every form of the report shares."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from app import __version__
from app.analysis.analysis import Analysis
from app.analysis.checking import scheme_name
from app.analysis.remarks import why_no_model
from app.document.document import Document
from app.text.classifier_names import classifier_title
from app.text.i18n import _
from app.text.numbers import number, percent

if TYPE_CHECKING:
    from app.report.findings import Findings
    from fisher_core.validation import Assessment, HeldOut


def made_with() -> str:
    return _("Made with Fisher Lab {version}").format(version=__version__)


def why_not_fisher(analysis: Analysis) -> str:
    """Say why there is no Fisher's discriminant to work through."""
    if analysis.fit is None:
        return why_no_model(analysis)
    message = _("This is for Fisher's discriminant, and the classifier in use is another: {name}.")
    return message.format(name=classifier_title(analysis.recipe.classifier))


def headline(document: Document, held_out: HeldOut) -> str:
    if document.study.group is None and held_out.scheme == "rows":
        return _("Leave-one-out error: {rate} ({errors:,} of {rows:,})").format(**_errors(held_out))
    message = _("{scheme}: error {rate} ({errors:,} of {rows:,})")
    return message.format(scheme=scheme_name(document, held_out), **_errors(held_out))


def summary(findings: Findings) -> Iterator[str]:
    """Yield the sentences that belong beside the headline."""
    held_out = findings.held_out
    message = _("{right} are right (95% interval {low} to {high}). Always naming the largest class gets {chance}.")
    yield message.format(chance=percent(held_out.chance), **_right(held_out))
    if findings.is_grouped and findings.by_row:
        message = _(
            "Holding out single rows gives an error of {rate} ({errors:,} of {rows:,}), but leaves the rest of each "
            "row's group in the fit."
        )
        yield message.format(**_errors(findings.by_row))
    if test := findings.test:
        message = _("Test set: {errors:,} of {rows:,} wrong, and {right} right (95% interval {low} to {high}).")
        yield message.format(**_errors(test), **_right(test))
    if shuffled := findings.permutation:
        message = _("Permutation test: p = {p} from {count:,} shuffles of the classes.")
        yield message.format(p=number(shuffled.p, 3), count=len(shuffled.shuffled_errors))


def _errors(result: Assessment) -> dict[str, object]:
    return {"rate": percent(result.errors / result.rows), "errors": result.errors, "rows": result.rows}


def _right(result: Assessment) -> dict[str, object]:
    low, high = result.interval
    return {"right": percent(1 - result.errors / result.rows), "low": percent(low), "high": percent(high)}
