"""Whether a page is an article, and if not, why."""

from __future__ import annotations

import re

from crawler.extract.body import Body
from crawler.extract.dating import Dated
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.outline import Block
from crawler.extract.page_kinds import is_marked_as_story, kind_by_address, kind_by_classes, kind_by_heading
from crawler.extract.reading import Reading, title_parts
from crawler.extract.records import Reason
from crawler.extract.surroundings import common_ancestor
from crawler.extract.wording import fold, is_name_like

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
    evidence = _for(page, headline, date, is_signed) - _against(page, headline, body)
    if chars < 250 and evidence >= _ENOUGH and _asks_for_subscription(page, headline, body):
        return "paywall"
    if chars < MIN_BODY_CHARS:
        return "no_body" if evidence >= _ENOUGH + 1 and not _is_shell(page) else _without_story(page)
    evidence += (chars > 300) + (chars > 1200) + _is_adjacent(page, headline, body)
    by_address = kind_by_address(page.url)
    if by_address and (evidence < _SURE or _count_teasers(page, page.blocks) > 25):
        return by_address
    if evidence >= _ENOUGH:
        return None
    title = headline.block
    is_one_of_many = title is not None and (
        page.leads_elsewhere(title) or _count_peers(page, title, body) > 1
    )
    has_teasers = _count_teasers(page, page.blocks[headline.last + 1 :]) >= (2 if title else 1)
    return "listing" if is_one_of_many or has_teasers else "institutional"


def judge_embedded(page: Reading, title: str) -> Reason | None:
    is_crowded = _count_teasers(page, page.blocks) > 5
    return kind_by_heading(title) or (kind_by_address(page.url) if is_crowded else None)


def _is_stated_story(page: Reading) -> bool:
    return is_marked_as_story(page.metadata.body_classes)


def _for(page: Reading, headline: Headline, date: Dated | None, is_signed: bool) -> float:
    metadata = page.metadata
    count = headline.text.count(" ") + 1
    is_name = is_name_like(headline.text)
    score = -1.5 if is_name and count >= 4 else 1.0 if count >= 4 else -1.0 if count == 3 else -2.5
    score += 1.0 * (headline.is_stated and count >= 4 and headline.block is not None)
    score += 2.0 * bool(metadata.article) + 0.5 * (metadata.meta("og:type").lower() == "article")
    score += 3.0 * _is_stated_story(page) + 1.0 * is_signed
    if date:
        score += 1.0 if date.moment.role == "updated" else 2.5
    return score


def _against(page: Reading, headline: Headline, body: Body) -> float:
    score = 3.0 * any(page.metadata.typed("CollectionPage", "ProfilePage", "SearchResultsPage"))
    title = headline.block
    if title is None:
        score += 1.5
    elif not headline.is_stated:
        # One post among several on an archive page: its heading is a link, or has equals.
        if page.leads_elsewhere(title):
            score += 5 if page.url else 4
        if (title.node.heading or title.node.hints & Hint.TITLE) and _count_peers(page, title, body):
            score += 5
    start = headline.last + 1
    end = body.blocks[-1].index if body.blocks else start + 30
    teasers = _count_teasers(page, page.blocks[start:end])
    paragraphs = sum(page.prose[block.index] > 80 for block in body.blocks)
    is_unbroken = paragraphs >= 3 and end - body.blocks[0].index < 1.5 * len(body.blocks)
    if body.blocks and _is_under_other_heading(page, body, start):
        score += 5
    if teasers >= 2 and teasers >= paragraphs and not is_unbroken:
        score += min(6, 1 + teasers)
    if re.match(r"(?i)(?:not[ií]cias|[uú]ltimas) (?:d[eoa]s?|sobre|em) ", headline.text):
        score += 3
    if body.blocks and _is_teaser_text(page, body):
        score += 4
    return score


def _is_under_other_heading(page: Reading, body: Body, start: int) -> bool:
    """The text belongs to a post on an archive page: its box opens with a heading that links to it."""
    opening = body.blocks[0]
    for block in page.blocks[max(start, opening.index - 4) : opening.index]:
        if block.node.heading and page.leads_elsewhere(block) and not page.zone(block.node) & Hint.ELSEWHERE:
            box = common_ancestor(block, opening)
            if not page.holds_headline(box) and box is not body.container and block.text.count(" ") >= 2:
                return True
    return False


def _count_peers(page: Reading, title: Block, body: Body) -> int:
    shape = _shape(title)
    own = set(body.blocks)
    return sum(
        block.box is not title.box
        and block.box.depth == title.box.depth
        and block.text != title.text
        and block.text.count(" ") >= 3
        and (block.link_share > 0.7) == (title.link_share > 0.7)
        and (block not in own or bool(shape[1]))
        and _shape(block) == shape
        and page.prose_in(block.index + 1, block.index + 6) > 60
        and not page.zone(block.node) & Hint.ELSEWHERE
        for block in page.blocks
    )


def _shape(block: Block) -> tuple[str | None, ...]:
    return block.box.tag, block.box.element.get("class"), block.node.tag, block.node.element.get("class")


def _is_teaser(block: Block) -> bool:
    return block.link_chars >= 25 and block.link_share > 0.7 and block.text.count(" ") >= 3


def _count_teasers(page: Reading, blocks: list[Block]) -> int:
    return sum(_is_teaser(block) and not page.zone(block.node) & Hint.ELSEWHERE for block in blocks)


def _is_teaser_text(page: Reading, body: Body) -> bool:
    """The supposed paragraphs are cut short, or each sits under a link to its own story."""
    cut = sum(block.text.endswith(("...", "…", "…]", "...]")) for block in body.blocks)
    led = sum(
        any(
            _is_teaser(other) and other.node.heading
            for other in page.blocks[max(0, b.index - 2) : b.index]
            if not page.is_headline(other)
        )
        for b in body.blocks[:50]
    )
    return max(cut, led) > 0.6 * min(50, len(body.blocks))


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
