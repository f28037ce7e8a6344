"""Signs that a page lists several stories instead of telling one."""

from __future__ import annotations

import re
from itertools import pairwise

from crawler.extract.body import Body
from crawler.extract.date_text import is_only_a_date
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.outline import Block
from crawler.extract.reading import Reading
from crawler.extract.surroundings import common_ancestor

_READ_ON = re.compile(
    r"\W*(?:leia|ler|veja|ver|saiba|continu\w+) .{0,25}(?:mais|complet[ao]|lendo|tudo)\W*"
    r"|\W*(?:\+|mais|detalhes|continua)\W*",
    re.IGNORECASE,
)


def listing_evidence(page: Reading, headline: Headline, body: Body) -> float:
    score = 3.0 * any(page.metadata.typed("CollectionPage", "ProfilePage", "SearchResultsPage"))
    title = headline.block
    if title is None:
        score += 1.5
    elif not headline.is_stated:
        score += 5 * _invites_to_read_on(page, body)
        # One post among several on an archive page: its heading is a link, or has equals.
        if page.leads_elsewhere(title):
            score += 5 if page.url else 4
        if (title.node.heading or title.is_bold or title.node.hints & Hint.TITLE) and count_peers(
            page, title, body
        ):
            score += 5
    if not page.metadata.article and _is_run_of_excerpts(page, body):
        score += 7
    start = headline.last + 1
    end = body.blocks[-1].index if body.blocks else start + 30
    teasers = count_teasers(page, page.blocks[start:end])
    paragraphs = sum(page.prose[block.index] > 80 for block in body.blocks)
    is_unbroken = paragraphs >= 3 and end - body.blocks[0].index < 1.5 * len(body.blocks)
    is_unbroken = is_unbroken or (headline.is_stated and _has_run_of_paragraphs(page, body))
    if body.blocks and _is_under_other_heading(page, body, start):
        score += 5
    if teasers >= 2 and teasers >= paragraphs and not is_unbroken:
        score += min(6, 1 + teasers)
    if re.match(r"(?i)(?:not[ií]cias|[uú]ltimas) (?:d[eoa]s?|sobre|em) ", headline.text):
        score += 3
    if not page.metadata.article and _count_dated_headings(page.blocks[start : max(end, start + 10)]) >= 3:
        score += 5
    if body.blocks and _is_teaser_text(page, body):
        score += 4
    return score


def _has_run_of_paragraphs(page: Reading, body: Body) -> bool:
    """Three in a row. Cards give one each."""
    indices = {block.index for block in body.blocks[:50] if page.prose[block.index] > 80}
    return any({index + 1, index + 2} <= indices for index in indices)


def _invites_to_read_on(page: Reading, body: Body) -> bool:
    following = page.blocks[body.blocks[-1].index + 1 :][:1] if 0 < len(body.blocks) <= 2 else []
    return any(_READ_ON.fullmatch(block.text[:60]) and page.leads_elsewhere(block) for block in following)


def _is_run_of_excerpts(page: Reading, body: Body) -> bool:
    """The first paragraph, and others after it, each end in a bare link to the rest of another story."""
    first = next((block.index for block in body.blocks if page.prose[block.index] > 50), len(page.blocks))
    links = [
        block
        for block in page.blocks[first + 1 : first + 15]
        if _READ_ON.fullmatch(block.text[:60]) and page.leads_elsewhere(block)
    ]
    return len({block.href for block in links}) >= 3 and links[0].index == first + 1


def _count_dated_headings(blocks: list[Block]) -> int:
    """Cards that a script makes clickable have no links to count."""
    return sum(
        bool(one.node.heading) and not one.link_chars and is_only_a_date(other.text)
        for one, other in pairwise(blocks[:200])
    )


def _is_under_other_heading(page: Reading, body: Body, start: int) -> bool:
    """The text belongs to a post on an archive page: its box opens with a heading that links to it."""
    opening = body.blocks[0]
    for block in page.blocks[max(start, opening.index - 4) : opening.index]:
        if block.node.heading and page.leads_elsewhere(block) and not page.zone(block.node) & Hint.ELSEWHERE:
            box = common_ancestor(block, opening)
            if not page.holds_headline(box) and box is not body.container and block.text.count(" ") >= 2:
                return True
    return False


def count_peers(page: Reading, title: Block, body: Body) -> int:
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


def count_teasers(page: Reading, blocks: list[Block]) -> int:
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
