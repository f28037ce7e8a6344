"""From a page's bytes to its article: a pure function over one parse."""

from __future__ import annotations

import re
from dataclasses import replace

from crawler.extract.authors import find_authors
from crawler.extract.body import find_body
from crawler.extract.dating import find_date
from crawler.extract.decoding import declared_encoding
from crawler.extract.details import find_description, find_image, find_language
from crawler.extract.embedded import EmbeddedStory, find_embedded
from crawler.extract.headline import find_headline
from crawler.extract.hints import Hint
from crawler.extract.links import as_sent, next_page, page_links, refresh_target
from crawler.extract.measures import Prose
from crawler.extract.metadata import Metadata, read_metadata
from crawler.extract.outline import outline_of
from crawler.extract.parsing import MAX_PAGE_BYTES, OPENING_CHARS, UnreadablePage, page_text, parse
from crawler.extract.reading import Reading
from crawler.extract.records import Extraction, PageContext, Reason
from crawler.extract.selectors import selected_authors, selected_date, selected_headline, selected_text
from crawler.extract.surroundings import Surroundings, surroundings_of
from crawler.extract.template import block_hash
from crawler.extract.verdict import MIN_BODY_CHARS, declared_kind, judge, judge_embedded

__all__ = ["MAX_PAGE_BYTES", "Extraction", "PageContext", "extract"]

# A visible body shorter than this may be a teaser for the one in the page's data.
_SHORT_BODY_CHARS = 400
_MUCH_LONGER = 1.5  # the data's text must be, to replace the visible one: it may only add captions
_MAX_REDIRECT_BLOCKS = 10  # a fuller page with a meta refresh is one that reloads itself
_MIN_UNUSED_CHARS = 150  # a few sentences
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
        and len(page.blocks) < _MAX_REDIRECT_BLOCKS
    ):
        found = _refused(found, "redirect")
    elif _is_cut_short(text, page, found):
        found = _refused(found, "truncated")
    encoding = declared_encoding(body, context.content_type)
    links = tuple(as_sent(link, encoding) for link in page_links(page.outline, page.metadata, page.resolver))
    return replace(
        found,
        canonical_url=page.resolver.absolute(page.metadata.canonical),
        links=links,
        feeds=tuple(dict.fromkeys(filter(None, map(page.resolver.absolute, page.metadata.feeds)))),
        refresh_url=refresh,
        next_page_url=next_page(page.url, links) if found.reason != "listing" else None,
        block_hashes=frozenset(page.hashes) | found.body_hashes,
    )


def _read_story(page: Reading) -> Extraction:
    chosen_headline = selected_headline(page)
    headline = chosen_headline or find_headline(page)
    if headline and headline.block:
        page.anchor_on(headline.block)
    reason = declared_kind(page, headline)
    body = find_body(page, headline)
    around = surroundings_of(page, headline, body.blocks)
    title = headline.text if headline else None
    date = find_date(page, around)
    chosen_text = selected_text(page)
    text = chosen_text or body.text
    hashes = _hashes(chosen_text, page) or frozenset(page.hashes[block.index] for block in body.blocks)

    story, is_carried = None, False
    is_vague = date is None or date.moment.is_relative or date.moment.precision != "minute"
    if reason is None and (len(text) < _SHORT_BODY_CHARS or is_vague):
        is_titled = bool(headline and headline.block and headline.is_stated)
        story = find_embedded(page, title, may_guess=not is_titled and len(text) < _SHORT_BODY_CHARS)
        carried = _embedded_text(story, page) if story and not chosen_text else ""
        if story and len(carried) > max(MIN_BODY_CHARS, _MUCH_LONGER * len(text)):
            text, hashes, is_carried = carried, _hashes(carried, page), True
            if not is_titled and not chosen_headline:
                title, around = story.title or title, Surroundings([], [], [], [])
        if story:
            date = find_date(page, around, story.date)

    date = selected_date(page, date) or date
    authors = selected_authors(page) or find_authors(page, around, story.authors if story else None)
    if is_carried and title:
        reason = judge_embedded(page, title)
    elif reason is None and not (chosen_text and title):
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
        body_hashes=hashes,
        wants_fallback=reason == "no_body" and title is not None and _has_unused_prose(page),
    )


def _hashes(text: str, page: Reading) -> frozenset[int]:
    """A line of the page keeps its block's hash, so that a new selector does not look like an edit."""
    known = {block.text: page.hashes[block.index] for block in page.blocks} if text else {}
    return frozenset(known.get(line) or block_hash(line) for line in text.splitlines())


def _embedded_text(story: EmbeddedStory, page: Reading) -> str:
    root = parse(f'<div itemprop="articleBody">{story.markup}</div>')
    return find_body(Reading(outline_of(root), Metadata(), page.context), None).text


def _has_unused_prose(page: Reading) -> bool:
    """Without any, as on a page that only holds a video, another extractor could only return furniture."""
    blocks = (b for b in page.blocks if page.prose[b.index] > Prose.SENTENCE and not page.is_template(b))
    own = (block for block in blocks if not page.zone(block.node) & Hint.ELSEWHERE)
    return sum(len(block.text) for block in own) > _MIN_UNUSED_CHARS


def _is_cut_short(text: str, page: Reading, found: Extraction) -> bool:
    """The document breaks off before its story, or within it. Closing tags alone are optional in HTML."""
    if _CLOSING.search(text) or not re.search(r"(?i)<html|<!doctype", text[:OPENING_CHARS]):
        return False
    if not found.is_article:
        return found.reason in ("empty", "no_body", "needs_javascript")
    ends_in_story = bool(page.blocks) and any(block in found.body_hashes for block in page.hashes[-1:])
    return ends_in_story and not text.rstrip().endswith((">", ".", "!", "?", "”", '"'))


def _refused(found: Extraction, reason: Reason) -> Extraction:
    return replace(found, is_article=False, reason=reason, wants_fallback=False)
