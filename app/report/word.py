"""Write the report as a Word document, with real tables and named styles."""

import io
from collections.abc import Mapping
from datetime import UTC, datetime
from html import escape

import docx
from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.parts.hdrftr import FooterPart
from docx.shared import Mm

import resources
from app.errors import Progress, no_progress
from app.report.printing import parts, printable
from app.report.sections import Picture, Report, Section, Table
from app.report.word_tables import TWIPS_PER_DIGIT, table_xml
from app.report.wording import made_with
from app.text.i18n import _
from fisher_core.progress import steps

_A4, _MARGIN = (Mm(210), Mm(297)), Mm(20)
_ROOM = Mm(170).twips // TWIPS_PER_DIGIT
_MOST_CELLS = 12_000  # in a table; Word takes minutes to open many more
_PRESENT_WORD = (
    f'<w:compatSetting {nsdecls("w")} w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" '
    'w:val="15"/>'
)


def report_document(report: Report, pictures: Mapping[str, Picture], progress: Progress = no_progress) -> bytes:
    document = _empty_document(report.title)
    _add(document, report.title, "Title")
    _add(document, report.headline, "Subtitle")
    for sentence in report.summary:
        _add(document, sentence)
    for passage in report.passages:
        _add(document, passage.title, "Heading 1")
        _add(document, passage.text)
    _add(document, _("The data"), "Heading 1")
    for note in report.notes:
        _add(document, note, "Note")
    _add_picture(document, pictures.get("plane"))
    for section, _own in steps(report.sections, progress):
        _add_section(document, section)
        _add_picture(document, pictures.get(section.figure))
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _empty_document(title: str) -> Document:
    """Replace the looks and the properties of python-docx's own template."""
    document = docx.Document()
    document.styles.element[:] = parse_xml((resources.ROOT / "report" / "word-styles.xml").read_bytes())[:]
    document.settings.element.xpath("w:compat")[0][:] = [parse_xml(_PRESENT_WORD)]
    unused = ("thumbnail", "stylesWithEffects", "numbering", "customXml")
    for links in (document.part.rels, document.part.package.rels):
        for key in [key for key, link in links.items() if link.reltype.endswith(unused)]:
            del links[key]
    properties, page = document.core_properties, document.sections[0]
    properties.title, properties.author, properties.comments = title, "", made_with()
    properties.created = properties.modified = datetime.now(UTC)
    page.page_width, page.page_height = _A4
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    page.footer_distance = Mm(10)
    _add_footer(document)
    return document


def _add_footer(document: Document) -> None:
    """Add a footer as XML, since python-docx reads its own through a folder that a frozen program lacks."""
    footer = parse_xml(
        f'<w:ftr {nsdecls("w")}><w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr><w:r><w:t>{escape(made_with())}</w:t>'
        '<w:tab/></w:r><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:ftr>'
    )
    part = FooterPart(PackURI("/word/footer1.xml"), CONTENT_TYPE.WML_FOOTER, footer, document.part.package)
    link = document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTER)
    reference = parse_xml(f'<w:footerReference {nsdecls("w", "r")} w:type="default" r:id="{link}"/>')
    document.element.body.sectPr.insert(0, reference)


def _add(document: Document, text: str, style: str | None = None) -> None:
    document.add_paragraph(printable(text), style)


def _add_picture(document: Document, picture: Picture | None) -> None:
    if picture and picture.png:
        run = document.add_paragraph(style="Figure").add_run()
        run.add_picture(io.BytesIO(picture.png), Mm(picture.width_mm))
        run.element.xpath(".//wp:docPr")[0].set("descr", printable(picture.caption))
    if picture:
        _add(document, picture.caption, "Caption")


def _add_section(document: Document, section: Section) -> None:
    _add(document, section.title, "Heading 1")
    _add(document, section.explanation, "Explanation")
    if section.table:
        _add_table(document, section.table)
    for remark in section.remarks:
        _add(document, remark, "Remark")


def _add_table(document: Document, whole: Table) -> None:
    table = Table(whole.headers, whole.rows[: max(_MOST_CELLS // len(whole.headers), 1)], whole.confusion)
    for index, part in enumerate(parts(table, _ROOM)):
        if index:
            document.add_paragraph(_("Continued"), "Remark").paragraph_format.keep_with_next = True
        document.element.body.sectPr.addprevious(parse_xml(table_xml(table, part)))
    if len(table.rows) < len(whole.rows):
        message = _("These are the first {shown:,} of {count:,} lines. The web page and the workbook have them all.")
        _add(document, message.format(shown=len(table.rows), count=len(whole.rows)), "Remark")
