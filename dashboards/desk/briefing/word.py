"""A briefing as a DOCX. All is text in named styles, but for the map, so that it can be edited."""

from __future__ import annotations

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import docx
from django.utils import timezone
from django.utils.encoding import iri_to_uri
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from dashboards.desk.briefing.content import Briefing, Chapter, Entry, Figure, Source, Table
from dashboards.geography.boundaries import CREDIT
from dashboards.geography.picture import picture

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_INK, _MUTED, _DEEP, _ACCENT, _WARNING = "17262B", "566970", "0E2F36", "0B6B72", "835400"
_LINE, _TINT = "CCD6D5", "EEF4F3"
_TEXT_WIDTH_CM, _NUMBER_WIDTH_CM = 17.0, 1.75
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# Name: points, colour, bold, points before, points after, whether it stays with the next paragraph.
_STYLES = {
    "Normal": (10, _INK, False, 0, 6, False),
    "Title": (21, _DEEP, True, 0, 4, True),
    "Subtitle": (13, _ACCENT, False, 0, 2, True),
    "Heading 1": (13, _DEEP, True, 16, 6, True),
    "Heading 2": (11.5, _ACCENT, True, 14, 1, True),
    "Heading 3": (9, _MUTED, True, 8, 0, True),
    "Footer": (8, _MUTED, False, 0, 0, False),
    "Nota": (8.5, _MUTED, False, 3, 8, False),
    "Aviso": (9.5, _WARNING, True, 0, 6, False),
    "Resumo": (9, _MUTED, False, 0, 2, True),
    "Tabela": (8.5, _INK, False, 2, 2, True),
    "Indicador": (17, _DEEP, True, 0, 0, True),
    "Fato": (9.5, _INK, True, 6, 0, True),
    "Manchete": (9.5, _INK, False, 0, 0, True),
    "Fontes": (8.5, _MUTED, False, 0, 0, False),
}


def as_docx(briefing: Briefing) -> bytes:
    document = _blank(briefing)
    _write(document, briefing.title, "Title")
    _write(document, briefing.scope, "Subtitle")
    _write(document, f"{briefing.issued}. {briefing.caveat}", "Nota")
    for warning in briefing.warnings:
        _write(document, warning, "Aviso")
    if briefing.figures:
        _figures(document, briefing.figures)
    _write(document, briefing.summary, "Normal").paragraph_format.space_before = Pt(8)
    if briefing.comments:
        _write(document, briefing.comments_title, "Heading 1")
    for comment in briefing.comments:
        _write(document, comment, "Normal")
    if briefing.map:
        _write(document, briefing.map_title, "Heading 1")
        image = document.add_picture(BytesIO(picture(briefing.map, "Ocorrências")), Cm(_TEXT_WIDTH_CM))
        image._inline.docPr.set("descr", f"Mapa: {briefing.map_title}")
        for side in ("distL", "distR"):  # or LibreOffice pushes it into the margin
            image._inline.set(side, "0")
        document.paragraphs[-1].paragraph_format.keep_with_next = True
        _write(document, CREDIT, "Nota")
    if briefing.tables:
        _write(document, briefing.method, "Nota")
    for table in briefing.tables:
        _table(document, table)
    for chapter in briefing.chapters:
        _chapter(document, chapter)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _blank(briefing: Briefing) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.language, about.comments = briefing.title, "pt-BR", ""
    about.author = about.last_modified_by = "Atalaia"
    about.created = about.modified = timezone.now()
    for language in document.styles.element.iter(qn("w:lang")):  # or Word underlines every word
        language.set(qn("w:val"), "pt-BR")
    for name, (size, colour, is_bold, before, after, is_kept) in _STYLES.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
        style = document.styles[name]
        for part in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:tabs"):  # the template's own look
            part.getparent().remove(part)
        font, layout = style.font, style.paragraph_format
        font.name, font.size, font.bold = "Arial", Pt(size), is_bold
        font.color.rgb = RGBColor.from_string(colour)
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1.08
        layout.keep_with_next, layout.widow_control = is_kept, True
    document.styles["Heading 3"].font.all_caps = True
    document.styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER).font.color.rgb = RGBColor.from_string(
        _ACCENT
    )
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    page.footer_distance = Cm(1)
    footer = page.footer.paragraphs[0]
    footer.paragraph_format.tab_stops.add_tab_stop(Cm(_TEXT_WIDTH_CM), WD_TAB_ALIGNMENT.RIGHT)
    for text, field in ((f"Atalaia · {briefing.caveat}\tPágina ", "PAGE"), (" de ", "NUMPAGES")):
        footer.add_run(text)
        _add(footer._p, "w:fldSimple", instr=field).append(footer.add_run("1")._r)
    return document


def _figures(document: Document, figures: Sequence[Figure]) -> None:
    grid = _grid(document, [_TEXT_WIDTH_CM / len(figures)] * len(figures))
    for cell, figure in zip(grid.add_row().cells, figures, strict=True):
        _add(cell._tc.get_or_add_tcPr(), "w:shd", val="clear", fill=_TINT)
        _fill(cell.paragraphs[0], figure.label, "Tabela").paragraph_format.space_before = Pt(6)
        _fill(cell.add_paragraph(), figure.value, "Indicador")
        _fill(cell.add_paragraph(), f"{figure.previous}\n{figure.change}".strip(), "Tabela")
        cell.paragraphs[-1].paragraph_format.space_after = Pt(6 if figure.previous else 0)
        for paragraph in cell.paragraphs:
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER


def _table(document: Document, table: Table) -> None:
    _write(document, table.title, "Heading 1")
    wide = _NUMBER_WIDTH_CM * 1.35  # for the longest heading, and for tonnes to the gram
    numbers = [wide, *[_NUMBER_WIDTH_CM] * (len(table.header) - 3), wide]
    grid = _grid(document, [_TEXT_WIDTH_CM - sum(numbers), *numbers])
    for texts in (table.header, *table.rows, table.total):
        row = grid.add_row()
        for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            paragraph, look = _fill(cell.paragraphs[0], text, "Tabela"), cell._tc.get_or_add_tcPr()
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if place else WD_ALIGN_PARAGRAPH.LEFT
            _add(_add(look, "w:tcBorders"), "w:bottom", val="single", sz="4", color=_LINE)
            if texts is table.header or texts is table.total:
                paragraph.runs[0].bold = True
                _add(look, "w:shd", val="clear", fill=_TINT)
            if texts is table.total:
                paragraph.paragraph_format.keep_with_next = bool(table.note)
    _add(grid.rows[0]._tr.get_or_add_trPr(), "w:tblHeader")
    if table.note:
        _write(document, table.note, "Nota")


def _grid(document: Document, widths_cm: Sequence[float]) -> Any:
    grid = document.add_table(0, len(widths_cm))
    grid.autofit = False
    for column, width in zip(grid.columns, widths_cm, strict=True):
        column.width = Cm(width)
    return grid


def _chapter(document: Document, chapter: Chapter) -> None:
    def write(text: str, style: str) -> None:
        if text:
            _write(document, text, style)

    write(chapter.title, "Heading 1")
    write(chapter.note, "Resumo")
    for section in chapter.sections:
        write(section.title, "Heading 2")
        write(section.summary, "Resumo")
        for group in section.groups:
            write(group.title, "Heading 3")
            for entry in group.entries:
                write(entry.line, "Fato")
                write(entry.text, "Manchete")
                _sources(_write(document, f"{entry.sources_label}: ", "Fontes"), entry)


def _sources(paragraph: Paragraph, entry: Entry) -> None:
    for place, source in enumerate(entry.sources):
        if place:
            paragraph.add_run("; ")
        _link(paragraph, source)
    paragraph.add_run(f". {entry.remarks}".rstrip())


def _link(paragraph: Paragraph, source: Source) -> None:
    run = paragraph.add_run(_NOT_IN_XML.sub("", source.name))
    if source.url:
        # Not `relate_to`, which reads all the other links for each new one.
        links = paragraph.part.rels
        key = f"link{len(links)}"
        links.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, iri_to_uri(source.url), key, is_external=True)
        link = _add(paragraph._p, "w:hyperlink")
        link.set(qn("r:id"), key)
        link.append(run._r)
        run._r.style = "Hyperlink"


def _write(document: Document, text: str, style: str) -> Paragraph:
    return _fill(document.add_paragraph(), text, style)


def _fill(paragraph: Paragraph, text: str, style: str) -> Paragraph:
    paragraph._p.style = style.replace(" ", "")  # its id: by name, each lookup reads every style
    paragraph.add_run(_NOT_IN_XML.sub("", text))
    return paragraph


def _add(parent: Any, tag: str, **attributes: str) -> Any:
    """For what python-docx has no method."""
    element = OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
    parent.append(element)
    return element
