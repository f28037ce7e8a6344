"""A portal's own CSS selectors, which override what the extractor would find."""

from __future__ import annotations

from functools import lru_cache

from lxml.cssselect import CSSSelector, SelectorError  # type: ignore[attr-defined]

from crawler.extract.outline import outline_of, tidy
from crawler.extract.parsing import Element
from crawler.extract.reading import Reading
from ir.errors import InputError

_MAX_MATCHES = 500
_VALUE_ATTRIBUTES = {
    "date_publish": ("datetime", "content"),
    "image_url": ("content", "data-src", "src", "href"),
}


@lru_cache(maxsize=512)
def compile_selector(selector: str) -> CSSSelector:
    try:
        return CSSSelector(selector, translator="html")
    except SelectorError as error:
        raise InputError(f"{selector!r} is not a usable CSS selector: {error}") from error


def selected(page: Reading, field: str) -> list[str]:
    """The text of each match; nothing when the portal has no such selector, or it no longer matches."""
    selector = page.context.selectors.get(field)
    if not selector:
        return []
    matches: list[Element] = compile_selector(selector)(page.outline.root)[:_MAX_MATCHES]  # type: ignore[assignment,index]
    chosen = set(matches)
    outermost = (match for match in matches if chosen.isdisjoint(match.iterancestors()))
    return [text for element in outermost if (text := _value(element, field))]


def _value(element: Element, field: str) -> str:
    for name in _VALUE_ATTRIBUTES.get(field, ("content",)):
        if value := element.get(name):
            return tidy(value)
    lines = [block.text for block in outline_of(element).blocks]
    if element.tag == "title":
        return tidy(element.text or "")
    return ("\n" if field == "maintext" else " ").join(lines)
