"""Finds the subtree that holds the story, by text density, link density and closeness to the headline."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.cleaning import story_blocks
from crawler.extract.date_text import is_dateline
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.neighbours import (
    is_by_picture,
    is_in_marked_body,
    is_other_matter,
    is_teaser_heading,
    is_under_teaser,
    opens_story,
    pointer_box_end,
)
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading

# Blocks between the headline and a paragraph at which the paragraph counts for half.
_HALF_WEIGHT_BLOCKS = 30
_MAX_CLIMB = 8
_GRID = re.compile(r"row|container|col(?:-.*)?|clearfix|wrap(?:per)?|box|flex|grid")
_TEXT_TAGS = frozenset({"p", "li", "ul", "ol", "blockquote", "tr", "tbody", "dl", "dd", "pre"})


@dataclass(frozen=True, slots=True)
class Body:
    blocks: list[Block]
    container: Node | None = None

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)


def find_body(page: Reading, headline: Headline | None) -> Body:
    start = headline.last + 1 if headline else 0
    weights = _weights(page, headline, start)
    groups: dict[Node, list[Block]] = defaultdict(list)
    for block in weights:
        groups[_group_of(block)].append(block)
    if not groups:
        return Body([])
    core = max(groups, key=lambda node: sum(weights[block] for block in groups[node]))
    container = _widen(core, groups, weights, page, headline)
    return Body(_with_lead(page, story_blocks(page, container, core, start, headline), start), container)


def _weights(page: Reading, headline: Headline | None, start: int) -> dict[Block, float]:
    title = headline.block if headline else None
    story = _story_box(page, title, start)
    outside = 0.25 if story and (story.tag == "article" or _is_whole_story(page, story, start)) else 0.5
    weights: dict[Block, float] = {}
    distance, factor, gathered = 0.0, 1.0, 0.0
    opening: Block | None = None
    others_end = 0
    for block in page.blocks[start:]:
        weight = page.prose[block.index]
        zone = page.zone(block.node)
        is_aside = bool(zone & Hint.NOT_BODY)
        if not is_aside and (weight or (gathered and len(block.text) < 40 and not block.link_chars)):
            line = classify_line(block.text, block.link_chars > 0)
            if line != Line.STORY or page.is_template(block):
                weight = 0
            if gathered > 50 and line == Line.COMMENTS and _heads_a_section(block, page):
                factor *= 0.03
            elif gathered > 50 and line == Line.POINTER and block.node.heading:
                factor *= 0.7
                others_end = pointer_box_end(block, page)
        if title and gathered > 100 and block.node.heading == title.node.heading == 1:
            factor *= 0.5
        if weight:
            if zone & Hint.NOT_BODY == Hint.HIDDEN and gathered < 100:
                weight *= 0.4  # a script may be about to show it
            elif is_aside:
                weight *= 0.03 if zone & Hint.ELSEWHERE else 0.15
            elif zone & Hint.SUBTITLE:
                weight *= 0.3
            elif zone & Hint.BODY:
                weight *= 2
            if story and not story.holds(block):
                weight *= outside
            if is_under_teaser(block, page):
                weight *= 0.3
            elif block.index < others_end or (
                title and opening and is_other_matter(block, _group_of(block), title, opening, page)
            ):
                weight *= 0.12
            elif title and opening is None and not is_aside and opens_story(block, title, page):
                opening = block
            gathered += weight
            weights[block] = weight * factor / (1 + distance / _HALF_WEIGHT_BLOCKS)
        if title and weight < 40:
            distance += 0.2 if is_aside else 2 if is_teaser_heading(block) else 1
    return weights


def _heads_a_section(label: Block, page: Reading) -> bool:
    """A count of comments may also sit in a toolbar, between the subtitle and the story."""
    return (
        bool(label.node.heading or label.is_bold)
        or page.prose_in(max(0, label.index - 12), label.index) > 400
    )


def _story_box(page: Reading, title: Block | None, start: int) -> Node | None:
    """The smallest element around the headline that also holds a few sentences."""
    node = title.box if title else None
    while node is not None:
        if page.prose_in(start, node.last) > 100:
            plain = (b for b in page.blocks[start : node.last] if page.prose[b.index] > 40)
            count = sum(not page.zone(b.node) & (Hint.NOT_BODY | Hint.SUBTITLE) for b in plain)
            return node if count >= 2 and node.tag != "header" else _wider_box(page, node, start)
        node = node.parent
    return None


def _is_whole_story(page: Reading, box: Node, start: int) -> bool:
    """A date, then two paragraphs in a row: more than a header with its subtitle and caption."""
    blocks = page.blocks[start : min(box.last, start + _HALF_WEIGHT_BLOCKS)]
    dated = next((position for position, block in enumerate(blocks) if is_dateline(block.text)), len(blocks))
    return any(
        min(page.prose[one.index], page.prose[other.index]) > 60 and _group_of(one) is _group_of(other)
        for one, other in pairwise(blocks[dated:])
    )


def _wider_box(page: Reading, node: Node, start: int) -> Node | None:
    """One sentence by the headline is a subtitle, unless the markup says that the story ends there."""
    is_whole = node.tag == "article" and page.prose_in(start, node.last) > 200
    return node if is_whole else None


def _group_of(block: Block) -> Node:
    """The element whose child the paragraph is, looking through wrappers that hold nothing else."""
    node = block.box
    for _ in range(2 * _MAX_CLIMB):
        is_alone = node.last - node.first <= 1 and not node.hints & Hint.BODY
        if node.parent is None or not (is_alone or node.tag in _TEXT_TAGS or node.tag in ("br", "hr")):
            break
        node = node.parent
    return node


def _shape(node: Node) -> tuple[str, str | None, int]:
    classes = (node.element.get("class") or "").split()
    return node.tag, classes[0] if classes else None, node.depth


def _widen(
    core: Node,
    groups: dict[Node, list[Block]],
    weights: dict[Block, float],
    page: Reading,
    headline: Headline | None,
) -> Node:
    """Adverts and photographs cut many stories into sibling parts; this climbs to what holds them all."""
    title = headline.block if headline else None
    container = node = core
    own = sum(page.prose[block.index] for block in groups[core])
    is_inner_box = not core.hints & Hint.BODY and is_in_marked_body(core, page)
    climbed = 0
    while node.parent is not None and climbed < _MAX_CLIMB and not (title and node.holds(title)):
        inner, node = node, node.parent
        if node.last - node.first == inner.last - inner.first:
            continue
        climbed += 1
        holds_title = bool(title and node.holds(title))
        kin = other = 0.0
        for block in page.blocks[node.first : inner.first] + page.blocks[inner.last : node.last]:
            prose = page.prose[block.index]
            if weights.get(block, 0) < 0.2 * prose or prose < 40:
                continue
            group = _group_of(block)
            if page.link_share(group) > 0.3:
                continue
            if is_inner_box and not is_in_marked_body(block.node, page):
                continue  # page builders wrap the story and every other text in the same inner box
            part = _box_at(block, core.depth) if group.depth < core.depth else group
            if _shape(part) == _shape(core) and _is_part(part, core, page, is_alone=part is not group):
                kin += prose
            elif climbed <= 2 and block.box.tag in ("p", groups[core][0].box.tag):
                is_apart = holds_title and group is not node and not _opens_with_prose(group, page)
                other += 0 if is_apart or block.box.tag in ("td", "li") else prose
        is_marked = node.hints & Hint.BODY and not holds_title and not container.hints & Hint.BODY
        if kin or (other and is_marked) or other > (0.5 if holds_title else 0.2) * own + 100 * holds_title:
            if container.hints & Hint.BODY and not kin:
                break
            container, own = node, own + kin + other
    return container


def _box_at(block: Block, depth: int) -> Node:
    """A part with one paragraph has been looked through; this is its box, if it has one at that depth."""
    node = block.box
    for _ in range(2 * _MAX_CLIMB):
        if node.parent is None or node.depth <= depth:
            break
        node = node.parent
    return node


def _is_part(group: Node, core: Node, page: Reading, is_alone: bool) -> bool:
    """Bare elements all look alike, so they must be siblings, and not a table's columns."""
    if core.element.get("class") and not _GRID.fullmatch(_shape(core)[1] or ""):
        return True
    return (
        not is_alone and group.parent is core.parent and core.tag != "td" and _opens_with_prose(group, page)
    )


def _opens_with_prose(group: Node, page: Reading) -> bool:
    """Comments and biographies open with a name or a label."""
    return page.prose_in(group.first, group.first + 1) > 40


def _with_lead(page: Reading, blocks: list[Block], start: int) -> list[Block]:
    """Some sites set the first paragraph outside the box of the others. Before the date, it is a subtitle."""
    index = blocks[0].index - 1 if blocks else -1
    if (
        index > start
        and len(label := page.blocks[index].text) < 40
        and classify_line(label, False) == Line.OTHER
    ):
        index -= 1  # an advert's label
    if index <= start or page.prose[index] < 80 or page.zone(blocks[0].node) & Hint.BODY:
        return blocks
    lead = page.blocks[index]
    if lead.node.heading or page.zone(lead.node) & (Hint.NOT_BODY | Hint.SUBTITLE) or page.is_template(lead):
        return blocks
    is_story = classify_line(lead.text, lead.link_chars > 0) == Line.STORY and not is_by_picture(lead)
    return [lead, *blocks] if is_story and is_dateline(page.blocks[index - 1].text) else blocks
