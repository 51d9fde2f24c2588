"""Write the report as one self-contained web page for A4 or Letter. The Report tab shows the same tables."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from app.report.printing import KEPT_WHOLE, Part, parts, printable
from app.report.sections import Picture, Report, Section, Table
from app.report.wording import made_with
from app.text.i18n import _, language

_ROOM = 98  # digits across A4, at the printed size

_STYLE = """
body { margin: 0 auto; padding: 2.5rem 1.5rem; max-width: 48rem; color: #1d2430; background: #fff;
  font: 15px/1.55 Arial, "Yu Gothic", "Hiragino Sans", sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 1.8em }
h2 { margin: 0 0 .2em; font-size: 1.1em; break-after: avoid }
p { margin: .3em 0; orphans: 3; widows: 3 }
section { margin-top: 1.8em }
figure { margin: 1.2em 0; break-inside: avoid }
figcaption, .note, .remark, footer { font-size: .93em }
img { display: block; max-width: 100% }
.table { margin-top: .6em; overflow-x: auto }
table { table-layout: fixed; border-collapse: collapse; border-block: 1.5px solid #333b47; font-size: .9em;
  line-height: 1.35 }
th, td { padding: .25em .75ch; text-align: right; vertical-align: top }
th { border-bottom: 1px solid #333b47; vertical-align: bottom }
tr, .short { break-inside: avoid }
.name { text-align: left }
.headline { margin: .3em 0 .6em; color: #7b3fc4; font-size: 1.25em; font-weight: bold }
.note, .quiet, footer { color: #5d6776 }
h2 + .note, .continued { break-after: avoid; break-inside: avoid }
.remark { margin-top: .7em; padding-left: .7em; border-left: 3px solid #e6ab02; break-before: avoid }
.right { background: #e4f4e9; font-weight: bold }
.wrong { background: #fdeae7 }
footer { margin-top: 2em; padding-top: .7em; border-top: 1px solid #dfe3e9; break-before: avoid }
@page { margin: 16mm 17mm; @bottom-right { content: counter(page); font: 9pt Arial, sans-serif } }
@media print {
  body { padding: 0; max-width: none; font-size: 10pt; print-color-adjust: exact; -webkit-print-color-adjust: exact }
  .table { overflow: visible }
}
"""


def report_html(report: Report, pictures: Mapping[str, Picture]) -> str:
    lines = [
        f'<!DOCTYPE html>\n<html lang="{language()}"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(report.title)}</title><style>{_STYLE}</style></head><body>",
        f"<h1>{escape(report.title)}</h1>",
        paragraph(report.headline, "headline"),
        *(paragraph(sentence, "summary") for sentence in report.summary),
        *(f"<section><h2>{escape(one.title)}</h2>{paragraph(one.text, 'prose')}</section>" for one in report.passages),
        f"<section><h2>{escape(_('The data'))}</h2>",
        *(paragraph(note, "note") for note in report.notes),
        "</section>",
        _figure(pictures.get("plane")),
        *("\n".join(_section(section, pictures)) for section in report.sections),
        f"<footer>{escape(made_with())}</footer>",
        "</body></html>\n",
    ]
    return "\n".join(lines)


def paragraph(text: str, role: str) -> str:
    return f'<p class="{role}">{escape(printable(text))}</p>'


def table_contents(table: Table, places: Sequence[int], headers: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Write the head and the body of a table element, from the texts of the columns at these places."""
    head = "".join(
        f'<th class="{"value" if column else "name"}">{escape(header)}</th>' for column, header in enumerate(headers)
    )
    lines = (
        "".join(f'<td class="{roles[j]}">{escape(text)}</td>' for j, text in zip(places, row, strict=True))
        for roles, row in zip(map(table.roles, range(len(rows))), rows, strict=True)
    )
    body = "\n".join(f"<tr>{cells}</tr>" for cells in lines)
    return f"<thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody>"


def _figure(picture: Picture | None) -> str:
    if picture is None:
        return ""
    caption, data = escape(printable(picture.caption)), base64.b64encode(picture.png).decode("ascii")
    image = f'<img alt="{caption}" style="width:{picture.width_mm:g}mm" src="data:image/png;base64,{data}">'
    return f"<figure>{image if picture.png else ''}<figcaption>{caption}</figcaption></figure>"


def _section(section: Section, pictures: Mapping[str, Picture]) -> Iterator[str]:
    yield f"<section><h2>{escape(section.title)}</h2>{paragraph(section.explanation, 'note')}"
    if section.table:
        for index, part in enumerate(parts(section.table, _ROOM)):
            if index:
                yield paragraph(_("Continued"), "note continued")
            yield _part(section.table, part)
    yield from (paragraph(remark, "remark") for remark in section.remarks)
    yield _figure(pictures.get(section.figure)) + "</section>"


def _part(table: Table, part: Part) -> str:
    columns = "".join(f'<col style="width:{width}ch">' for width in part.widths)
    return (
        f'<div class="table{" short" * (len(part.rows) <= KEPT_WHOLE)}"><table style="width:{sum(part.widths)}ch">'
        f"{columns}{table_contents(table, part.places, part.headers, part.rows)}</table></div>"
    )
