"""Build the report on a study, as data that each format renders. The main result comes first."""

from collections.abc import Callable, Iterator, Sequence

from app.analysis.analysis import Analysis
from app.analysis.remarks import remarks, why_no_model
from app.analysis.row_checks import prepare_row_checks
from app.errors import Progress, no_progress
from app.report.coefficients import axis_sections, function_sections
from app.report.findings import Findings, findings_of
from app.report.performance import misfit_sections, performance_sections
from app.report.prose.methods import methods
from app.report.prose.results import results
from app.report.sections import Passage, Report, Section
from app.report.settings import class_sections, reduction_sections, settings_sections
from app.report.significance import distance_sections, significance_sections
from app.report.wording import headline, summary
from app.text.classifier_names import classifier_title
from app.text.i18n import _
from fisher_core.progress import part, steps

# In the report's order. Each yields only the sections that apply to the study.
_SOURCES: tuple[Callable[[Findings], Iterator[Section]], ...] = (
    performance_sections,
    misfit_sections,
    settings_sections,
    reduction_sections,
    class_sections,
    distance_sections,
    significance_sections,
    axis_sections,
    function_sections,
)


def build_report(analysis: Analysis, notes: Sequence[str] = (), progress: Progress = no_progress) -> Report:
    """Build the report. ``notes`` say where the data came from, and are shown as they are."""
    document, title = analysis.document, classifier_title(analysis.recipe.classifier)
    notes = [note for note in (*notes, *remarks(analysis), document.credit) if note]
    if analysis.fit is None:
        return Report(title, why_no_model(analysis), (), notes, ())
    findings = findings_of(analysis, part(progress, 0, 0.7))
    prepare_row_checks(analysis, part(progress, 0.7, 0.85))
    sections = [section for source, _own in steps(_SOURCES, part(progress, 0.85, 1)) for section in source(findings)]
    passages = Passage(_("Methods"), methods(findings)), Passage(_("Results"), results(findings))
    return Report(title, headline(document, findings.held_out), list(summary(findings)), notes, sections, passages)
