"""Save the report."""

from collections.abc import Sequence
from pathlib import Path

from app.errors import Progress, no_progress
from app.formats.atomic import replacing
from app.report.build import build_report
from app.report.findings import required_fit
from app.scene.scene import Scene
from fisher_core.progress import part


def write_report(path: Path, scene: Scene, notes: Sequence[str] = (), progress: Progress = no_progress) -> None:
    """Write a workbook if the name ends in .xlsx, a Word document for .docx, and otherwise a web page."""
    required_fit(scene.analysis)
    suffix, report = path.suffix.lower(), build_report(scene.analysis, notes, part(progress, 0, 0.6))
    if suffix == ".xlsx":
        from app.report.workbook import report_workbook

        content = report_workbook(report, part(progress, 0.6, 1))
    else:
        from app.report.pictures import pictures_of

        pictures = pictures_of(scene, report, part(progress, 0.6, 0.9))
        if suffix == ".docx":
            from app.report.word import report_document

            content = report_document(report, pictures, part(progress, 0.9, 1))
        else:
            from app.report.html import report_html

            content = report_html(report, pictures).encode("utf-8")
    progress(1.0)
    with replacing(path) as file:
        file.write(content)
