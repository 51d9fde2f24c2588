"""Give all the steps in order, or the reason why there are none."""

from app.analysis.analysis import Analysis
from app.document.rows import NO_IDS
from app.report.steps.calculation import Calculation
from app.report.steps.more_classes import more_class_steps
from app.report.steps.notation import Step
from app.report.steps.one_point import point_step
from app.report.steps.two_classes import two_class_steps
from app.report.steps.within import within_steps
from app.report.wording import why_not_fisher
from app.text.i18n import _
from app.text.names import name_list
from fisher_core.arrays import Integers


def worked_steps(analysis: Analysis, selection: Integers = NO_IDS) -> list[Step]:
    """Return the steps, which end by classifying a selected row. One with no lines is a note, and has no number."""
    if (calculation := Calculation.of(analysis)) is None:
        title = _("Nothing to work out yet") if analysis.fit is None else _("Fisher's method only")
        return [Step(title, why_not_fisher(analysis))]
    notes = []
    if calculation.fit.prepares:
        meaning = _("Below, x is a row after the transform, selection and components that are in use: {names}. "
                    "The Result tab gives the function in your own columns.")  # fmt: skip
        notes.append(Step(_("What is worked on"), meaning.format(names=name_list(analysis.prepared_names))))
    function = calculation.boundary
    between = two_class_steps(calculation, function) if function else more_class_steps(calculation)
    return [*notes, *within_steps(calculation), *between, point_step(calculation, selection)]
