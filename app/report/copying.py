"""Write a whole table as text for the clipboard."""

from collections.abc import Sequence
from decimal import Decimal

from app.formats.delimited import delimited_text
from app.report.latex import latex_number, latex_text
from app.report.printing import printable
from app.report.sections import Cell, Coefficient, Interval, Share, Table, cell_text, exact_number
from app.text.numbers import MINUS


def table_for_spreadsheet(table: Table) -> str:
    """Separate the cells by tabs. Numbers have full precision, and each end of an interval has its own column."""
    columns: list[list[str]] = []
    for header, cells in zip(table.headers, zip(*table.rows, strict=True), strict=True):
        if any(isinstance(cell, Interval) for cell in cells):
            for name, end in ((header, 0), ("", 1)):
                ends = (cell.ends[end] if isinstance(cell, Interval) else "" for cell in cells)
                columns.append([*map(_exact, (name, *ends))])
        else:
            columns.append([*map(_exact, (header, *cells))])
    return "".join("\t".join(row) + "\n" for row in zip(*columns, strict=True))


def _exact(cell: Cell) -> str:
    if (value := exact_number(cell)) is None:
        return delimited_text(printable(cell_text(cell)))
    return f"{Decimal(repr(value)).scaleb(2):f}%" if isinstance(cell, Share) else repr(value)


def table_as_latex(table: Table) -> str:
    """Write a ``tabular`` that needs no package, with the digits of the exported report."""
    header, *rows = map(_latex_row, (table.headers, *table.rows))
    begin = rf"\begin{{tabular}}{{l{'r' * (len(table.headers) - 1)}}}"
    return "\n".join([begin, r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}", ""])


def _latex_row(cells: Sequence[Cell]) -> str:
    row = " & ".join(map(_latex_cell, cells)) + r" \\"
    return "{}" + row if row.startswith(("[", "*")) else row  # or the line break before it would take that sign


def _latex_cell(cell: Cell) -> str:
    if isinstance(cell, float | Coefficient) and not isinstance(cell, Share):
        return f"${latex_number(cell_text(cell).replace(MINUS, '-'))}$"
    return latex_text(cell_text(cell))
