"""Tells the story's paragraphs from prose that merely stands near them, where no class name does."""

from __future__ import annotations

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.date_text import is_dateline, is_only_a_date
from crawler.extract.hints import Hint
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading
from crawler.extract.surroundings import common_ancestor
from crawler.extract.wording import is_reporting

_MAX_OPENING_DISTANCE = 6
_MAX_COMMENT_BLOCKS = 5
_MAX_POINTER_BLOCKS = 40


def is_teaser_heading(block: Block) -> bool:
    return block.link_chars > 25 and block.link_share > 0.8


def is_under_teaser(block: Block, page: Reading) -> bool:
    """A card has its linked headline just above its excerpt, or above the date between them."""
    above = page.blocks[max(0, block.index - 2) : block.index]
    if above and is_teaser_heading(above[-1]):
        return True
    if len(above) < 2 or not above[0].node.heading or page.is_headline(above[0]):
        return False
    return is_teaser_heading(above[0]) and is_only_a_date(above[1].text)


def is_by_picture(block: Block) -> bool:
    element = block.box.element
    return any(
        e is not None and (e.tag in ("img", "picture", "figure") or e.find("img") is not None)
        for e in (element.getprevious(), element, element.getparent())
    )


def is_in_marked_body(node: Node, page: Reading) -> bool:
    above = node if node.hints else node.marked
    while above is not None and not page.holds_headline(above):
        if above.hints & Hint.BODY:
            return True
        above = above.marked
    return False


def opens_story(block: Block, title: Block, page: Reading) -> bool:
    """A whole sentence near the headline, that reports an event or stands right under the date."""
    if block.index - title.index > _MAX_OPENING_DISTANCE or page.prose[block.index] < 80:
        return False
    if not block.text.endswith(".") or page.zone(block.node) & Hint.SUBTITLE:
        return False
    if common_ancestor(title, block).tag == "header":
        return False
    is_dated = is_dateline(page.blocks[block.index - 1].text) and not is_by_picture(block)
    return is_dated or (
        (block.box.tag != "p" or not block.box.element.get("class")) and is_reporting(block.text)
    )


def is_other_matter(block: Block, group: Node, title: Block, opening: Block, page: Reading) -> bool:
    """Once the story has begun, a box under a label of its own is a column's, and a dated one a comment's."""
    if (
        group.parent is not None
        and group.parent.first == group.first - 1
        and page.blocks[group.first - 1].node.heading
    ):
        group = group.parent
    if group.holds(opening) or group.first == block.index or page.prose[group.first] > 20:
        return False
    labels = page.blocks[group.first : min(block.index, group.first + 2)]
    if group.last - group.first <= _MAX_COMMENT_BLOCKS and any(is_dateline(line.text) for line in labels):
        is_other = any(is_dateline(line.text) for line in page.blocks[title.index : opening.index])
    else:
        label = labels[0]
        is_other = (
            bool(label.node.heading or (label.is_bold and group.tag == "td"))
            and label.text.count(" ") < 4
            and not page.zone(label.node) & Hint.ASIDE
            and classify_line(label.text, False) == Line.STORY
            and not common_ancestor(title, opening).holds(block)
        )
    return is_other and not is_in_marked_body(block.node, page)


def pointer_box_end(label: Block, page: Reading) -> int:
    """Where the box of linked excerpts that "Leia também" heads ends."""
    box = label.box.parent
    if box is None or box.first != label.index or box.last - box.first > _MAX_POINTER_BLOCKS:
        return 0
    return box.last if page.link_share(box) > 0.2 else 0
