"""The lines around a story in which its date and byline may stand."""

from __future__ import annotations

import re
from dataclasses import dataclass

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.date_text import is_dateline
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.measures import SURE_HEADLINE_WORDS, Linked, Prose
from crawler.extract.names import PREFIX
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading
from crawler.extract.wording import is_proper_name, word_count

# How many blocks are searched. Further off, a date or a name is more likely another story's.
_ABOVE_BLOCKS, _ABOVE_BLOCKS_IN_ARTICLE = 7, 16
_BELOW_BLOCKS = 45  # share buttons and a gallery may come before the text
_BLOCKS_IF_NO_HEADLINE, _BLOCKS_IF_NO_TEXT = 4, 10
_AFTER_BLOCKS = 10
_NEXT_TO_BLOCKS = 3  # this close to the headline, or to the menu, a line belongs with it
_CARD_DEPTH, _CARD_BLOCKS, _CARD_HEADLINE_WITHIN = 6, 4, 12  # the box that may be another story's card
_MAX_LINE_CHARS, _MAX_FAR_LINES = 300, 10
_STORY_DATE = re.compile(r"\d|publicad|postad|.*\d[:h]\d\d", re.IGNORECASE)
_PUBLISHED = re.compile(
    r"(?:(?:est[ea]|o|a) \w+ foi )?(?:publicad|postad)[oa]\b|data d[ae] publica[cç][aã]o", re.IGNORECASE
)
_LABEL_AND_DAY = re.compile(r".{0,45}?\d[^,;|]{0,22}?\d{4}")


@dataclass(frozen=True, slots=True)
class Surroundings:
    above: list[Block]  # just before the headline, and not the site's header
    below: list[Block]  # from the headline to the first paragraph
    after: list[Block]  # just after the last paragraph
    story: list[Block]
    gap: range = range(0)  # the positions from the headline to the first paragraph, both ends included
    heading: str = ""  # as the page has it
    beside_heading: str = ""  # what the heading holds besides the headline


def surroundings_of(page: Reading, headline: Headline | None, story: list[Block]) -> Surroundings:
    title, last = (headline.block, headline.last) if headline else (None, -1)
    if title is None and not story:
        return Surroundings([], [], [], [])
    sentences = [block for block in story if page.prose[block.index] > Prose.SENTENCE] or story
    opening = sentences[0] if story else None
    first = last + 1 if title or not opening else max(0, opening.index - _BLOCKS_IF_NO_HEADLINE)
    end = min(opening.index if opening else first + _BLOCKS_IF_NO_TEXT, first + _BELOW_BLOCKS)
    below = _own_lines(page, page.blocks[first:end])
    after = []
    if story:
        closing = sentences[-1]
        lines = page.blocks[closing.index + 1 : story[-1].index + 1 + _AFTER_BLOCKS]
        after = _own_lines(page, _until_other_matter(lines, title or story[0], closing))
    above = _own_lines(page, _above(page, title)) if title else []
    heading = " ".join(block.text for block in page.blocks[title.index : last + 1]) if title else ""
    beside = heading.replace(headline.text, "").strip() if headline else ""
    return Surroundings(above, below, after, story, range(first, end + 1), heading, beside)


def far_datelines(page: Reading, story: list[Block]) -> list[str]:
    """Lines anywhere on the page that open with "Publicado", and are not another story's."""
    labels = [block for block in page.blocks if _PUBLISHED.match(block.text)][:_MAX_FAR_LINES]
    lines = []
    for label in _own_lines(page, labels):
        has_date = any(map(str.isdigit, label.text))
        block = label if has_date else next(iter(page.after(label.index, 1)), label)
        text = label.text if has_date else f"{label.text} {block.text}"
        if page.is_template(block):
            continue
        if is_dateline(text):
            lines.append(text)
        elif label not in story and (opening := _LABEL_AND_DAY.match(text)):
            lines.append(opening[0])  # WordPress goes on: "… e arquivado em Polícia."
    return lines


def common_ancestor(one: Block, other: Block) -> Node:
    node = one.box
    while node.parent is not None and not node.holds(other):
        node = node.parent
    return node


def _above(page: Reading, title: Block) -> list[Block]:
    lines: list[Block] = []
    for block in reversed(page.before(title.index, _ABOVE_BLOCKS_IN_ARTICLE)):
        shared = common_ancestor(block, title)
        if len(lines) >= _ABOVE_BLOCKS and shared.tag != "article":
            break
        is_page_wide = shared.first == 0 or block.index - shared.first > _ABOVE_BLOCKS
        is_sibling = block.box.parent is title.box.parent and not block.link_chars and not lines
        if (
            is_page_wide
            and shared.tag not in ("article", "main")
            and not (is_sibling and block.box.tag in ("p", "time"))
            and not _is_under_menu(page, block, title)
        ):
            break
        if page.zone(block.node) & Hint.MASTHEAD and shared.tag != "article":
            break
        lines.append(block)
    return lines[::-1]


def _is_under_menu(page: Reading, block: Block, title: Block) -> bool:
    """Where no box holds the story: a date between the menu and the headline, or the kicker after that date.

    A clock there names the weekday or the town, so the line must open with a day or label, or hold a time.
    """
    for line in page.blocks[max(0, block.index - 1) : block.index + 1]:
        between = page.blocks[line.index : title.index]
        if len(between) > 2 or any(other.link_share > Linked.HALF for other in between):
            continue
        is_dated = (line.node.tag == "time" or _STORY_DATE.match(line.text)) and is_dateline(line.text)
        if is_dated and any(other.link_chars for other in page.before(line.index, _NEXT_TO_BLOCKS)):
            return True
    return False


def _until_other_matter(lines: list[Block], top: Block, closing: Block) -> list[Block]:
    box = common_ancestor(top, closing)
    for position, block in enumerate(lines):
        is_heading = classify_line(block.text, False) in (Line.POINTER, Line.COMMENTS)
        is_inside = box.holds(block) or (position < 2 and _PUBLISHED.match(block.text))
        if not is_inside or (is_heading and not block.link_chars) or _is_other_headline(block):
            is_card = _is_other_headline(block) and not is_heading
            is_its_date = position and is_card and lines[position - 1].text[0].isdigit()
            return lines[: position - 1 if is_its_date and box.holds(block) else position]
    return lines


def _is_other_headline(block: Block) -> bool:
    text = block.text
    if block.link_share < Linked.MUCH or word_count(text) < SURE_HEADLINE_WORDS or text.count(",") > 2:
        return False  # with that many commas, it is a list of tags
    if block.link_share < 1 and is_proper_name(text) and ("," in text or " e " in text):
        return False  # people, each with a link
    return not is_dateline(text) and not PREFIX.match(text)


def _own_lines(page: Reading, blocks: list[Block]) -> list[Block]:
    return [b for b in blocks if len(b.text) <= _MAX_LINE_CHARS and not _is_foreign(page, b)]


def _is_foreign(page: Reading, block: Block) -> bool:
    """Part of a menu, a comment or a card for another story."""
    zone = page.zone(block.node)
    is_next_to_headline = any(map(page.is_headline, page.before(block.index, _NEXT_TO_BLOCKS)))
    if zone & Hint.COMMENTS and not zone & Hint.META and not (is_next_to_headline and zone & Hint.DATE):
        return True
    for node in block.box.upwards(_CARD_DEPTH):
        if not (page.zone(node) & Hint.ELSEWHERE or node.size <= _CARD_BLOCKS):
            break
        others = page.blocks[node.first : min(node.last, node.first + _CARD_HEADLINE_WITHIN)]
        if any(page.is_headline(other) for other in others):
            break
        if any(_is_other_headline(other) and not page.zone(other.node) & Hint.AUTHOR for other in others):
            return True
    if not zone & Hint.FRAME or zone & (Hint.META | Hint.DATE | Hint.AUTHOR):
        return False
    return not is_next_to_headline and not page.is_in_own_article(block.node)
