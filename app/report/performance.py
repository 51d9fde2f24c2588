"""Write the report's sections on how well the rows are classified."""

from collections.abc import Iterator, Sequence

from app.analysis.checking import scheme_name
from app.analysis.predictions import predict
from app.analysis.row_checks import misfit_ids, row_checks
from app.analysis.row_names import name_column
from app.report.findings import Findings
from app.report.printing import text_width
from app.report.sections import Cell, Curve, Interval, PValue, Section, Share, Table
from app.text.i18n import _
from app.text.names import name_list
from app.text.numbers import number, percent
from fisher_core.validation import Assessment

_MOST_NAMED_COLUMNS, _SHORT_NAME = 5, 4
_MOST_MISFITS = 50
_NONE = "–"

_Named = tuple[str, Assessment]


def performance_sections(findings: Findings) -> Iterator[Section]:
    names, document = findings.analysis.class_names, findings.analysis.document
    honest: list[_Named] = [(scheme_name(document, findings.held_out), findings.held_out)]
    if findings.test:
        honest.append((_("Test set"), findings.test))
    yield _error_rates(findings, honest)
    lone = [name for name, count in zip(names, findings.fit.counts, strict=True) if count == 1]
    lost = _("A class with one row vanishes when that row is left out, so the row counts as an error: {names}.")
    each_row = findings.held_out.scheme == "rows"
    yield Section(
        _("Confusion matrix: leave-one-out") if each_row else _("Confusion matrix: held out"),
        _("Each line is a true class and each column a predicted one, so the diagonal counts the right answers."),
        _confusion_table(names, findings.held_out),
        [lost.format(names=name_list(lone))] if lone else [],
    )
    if findings.test:
        explanation = _("These rows took no part in the fit, or in any choice that led to it.")
        yield Section(_("Confusion matrix: test set"), explanation, _confusion_table(names, findings.test))
    yield Section(
        _("Confusion matrix: training"),
        _("Here the fit is tested on the rows that it was made from, which tends to flatter it."),
        _confusion_table(names, findings.training),
    )
    if len(names) == 2:
        yield from _two_class_sections(findings, honest)
    if shuffled := findings.permutation:
        errors = shuffled.shuffled_errors
        rows: list[list[Cell]] = [
            [_("Held-out errors"), shuffled.errors],
            [_("Shuffles"), len(errors)],
            [_("Mean errors when shuffled"), float(errors.mean())],
            [_("Fewest errors when shuffled"), int(errors.min())],
            ["p", PValue(shuffled.p)],
        ]
        yield Section(
            _("Permutation test"),
            _("The whole study is redone with the classes shuffled. A small p says that chance seldom does as well."),
            Table([_("Item"), _("Value")], rows),
        )


def _error_rates(findings: Findings, honest: Sequence[_Named]) -> Section:
    def line(name: str, result: Assessment, interval: str = "") -> list[Cell]:
        return [name, result.errors, Share(result.errors / result.rows), interval]

    rows = [line(name, result, _error_interval(result)) for name, result in honest]
    if findings.is_grouped and findings.by_row:
        rows.append(line(_("Leave-one-out"), findings.by_row))
    rows.append(line(_("Training"), findings.training))
    if findings.held_out.scheme == "rows":
        explanation = _("Leave-one-out tests each row on a fit made without it, so it is the better guide to new data.")
    elif findings.held_out.scheme == "groups":
        explanation = _("Each group is tested on a fit made without any of its rows, as a new specimen would be.")
    else:
        explanation = _("The rows are split into ten folds, and each is tested on a fit made from the other nine.")
    remarks = []
    if findings.is_grouped:
        remarks.append(_("The interval counts {count:,} groups, not their rows.").format(count=findings.held_out.units))
    recipe = findings.fit.recipe
    if recipe.select or recipe.components or findings.tunes_shrinkage:
        remarks.append(
            _("Features, components and shrinkage that are chosen from the data are chosen again each time.")
        )
    return Section(
        _("Error rates"),
        explanation,
        Table([_("Estimate"), _("Errors"), _("Error rate"), _("95% interval")], rows),
        remarks,
    )


def _error_interval(result: Assessment) -> Interval:
    low, high = result.interval
    return Interval(Share(1 - high), Share(1 - low), percent)


def _confusion_table(names: Sequence[str], result: Assessment) -> Table:
    """Number the columns where many long names would split the matrix across pages."""
    columns = names
    if len(names) > _MOST_NAMED_COLUMNS and max(map(text_width, names)) > _SHORT_NAME:
        columns = [str(rank + 1) for rank in range(len(names))]
        names = [f"{name} ({rank})" for name, rank in zip(names, columns, strict=True)]
    rows: list[list[Cell]] = [
        [name, *counts, Share(counts[k] / sum(counts)) if any(counts) else _NONE]
        for k, (name, counts) in enumerate(zip(names, result.confusion.tolist(), strict=True))
    ]
    return Table([_("True class"), *columns, _("Correct")], rows, confusion=True)


def _two_class_sections(findings: Findings, honest: Sequence[_Named]) -> Iterator[Section]:
    fit, names = findings.fit, findings.analysis.class_names
    place = fit.recipe.positive_position(fit.classes)
    positive, negative = names[place], names[1 - place]
    measures = {
        "sensitivity": _("Sensitivity"),
        "specificity": _("Specificity"),
        "positive_predictive_value": _("Positive predictive value"),
        "negative_predictive_value": _("Negative predictive value"),
    }
    rows = [
        [title, *(_share(getattr(result.two_class, key)) for _name, result in honest)]
        for key, title in measures.items()
    ]
    rule = _("A row is called {positive} if its probability of that is at least {cut_off}.")
    yield Section(
        _("Sensitivity and specificity"),
        _("Sensitivity is the share of {positive} that is found, and specificity the share of {negative}. The "
          "predictive values hold only where the classes are mixed as in these rows."
        ).format(positive=positive, negative=negative),
        Table([_("Measure"), *(name for name, _result in honest)], rows),
        [rule.format(positive=positive, cut_off=number(fit.recipe.cut_off, 12))] if fit.has_probabilities else [],
    )  # fmt: skip
    curves: list[Curve] = []
    areas: list[list[Cell]] = []
    for name, result in [*honest, (_("Training"), findings.training)][:2]:
        if (pair := result.two_class) and pair.roc:
            interval = None if result is findings.training else pair.auc_interval
            curves.append(Curve(name, pair.roc, pair, positive))
            areas.append([name, pair.roc.area, Interval(*interval, "{:.3f}".format) if interval else ""])
    too_narrow = _("The interval takes the rows as independent, so with groups it is too narrow.")
    yield Section(
        _("ROC curve"),
        _("The area under the curve (AUC) is the chance that a row of {positive} scores above a row of "
          "{negative}: 1 is perfect and 0.5 is guessing.").format(negative=negative, positive=positive),
        Table([_("Estimate"), _("AUC"), _("95% interval")], areas),
        [too_narrow] if findings.is_grouped else [],
        curves,
        "roc",
    )  # fmt: skip


def _share(value: float | None) -> Cell:
    return _NONE if value is None else Share(value)


def misfit_sections(findings: Findings) -> Iterator[Section]:
    analysis, document = findings.analysis, findings.analysis.document
    if not len(ids := misfit_ids(analysis)):
        return
    chunk = document.rows.take(ids[:_MOST_MISFITS])
    names = [*(style.name for style in document.classes), _NONE]  # UNLABELLED is -1
    checks = row_checks(analysis, chunk)
    # A fitted row's typicality is for the class that it was given when held out.
    nearest = zip(checks.held_out_labels.tolist(), predict(analysis, chunk).labels.tolist(), strict=True)
    column = name_column(document)
    samples = [""] * len(chunk) if column is None else document.table.texts(column, chunk).tolist()
    columns = (
        (f"{row} ({name})" if name else str(row) for row, name in zip(chunk.ids.tolist(), samples, strict=True)),
        (names[label] for label in document.roles(chunk).classes.tolist()),
        (names[held_out if held_out >= 0 else predicted] for held_out, predicted in nearest),
        map(PValue, checks.typicality.tolist()),
    )
    more = _("These are the first {shown} of {count:,}. The exported predictions mark them all.")
    yield Section(
        _("Rows that fit no class"),
        _("These rows lie further from every class than 99% of its members would, so their probabilities mean little. "
          "About one ordinary row in a hundred can land here by chance."),
        Table([_("Row"), _("True class"), _("Predicted"), _("Typicality")], list(zip(*columns, strict=True))),
        [more.format(shown=_MOST_MISFITS, count=len(ids))] if len(ids) > _MOST_MISFITS else [],
    )  # fmt: skip
