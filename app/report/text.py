"""Write the report for a terminal."""

import textwrap

from app.report.printing import column_texts, printable, text_width
from app.report.sections import Report, Table

_WIDTH = 100


def report_text(report: Report) -> str:
    lines = [*_heading(report.title, "="), report.headline]
    for note in (*report.summary, *report.notes):
        lines += _paragraph(note)
    for passage in report.passages:
        lines += ["", *_heading(passage.title, "-"), *_paragraph(passage.text)]
    for section in report.sections:
        lines += ["", *_heading(section.title, "-"), *_paragraph(section.explanation)]
        if section.table:
            lines += ["", *_table(section.table)]
        for remark in section.remarks:
            lines += ["", *_paragraph(remark)]
    return "\n".join(map(printable, lines))


def _heading(title: str, rule: str) -> list[str]:
    return [title, rule * text_width(title)]


def _paragraph(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH * len(text) // max(text_width(text), 1) or 1)


def _table(table: Table) -> list[str]:
    columns = []
    for place, (header, cells) in enumerate(zip(table.headers, column_texts(table, 6), strict=True)):
        texts = [printable(header), *cells]
        widths = [*map(text_width, texts)]
        widest, pad = max(widths), str.rjust if place else str.ljust
        columns.append([pad(text, len(text) + widest - width) for text, width in zip(texts, widths, strict=True)])
    return ["  " + "  ".join(row).rstrip() for row in zip(*columns, strict=True)]
