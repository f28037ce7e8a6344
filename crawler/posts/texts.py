"""A post's plain text."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from lxml import etree, html

from crawler.extract.parsing import EARLY_END

LINK = re.compile(r"(?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]]", re.IGNORECASE)

_BLOCKS = frozenset(
    {"p", "div", "br", "li", "tr", "td", "th", "blockquote", "pre", "section", "article", "figcaption"}
    | {f"h{level}" for level in range(1, 7)}
)
# Not all of <head>: left open, it takes in the text.
_UNSEEN = ("title", "script", "style", "xml")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u034f\u200b\u200c\ufeff\ud800-\udfff\ufffe\uffff]")
_BREAK = "\u2029"


def joined(*texts: str) -> str:
    """One paragraph a line, without those texts that an earlier one already holds."""
    lines: list[str] = []
    for text in texts:
        printable = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text))
        added = [" ".join(line.split()) for line in printable.splitlines() if line.strip()]
        lines += [] if "\n".join(added) in "\n".join(lines) else added
    return "\n".join(lines)


def read_html(markup: str) -> tuple[str, list[str]]:
    """What a reader would see, and where its links lead. Nothing is fetched."""
    try:
        # Without huge_tree, the text ends in silence after 255 tags that were left open.
        parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
        # A newsletter may have a whole page pasted in its middle.
        root: Any = html.document_fromstring(EARLY_END.sub("", joined(markup)).encode(), parser)
    except etree.ParserError:  # it holds nothing
        return "", []
    for element in list(root.iter(etree.Element)):
        is_unseen = element.tag in _UNSEEN or _HIDDEN.search(element.get("style", ""))
        if is_unseen and element is not root:
            element.drop_tree()
        elif element.tag in _BLOCKS:
            element.text, element.tail = _BREAK + (element.text or ""), _BREAK + (element.tail or "")
    links = [
        link.get("href", "")
        for link in root.iter("a")
        if not {"mention", "hashtag"} & set(link.get("class", "").split())
    ]
    return joined(root.text_content().replace("\n", " ")), [link for link in links if link]
