"""OPML, as feed readers export their subscriptions."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

from lxml import etree

from atalaia.archive.sitelists.site import Site
from atalaia.config.text import ConfigError
from ir.errors import InputError

# Many readers write addresses and titles without escaping them for XML.
_LOOSE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_DECLARATION = re.compile(r"<\?xml[^>]*>")
_ORIGIN = re.compile(r"(?:\w+://)?[^/?#]*")


def read_opml(text: str, name: str) -> Iterator[Site]:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(_LOOSE_AMPERSAND.sub("&amp;", _DECLARATION.sub("", text, 1)).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise ConfigError(name, error.lineno or 1, f"this is not valid OPML ({error.msg})") from error
    if etree.QName(root).localname.lower() != "opml":
        raise InputError(f"{name} is XML but not OPML; export the subscriptions from the feed reader")
    for outline in root.iter("{*}outline"):
        values = _attributes(outline)
        feed = re.sub(r"^feed:(//)?", "", values.get("xmlurl", ""))
        origin = _ORIGIN.match(feed)
        if url := values.get("htmlurl") or values.get("url") or (origin and origin[0]):
            folders = [_title(_attributes(parent)) for parent in outline.iterancestors("{*}outline")]
            keys = {"name": _title(values), "url": url, "tags": folders[::-1], "feeds": [feed]}
            yield Site(f"{name}:{outline.sourceline}", keys)


def _attributes(outline: etree._Element) -> dict[str, str]:
    return {str(key).lower(): str(value).strip() for key, value in outline.items()}


def _title(values: dict[str, str]) -> str:
    return html.unescape(values.get("title") or values.get("text") or "")
