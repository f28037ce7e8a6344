"""Finds the subtree that holds the story, by text density, link density and closeness to the headline."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from crawler.extract.authors import is_byline
from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.cleaning import story_blocks
from crawler.extract.date_text import is_dateline
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.live import is_time, live_updates
from crawler.extract.measures import LABEL_CHARS, MAX_WRAPPERS, Prose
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
from crawler.extract.resumption import MAX_ASIDE_BLOCKS, earlier_part, is_in_aside, next_part

# What a paragraph's prose is multiplied by, for where it stands. None is zero, since classes also lie.
_IN_MARKED_BODY = 2.0
_OUTSIDE_BOX, _OUTSIDE_SURE_BOX = 0.5, 0.25  # the headline's box; sure, if an <article> or a whole story
_HIDDEN = 0.4  # before the story has begun, a script may be about to show it
_SUBTITLE = 0.3
_UNDER_TEASER = 0.3  # probably a card's excerpt
_IN_DETAILS = 0.15  # a caption, a byline or a form
_OTHER_MATTER = 0.12  # a column, a comment or a "Leia também" box that no class marks
_ELSEWHERE = 0.03  # marked as a sidebar, related items or comments, which often outweigh a short note
# The same, for everything after a heading that ends the story.
_AFTER_POINTER = 0.7  # "Leia também" also stands in mid-story
_AFTER_SECOND_H1 = 0.5  # an endless scroll's next story
_AFTER_COMMENTS = 0.03
_TOOLBAR_BLOCKS, _TOOLBAR_PROSE = 12, 400  # with no more text just above, "3 comentários" is only a button

# Blocks between the headline and a paragraph at which the paragraph counts for half.
_HALF_WEIGHT_BLOCKS = 30
_ASIDE_DISTANCE, _TEASER_DISTANCE = 0.2, 2  # a row of share buttons is a short way; each card, a long one

# Widening the heaviest box to the story's other parts.
_MAX_CLIMB = 8  # boxes that add text
_MAX_UNLIKE_CLIMB = 2  # further up, only boxes that look like the first are its parts
_MAX_SHIFT = 2  # levels between the boxes of one story
_MIN_PART_WEIGHT = 0.2  # of its prose: a paragraph that was marked down further is no part
_MAX_PART_LINKED = 0.3
_UNLIKE_SHARE, _UNLIKE_SHARE_BY_TITLE = 0.2, 0.5  # of the story so far; by the headline are subtitles too
_MAX_SUBTITLE_PROSE = 200
_GRID = re.compile(r"row|container|col(?:-.*)?|clearfix|wrap(?:per)?|box|flex|grid")
_TEXT_TAGS = frozenset({"p", "li", "ul", "ol", "blockquote", "tr", "tbody", "dl", "dd", "pre", "br", "hr"})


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
    body = _heaviest_text(page, headline, start, weights)
    updates = live_updates(page, start, body.blocks[-1].index) if body.blocks else []
    if not updates:
        return body
    before = {block: weight for block, weight in weights.items() if block.index < updates[0].first}
    blocks = {*body.blocks, *_heaviest_text(page, headline, start, before).blocks}
    for box in updates:
        blocks.update(story_blocks(page, box, box, start, headline))
        blocks.update(b for b in page.after(box.first - 1, 2) if b.node.heading and not b.link_chars)
    return Body(sorted((b for b in blocks if not is_time(b)), key=lambda b: b.index), body.container)


def _heaviest_text(page: Reading, headline: Headline | None, start: int, weights: dict[Block, float]) -> Body:
    groups: dict[Node, list[Block]] = defaultdict(list)
    for block in weights:
        groups[_group_of(block)].append(block)
    if not groups:
        return Body([])
    core = max(groups, key=lambda node: sum(weights[block] for block in groups[node]))
    container = _widen(core, groups, weights, page, headline)
    blocks = story_blocks(page, container, core, start, headline)
    if headline:
        blocks = _with_other_parts(page, blocks, start, headline)
    return Body(_with_lead(page, blocks, start), container)


def _weights(page: Reading, headline: Headline | None, start: int) -> dict[Block, float]:
    title = headline.block if headline else None
    story = _story_box(page, title, start)
    is_sure = story and (story.tag == "article" or _is_whole_story(page, story, start))
    weights: dict[Block, float] = {}
    distance, factor, gathered = 0.0, 1.0, 0.0
    opening: Block | None = None
    others_end = 0
    for block in page.blocks[start:]:
        weight = page.prose[block.index]
        zone = page.zone(block.node)
        is_aside = bool(zone & Hint.NOT_BODY)
        if not is_aside and (weight or (gathered and len(block.text) < LABEL_CHARS and not block.link_chars)):
            line = classify_line(block.text, block.link_chars > 0)
            if line != Line.STORY or page.is_template(block):
                weight = 0
            if gathered > Prose.SENTENCE and line == Line.COMMENTS and _heads_a_section(block, page):
                factor *= _AFTER_COMMENTS
            elif gathered > Prose.SENTENCE and line == Line.POINTER and block.node.heading:
                factor *= _AFTER_POINTER
                others_end = pointer_box_end(block, page)
        if title and gathered > Prose.OPENING and block.node.heading == title.node.heading == 1:
            factor *= _AFTER_SECOND_H1
        if weight:
            weight *= _by_zone(zone, has_begun=gathered >= Prose.OPENING)
            if story and not story.holds(block):
                weight *= _OUTSIDE_SURE_BOX if is_sure else _OUTSIDE_BOX
            if is_under_teaser(block, page):
                weight *= _UNDER_TEASER
            elif block.index < others_end or (
                title and opening and is_other_matter(block, _group_of(block), title, opening, page)
            ):
                weight *= _OTHER_MATTER
            elif title and opening is None and not is_aside and opens_story(block, title, page):
                opening = block
            gathered += weight
            weights[block] = weight * factor / (1 + distance / _HALF_WEIGHT_BLOCKS)
        if title and weight < Prose.CLAUSE:
            distance += _ASIDE_DISTANCE if is_aside else _TEASER_DISTANCE if is_teaser_heading(block) else 1
    return weights


def _by_zone(zone: int, has_begun: bool) -> float:
    if zone & Hint.NOT_BODY == Hint.HIDDEN and not has_begun:
        return _HIDDEN
    if zone & Hint.NOT_BODY:
        return _ELSEWHERE if zone & Hint.ELSEWHERE else _IN_DETAILS
    return _SUBTITLE if zone & Hint.SUBTITLE else _IN_MARKED_BODY if zone & Hint.BODY else 1


def _heads_a_section(label: Block, page: Reading) -> bool:
    """A count of comments may also sit in a toolbar, between the subtitle and the story."""
    return (
        bool(label.node.heading or label.is_bold)
        or page.prose_in(max(0, label.index - _TOOLBAR_BLOCKS), label.index) > _TOOLBAR_PROSE
    )


def _story_box(page: Reading, title: Block | None, start: int) -> Node | None:
    """The smallest element around the headline that also holds a few sentences."""
    for node in title.box.upwards() if title else ():
        if (prose := page.prose_in(start, node.last)) > Prose.OPENING:
            plain = (b for b in page.blocks[start : node.last] if page.prose[b.index] > Prose.CLAUSE)
            count = sum(not page.zone(b.node) & (Hint.NOT_BODY | Hint.SUBTITLE) for b in plain)
            # One sentence by the headline is a subtitle, unless the markup says that the story ends there.
            is_whole = node.tag == "article" and prose > _MAX_SUBTITLE_PROSE
            return node if is_whole or (count >= 2 and node.tag != "header") else None
    return None


def _is_whole_story(page: Reading, box: Node, start: int) -> bool:
    """A date, then two paragraphs in a row: more than a header with its subtitle and caption."""
    blocks = page.blocks[start : min(box.last, start + _HALF_WEIGHT_BLOCKS)]
    dated = next((position for position, block in enumerate(blocks) if is_dateline(block.text)), len(blocks))
    return any(
        min(page.prose[one.index], page.prose[other.index]) > Prose.FULL_SENTENCE
        and _group_of(one) is _group_of(other)
        for one, other in pairwise(blocks[dated:])
    )


def _group_of(block: Block) -> Node:
    """The element whose child the paragraph is, looking through wrappers that hold nothing else."""
    for node in block.box.upwards(MAX_WRAPPERS):
        is_alone = node.size <= 1 and not node.hints & Hint.BODY
        if not (is_alone or node.tag in _TEXT_TAGS):
            break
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
        if node.size == inner.size:
            continue
        climbed += 1
        holds_title = bool(title and node.holds(title))
        kin = other = 0.0
        for block in page.blocks[node.first : inner.first] + page.blocks[inner.last : node.last]:
            prose = page.prose[block.index]
            if weights.get(block, 0) < _MIN_PART_WEIGHT * prose or prose < Prose.CLAUSE:
                continue
            group = _group_of(block)
            if page.link_share(group) > _MAX_PART_LINKED:
                continue
            if is_inner_box and not is_in_marked_body(block.node, page):
                continue  # page builders wrap the story and every other text in the same inner box
            part = _box_at(block, core.depth) if group.depth < core.depth else group
            is_kin = _shape(part) == _shape(core) and _is_part(part, core, page, is_alone=part is not group)
            if is_kin or _is_shifted_part(block, core, page) or _resumes(block, group, inner, page):
                kin += prose
            elif climbed <= _MAX_UNLIKE_CLIMB and block.box.tag in ("p", groups[core][0].box.tag):
                is_apart = holds_title and group is not node and not _opens_with_prose(group, page)
                other += 0 if is_apart or block.box.tag in ("td", "li") else prose
        is_marked = node.hints & Hint.BODY and not holds_title and not container.hints & Hint.BODY
        needed = _UNLIKE_SHARE_BY_TITLE * own + Prose.OPENING if holds_title else _UNLIKE_SHARE * own
        if kin or (other and is_marked) or other > needed:
            if container.hints & Hint.BODY and not kin:
                break
            container, own = node, own + kin + other
    return container


def _box_at(block: Block, depth: int) -> Node:
    """A part with one paragraph has been looked through; this is its box, if it has one at that depth."""
    return [block.box, *(node for node in block.box.upwards(MAX_WRAPPERS) if node.depth >= depth)][-1]


def _is_part(group: Node, core: Node, page: Reading, is_alone: bool) -> bool:
    """Bare elements all look alike, so they must be siblings, and not a table's columns."""
    if _has_own_class(core):
        return True
    return (
        not is_alone and group.parent is core.parent and core.tag != "td" and _opens_with_prose(group, page)
    )


def _has_own_class(node: Node) -> bool:
    name = _shape(node)[1]
    return name is not None and not _GRID.fullmatch(name)


def _is_shifted_part(block: Block, core: Node, page: Reading) -> bool:
    """In a box marked as the core is, which a wrapper has put a little deeper or higher."""
    boxes = (n for n in block.box.upwards(MAX_WRAPPERS) if abs(n.depth - core.depth) <= _MAX_SHIFT)
    return _has_own_class(core) and any(
        (_shape(box)[:2] == _shape(core)[:2] or box.hints & core.hints & Hint.BODY)
        and not box.start <= core.start < box.end
        and _opens_with_prose(box, page)
        for box in boxes
    )


def _resumes(block: Block, group: Node, part: Node, page: Reading) -> bool:
    """A paragraph that only an `<aside>` parts from the story, within a box of the story's own."""
    is_later = block.index >= part.last
    beside = part.element.getnext() if is_later else part.element.getprevious()
    if block.box.tag != "p" or part.parent is None or beside is None or beside.tag != "aside":
        return False
    first = block.index if group.first < part.last else group.first
    between = range(part.last, first) if is_later else range(block.index + 1, part.first)
    if len(between) > MAX_ASIDE_BLOCKS or not all(is_in_aside(page.blocks[n]) for n in between):
        return False
    if not is_later:
        return block.text.endswith(".") and is_dateline(page.blocks[block.index - 1].text)
    is_run = part.parent.first > 0 and group.size > 1 and page.prose_after(first, 1) > Prose.CLAUSE
    return page.prose[first] > Prose.CLAUSE and (is_run or page.is_in_own_article(block.node))


def _with_other_parts(page: Reading, blocks: list[Block], start: int, headline: Headline) -> list[Block]:
    def part_of(block: Block) -> list[Block]:
        box = _group_of(block)
        return story_blocks(page, box, box, start, headline)

    if not blocks or (title := headline.block) is None:
        return blocks
    while (end := earlier_part(page, blocks[0], title)) and end in (part := part_of(end)):
        blocks = [*part[: part.index(end) + 1], *blocks]
    parts = 0
    while opening := next_part(page, blocks[-1], title, parts):
        heading = [opening] if opening.node.heading else []
        first = page.blocks[opening.index + len(heading)]
        if first not in (part := part_of(first)):
            break
        blocks, parts = [*blocks, *heading, *part[part.index(first) :]], parts + 1
    return blocks


def _opens_with_prose(group: Node, page: Reading) -> bool:
    """Comments and biographies open with a name or a label."""
    return page.prose_in(group.first, group.first + 1) > Prose.CLAUSE


def _with_lead(page: Reading, blocks: list[Block], start: int) -> list[Block]:
    """Some sites set the first paragraph outside the box of the others. Before the date, it is a subtitle."""
    index = blocks[0].index - 1 if blocks else -1
    if (
        index > start
        and len(label := page.blocks[index].text) < LABEL_CHARS
        and classify_line(label, False) == Line.OTHER
    ):
        index -= 1  # an advert's label
    if index <= start or page.prose[index] < Prose.PARAGRAPH or page.zone(blocks[0].node) & Hint.BODY:
        return blocks
    lead = page.blocks[index]
    if lead.node.heading or page.zone(lead.node) & (Hint.NOT_BODY | Hint.SUBTITLE) or page.is_template(lead):
        return blocks
    is_story = classify_line(lead.text, lead.link_chars > 0) == Line.STORY and not is_by_picture(lead)
    is_under_date = is_dateline(page.blocks[index - 1].text) and not is_byline(lead.text)
    return [lead, *blocks] if is_story and is_under_date else blocks
