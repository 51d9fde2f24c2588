"""Load a table in its right shape, with a question wherever the content cannot settle that."""

from dataclasses import replace
from pathlib import Path

from app.errors import Progress
from app.formats.tables import stacking
from app.formats.tables.choices import Choices
from app.formats.tables.class_column import has_class
from app.formats.tables.files.kinds import open_source
from app.formats.tables.missing_codes import settle_missing_codes
from app.formats.tables.table import Question, Table, load_table
from app.formats.tables.transposing import class_row, transposed
from app.text.i18n import _, ngettext
from fisher_core.progress import part


def load(origin: Path | str, choices: Choices, progress: Progress) -> Table:
    source = open_source(origin, choices, part(progress, 0, 0.1))
    progress = part(progress, 0.1, 1)
    table = load_table(source, choices, progress)
    return settled(reshaped(table, choices, progress, may_guess=True), choices)


def reshaped(table: Table, choices: Choices, progress: Progress, *, may_guess: bool) -> Table:
    """Transpose or stack the table if that was chosen, or if its classes seem not to be in a column."""
    may_guess &= not (choices.transpose or choices.stack or table.layout.marks)
    may_guess &= not choices.label or all(column.name != choices.label for column in table.columns)
    classless = may_guess and not has_class(table)
    found = class_row(table, classless) if may_guess and choices.transpose is None else None
    if choices.stack or (may_guess and choices.stack is None and not found):
        pieces = stacking.find_pieces(table, choices, classless, progress)
        if pieces or choices.stack:
            return stacking.stacked(table, pieces, choices, progress)
    if not (choices.transpose or found):
        return table
    turned = load_table(transposed(table, progress), replace(choices, header_row=None, decimal=table.decimal), progress)
    turned.doubtful_cell, turned.transposed = table.doubtful_cell, True
    turned.hidden, turned.hidden_used = table.hidden, table.hidden_used
    if found:
        doubt = _("The samples seem to be in columns, with their classes in row {row}.").format(row=found)
        turned.questions.append(Question(doubt, "--transpose", "--no-transpose"))
    return turned


def settled(table: Table, choices: Choices) -> Table:
    """Ask about hidden rows and about codes for missing values, unless they were chosen."""
    if table.hidden and choices.hidden is None:
        doubt = ngettext(
            "{count:,} row of the sheet is hidden, perhaps by a filter.",
            "{count:,} rows of the sheet are hidden, perhaps by a filter.",
            len(table.hidden),
        )
        table.questions.append(Question(doubt.format(count=len(table.hidden)), "--hidden skip", "--hidden use"))
    settle_missing_codes(table, choices)
    return table
