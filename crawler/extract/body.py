"""Finds the subtree that holds the story, by text density, link density and closeness to the headline."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.cleaning import story_blocks
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading

# Blocks between the headline and a paragraph at which the paragraph counts for half.
_HALF_WEIGHT_BLOCKS = 30
_MAX_CLIMB = 8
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
    return Body(story_blocks(page, container, core, start, headline), container)


def _weights(page: Reading, headline: Headline | None, start: int) -> dict[Block, float]:
    title = headline.block if headline else None
    story = _story_box(page, title, start)
    weights: dict[Block, float] = {}
    distance, factor, gathered = 0.0, 1.0, 0.0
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
        if title and gathered > 100 and block.node.heading == title.node.heading == 1:
            factor *= 0.5
        if weight:
            if is_aside:
                weight *= 0.03 if zone & Hint.ELSEWHERE else 0.15
            elif zone & Hint.SUBTITLE:
                weight *= 0.3
            elif zone & Hint.BODY:
                weight *= 2
            if story and not story.holds(block):
                weight *= 0.25 if story.tag == "article" else 0.5
            if block.index and _is_teaser_heading(page.blocks[block.index - 1]):
                weight *= 0.3
            gathered += weight
            weights[block] = weight * factor / (1 + distance / _HALF_WEIGHT_BLOCKS)
        if title and weight < 40:
            distance += 0.2 if is_aside else 2 if _is_teaser_heading(block) else 1
    return weights


def _heads_a_section(label: Block, page: Reading) -> bool:
    """A count of comments may also sit in a toolbar, between the subtitle and the story."""
    return (
        bool(label.node.heading or label.is_bold)
        or page.prose_in(max(0, label.index - 12), label.index) > 400
    )


def _is_teaser_heading(block: Block) -> bool:
    return block.link_chars > 25 and block.link_share > 0.8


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
    climbed = 0
    while node.parent is not None and climbed < _MAX_CLIMB and not (title and node.holds(title)):
        inner, node = node, node.parent
        if node.last - node.first == inner.last - inner.first:
            continue
        climbed += 1
        kin = other = 0.0
        for block in page.blocks[node.first : inner.first] + page.blocks[inner.last : node.last]:
            prose = page.prose[block.index]
            if weights.get(block, 0) < 0.2 * prose or prose < 40:
                continue
            group = _group_of(block)
            if _shape(group) == _shape(core) and page.link_share(group) < 0.3 and _is_part(group, core):
                kin += prose
            elif climbed <= 2 and block.box.tag == "p" and page.link_share(group) < 0.25:
                other += prose
        holds_title = bool(title and node.holds(title))
        is_marked = node.hints & Hint.BODY and not holds_title and not container.hints & Hint.BODY
        if kin or (other and is_marked) or other > (0.5 if holds_title else 0.2) * own + 100 * holds_title:
            if container.hints & Hint.BODY and not kin:
                break
            container, own = node, own + kin + other
    return container


def _is_part(group: Node, core: Node) -> bool:
    """Bare elements all look alike, so they must be siblings, and not a table's columns."""
    return bool(core.element.get("class")) or (group.parent is core.parent and core.tag != "td")
