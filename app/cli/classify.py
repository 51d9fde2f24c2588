"""`fisher-lab classify` applies a saved model to a table."""

import argparse
import sys
from pathlib import Path

from app.cli.command import Parser, output_ending_in, print_written, run_command
from app.cli.table_options import add_table_options, table_choices
from app.formats.classifying import classify_table
from app.formats.inputs import check_not_input
from app.formats.model_file import load_model
from app.formats.table_writing import delimited_parts, write_sheet
from app.report.printing import printable
from app.text.i18n import _


def run(arguments: list[str]) -> int:
    """Run with the arguments that follow ``classify``, and return the exit status."""
    return run_command(_parser, _classify, arguments)


def _parser() -> Parser:
    parser = Parser(prog="fisher-lab classify", description=_("Classify a table's rows with a saved model."))
    add = parser.add_argument
    add("model", metavar="MODEL", type=Path, help=_("a .fishermodel file"))
    add("table", metavar="TABLE", type=Path, help=_("a table with the model's features"))
    add("-o", dest="output", metavar="OUT", type=output_ending_in((".csv", ".xlsx")),
        help=_("write the predictions (.csv, .xlsx), rather than print them as CSV"))  # fmt: skip
    add_table_options(parser)
    return parser


def _classify(options: argparse.Namespace) -> None:
    classified = classify_table(load_model(options.model), options.table, choices=table_choices(options))
    if options.output:
        check_not_input(options.output)
        write_sheet(options.output, classified.sheet())
        print_written(options.output, classified.notes)
    else:
        sys.stdout.writelines(map(bytes.decode, delimited_parts(classified.sheet(), b",", b"\n")))
        sys.stdout.flush()
        print(*map(printable, classified.notes), sep="\n", file=sys.stderr)
