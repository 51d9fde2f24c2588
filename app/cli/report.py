"""`fisher-lab report` fits a table or a project, and prints or writes the result."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.analysis.analysis import Analysis, analyse
from app.analysis.data_summary import data_summary
from app.cli.command import Parser, output_ending_in, print_written, run_command
from app.cli.figure_options import add_figure_options, with_figure_options
from app.cli.streams import print_json
from app.cli.study_options import add_study_options, refuse_idle_options, with_study_options
from app.cli.table_options import add_table_options, open_table, refuse_table_options, table_choices
from app.document import class_edits, study_edits
from app.document.document import Document
from app.errors import UserError
from app.formats.atomic import replacing
from app.formats.inputs import check_not_fitted, check_not_input
from app.formats.suffixes import MODEL_SUFFIX, is_lesson, is_model, is_project
from app.report.findings import findings_of, required_fit
from app.report.text import report_text
from app.report.wording import headline, summary
from app.scene.figure_settings import SUFFIXES
from app.scene.view import View
from app.text.i18n import _

_OUTPUTS = (".html", ".docx", ".xlsx", ".csv", *SUFFIXES, ".py", MODEL_SUFFIX)


def run(arguments: list[str]) -> int:
    """Run with the arguments that follow ``report``, and return the exit status."""
    return run_command(_parser, _report, arguments)


def _parser() -> Parser:
    parser = Parser(
        prog="fisher-lab report", description=_("Fit Fisher's linear discriminant to a table, and report on it.")
    )
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help=_("a table or a Fisher Lab project"))
    add("--json", action="store_true", help=_("print the result as one JSON object"))
    add("-o", dest="output", metavar="OUT", type=output_ending_in(_OUTPUTS),
        help=_("write the report (.html, .docx, .xlsx), the predictions (.csv), the figure (.png, .tiff, .svg, .pdf, "
               ".eps), the script (.py) or the model (.fishermodel)"))  # fmt: skip
    add_study_options(parser)
    add_table_options(parser)
    add_figure_options(parser)
    return parser


def _report(options: argparse.Namespace) -> None:
    document, view = _open(options)
    if options.test:
        check_not_fitted(options.test, options.file)
    view = replace(view, figure=with_figure_options(view.figure, options))
    document, test_notes = with_study_options(document, options)
    if output := options.output:
        check_not_input(output)
    analysis, notes = analyse(document), [*data_summary(document), *test_notes]
    required_fit(analysis)
    refuse_idle_options(analysis, options)
    if output and output.suffix.lower() in SUFFIXES:
        notes += _write_figure(output, analysis, view)
    elif output:
        _write(output, analysis, view, notes)
    if options.json:
        from app.report.record import record

        print_json(record(analysis, notes))
    elif output:
        print_written(output, [*notes, *_checks_asked_for(analysis, options)])
    else:
        from app.report.build import build_report

        print(report_text(build_report(analysis, notes)), flush=True)


def _checks_asked_for(analysis: Analysis, options: argparse.Namespace) -> list[str]:
    """State the result of a test set or of shuffles, for which a model, a script or a figure has no place."""
    if not (options.test or options.test_rows or options.permutations):
        return []
    findings = findings_of(analysis)
    return [headline(analysis.document, findings.held_out), *summary(findings)]


def _open(options: argparse.Namespace) -> tuple[Document, View]:
    path: Path = options.file
    if is_model(path):
        raise UserError(_("{name} is a model. Apply it to a table with fisher-lab classify.").format(name=path.name))
    if is_lesson(path):
        raise UserError(_("{name} is a lesson. Open it in the window.").format(name=path.name))
    if not is_project(path):
        return open_table(path, table_choices(options)).document, View()
    from app.formats.project import load_project

    saved, view = load_project(path)
    if options.test is None or options.sheet or options.header_row is not None:
        refuse_table_options(options)
    document = saved
    if options.label is not None:
        document = class_edits.use_class_column(document, study_edits.column_named(document, options.label))
    if options.features is not None:
        document = study_edits.use_features(document, (study_edits.column_named(document, n) for n in options.features))
    # The saved view was fitted to the axes that the project had.
    moves_axes = options.where or options.exclude_rows or options.transform or options.select or options.components
    return document, view if document is saved and not moves_axes else View(figure=view.figure)


def _write_figure(path: Path, analysis: Analysis, view: View) -> Sequence[str]:
    """Return the remarks on what the page had no room for."""
    from app.figures.export import proof_of
    from app.scene.composing import compose

    proof = proof_of(compose(analysis, view))
    content = proof.file(SUFFIXES[path.suffix.lower()])
    with replacing(path) as file:
        file.write(content)
    return proof.remarks


def _write(path: Path, analysis: Analysis, view: View, notes: Sequence[str]) -> None:
    suffix = path.suffix.lower()
    if suffix == ".csv":
        from app.formats.predictions import write_predictions

        write_predictions(path, analysis)
        return
    if suffix == MODEL_SUFFIX:
        from app.formats.model_file import save_model

        save_model(path, analysis)
        return
    from app.scene.composing import compose

    scene = compose(analysis, view)
    if suffix == ".py":
        from app.report.script import write_script

        write_script(path, scene)
    else:
        from app.report.files import write_report

        write_report(path, scene, notes)
