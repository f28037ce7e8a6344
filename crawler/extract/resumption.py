"""Finds the parts of a story that an `<aside>` has cut off, in boxes that share nothing with the others."""

from __future__ import annotations

from itertools import takewhile

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.hints import Hint
from crawler.extract.measures import LABEL_CHARS, MAX_WRAPPERS, Linked, Prose
from crawler.extract.outline import Block
from crawler.extract.reading import Reading
from crawler.extract.surroundings import common_ancestor

MAX_ASIDE_BLOCKS = 20  # a longer one is a column
_MIN_RUN = 2  # paragraphs in a row: a pitch, an excerpt or a blurb has one
_MAX_PARTS = 20


def next_part(page: Reading, last: Block, title: Block, parts: int) -> Block | None:
    """Its first block. Once a story has resumed, an advert is enough to part it again."""
    gap = list(takewhile(lambda b: _interrupts(b, page), page.after(last.index, MAX_ASIDE_BLOCKS)))
    if parts >= _MAX_PARTS or not gap or not (parts or any(map(is_in_aside, gap))):
        return None
    following = page.after(gap[-1].index, _MIN_RUN + 1)
    if following and _is_subheading(following[0], title, page):
        return following[0] if _is_run(following[1:], last, page) else None
    return following[0] if _is_run(following[:_MIN_RUN], last, page) else None


def earlier_part(page: Reading, first: Block, title: Block) -> Block | None:
    """Its last block."""
    before = reversed(page.blocks[max(title.index + 1, first.index - MAX_ASIDE_BLOCKS) : first.index])
    gap = list(takewhile(lambda block: _interrupts(block, page), before))
    if not any(map(is_in_aside, gap)) or gap[-1].index - _MIN_RUN <= title.index:
        return None
    run = page.before(gap[-1].index, _MIN_RUN)
    return run[-1] if _is_run(run, first, page) else None


def is_in_aside(block: Block) -> bool:
    return any(node.tag == "aside" for node in block.box.upwards(MAX_WRAPPERS))


def _interrupts(block: Block, page: Reading) -> bool:
    zone = page.zone(block.node)
    if zone & Hint.COMMENTS:
        return False
    is_label = len(block.text) < LABEL_CHARS and classify_line(block.text, False) == Line.OTHER
    return is_in_aside(block) or is_label or bool(zone & (Hint.ASIDE | Hint.CAPTION))


def _is_subheading(block: Block, title: Block, page: Reading) -> bool:
    """Outside the story's own element, a heading opens a column."""
    return (
        block.node.heading > max(1, title.node.heading)
        and not block.link_chars
        and classify_line(block.text, False) == Line.STORY
        and not page.zone(block.node) & Hint.NOT_BODY
        and common_ancestor(title, block) is title.box.parent
        and common_ancestor(title, block).tag in ("article", "main")
    )


def _is_run(blocks: list[Block], known: Block, page: Reading) -> bool:
    """Whole paragraphs, side by side, and set as the `known` one is."""
    return len(blocks) == _MIN_RUN and all(
        page.prose[block.index] > Prose.FULL_SENTENCE
        and block.link_share < Linked.HALF
        and block.box.tag == known.box.tag
        and block.box.parent is blocks[0].box.parent
        and not page.zone(block.node) & (Hint.NOT_BODY | Hint.SUBTITLE)
        and not page.is_template(block)
        and classify_line(block.text, block.link_chars > 0) == Line.STORY
        for block in blocks
    )
