"""Write the Methods' sentences on the observations that were used, and on those that were not."""

from collections.abc import Iterator

from app.analysis.data_summary import condition_text
from app.analysis.row_groups import row_changes
from app.report.findings import Findings
from app.report.prose.phrases import aside, listing
from app.text.i18n import _, ngettext


def sample_sentences(findings: Findings) -> Iterator[str]:
    analysis, features = findings.analysis, findings.analysis.document.feature_names
    counts = zip(analysis.class_names, findings.fit.counts.tolist(), strict=True)
    message = ngettext(
        "The analysis used {rows:,} observations of {count:,} variable{names} in {classes:,} classes{sizes}.",
        "The analysis used {rows:,} observations of {count:,} variables{names} in {classes:,} classes{sizes}.",
        len(features),
    )
    yield message.format(
        rows=analysis.fitted_rows,
        count=len(features),
        names=aside(features),
        classes=len(analysis.class_names),
        sizes=aside([_("{count:,} in class {name}").format(count=count, name=name) for name, count in counts]),
    )
    merged = analysis.document.study.merged
    for target in analysis.class_names:
        if names := [name for name in merged if merged[name] == target]:
            yield _("Observations labelled {names} were counted as {target}.").format(
                names=listing(names), target=target
            )
    yield from _left_out(findings)
    yield from _changes(findings)


def _left_out(findings: Findings) -> Iterator[str]:
    document, rows = findings.analysis.document, findings.rows
    conditions = "; ".join(condition_text(document, condition) for condition in document.study.filters)
    reasons = [
        message.format(count=len(ids), conditions=conditions)
        for ids, message in (
            (rows.filtered, _("{count:,} not meeting the criterion ({conditions})")),
            (rows.excluded, _("{count:,} excluded individually")),
            (rows.skipped, _("{count:,} with missing values")),
            (rows.unknown, _("{count:,} of unknown class")),
        )
        if len(ids)
    ]
    if reasons:
        yield _("Other observations took no part in the fit: {reasons}.").format(reasons=listing(reasons))


def _changes(findings: Findings) -> Iterator[str]:
    if findings.analysis.document.provenance is None:
        return
    messages = _("{count:,} added"), _("{count:,} edited"), _("{count:,} relabelled"), _("{count:,} removed")
    changes = zip(messages, row_changes(findings.analysis.document), strict=True)
    if made := [message.format(count=len(ids)) for message, ids in changes if len(ids)]:
        yield _("Observations were changed after the data were read in: {changes}.").format(changes=listing(made))
