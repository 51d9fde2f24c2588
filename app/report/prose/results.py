"""The Results paragraph gives the held-out result first, and marks each optimistic figure as such."""

from collections.abc import Iterator

from app.report.findings import Findings
from app.report.functions import own_model
from app.report.prose.phrases import aside, class_rates, correct, p_value, paragraph
from app.text.i18n import _
from app.text.numbers import number, percent
from fisher_core import Undefined
from fisher_core.significance import rao_f
from fisher_core.validation import Assessment, TwoClass, wilson_interval


def results(findings: Findings) -> str:
    parts = _held_out, _test_set, _reduction, _class_means
    return paragraph(sentence for part in parts for sentence in part(findings))


def _held_out(findings: Findings) -> Iterator[str]:
    held_out = findings.held_out
    yield _(
        "In cross-validation, {right:,} of {rows:,} observations were classified correctly ({rate}; 95% CI {low} to "
        "{high})."
    ).format(**correct(held_out))
    if held_out.interval[0] > held_out.chance:
        message = _("This interval lies above the {chance} that always predicting the largest class would achieve.")
    elif held_out.interval[1] < held_out.chance:
        message = _("This interval lies below the {chance} that always predicting the largest class would achieve.")
    else:
        message = _("This interval includes the {chance} that always predicting the largest class would achieve, so "
                    "overall accuracy was not shown to exceed that level.")  # fmt: skip
    yield message.format(chance=percent(held_out.chance))
    if shuffled := findings.permutation:
        message = _("The permutation test, which compares the number of errors with that under permuted labels, gave "
                    "p = {p}.")  # fmt: skip
        yield message.format(p=number(shuffled.p, 3))
    if measures := held_out.two_class:
        yield from _two_classes(findings, measures)
    else:
        yield class_rates(findings.analysis.class_names, held_out)
    message = _("The resubstitution accuracy, which is expected to be optimistic, was {rate}.")
    yield message.format(**correct(findings.training))


def _two_classes(findings: Findings, measures: TwoClass) -> Iterator[str]:
    if measures.sensitivity is not None and measures.specificity is not None:
        message = _("Sensitivity was {sensitivity} and specificity {specificity}.")
        yield message.format(**_screening_rates(findings, findings.held_out))
        if measures.positive_predictive_value is not None and measures.negative_predictive_value is not None:
            message = _("At this sample's prevalence, the positive and negative predictive values were {positive} and "
                        "{negative}.")  # fmt: skip
            yield message.format(
                positive=percent(measures.positive_predictive_value),
                negative=percent(measures.negative_predictive_value),
            )
    yield from _cut_off(measures)
    if measures.auc is None:
        return
    if (interval := quoted_auc_interval(findings)) is None:
        yield _("The area under the ROC curve was {auc}.").format(auc=_area(measures.auc))
    else:
        low, high = map(_area, interval)
        message = _("The area under the ROC curve was {auc} (95% CI {low} to {high}).")
        yield message.format(auc=_area(measures.auc), low=low, high=high)


def quoted_auc_interval(findings: Findings) -> tuple[float, float] | None:
    """Leave out DeLong's interval for groups, where it is too narrow, and for classes so far apart that it is empty."""
    interval = findings.held_out.two_class and findings.held_out.two_class.auc_interval
    return interval if interval and interval[0] < interval[1] and not findings.is_grouped else None


def _screening_rates(findings: Findings, result: Assessment) -> dict[str, str]:
    """Give the sensitivity and the specificity with their counts, and with intervals if the rows are independent."""
    positive, rates = findings.fit.recipe.positive_position(findings.fit.classes), {}
    message = _("{rate} ({right:,}/{rows:,}; 95% CI {low} to {high})")
    if findings.is_grouped:
        message = _("{rate} ({right:,}/{rows:,})")
    for key, place in (("sensitivity", positive), ("specificity", 1 - positive)):
        right, rows = int(result.confusion[place, place]), int(result.confusion[place].sum())
        low, high = map(percent, wilson_interval(right / rows, rows))
        rates[key] = message.format(rate=percent(right / rows), right=right, rows=rows, low=low, high=high)
    return rates


def _area(value: float) -> str:
    return ">0.999" if 0.9995 <= value < 1 else f"{value:z.3f}"


def _cut_off(measures: TwoClass) -> Iterator[str]:
    """A study keeps its cut-off but not how the user came by it, so the sentence must hold either way."""
    if measures.cut_off not in (None, 0.5):
        yield _(
            "The cut-off was the same in every fold; to the extent that it was tuned on these held-out predictions, "
            "the rates that depend on it are optimistic."
        )


def _test_set(findings: Findings) -> Iterator[str]:
    if (test := findings.test) is None:
        return
    if findings.is_grouped:
        message = _("In the test set, {right:,} of {rows:,} were classified correctly ({rate}; 95% CI {low} to {high}, "
                    "treating the observations as independent).")  # fmt: skip
    else:
        message = _(
            "In the test set, {right:,} of {rows:,} were classified correctly ({rate}; 95% CI {low} to {high})."
        )
    yield message.format(**correct(test))
    if (measures := test.two_class) and measures.sensitivity is not None and measures.specificity is not None:
        assert measures.auc is not None
        yield _("Test-set sensitivity was {sensitivity}, specificity {specificity} and ROC area {auc}.").format(
            auc=_area(measures.auc), **_screening_rates(findings, test)
        )


def _reduction(findings: Findings) -> Iterator[str]:
    fit, names = findings.fit, findings.analysis.input_names
    if fit.recipe.select:
        yield _("In the final model, the selection retained {count:,} of {total:,} variables{names}.").format(
            count=len(fit.selected), total=len(names), names=aside([names[place] for place in fit.selected])
        )
    if components := fit.preparation.components:
        share = percent(round(float(components.shares.sum()), 12))
        yield _("The reduction to principal components retained {share} of the variance.").format(share=share)


def _class_means(findings: Findings) -> Iterator[str]:
    if (model := own_model(findings.analysis)) is None:
        return
    if model.shares is not None and len(model.shares) > 1:
        first, second = map(percent, model.shares[:2].tolist())
        message = _("The first two discriminant axes accounted for {first} and {second} of the between-class variance.")
        yield message.format(first=first, second=second)
    # The test takes the rows as independent, and a paper should not quote it where they are not.
    if findings.is_grouped or isinstance(test := rao_f(model), Undefined):
        return
    yield _("A test of equal class means gave Wilks' Λ = {wilks}, F({first}, {second}) = {f}, {p}.").format(
        wilks=number(model.wilks_lambda, 3),
        first=f"{test.numerator_freedom:.0f}",
        second=f"{test.denominator_freedom:.1f}".removesuffix(".0"),
        f=number(test.value),
        p=p_value(test.p),
    )
    if findings.fit.recipe.select:
        yield _("Because the variables were selected on the same data, this test is optimistic.")
