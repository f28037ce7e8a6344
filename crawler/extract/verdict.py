"""Whether a page is an article, and if not, why."""

from __future__ import annotations

from crawler.extract.body import Body
from crawler.extract.date_sources import Dated
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.listings import count_peers, count_teasers, introduces_cards, listing_evidence
from crawler.extract.measures import HEADLINE_WORDS, NOTICE_CHARS
from crawler.extract.page_kinds import (
    is_legal_notice,
    is_marked_as_story,
    kind_by_address,
    kind_by_classes,
    kind_by_heading,
    kind_by_tone,
    offers_a_way_out,
    says_it_is_missing,
    speaks_of_itself,
)
from crawler.extract.reading import Reading, title_parts
from crawler.extract.records import Reason
from crawler.extract.tables import Tables
from crawler.extract.wording import fold, is_name_like, is_reporting, word_count

MIN_BODY_CHARS = 50

# The evidence for a story, from which `listings` takes the evidence against.
_ENOUGH = 2.0  # a date alone, or a headline and some text
_ENOUGH_WITHOUT_TEXT = 3.0  # to call it a story that has only a video
_SURE = 6.0  # to overrule an address that looks like a listing's
_STORY_CLASS = 3.0  # the publishing system's own word
_DATED, _ONLY_UPDATED = 2.5, 1.0  # fixed pages show their last edit too
_JSON_LD, _OPEN_GRAPH = 2.0, 0.5  # plugins call every page an article in Open Graph
_SIGNED = _STATED_HEADLINE = _SENTENCE = 1.0
_NAME, _THREE_WORDS, _FEWER_WORDS = -1.5, -1.0, -2.5  # for a headline
_SOME_TEXT_CHARS, _MUCH_TEXT_CHARS = 300, 1200  # a point each, as for text that starts by the headline
_ADJACENT_BLOCKS = 4

_MAX_NOTICE_BLOCKS = 2
_MAX_TEASER_CHARS, _PAYWALL_WITHIN_BLOCKS = 250, 14  # with more text, the story is worth keeping
_FRONT_TEASERS, _SHELL_TEASERS = 25, 5  # more than stand around a story, or around one that a script draws
_SHELL_BLOCKS, _SHELL_CHARS, _MENU_LINKS = 12, 200, 5  # a page that a script must fill has less than this
_PAYWALL = Tables(__name__).pattern("paywall")


def declared_kind(page: Reading, headline: Headline | None) -> Reason | None:
    """What the page itself says that it is, if not an article."""
    kind = kind_by_classes(page.metadata.body_classes)
    if kind in ("soft_404", "listing"):
        return kind
    headings = [headline.text] if headline else []
    if not (headline and _is_stated_sentence(headline)):
        headings += title_parts(page.metadata.title)
    for position, heading in enumerate(headings):
        said = kind_by_heading(heading)
        is_own = position == 0 and headline is not None
        if said in ("soft_404", "blocked") or (said and is_own and not _is_stated_story(page)):
            return said
    return kind


def judge(
    page: Reading, headline: Headline | None, body: Body, date: Dated | None, is_signed: bool
) -> Reason | None:
    chars = sum(len(block.text) for block in body.blocks)
    if chars < NOTICE_CHARS and says_it_is_missing(body.text):
        return "soft_404"
    if headline is None:
        return _without_story(page)
    is_report = _is_report(body)
    is_notice = not is_report and chars < NOTICE_CHARS and len(body.blocks) <= _MAX_NOTICE_BLOCKS
    if is_notice and offers_a_way_out(body.text):
        return "soft_404"
    if not is_report and is_legal_notice(headline.text, page.url, body.text):
        return "institutional"
    if not _is_stated_story(page) and introduces_cards(page, headline, body):
        return "listing"
    if date is None and not page.metadata.article and not is_report:
        if kind := kind_by_tone(headline.text):
            return kind
        if not is_signed and not _is_stated_story(page) and speaks_of_itself(body.text):
            return "institutional"
    evidence = _story_evidence(page, headline, date, is_signed) - listing_evidence(page, headline, body)
    if chars < _MAX_TEASER_CHARS and evidence >= _ENOUGH and _asks_for_subscription(page, headline, body):
        return "paywall"
    if chars < MIN_BODY_CHARS:
        return "no_body" if evidence >= _ENOUGH_WITHOUT_TEXT and not _is_shell(page) else _without_story(page)
    evidence += (chars > _SOME_TEXT_CHARS) + (chars > _MUCH_TEXT_CHARS) + _is_adjacent(page, headline, body)
    if is_report and not count_teasers(page, page.blocks[headline.last + 1 : body.blocks[-1].index + 1]):
        evidence -= _headline_score(headline) - _SENTENCE  # a short headline is no objection then
    by_address = kind_by_address(page.url)
    if by_address and (evidence < _SURE or count_teasers(page, page.blocks) > _FRONT_TEASERS):
        return by_address
    if evidence >= _ENOUGH:
        return None
    title = headline.block
    is_one_of_many = title is not None and (page.leads_elsewhere(title) or count_peers(page, title, body) > 1)
    has_teasers = count_teasers(page, page.blocks[headline.last + 1 :]) >= (2 if title else 1)
    return "listing" if is_one_of_many or has_teasers else "institutional"


def judge_embedded(page: Reading, title: str) -> Reason | None:
    is_crowded = count_teasers(page, page.blocks) > _SHELL_TEASERS
    return kind_by_heading(title) or (kind_by_address(page.url) if is_crowded else None)


def _is_stated_story(page: Reading) -> bool:
    return is_marked_as_story(page.metadata.body_classes)


def _is_stated_sentence(headline: Headline) -> bool:
    return headline.is_stated and headline.block is not None and word_count(headline.text) >= HEADLINE_WORDS


def _story_evidence(page: Reading, headline: Headline, date: Dated | None, is_signed: bool) -> float:
    return (
        _headline_score(headline)
        + _STATED_HEADLINE * _is_stated_sentence(headline)
        + _JSON_LD * bool(page.metadata.article)
        + _OPEN_GRAPH * (page.metadata.meta("og:type").lower() == "article")
        + _STORY_CLASS * _is_stated_story(page)
        + _SIGNED * is_signed
        + (0 if date is None else _ONLY_UPDATED if date.moment.role == "updated" else _DATED)
    )


def _headline_score(headline: Headline) -> float:
    count = word_count(headline.text)
    if count >= HEADLINE_WORDS:
        return _NAME if is_name_like(headline.text) else _SENTENCE
    return _THREE_WORDS if count == HEADLINE_WORDS - 1 else _FEWER_WORDS


def _is_report(body: Body) -> bool:
    return any(is_reporting(block.text) for block in body.blocks[:2])


def _is_adjacent(page: Reading, headline: Headline, body: Body) -> bool:
    return headline.block is not None and body.blocks[0].index - headline.last <= _ADJACENT_BLOCKS


def _asks_for_subscription(page: Reading, headline: Headline, body: Body) -> bool:
    is_whole = body.text.endswith(".") and not body.text.endswith("...")
    if not is_whole and str(page.metadata.article.get("isAccessibleForFree")).lower() == "false":
        return True
    near = page.after(headline.last, _PAYWALL_WITHIN_BLOCKS)
    lines = (block.text[:NOTICE_CHARS] for block in near if not page.zone(block.node) & Hint.FRAME)
    return any(_PAYWALL.search(fold(line)) for line in lines)


def _is_shell(page: Reading) -> bool:
    is_bare = (
        len(page.blocks) < _SHELL_BLOCKS and sum(len(block.text) for block in page.blocks) < _SHELL_CHARS
    )
    has_program = any(script.get("src") or script.get("type") for script in page.metadata.scripts)
    return is_bare and has_program and len(page.outline.anchors) < _MENU_LINKS


def _without_story(page: Reading) -> Reason:
    if _is_shell(page):
        return "needs_javascript"
    if not page.blocks and not page.outline.anchors and not page.metadata.frames:
        return "empty"
    return kind_by_address(page.url) or ("listing" if len(page.outline.anchors) >= _MENU_LINKS else "no_body")
