"""Signs that a page lists several stories instead of telling one."""

from __future__ import annotations

import re
from itertools import pairwise

from crawler.extract.body import Body
from crawler.extract.date_text import is_dateline, is_only_a_date
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.measures import HEADLINE_WORDS, SURE_HEADLINE_WORDS, TEASER_CHARS, Linked, Prose
from crawler.extract.outline import Block
from crawler.extract.reading import Reading
from crawler.extract.surroundings import common_ancestor
from crawler.extract.tables import Tables
from crawler.extract.wording import is_reporting, key, word_count

# Points against a story. A dated post on an archive page has about five in its favour (see `verdict`).
_RUN_OF_EXCERPTS = 7.0
_ONE_OF_SEVERAL = 5.0  # each sign that the headline or the text is one post's among others
_LINK_IF_URL_UNKNOWN = 4.0  # the headline's link may then be to this very page
_TEASER_TEXT = 4.0
_SAYS_SO = 3.0  # in JSON-LD or in its heading; templates leave both on stories too
_NO_HEADLINE = 1.5
_MAX_FOR_TEASERS = 6  # a point each, and one more

_RUN = 3  # this many paragraphs, excerpts or dated headings are no chance
_MAX_SPREAD = 1.5  # blocks of the page for each one of the body: cards leave more between their excerpts
_MOST_PARAGRAPHS = 0.6
# How many blocks are searched.
_CARD_BLOCKS, _CARD_TEXT_WITHIN, _DATED_CARDS_WITHIN, _EXCERPTS_WITHIN, _BLOCKS_IF_NO_TEXT = 4, 5, 10, 14, 30
_MAX_PARAGRAPHS, _MAX_BLOCKS, _MAX_READ_ON_CHARS = 50, 200, 60
_SECTION_WORDS, _MAX_BLURB_PROSE = 6, 300
_MAX_CARD_DATE_CHARS = 22  # before a card's headline

_STORY_NUMBER = re.compile(r"//[^/]*/.*\d{3}")
_PICTURE = re.compile(r"(?i)\.(?:jpe?g|png|webp|gif)\b")
_TABLES = Tables(__name__)
_READ_ON = _TABLES.pattern("read_on")
_SECTION_HEADING, _SECTION_ADDRESS = _TABLES.pattern("section_heading"), _TABLES.pattern("section_address")


def listing_evidence(page: Reading, headline: Headline, body: Body) -> float:
    score = _SAYS_SO * any(page.metadata.typed("CollectionPage", "ProfilePage", "SearchResultsPage"))
    title = headline.block
    if title is None:
        score += _NO_HEADLINE
    elif not headline.is_stated:
        score += _ONE_OF_SEVERAL * _invites_to_read_on(page, body)
        # One post among several on an archive page: its heading is a link, or has equals.
        if page.leads_elsewhere(title):
            score += _ONE_OF_SEVERAL if page.url else _LINK_IF_URL_UNKNOWN
        is_marked = title.node.heading or title.is_bold or title.node.hints & Hint.TITLE
        if is_marked and count_peers(page, title, body):
            score += _ONE_OF_SEVERAL
    if not page.metadata.article and _is_run_of_excerpts(page, body):
        score += _RUN_OF_EXCERPTS
    start = headline.last + 1
    end = body.blocks[-1].index if body.blocks else start + _BLOCKS_IF_NO_TEXT
    teasers = count_teasers(page, page.blocks[start:end])
    paragraphs = sum(page.prose[block.index] > Prose.PARAGRAPH for block in body.blocks)
    is_unbroken = paragraphs >= _RUN and end - body.blocks[0].index < _MAX_SPREAD * len(body.blocks)
    is_unbroken = is_unbroken or (headline.is_stated and _has_run_of_paragraphs(page, body))
    if body.blocks and _is_under_other_heading(page, body, start):
        score += _ONE_OF_SEVERAL
    if teasers >= 2 and teasers >= paragraphs and not is_unbroken:
        score += min(_MAX_FOR_TEASERS, 1 + teasers)
    if re.match(r"(?i)(?:not[ií]cias|[uú]ltimas) (?:d[eoa]s?|sobre|em) ", headline.text):
        score += _SAYS_SO
    near = page.blocks[start : max(end, start + _DATED_CARDS_WITHIN)]
    if not page.metadata.article and _count_dated_headings(near) >= _RUN:
        score += _ONE_OF_SEVERAL
    if body.blocks and _is_teaser_text(page, body):
        score += _TEASER_TEXT
    return score


def introduces_cards(page: Reading, headline: Headline, body: Body) -> bool:
    """A section's name and at most a blurb, then its stories. Plugins mark these as articles too."""
    is_short = word_count(headline.text) <= _SECTION_WORDS
    is_named = _SECTION_HEADING.match(key(headline.text)) or (is_short and _SECTION_ADDRESS.search(page.url))
    if not page.url or not (is_named or (is_short and not _STORY_NUMBER.search(page.url))):
        return False
    following = page.after(headline.last, _BLOCKS_IF_NO_TEXT)
    inline = {block.index for block in following if _is_inline_card(page, block)}
    cards = [
        b.index for b in following if b.index in inline or count_teasers(page, [b]) or _heads_card(page, b)
    ]
    if len(cards) < _RUN:
        return False
    own = page.blocks[headline.last + 1 : cards[0]]
    paragraphs = {block.index for block in body.blocks if page.prose[block.index] > Prose.SENTENCE} - inline
    return (
        page.prose_in(headline.last + 1, cards[0]) < _MAX_BLURB_PROSE
        and not any(index + 1 in paragraphs for index in paragraphs)
        and not any(is_reporting(block.text) or is_dateline(block.text) for block in own)
    )


def _is_inline_card(page: Reading, block: Block) -> bool:
    """A linked headline and its excerpt on one line. In a story, a link is in mid-sentence."""
    if block.link_chars < TEASER_CHARS or page.zone(block.node) & Hint.ELSEWHERE:
        return False
    links = (page.outline.text_of(node) for node in page.outline.anchors if node.first == block.index)
    return any(
        word_count(text) >= SURE_HEADLINE_WORDS and 0 <= block.text.find(text) <= _MAX_CARD_DATE_CHARS
        for text in links
        if text[:1].isupper()
    )


def _heads_card(page: Reading, block: Block) -> bool:
    """A headline that is no link itself: the picture before it is, or a "read more" after it."""
    is_marked = (block.node.heading or block.is_bold) and word_count(block.text) >= HEADLINE_WORDS
    if not is_marked or page.zone(block.node) & Hint.ELSEWHERE:
        return False
    if any(_is_read_on_link(later, page) for later in page.after(block.index, _CARD_BLOCKS)):
        return True
    pictures = (a for a in page.outline.anchors if a.first == block.index and not page.outline.text_of(a))
    return any(not _PICTURE.search(picture.element.get("href") or ".gif") for picture in pictures)


def _has_run_of_paragraphs(page: Reading, body: Body) -> bool:
    """Three in a row. Cards give one each."""
    indices = {b.index for b in body.blocks[:_MAX_PARAGRAPHS] if page.prose[b.index] > Prose.PARAGRAPH}
    return any({index + 1, index + 2} <= indices for index in indices)


def _invites_to_read_on(page: Reading, body: Body) -> bool:
    following = page.after(body.blocks[-1].index, 1) if 0 < len(body.blocks) <= 2 else []
    return any(_is_read_on_link(block, page) for block in following)


def _is_read_on_link(block: Block, page: Reading) -> bool:
    return _READ_ON.fullmatch(block.text[:_MAX_READ_ON_CHARS]) is not None and page.leads_elsewhere(block)


def _is_run_of_excerpts(page: Reading, body: Body) -> bool:
    """The first paragraph, and others after it, each end in a bare link to the rest of another story."""
    first = next((b.index for b in body.blocks if page.prose[b.index] > Prose.SENTENCE), len(page.blocks))
    links = [block for block in page.after(first, _EXCERPTS_WITHIN) if _is_read_on_link(block, page)]
    return len({block.href for block in links}) >= _RUN and links[0].index == first + 1


def _count_dated_headings(blocks: list[Block]) -> int:
    """Cards that a script makes clickable have no links to count."""
    return sum(
        bool(one.node.heading) and not one.link_chars and is_only_a_date(other.text)
        for one, other in pairwise(blocks[:_MAX_BLOCKS])
    )


def _is_under_other_heading(page: Reading, body: Body, start: int) -> bool:
    """The text belongs to a post on an archive page: its box opens with a heading that links to it."""
    opening = body.blocks[0]
    for block in page.blocks[max(start, opening.index - _CARD_BLOCKS) : opening.index]:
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
        and word_count(block.text) >= HEADLINE_WORDS
        and (block.link_share > Linked.MOST) == (title.link_share > Linked.MOST)
        and (block not in own or bool(shape[1]))
        and _shape(block) == shape
        and page.prose_after(block.index, _CARD_TEXT_WITHIN) > Prose.FULL_SENTENCE
        and not page.zone(block.node) & Hint.ELSEWHERE
        for block in page.blocks
    )


def _shape(block: Block) -> tuple[str | None, ...]:
    return block.box.tag, block.box.element.get("class"), block.node.tag, block.node.element.get("class")


def _is_teaser(block: Block) -> bool:
    is_long_link = block.link_chars >= TEASER_CHARS and block.link_share > Linked.MOST
    return is_long_link and word_count(block.text) >= HEADLINE_WORDS


def count_teasers(page: Reading, blocks: list[Block]) -> int:
    return sum(_is_teaser(block) and not page.zone(block.node) & Hint.ELSEWHERE for block in blocks)


def _is_teaser_text(page: Reading, body: Body) -> bool:
    """The supposed paragraphs are cut short, or each sits under a link to its own story."""
    cut = sum(block.text.endswith(("...", "…", "…]", "...]")) for block in body.blocks)
    led = sum(
        any(_is_teaser(b) and b.node.heading and not page.is_headline(b) for b in page.before(own.index, 2))
        for own in body.blocks[:_MAX_PARAGRAPHS]
    )
    return max(cut, led) > _MOST_PARAGRAPHS * min(_MAX_PARAGRAPHS, len(body.blocks))
