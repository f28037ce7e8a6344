"""A page as a reader sees it: its text blocks in order, and the elements that hold them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import etree

from crawler.extract.hints import Hint, hints_of
from crawler.extract.measures import Linked
from crawler.extract.parsing import MAX_DEPTH, MAX_ELEMENTS, Element, UnreadablePage
from crawler.extract.tables import Tables
from crawler.extract.wording import tidy as tidy

_TABLES = Tables(__name__)
_UNSEEN = frozenset(_TABLES.words("unseen"))
_INLINE = frozenset(_TABLES.words("inline"))
_OWN_LINE = Hint.CAPTION | Hint.SUBTITLE
_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
_AUTHOR_PAGE = re.compile(r"/(?:author|autor|autores|colunistas?)/[^/]+/?$")
_PREFORMATTED = re.compile(r"white-?space(?:-|: ?)pre")
_NOT_DISPLAYED = re.compile(
    r"display\s*:\s*none|clip\s*:\s*rect\(\s*[01]\D|inset\(50%\)|left\s*:\s*-\d{4}", re.IGNORECASE
)
_MIN_PREFORMATTED_CHARS = 100  # a shorter text's line breaks are the source's indentation
_MAX_NOTE_CHARS = 60  # a longer hidden text may be the rest of the paragraph
_SPLINTER_CHARS, _YEAR_CHARS = 3, 4  # pieces no longer than these are one number that an editor split


class Node:
    """An element. It holds `Outline.blocks[first:last]` and `Outline.pieces[start:end]`."""

    __slots__ = (
        "depth", "element", "end", "first", "heading", "hints", "last", "marked", "parent", "start", "tag",
    )  # fmt: skip

    def __init__(self, element: Element, tag: str, parent: Node | None, hints: int) -> None:
        self.element = element
        self.tag = tag
        self.parent = parent
        self.hints = hints
        self.depth: int = parent.depth + 1 if parent else 0
        self.heading: int = _HEADINGS.get(tag) or (parent.heading if parent else 0)
        # The nearest ancestor with hints, so that looking upwards skips the rest.
        self.marked: Node | None = parent if parent is None or parent.hints else parent.marked
        self.first = self.last = self.start = self.end = 0

    @property
    def size(self) -> int:
        """In blocks."""
        return self.last - self.first

    def upwards(self, most: int = MAX_DEPTH) -> Iterator[Node]:
        """The node itself, then those around it."""
        node: Node | None = self
        while node is not None and self.depth - node.depth < most:
            yield node
            node = node.parent

    def holds(self, block: Block) -> bool:
        return self.start <= block.start < self.end


@dataclass(slots=True, eq=False)
class Block:
    """A run of text that a browser starts on a new line."""

    text: str
    index: int
    node: Node  # the innermost element that holds all of it
    box: Node  # the innermost one that is not inline
    start: int  # its first piece
    link_chars: int
    href: str | None  # of its first link
    is_bold: bool

    @property
    def link_share(self) -> float:
        return min(1.0, self.link_chars / len(self.text))

    @property
    def is_linked_heading(self) -> bool:
        return self.node.heading > 0 and self.link_share > Linked.NEARLY_ALL


@dataclass(slots=True)
class Outline:
    root: Element
    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    hinted: list[Node] = field(default_factory=list)  # in document order
    anchors: list[Node] = field(default_factory=list)

    def text_of(self, node: Node, max_pieces: int = 60) -> str:
        return tidy("".join(self.pieces[node.start : min(node.end, node.start + max_pieces)]))


def outline_of(root: Element) -> Outline:
    return _Reader(root).read()


class _Reader:
    def __init__(self, root: Element) -> None:
        self.outline = Outline(root)
        self.start = -1  # the first piece of the block being read; -1 between blocks
        self.holder: Node | None = None
        self.floor: Node | None = None  # the outermost element reached since the block's last piece
        self.link_chars = 0
        self.href: str | None = None
        self.is_bold = True

    def read(self) -> Outline:
        outline = self.outline
        pieces, blocks = outline.pieces, outline.blocks
        node = box = Node(outline.root, "", None, 0)
        boxes: list[Node] = []
        anchor: Node | None = None
        bold = count = 0
        walk = etree.iterwalk(outline.root, events=("start", "end"))
        for event, element in walk:
            if event == "start":
                tag = element.tag
                if (tag in _UNSEEN and not _is_plain_version(element)) or not isinstance(tag, str):
                    walk.skip_subtree()
                    if tag != "meta" or not element.get("itemprop"):
                        continue
                    text = None
                else:
                    text = element.text
                if tag in ("i", "span") and text and "material-" in (element.get("class") or ""):
                    text = None  # an icon font's ligature, such as "access_time"
                count += 1
                node = Node(element, tag, node, _hints(element, tag))
                if node.hints == Hint.HIDDEN and self.start >= 0 and _is_note_on_link(node, anchor):
                    text = None
                if (tag not in _INLINE and tag != "meta") or (node.hints & _OWN_LINE and _is_field(node)):
                    self._close(box)
                    boxes.append(box)
                    box = node
                elif tag == "a":
                    if element.get("href") is not None:
                        anchor = node
                        outline.anchors.append(node)
                elif tag == "b" or tag == "strong":
                    bold += 1
                node.first, node.start = len(blocks), len(pieces)
                if node.hints:
                    outline.hinted.append(node)
            else:
                if node.element is element:
                    if node is box:
                        self._close(box)
                        box = boxes.pop()
                    elif node is anchor:
                        anchor = None
                    elif node.tag == "b" or node.tag == "strong":
                        bold -= 1
                    node.last, node.end = len(blocks), len(pieces)
                    if node is self.floor:
                        self.floor = node.parent
                    node = node.parent or node
                text = element.tail if element is not outline.root else None
            if text:
                if text.isspace():
                    if self.start >= 0:
                        pieces.append(" ")
                elif len(text) > _MIN_PREFORMATTED_CHARS and node is box and _keeps_lines(node, text):
                    for line in filter(str.strip, text.splitlines()[:MAX_ELEMENTS]):
                        self._close(box)
                        self._add(line, node, anchor, bold > 0)
                else:
                    self._add(text, node, anchor, bold > 0)
            if count > MAX_ELEMENTS:
                raise UnreadablePage("too_large")
        self._close(box)
        return outline

    def _add(self, text: str, node: Node, anchor: Node | None, is_bold: bool) -> None:
        pieces = self.outline.pieces
        if self.start < 0:
            self.start, self.holder = len(pieces), node
        else:
            if self.floor and self.holder and self.floor.depth < self.holder.depth:
                self.holder = self.floor
            if _are_glued(pieces[-1], text, node) or (
                node.start == len(pieces) and _is_next_number(pieces[-1], text, node)
            ):
                pieces.append(" ")
        self.floor = node
        pieces.append(text)
        if anchor is not None:
            self.link_chars += len(" ".join(text.split()))
            self.href = self.href or anchor.element.get("href")
        self.is_bold = self.is_bold and is_bold

    def _close(self, box: Node) -> None:
        if self.start < 0:
            return
        pieces, blocks = self.outline.pieces, self.outline.blocks
        if text := tidy("".join(pieces[self.start :])):
            node = self.holder or box
            blocks.append(
                Block(text, len(blocks), node, box, self.start, self.link_chars, self.href, self.is_bold)
            )
        pieces.append(" ")
        self.start, self.link_chars, self.href, self.is_bold = -1, 0, None, True


def _hints(element: Element, tag: str) -> int:
    get, names = element.get, element.keys()
    if not names or names == ["class"]:  # as on most elements
        return hints_of(tag, get("class") if names else None, None, None)
    hints = hints_of(tag, get("class"), get("id"), get("itemprop") or get("role") or get("rel"))
    if tag == "a" and _AUTHOR_PAGE.search(get("href") or ""):
        hints |= Hint.AUTHOR_LINK
    if "datetime" in names and get("datetime") and tag not in ("ins", "del"):
        hints |= Hint.DATE
    if "hidden" in names or ("style" in names and _NOT_DISPLAYED.search(get("style", ""))):
        hints |= Hint.HIDDEN
    return hints


def _is_note_on_link(node: Node, anchor: Node | None) -> bool:
    """Such as "abre em nova aba", which only a screen reader says."""
    before = node.element.getprevious()
    is_by_link = anchor is not None or (before is not None and before.tag == "a" and not before.tail)
    return is_by_link and node.tag in _INLINE and len(node.element.text or "") < _MAX_NOTE_CHARS


def _is_plain_version(element: Element) -> bool:
    return (
        element.tag == "noscript" and element.find(".//h1") is not None and len(element.findall(".//p")) > 1
    )


def _keeps_lines(node: Node, text: str) -> bool:
    get = node.element.get
    return "\n" in text and bool(node.tag == "pre" or _PREFORMATTED.search(f"{get('class')} {get('style')}"))


def _is_field(node: Node) -> bool:
    """An inline element that the style sheet surely gives a line of its own."""
    return not node.heading and node.tag not in ("a", "img", "meta", "b", "strong")


def _is_next_number(before: str, text: str, node: Node) -> bool:
    """A day, month or count in an element of its own. Word processors, which split numbers, set styles."""
    return (
        before[-1].isalnum()
        and text[0].isalnum()
        and (before[-1].isdigit() or text[0].isdigit())
        and len(before) + len(text) > _SPLINTER_CHARS
        and node.tag not in ("sup", "sub")
        and node.element.get("style") is None
    )


def _are_glued(before: str, text: str, node: Node) -> bool:
    """Neighbouring fields that only the style sheet sets apart, as in `<span>Ana</span><time>05/12`."""
    if not before[-1].isalnum() or not text[0].isalnum():
        return False
    return (
        bool(node.hints & (Hint.DATE | Hint.AUTHOR))
        or (before[-1].isdigit() and len(before) > _YEAR_CHARS and len(text) > _SPLINTER_CHARS)
        or (before[-1].islower() and not text[0].islower() and len(before) > 2)
    )
