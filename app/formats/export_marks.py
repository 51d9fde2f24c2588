"""An exported table shows what its columns are, so that it opens again with the same result in any language.

Its last columns are: the features, the class, the predicted class, P(each class), LD1, LD2 and so on, and the checks.
What that order cannot tell is in square brackets after the predicted class's heading.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.analysis.analysis import Analysis
from app.document import study_edits
from app.document.document import Document
from app.formats.export_settings import Setting, parse_settings, settings_text, study_settings, with_settings
from app.text.i18n import _, in_every_language
from app.text.typed_numbers import parse_typed
from fisher_core.arrays import Integers

_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")
_NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?")
_PROBABILITY = re.compile(r"P\((.+)\)", re.DOTALL)
_SETTINGS = re.compile(r" \[(\w+=[^]]*)\]$")


@dataclass(frozen=True)
class ExportMarks:
    """The marks give an export's columns by their places."""

    features: range
    texts: frozenset[int]  # the features that are text, however their values are spelt
    label: int
    results: range
    excluded: int | None  # the result that is 1 in the rows that were excluded
    classes: tuple[str, ...]
    settings: tuple[Setting, ...]

    def restore_study(self, document: Document, excluded: Integers) -> Document:
        """Give a document that was read from the table the study that was exported."""
        document = study_edits.with_recipe(study_edits.use_group(document, None), shrinkage=0.0)
        return with_settings(study_edits.exclude_rows(document, excluded), self.settings)


def neutralised(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" + text if _FORMULA.match(text) and not _NEGATIVE.fullmatch(text) else text


def restored(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def prediction_headings(classes: Sequence[str], axes: int) -> list[str]:
    return [_("predicted class"), *(f"P({name})" for name in classes), *(f"LD{axis + 1}" for axis in range(axes))]


def check_headings(classes: Sequence[str], held_out: bool) -> list[str]:
    own = [_("held-out class"), *(_("held-out P({name})").format(name=name) for name in classes)]
    return [_("typicality"), *(own if held_out else ()), _("fits no class")]


def result_headings(analysis: Analysis) -> list[str]:
    """Head the results of a study, and mark them so that `find_marks` can tell the study."""
    document, axes = analysis.document, len(analysis.model.eigenvalues) if analysis.model else 0
    classes, settings = [style.name for style in document.classes], list[Setting]()
    if len(document.features) < len(document.columns) - 1 or not axes:
        settings.append(("features", str(len(document.features))))
    if texts := [str(k + 1) for k, column in enumerate(document.features) if document.table.is_text(column)]:
        settings.append(("text", *texts))
    headings = prediction_headings(classes, axes)
    if text := settings_text([*settings, *study_settings(analysis)]):
        headings[0] += f" [{text}]"
    if analysis.fit:
        headings += check_headings(classes, held_out=True)
    return headings + [_("excluded")] * bool(len(document.study.excluded))


def find_marks(header: Sequence[str]) -> ExportMarks | None:
    """Return the marks in a table's header, if it is one of our exports."""
    places = [place for place, name in enumerate(header) if _PROBABILITY.fullmatch(name)]
    if not places:
        return None
    first = stop = places[-1] + 1
    while first and _PROBABILITY.fullmatch(header[first - 1]):
        first -= 1
    classes = tuple(name[2:-1].strip() for name in header[first:stop])
    while stop < len(header) and header[stop] == f"LD{stop - places[-1]}":
        stop += 1
    bracket = _SETTINGS.search(header[first - 1])
    if first < 3 or not (bracket or stop > places[-1] + 1) or len(set(classes) - {"", "?"}) < len(classes):
        return None
    checks = _run_of(header[stop:], in_every_language(lambda: check_headings(classes, held_out=True)))
    excluded = _run_of(header[stop + checks :], in_every_language(lambda: [_("excluded")]))
    settings = parse_settings(bracket[1] if bracket else "")
    numbers = {key: [int(n) for n in map(parse_typed, values) if n is not None] for key, *values in settings}
    label = first - 2
    features = range(max(label - numbers["features"][0], 0) if numbers.get("features") else 0, label)
    return ExportMarks(
        features=features,
        texts=frozenset(features.start + rank - 1 for rank in numbers.get("text", ())),
        label=label,
        results=range(first - 1, stop + checks + excluded),
        excluded=stop + checks if excluded else None,
        classes=classes,
        settings=(*[("shrinkage", "auto")] * bool(checks), *settings),
    )


def _run_of(names: Sequence[str], headings: dict[str, list[str]]) -> int:
    """Count the leading names that are among the headings in any language."""
    known = {heading for own in headings.values() for heading in own}
    return next((count for count, name in enumerate(names) if name not in known), len(names))
