"""These options say how a table is read, for every command that reads one."""

import argparse
import sys
from dataclasses import fields, replace
from pathlib import Path

from app.errors import UserError
from app.formats.tables import Choices, Imported, parse_codes, read_table
from app.report.printing import printable
from app.text.i18n import _, language

_FORM = tuple(field.name for field in fields(Choices) if field.name not in ("label", "features"))


def add_table_options(parser: argparse.ArgumentParser) -> None:
    """Add every option but --label and --features, which not all commands have."""
    add = parser.add_argument_group(_("reading the table")).add_argument
    yes_or_no = argparse.BooleanOptionalAction
    add("--encoding", metavar="E", help=_("the text's encoding, such as utf-8 or cp932"))
    add("--sheet", metavar="S", help=_("the workbook's sheet, or one of the file's tables"))
    add("--header-row", metavar="N", type=int, help=_("the row that names the columns; 0 if there is none"))
    add("--separator", metavar="C", type=_separator, help=_("the character between cells, or tab, or space"))
    add("--decimal", metavar="C", choices=(".", ","), help=_("the decimal mark"))
    add("--transpose", action=yes_or_no, help=_("each column is a sample"))
    add("--stack", action=yes_or_no, help=_("each sheet or block is a class"))
    add("--missing", metavar="N,N", type=parse_codes, help=_("the numbers that stand for a missing value, or none"))
    add("--hidden", choices=("skip", "use"), help=_("what to do with a sheet's hidden rows"))
    add("--exact-sum", action=yes_or_no, help=_("rescale rounded parts of a whole so that they sum exactly"))
    add("--merge-labels", action="store_true", help=_("merge classes that differ only by case, width or a full stop"))


def table_choices(options: argparse.Namespace) -> Choices:
    """Return what the options choose, with --label and --features if the command has them."""
    return Choices(**{field.name: vars(options)[field.name] for field in fields(Choices) if field.name in options})


def refuse_table_options(options: argparse.Namespace) -> None:
    """Refuse any of these options, because the file is a project."""
    for name in _FORM:
        if getattr(options, name) != getattr(Choices, name):
            option = "--" + name.replace("_", "-")
            raise UserError(_("{option} is for tables, and this file is a project.").format(option=option))


def open_table(path: Path, choices: Choices) -> Imported:
    """Read a table, and refuse it if the content cannot settle how. Weaker doubts go to stderr and the notes."""
    imported = read_table(path, choices)
    if imported.refusal:
        raise UserError(imported.refusal)
    for caution in imported.cautions:
        print("fisher-lab:", printable(caution), file=sys.stderr)
    provenance = imported.document.provenance
    assert provenance is not None
    notes = {**provenance.notes, language(): provenance.notes[language()] + imported.cautions}
    document = replace(imported.document, provenance=replace(provenance, notes=notes))
    return replace(imported, document=document, summary=imported.summary + imported.cautions)


def _separator(text: str) -> str:
    return {"tab": "\t", "\\t": "\t", "space": " "}.get(text, text)
