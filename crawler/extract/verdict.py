"""Whether a page is an article, and if not, why."""

from __future__ import annotations

import re

from crawler.extract.body import Body
from crawler.extract.date_sources import Dated
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.listings import count_peers, count_teasers, listing_evidence
from crawler.extract.page_kinds import (
    is_marked_as_story,
    kind_by_address,
    kind_by_classes,
    kind_by_heading,
    kind_by_tone,
    speaks_of_itself,
)
from crawler.extract.reading import Reading, title_parts
from crawler.extract.records import Reason
from crawler.extract.wording import fold, is_name_like, is_reporting

MIN_BODY_CHARS = 50
_ENOUGH = 2.0
_SURE = 6.0
_PAYWALL = re.compile(
    r"(?:exclusiv[oa]|apenas|somente|restrit[oa]|so) (?:para|a|aos) (?:\w+ )?(?:assinantes|cadastrados)"
    r"|ja e assinante|(?:assine|faca login|cadastre-se) (?:\w+ ){0,3}para (?:continuar|ler|ter acesso)"
    r"|para continuar lendo"
)


def declared_kind(page: Reading, headline: Headline | None) -> Reason | None:
    """What the page itself says that it is, if not an article."""
    kind = kind_by_classes(page.metadata.body_classes)
    if kind in ("soft_404", "listing"):
        return kind
    headings = [headline.text] if headline else []
    if not (headline and headline.is_stated and headline.block and headline.text.count(" ") >= 3):
        headings += title_parts(page.metadata.title)[:2]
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
    if (
        body.blocks
        and chars < 400
        and kind_by_heading(re.split(r"[.!]", body.blocks[0].text)[0]) == "soft_404"
    ):
        return "soft_404"
    if headline is None:
        return _without_story(page)
    if date is None and not page.metadata.article and not _is_report(body):
        if kind := kind_by_tone(headline.text):
            return kind
        if not is_signed and not _is_stated_story(page) and speaks_of_itself(body.text):
            return "institutional"
    evidence = _story_evidence(page, headline, date, is_signed) - listing_evidence(page, headline, body)
    if chars < 250 and evidence >= _ENOUGH and _asks_for_subscription(page, headline, body):
        return "paywall"
    if chars < MIN_BODY_CHARS:
        return "no_body" if evidence >= _ENOUGH + 1 and not _is_shell(page) else _without_story(page)
    evidence += (chars > 300) + (chars > 1200) + _is_adjacent(page, headline, body)
    if _is_report(body) and not count_teasers(
        page, page.blocks[headline.last + 1 : body.blocks[-1].index + 1]
    ):
        evidence -= min(0.0, _headline_score(headline) - 1)  # a short headline is no objection then
    by_address = kind_by_address(page.url)
    if by_address and (evidence < _SURE or count_teasers(page, page.blocks) > 25):
        return by_address
    if evidence >= _ENOUGH:
        return None
    title = headline.block
    is_one_of_many = title is not None and (page.leads_elsewhere(title) or count_peers(page, title, body) > 1)
    has_teasers = count_teasers(page, page.blocks[headline.last + 1 :]) >= (2 if title else 1)
    return "listing" if is_one_of_many or has_teasers else "institutional"


def judge_embedded(page: Reading, title: str) -> Reason | None:
    is_crowded = count_teasers(page, page.blocks) > 5
    return kind_by_heading(title) or (kind_by_address(page.url) if is_crowded else None)


def _is_stated_story(page: Reading) -> bool:
    return is_marked_as_story(page.metadata.body_classes)


def _story_evidence(page: Reading, headline: Headline, date: Dated | None, is_signed: bool) -> float:
    metadata = page.metadata
    count = headline.text.count(" ") + 1
    score = _headline_score(headline)
    score += 1.0 * (headline.is_stated and count >= 4 and headline.block is not None)
    score += 2.0 * bool(metadata.article) + 0.5 * (metadata.meta("og:type").lower() == "article")
    score += 3.0 * _is_stated_story(page) + 1.0 * is_signed
    if date:
        score += 1.0 if date.moment.role == "updated" else 2.5
    return score


def _headline_score(headline: Headline) -> float:
    """News has a sentence for a headline; sections and fixed pages have a name."""
    count = headline.text.count(" ") + 1
    if count >= 4:
        return -1.5 if is_name_like(headline.text) else 1.0
    return -1.0 if count == 3 else -2.5


def _is_report(body: Body) -> bool:
    return any(is_reporting(block.text) for block in body.blocks[:2])


def _is_adjacent(page: Reading, headline: Headline, body: Body) -> bool:
    return headline.block is not None and body.blocks[0].index - headline.last <= 4


def _asks_for_subscription(page: Reading, headline: Headline, body: Body) -> bool:
    is_whole = body.text.endswith(".") and not body.text.endswith("...")
    if not is_whole and str(page.metadata.article.get("isAccessibleForFree")).lower() == "false":
        return True
    near = page.blocks[headline.last + 1 : headline.last + 15]
    return any(_PAYWALL.search(fold(b.text[:400])) for b in near if not page.zone(b.node) & Hint.FRAME)


def _is_shell(page: Reading) -> bool:
    is_bare = len(page.blocks) < 12 and sum(len(block.text) for block in page.blocks) < 200
    has_program = any(script.get("src") or script.get("type") for script in page.metadata.scripts)
    return is_bare and has_program and len(page.outline.anchors) < 5


def _without_story(page: Reading) -> Reason:
    if _is_shell(page):
        return "needs_javascript"
    if not page.blocks and not page.outline.anchors and not page.metadata.frames:
        return "empty"
    return kind_by_address(page.url) or ("listing" if len(page.outline.anchors) >= 5 else "no_body")
