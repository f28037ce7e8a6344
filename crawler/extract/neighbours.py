"""Tells the story's paragraphs from prose that merely stands near them, where no class name does."""

from __future__ import annotations

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.date_text import is_dateline, is_only_a_date
from crawler.extract.hints import Hint
from crawler.extract.measures import SURE_HEADLINE_WORDS, TEASER_CHARS, Linked, Prose
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading
from crawler.extract.surroundings import common_ancestor
from crawler.extract.wording import is_reporting, word_count

_MAX_OPENING_DISTANCE = 6  # blocks: a subtitle, a byline, a date, a caption and a button
_MAX_COMMENT_BLOCKS = 5  # a name, a date, the text and "Responder"
_MAX_POINTER_BLOCKS = 40  # a larger box is a column of the page
_POINTER_BOX_LINKED = 0.2  # its headlines are links, though its excerpts are not


def is_teaser_heading(block: Block) -> bool:
    return block.link_chars > TEASER_CHARS and block.link_share > Linked.NEARLY_ALL


def is_under_teaser(block: Block, page: Reading) -> bool:
    """A card has its linked headline just above its excerpt, or above the date between them."""
    above = page.before(block.index, 2)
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
    if block.index - title.index > _MAX_OPENING_DISTANCE or page.prose[block.index] < Prose.PARAGRAPH:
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
    if group.holds(opening) or group.first == block.index or page.prose[group.first] > Prose.SCRAP:
        return False
    labels = page.blocks[group.first : min(block.index, group.first + 2)]
    if group.size <= _MAX_COMMENT_BLOCKS and any(is_dateline(line.text) for line in labels):
        is_other = any(is_dateline(line.text) for line in page.blocks[title.index : opening.index])
    else:
        label = labels[0]
        is_other = (
            bool(label.node.heading or (label.is_bold and group.tag == "td"))
            and word_count(label.text) < SURE_HEADLINE_WORDS
            and not page.zone(label.node) & Hint.ASIDE
            and classify_line(label.text, False) == Line.STORY
            and not common_ancestor(title, opening).holds(block)
        )
    return is_other and not is_in_marked_body(block.node, page)


def pointer_box_end(label: Block, page: Reading) -> int:
    """Where the box of linked excerpts that "Leia também" heads ends."""
    box = label.box.parent
    if box is None or box.first != label.index or box.size > _MAX_POINTER_BLOCKS:
        return 0
    return box.last if page.link_share(box) > _POINTER_BOX_LINKED else 0
