"""The Methods paragraph says what was done, in the order in which the recipe does it."""

from collections.abc import Iterator

from app import __version__
from app.analysis.data_summary import condition_text
from app.document.held_back import test_file_column
from app.report.findings import Findings
from app.report.prose.phrases import aside, listing, paragraph
from app.report.prose.results import quoted_auc_interval
from app.report.prose.sample import sample_sentences
from app.text.i18n import N_, _, ngettext
from app.text.numbers import number
from fisher_core.classifiers.logistic import RIDGE

_CLASSIFIERS = {
    "fisher": N_("Observations were classified by Fisher's linear discriminant analysis."),
    "quadratic": N_("Observations were classified by quadratic discriminant analysis."),
    "logistic": N_(
        "Observations were classified by logistic regression, fitted by maximum likelihood, with a ridge penalty of "
        "{ridge} only where classes were separable."
    ),
    "least-squares": N_("Observations were classified by least-squares regression on indicators of the classes."),
    "nearest-mean": N_("Observations were classified by their Euclidean distances to the class means."),
    "kernel": N_(
        "Observations were classified by kernel Fisher discriminant analysis of the standardised variables, with a "
        "low-rank approximation to a Gaussian kernel whose width was the median distance between observations, "
        "multiplied by {width}."
    ),
}


def methods(findings: Findings) -> str:
    parts = sample_sentences, _preparation, _classifier, _regularisation, _decision, _validation, _further_checks
    last = _("The analysis was carried out in Fisher Lab {version}.").format(version=__version__)
    return paragraph([*(sentence for part in parts for sentence in part(findings)), last])


def _preparation(findings: Findings) -> Iterator[str]:
    document, fit, recipe = findings.analysis.document, findings.fit, findings.fit.recipe
    if recipe.indicators:
        names = [document.columns[column] for column in document.features if document.table.is_text(column)]
        yield _("Categorical variables{names} were coded as dummy variables.").format(names=aside(names))
    if recipe.transform == "log":
        yield _("Numeric variables were transformed to natural logarithms.")
    elif recipe.transform == "log-ratio":
        yield _("Numeric variables were transformed to centred log-ratios.")
    if recipe.select:
        if recipe.select == "stepwise":
            message = _(
                "Variables were chosen by stepwise selection on Wilks' lambda (F to enter {enter}, F to remove "
                "{remove})."
            )
        else:
            message = _(
                "Variables were chosen by backward stepwise selection on Wilks' lambda (F to remove {remove}, F to "
                "re-enter {enter})."
            )
        yield message.format(enter=number(recipe.f_enter, 12), remove=number(recipe.f_remove, 12))
    if components := fit.preparation.components:
        message = _("The variables were standardised and reduced to their first {count:,} principal components.")
        if len(components.shares) == 1:
            message = _("The variables were standardised and reduced to their first principal component.")
        yield message.format(count=len(components.shares))


def _classifier(findings: Findings) -> Iterator[str]:
    fit, recipe = findings.fit, findings.fit.recipe
    unnamed = _("Observations were classified by the method {name}.")
    message = _(_CLASSIFIERS[recipe.classifier]) if recipe.classifier in _CLASSIFIERS else unnamed
    yield message.format(name=recipe.classifier, ridge=RIDGE, width=number(recipe.kernel_width))
    if not isinstance(recipe.priors, str):
        priors = zip(findings.analysis.class_names, fit.priors.tolist(), strict=True)
        given = [_("{prior} for class {name}").format(prior=number(prior, 3), name=name) for name, prior in priors]
        yield _("Prior probabilities were set to {priors}.").format(priors=listing(given))
    elif recipe.priors == "equal":
        yield _("Prior probabilities were equal.")
    else:
        yield _("Prior probabilities were proportional to the class sizes.")


def _regularisation(findings: Findings) -> Iterator[str]:
    fit = findings.fit
    if findings.tunes_shrinkage:
        yield _(
            "Because there were few observations per variable, the covariance estimate was shrunk towards a diagonal "
            "matrix, with an intensity ({shrinkage}) chosen by cross-validated log loss."
        ).format(shrinkage=number(fit.shrinkage))
    elif fit.shrinkage:
        message = _(
            "The covariance estimate was shrunk towards a diagonal matrix, with a fixed intensity of {shrinkage}."
        )
        yield message.format(shrinkage=number(fit.shrinkage))
    elif fit.recipe.method.takes_shrinkage:
        yield _("No shrinkage was applied.")
    if fit.temperature != 1:
        yield _(
            "To temper the posterior probabilities, the log likelihoods were divided by {temperature}, a value chosen "
            "by cross-validated log loss."
        ).format(temperature=number(fit.temperature, 3))


def _decision(findings: Findings) -> Iterator[str]:
    if (measures := findings.held_out.two_class) is None:
        return
    if measures.cut_off is None:
        yield _("The positive class was {name}.").format(name=findings.positive)
        return
    yield _(
        "The positive class was {name}, and an observation was assigned to it if its posterior probability reached "
        "{cut_off}."
    ).format(name=findings.positive, cut_off=number(measures.cut_off, 12))


def _validation(findings: Findings) -> Iterator[str]:
    document, fit, held_out = findings.analysis.document, findings.fit, findings.held_out
    group, folds = document.study.group, held_out.scheme == "folds"
    if group is None and folds:
        message = _("Performance was estimated by stratified 10-fold cross-validation (seed {seed}).")
    elif group is None:
        message = _("Performance was estimated by leave-one-out cross-validation.")
    elif folds:
        message = _(
            "Performance was estimated by 10-fold cross-validation (seed {seed}), keeping observations with the same "
            "{group} in the same fold ({count:,} groups)."
        )
    else:
        message = _(
            "Performance was estimated by leave-one-group-out cross-validation, holding out all observations with the "
            "same {group} together ({count:,} groups)."
        )
    name = "" if group is None else document.columns[group]
    yield message.format(seed=document.study.seed, group=name, count=held_out.units)
    learnt = {
        _("the selection of variables"): fit.recipe.select,
        _("the principal components"): fit.preparation.components,
        _("the shrinkage intensity"): findings.tunes_shrinkage,
        _("the tempering"): fit.temperature != 1,
        _("the kernel's scale"): fit.recipe.classifier == "kernel",
    }
    if repeated := [step for step, is_used in learnt.items() if is_used]:
        message = _("In each fold, the training observations alone were used to determine {steps}.")
        yield message.format(steps=listing(repeated))


def _further_checks(findings: Findings) -> Iterator[str]:
    document = findings.analysis.document
    if findings.test and (condition := document.study.test_rows):
        source = condition.values[0] if test_file_column(document) else condition_text(document, condition)
        yield ngettext(
            "The final model was also evaluated on a test set of {count:,} observation ({source}) that took no part "
            "in the fit.",
            "The final model was also evaluated on a test set of {count:,} observations ({source}) that took no part "
            "in the fit.",
            findings.test.rows,
        ).format(count=findings.test.rows, source=source)
    if findings.permutation:
        count = len(findings.permutation.shuffled_errors)
        yield ngettext(
            "For a permutation test, the whole procedure was repeated with {count:,} random permutation of the class "
            "labels (seed {seed}).",
            "For a permutation test, the whole procedure was repeated with {count:,} random permutations of the class "
            "labels (seed {seed}).",
            count,
        ).format(count=count, seed=document.study.seed)
        if findings.is_grouped:
            yield _("Labels were permuted between whole groups, or within a group that held more than one class.")
    if findings.is_grouped:
        yield _("The confidence interval (CI) of the cross-validated rate is Wilson's score interval, with the number "
                "of groups as the sample size.")  # fmt: skip
    elif quoted_auc_interval(findings):
        yield _("Confidence intervals (CI) were obtained by Wilson's method for rates, and by DeLong's method for the "
                "area under the ROC curve.")  # fmt: skip
    else:
        yield _("Confidence intervals (CI) were obtained by Wilson's method.")
