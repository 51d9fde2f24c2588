"""Describe the state of a fit, in sentences that the window, the report and the command line share."""

import numpy as np

from app.analysis.analysis import Analysis
from app.document.document import Document
from app.text.i18n import _
from app.text.names import name_list, row_list
from fisher_core import NoDiscriminantError, Reason
from fisher_core.arrays import Floats, Integers


def priors_name(document: Document) -> str:
    if isinstance(document.recipe.priors, str):
        return _("Equal") if document.recipe.priors == "equal" else _("Proportional")
    return _("Given")


def why_no_model(analysis: Analysis) -> str:
    """Say in one sentence why there is no discriminant."""
    if analysis.reason is Reason.NO_FEATURES:
        return _("No feature is in use.")
    if analysis.reason is Reason.ONE_CLASS:
        return _("Only class {name} has points, and a discriminant needs two.").format(name=analysis.class_names[0])
    if analysis.reason is Reason.IDENTICAL_MEANS:
        return _("The class means are identical, so no direction separates them.")
    if (failure := analysis.failure) is not None and (sentence := _recipe_fault(analysis, failure)):
        return sentence
    rows, counts = len(analysis.document.rows), analysis.document.label_counts
    if rows > sum(counts) and not any(counts[:-1]):
        return _("The filters and exclusions leave no row to fit.")
    if analysis.document.study.test_rows and not any(counts[:-1]):
        return _("The test rows leave no row to fit.")
    if rows:
        return _("No row has both a class and a value for every feature in use.")
    return _("There are no points yet.")


def not_logged(document: Document, ids: Integers) -> str:
    """Say which of these rows the transform is not defined for. Return an empty text if there are none."""
    return not_positive(document, document.rows.take(ids).values, ids) if document.recipe.transform else ""


def not_positive(document: Document, cells: Floats, numbers: Integers) -> str:
    """Do as `not_logged` for any rows of stored cells, which have these numbers."""
    measured = [column for column in document.features if not document.table.is_text(column)]
    if not document.recipe.transform or not (faults := cells[:, measured] <= 0).any():
        return ""
    names = [document.columns[measured[place]] for place in np.flatnonzero(faults.any(axis=0))]
    message = _("A logarithm needs values above 0, but {names} has 0 or less (rows {rows}).")
    return message.format(names=name_list(names), rows=row_list(numbers[faults.any(axis=1)]))


def _recipe_fault(analysis: Analysis, failure: NoDiscriminantError) -> str:
    if failure.reason is Reason.NOT_POSITIVE:
        return not_logged(analysis.document, analysis.sample().ids)
    if failure.reason is Reason.NOTHING_SELECTED and analysis.recipe.select == "stepwise":
        return _(
            "No feature separates the classes well enough alone to enter. "
            "Try backward selection, which starts from all."
        )
    if failure.reason is Reason.NOTHING_SELECTED:
        return _("Selection removed every feature: none separates the classes well enough.")
    if failure.reason is Reason.SINGULAR_CLASS:
        message = _("The covariance of class {name} is singular, so this classifier needs shrinkage or more rows.")
        return message.format(name=analysis.document.classes[failure.label].name)
    return ""


def remarks(analysis: Analysis) -> list[str]:
    """Write a sentence for each way in which the fitted data are singular, or nearly so."""
    model = analysis.model
    if model is None or analysis.recipe.classifier != "fisher":
        return []
    spectrum, found = model.spectrum, []
    if spectrum.pointlike:
        return [_("Each class is a single point, so there is no spread yet: the nearest point decides.")]
    if model.separates_perfectly:
        found.append(
            _("Along one direction the classes have no spread, so they separate perfectly and priors do not move that "
              "boundary.")
        )  # fmt: skip
    constant = [analysis.prepared_names[place] for place in (~spectrum.varying).nonzero()[0].tolist()]
    if constant:
        found.append(_("Constant, and so given no weight: {names}.").format(names=name_list(constant)))
    rank, varying = spectrum.rank, int(spectrum.varying.sum())
    # A log-ratio always loses one direction, and n rows never span more than n - 1.
    expected = min(varying - (analysis.recipe.transform == "log-ratio"), analysis.fitted_rows - 1)
    if varying > 2 and 2 * varying > spectrum.degrees_of_freedom and not model.shrinkage:
        found.append(_("There are few rows for this many features, so the fit flatters itself. Shrinkage helps."))
    elif rank < varying == 2 and analysis.recipe.transform != "log-ratio":
        found.append(_("All points lie on one line, so only their places along it count."))
    elif rank < expected:
        found.append(
            _("Some features follow from the others: {features} features vary in only {rank} directions.").format(
                features=varying, rank=rank
            )
        )
    return found
