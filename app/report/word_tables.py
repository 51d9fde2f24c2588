"""Write the report's tables in Word's XML."""

from collections.abc import Sequence
from html import escape

from docx.oxml.ns import nsdecls

from app.report.printing import KEPT_WHOLE, Part
from app.report.sections import Table

TWIPS_PER_DIGIT = 100  # of Arial at 9 pt
_RULE_BELOW = '<w:tcBorders><w:bottom w:val="single" w:sz="4"/></w:tcBorders><w:vAlign w:val="bottom"/>'
_SHADE = '<w:shd w:val="clear" w:color="auto" w:fill="{}"/>'
_CELL_LOOKS = {"header": _RULE_BELOW, "right": _SHADE.format("E4F4E9"), "wrong": _SHADE.format("FDEAE7")}
_TEXT_LOOKS = {"header": "<w:b/>", "right": "<w:b/>", "quiet": '<w:color w:val="555555"/>'}


def table_xml(table: Table, part: Part) -> str:
    """Write one part of a table, with a header that Word repeats on each page."""
    widths, last = [width * TWIPS_PER_DIGIT for width in part.widths], len(part.rows) - 1
    rows = [_row(part.headers, ["header"] * len(widths), widths, True, "<w:tblHeader/>")]
    for index, texts in enumerate(part.rows):
        stays_with_next = index < last and (last < KEPT_WHOLE or index in (0, 1, last - 1))
        roles = table.roles(index)
        rows.append(_row(texts, [roles[place] for place in part.places], widths, stays_with_next))
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl {nsdecls("w")}><w:tblPr><w:tblStyle w:val="ReportTable"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f'<w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{"".join(rows)}</w:tbl>'
    )


def _row(texts: Sequence[str], roles: Sequence[str], widths: Sequence[int], stays: bool, marks: str = "") -> str:
    cells = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{_CELL_LOOKS.get(role, "")}</w:tcPr><w:p><w:pPr>'
        f'<w:pStyle w:val="{"TableValue" if column else "TableName"}"/>{"<w:keepNext/>" * stays}</w:pPr>'
        f'<w:r><w:rPr>{_TEXT_LOOKS.get(role, "")}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'
        "</w:p></w:tc>"
        for column, (text, role, width) in enumerate(zip(texts, roles, widths, strict=True))
    )
    return f"<w:tr><w:trPr><w:cantSplit/>{marks}</w:trPr>{cells}</w:tr>"
