"""From a page's bytes to its article: a pure function over one parse."""

from __future__ import annotations

import re
from dataclasses import replace

from crawler.extract.authors import find_authors
from crawler.extract.body import Body, find_body
from crawler.extract.date_text import read_dates, read_stamp
from crawler.extract.dating import Dated, find_date
from crawler.extract.details import find_description, find_image, find_language
from crawler.extract.embedded import EmbeddedStory, find_embedded
from crawler.extract.headline import MAX_TITLE_CHARS, Headline, find_headline
from crawler.extract.links import page_links, refresh_target
from crawler.extract.metadata import Metadata, read_metadata
from crawler.extract.names import people
from crawler.extract.outline import outline_of
from crawler.extract.page_kinds import kind_by_heading
from crawler.extract.parsing import MAX_PAGE_BYTES, UnreadablePage, page_text, parse
from crawler.extract.reading import Reading
from crawler.extract.records import Extraction, PageContext, Reason
from crawler.extract.selectors import selected
from crawler.extract.surroundings import Surroundings, surroundings_of
from crawler.extract.template import block_hash
from crawler.extract.verdict import MIN_BODY_CHARS, declared_kind, judge

__all__ = ["MAX_PAGE_BYTES", "Extraction", "PageContext", "extract"]

# A visible body shorter than this may be a teaser for the one in the page's data.
_SHORT_BODY_CHARS = 400
_CLOSING = re.compile(r"</(?:body|html)", re.IGNORECASE)


def extract(body: bytes, context: PageContext) -> Extraction:
    """Never raises on a bad page: the answer names the reason. A bad selector is an `InputError`."""
    try:
        text = page_text(body, context.content_type)
        root = parse(text)
        page = Reading(outline_of(root), read_metadata(root), context)
        found = _read_story(page)
    except UnreadablePage as refusal:
        return Extraction(is_article=False, reason=refusal.reason)
    refresh = refresh_target(page.metadata, page.resolver)
    if (
        refresh
        and refresh != context.url
        and found.reason not in (None, "soft_404")
        and len(page.blocks) < 10
    ):
        found = _refused(found, "redirect")
    elif _is_cut_short(text, page, found):
        found = _refused(found, "truncated")
    return replace(
        found,
        canonical_url=page.resolver.absolute(page.metadata.canonical),
        links=page_links(page.outline, page.metadata, page.resolver),
        feeds=tuple(dict.fromkeys(filter(None, map(page.resolver.absolute, page.metadata.feeds)))),
        refresh_url=refresh,
        block_hashes=frozenset(page.hashes) | found.body_hashes,
    )


def _read_story(page: Reading) -> Extraction:
    headline = _selected_headline(page) or find_headline(page)
    if headline and headline.block:
        page.anchor_on(headline.block)
    reason = declared_kind(page, headline)
    body = find_body(page, headline)
    around = surroundings_of(
        page, headline.block if headline else None, headline.last if headline else -1, body.blocks
    )
    chosen = "\n".join(selected(page, "maintext"))
    title, text = headline.text if headline else None, chosen or body.text

    story = None
    if reason is None and not chosen and len(text) < _SHORT_BODY_CHARS:
        story = find_embedded(page, title)
    if story and len(carried := _embedded_body(story, page).text) > max(MIN_BODY_CHARS, 1.5 * len(text)):
        if not (headline and headline.block and (headline.is_stated or selected(page, "title"))):
            title, around = story.title or title, Surroundings([], [], [], [])
        text = carried
    else:
        carried = ""

    date = _selected_date(page) or find_date(page, around, story.date if story else None)
    authors = _selected_authors(page) or find_authors(page, around, story.authors if story else None)
    if carried and title:
        reason = kind_by_heading(title)
    elif reason is None and not (chosen and title):
        reason = judge(page, headline, body, date, bool(authors))
    return Extraction(
        is_article=reason is None,
        reason=reason,
        title=title,
        description=find_description(page, around),
        maintext=text or None,
        authors=authors,
        image_url=find_image(page, body),
        language=find_language(page, text),
        date_publish=date.moment.when.astimezone(page.context.timezone) if date else None,
        date_source=date.source if date else None,
        date_precision=date.moment.precision if date else None,
        body_hashes=frozenset(map(block_hash, text.split("\n"))) if text else frozenset(),
        wants_fallback=reason == "no_body" and title is not None and page.prose_in(0, len(page.blocks)) > 100,
    )


def _embedded_body(story: EmbeddedStory, page: Reading) -> Body:
    root = parse(f'<div itemprop="articleBody">{story.markup}</div>')
    return find_body(Reading(outline_of(root), Metadata(), page.context), None)


def _selected_headline(page: Reading) -> Headline | None:
    for text in selected(page, "title"):
        block = next((block for block in page.blocks if block.text == text and not block.link_chars), None)
        return Headline(text[:MAX_TITLE_CHARS], block, block.index if block else -1, is_stated=True)
    return None


def _selected_date(page: Reading) -> Dated | None:
    zone, now = page.context.timezone, page.context.fetched_at
    for text in selected(page, "date_publish"):
        moments = sorted(read_dates(text, zone, now), key=lambda moment: moment.role == "updated")
        moment = moments[0] if len(moments) > 1 else read_stamp(text, zone, now) or next(iter(moments), None)
        if moment:
            return Dated(moment, "selector")
    return None


def _selected_authors(page: Reading) -> tuple[str, ...]:
    texts = selected(page, "authors")
    return tuple(
        dict.fromkeys(name for text in texts for name in people(text, page.is_site_name, is_stated=True))
    )


def _is_cut_short(text: str, page: Reading, found: Extraction) -> bool:
    """The document breaks off before its story, or within it. Closing tags alone are optional in HTML."""
    if _CLOSING.search(text) or not re.search(r"(?i)<html|<!doctype", text[:2000]):
        return False
    if not found.is_article:
        return found.reason in ("empty", "no_body", "needs_javascript")
    ends_in_story = bool(page.blocks) and any(block in found.body_hashes for block in page.hashes[-1:])
    return ends_in_story and not text.rstrip().endswith((">", ".", "!", "?", "”", '"'))


def _refused(found: Extraction, reason: Reason) -> Extraction:
    return replace(found, is_article=False, reason=reason, wants_fallback=False)
