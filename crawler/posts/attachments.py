"""The text of a PDF or Word file, told by its content. It runs in a worker process."""

from __future__ import annotations

import io
import re
import struct
import zipfile
from collections.abc import Iterator

import olefile
from lxml import etree
from pypdf import PdfReader

from crawler.posts.texts import joined

MAX_PAGES = 30
_MAX_XML_BYTES = 20 * 1024 * 1024
_MAX_CHARS = 1_000_000
_DOC_FIELD_CODE = re.compile("\x13[^\x13\x14\x15]*[\x14\x15]")  # such as a link's target


def attachment_text(data: bytes) -> str:
    """Empty for another kind of file, or a scan. Raises whatever its parser does on a broken one."""
    if b"%PDF-" in data[:1024]:
        return joined(*_pdf_pages(data))
    if data.startswith(b"PK"):
        return joined(_docx_text(data))
    return joined(_doc_text(data)) if data.startswith(olefile.MAGIC) else ""


def _pdf_pages(data: bytes) -> Iterator[str]:
    pages = PdfReader(io.BytesIO(data)).pages
    for page in pages[:MAX_PAGES]:
        # A PDF has lines and no paragraphs. A long line that ends no sentence goes on in the next.
        yield re.sub(r"(?m)^(.{40,}[^\s.!?:]) *\n(?=\S)", r"\1 ", page.extract_text())
    if len(pages) > MAX_PAGES:
        yield f"[Só as primeiras {MAX_PAGES} de {len(pages)} páginas foram lidas]"


def _docx_text(data: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("word/document.xml") as part:
        xml = part.read(_MAX_XML_BYTES)  # a longer one is cut, and fails as broken
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))
    etree.strip_elements(root, "{*}Fallback")  # a text box is there twice
    pieces = root.iter("{*}p", "{*}t", "{*}br", "{*}tab")
    breaks = {"p": "\n", "br": "\n", "tab": " "}
    return "".join(breaks.get(etree.QName(piece).localname, piece.text or "") for piece in pieces)


def _doc_text(data: bytes) -> str:
    """Word 97 to 2003: the main text is the pieces that a table lists ([MS-DOC] 2.4.1)."""
    with olefile.OleFileIO(io.BytesIO(data)) as file:
        document = file.openstream("WordDocument").read()
        (flags,) = struct.unpack_from("<H", document, 0x0A)
        table = file.openstream("1Table" if flags & 0x0200 else "0Table").read()
    if flags & 0x0100:  # encrypted
        return ""
    (length,), (at,) = struct.unpack_from("<I", document, 0x4C), struct.unpack_from("<I", document, 0x1A2)
    while table[at] == 1:  # formatting comes before the pieces
        at += 3 + struct.unpack_from("<H", table, at + 1)[0]
    count = (struct.unpack_from("<I", table, at + 1)[0] - 4) // 12
    bounds, text = struct.unpack_from(f"<{count + 1}I", table, at + 5), ""
    for number in range(count):
        (place,) = struct.unpack_from("<I", table, at + 5 + 4 * (count + 1) + 8 * number + 2)
        chars = min(bounds[number + 1] - bounds[number], min(length, _MAX_CHARS) - len(text))
        if chars <= 0:
            break
        if place & 0x40000000:
            start = (place & 0x3FFFFFFF) // 2
            text += document[start : start + chars].decode("cp1252", "replace")
        else:
            text += document[place : place + 2 * chars].decode("utf-16-le", "replace")
    return _DOC_FIELD_CODE.sub("", text).replace("\x07", "\n")
