"""A portal's own CSS selectors, which override what the extractor would find."""

from __future__ import annotations

from functools import lru_cache

from lxml.cssselect import CSSSelector, SelectorError

from crawler.extract.boilerplate import story_lines
from crawler.extract.date_sources import Dated
from crawler.extract.date_text import read_dates, read_stamp
from crawler.extract.headline import Headline
from crawler.extract.midnights import settle_midnight
from crawler.extract.names import people
from crawler.extract.outline import outline_of
from crawler.extract.parsing import Element
from crawler.extract.reading import Reading
from crawler.extract.titles import MAX_TITLE_CHARS
from crawler.extract.wording import tidy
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


def selected_headline(page: Reading) -> Headline | None:
    for text in selected(page, "title"):
        block = next((block for block in page.blocks if block.text == text and not block.link_chars), None)
        return Headline(text[:MAX_TITLE_CHARS], block, block.index if block else -1, is_stated=True)
    return None


def selected_text(page: Reading) -> str:
    lines = [line for text in selected(page, "maintext") for line in text.splitlines()]
    return "\n".join(story_lines(lines) or lines)


def selected_date(page: Reading, found: Dated | None) -> Dated | None:
    """`found` is the date that the page gives without the selector."""
    zone, now = page.context.timezone, page.context.fetched_at
    for text in selected(page, "date_publish"):
        moments = sorted(read_dates(text, zone, now), key=lambda moment: moment.role == "updated")
        moment = moments[0] if len(moments) > 1 else read_stamp(text, zone, now) or next(iter(moments), None)
        if moment:
            return settle_midnight(Dated(moment, "selector"), [found] if found else [], page.context)
    return None


def selected_authors(page: Reading) -> tuple[str, ...]:
    names = (people(text, page.is_site_name, is_stated=True) for text in selected(page, "authors"))
    return tuple(dict.fromkeys(name for group in names for name in group))


def _value(element: Element, field: str) -> str:
    for name in _VALUE_ATTRIBUTES.get(field, ("content",)):
        if value := element.get(name):
            return tidy(value)
    lines = [block.text for block in outline_of(element).blocks]
    if element.tag == "title":
        return tidy(element.text or "")
    return ("\n" if field == "maintext" else " ").join(lines)
