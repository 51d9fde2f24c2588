"""Write the report as Qt's rich text, with a link to copy each paragraph and table."""

from collections.abc import Iterator
from functools import partial
from html import escape

from app.figures.style import Theme, tint
from app.report import roc
from app.report.html import paragraph, table_contents
from app.report.printing import column_texts
from app.report.sections import Report, Section, Table
from app.text.i18n import _, speaking
from app.text.names import short

ROC_IMAGE = "roc"
PASSAGE, TABLE = "passage", "table"  # the schemes of the links; a link's path is the place of what it copies

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_NAME = 14, 7, 28


def style_sheet(theme: Theme) -> str:
    return f"""
p {{ margin: 4px 0 6px 0; line-height: 115% }}
a {{ color: {theme.accent}; text-decoration: none }}
.heading {{ margin-top: 16px }}
.title {{ font-weight: 600; padding: 0; border: none; white-space: normal }}
.copy {{ text-align: right; padding: 0 0 0 8px; border: none }}
.headline {{ font-size: large; font-weight: 600; color: {theme.accent}; margin-top: 0 }}
.note, .quiet {{ color: {theme.muted} }}
.remark {{ margin-top: 6px }}
.picture {{ margin-top: 10px; line-height: 100% }}
.numbers {{ border-collapse: collapse; margin-top: 6px }}
th, td {{ padding: 3px 4px; border-bottom: 1px solid {theme.line} }}
th {{ font-weight: normal; background: {theme.panel}; vertical-align: bottom }}
td {{ white-space: nowrap }}
.value, .quiet, .right, .wrong {{ text-align: right }}
.name {{ text-align: left; white-space: normal }}
.right {{ background: {theme.soft_accent} }}
.wrong {{ background: {tint(theme.wrong, theme)} }}
"""


def page_html(report: Report, code: str) -> str:
    """``code`` is the report's language. The links are in the window's."""
    heading = partial(_heading, _("Copy"))
    parts = [paragraph(report.headline, "headline"), *(paragraph(line, "summary") for line in report.summary)]
    for place, passage in enumerate(report.passages):
        parts += heading(passage.title, f"{PASSAGE}:{place}"), paragraph(passage.text, "prose")
    with speaking(code):
        if report.notes:
            parts += heading(_("The data"), ""), f'<p class="note">{"<br>".join(map(escape, report.notes))}</p>'
        for place, section in enumerate(report.sections):
            parts += heading(section.title, f"{TABLE}:{place}" if section.table else ""), *_section(section)
    return "".join(parts)


def _heading(link_text: str, title: str, address: str) -> str:
    link = f'<a href="{address}">{escape(link_text)}</a>' if address else ""
    return (
        f'<table class="heading" width="99%" cellspacing="0"><tr><td class="title" width="100%">{escape(title)}</td>'
        f'<td class="copy">{link}</td></tr></table>'
    )


def _section(section: Section) -> Iterator[str]:
    yield paragraph(section.explanation, "note")
    if table := section.table:
        corner = _corner(table)
        # After a table whose last cell is empty, Qt leaves out the margin.
        rows = [[text or "\N{NO-BREAK SPACE}" for text in row] for row in zip(*column_texts(corner, 4), strict=True)]
        contents = table_contents(corner, range(len(corner.headers)), corner.headers, rows)
        yield f'<table class="numbers" width="99%" cellspacing="0">{contents}</table>'
        if len(corner.rows) < len(table.rows) or len(corner.headers) < len(table.headers):
            yield paragraph(_("Only the start of this table is shown. Export the report for all of it."), "remark")
    if section.curves:
        yield f'<p class="picture"><img src="{ROC_IMAGE}" width="{roc.WIDTH}" alt="{escape(section.title)}"></p>'
    yield from (paragraph(remark, "remark") for remark in section.remarks)


def _corner(table: Table) -> Table:
    columns = len(table.headers) if table.confusion and len(table.rows) <= _MOST_ROWS else _MOST_COLUMNS
    rows = [
        [short(cell, _LONGEST_NAME) if isinstance(cell, str) else cell for cell in row[:columns]]
        for row in table.rows[:_MOST_ROWS]
    ]
    return Table([short(name, _LONGEST_NAME) for name in table.headers[:columns]], rows, table.confusion)
