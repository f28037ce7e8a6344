"""Keeps the story's paragraphs, and drops what else shares their subtree."""

from __future__ import annotations

import re

from crawler.extract.authors import is_byline
from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.date_text import is_dateline, is_only_a_date
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.neighbours import is_teaser_heading
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading
from crawler.extract.wording import ends_sentence, is_name_like, is_reporting

_YEAR = re.compile(r"(?:19|20|/)\d\d\b")
_BIOGRAPHY = re.compile(
    r"(?:É )?(?:jornalista|repórter|colunista|redatora?|(?:formad|graduad)[oa] (?:em|pel))", re.IGNORECASE
)
_BULLETIN_FIELD = re.compile(
    r"(?:local|natureza|endereço|ocorrência|bairro|vítima)[\w ]{0,15}:", re.IGNORECASE
)
_MAX_INSET_DEPTH = 8
_MAX_INSET_BLOCKS = 60
_LIST_TAGS = frozenset({"li", "td", "th", "dd", "dt"})


def story_blocks(
    page: Reading, container: Node, core: Node, start: int, headline: Headline | None
) -> list[Block]:
    unwanted = Hint.NOT_BODY & ~page.zone(core)
    kept: list[Block] = []
    prose = 0.0
    skip_to = 0
    after_pointer = False
    for block in page.blocks[max(start, container.first) : container.last]:
        if block.index < skip_to:
            continue
        zone = page.zone(block.node)
        line = classify_line(block.text, block.link_chars > 0)
        if zone & unwanted:
            if line == Line.COMMENTS and prose > 100:
                skip_to = _box_end(block, core)
            continue
        if line == Line.COMMENTS and prose > 50 and not block.link_chars:
            break
        if line == Line.POINTER:
            after_pointer = len(block.text) < 45 and not block.link_chars
            if after_pointer:
                skip_to = _inset_end(block, core, page)
            continue
        if line != Line.STORY or page.is_template(block) or (headline and block.text == headline.text):
            continue
        if _is_card_date(block, page) or _is_link(block) or _is_in_inset(block, core, page):
            continue
        if after_pointer and len(block.text) < 160 and not block.text.endswith("."):
            continue
        if _is_excerpt(block, page) or _is_picture_text(block):
            continue
        if not kept and _is_preamble(block, zone, page):
            continue
        if 0 < len(kept) <= 2 and _ends_header(block, kept, start, page, container):
            kept, prose = [], 0.0
            continue
        after_pointer = False
        if not kept or block.text != kept[-1].text:
            kept.append(block)
            prose += page.prose[block.index]
    while len(kept) > 1 and _is_trailer(kept[-1], kept[-2], core):
        kept.pop()
    return kept


def _is_link(block: Block) -> bool:
    if block.link_share < 0.6:
        return False
    return block.link_share > 0.9 or not (ends_sentence(block.text) or block.text.endswith(":"))


def _is_card_date(block: Block, page: Reading) -> bool:
    above = page.blocks[block.index - 1]
    return above.node.heading > 0 and above.link_share > 0.8 and is_only_a_date(block.text)


def _is_excerpt(block: Block, page: Reading) -> bool:
    """One of a run of linked headings that each have a few lines under them."""

    def is_linked_heading(index: int) -> bool:
        other = page.blocks[index] if 0 <= index < len(page.blocks) else None
        return other is not None and other.node.heading > 0 and other.link_share > 0.8

    index = block.index
    if is_linked_heading(index - 2) and is_only_a_date(page.blocks[index - 1].text):
        return any(is_linked_heading(index + step) for step in (1, 2, -5, -6))
    is_alone_above = is_linked_heading(index - 1) and not is_linked_heading(index - 2)
    return is_alone_above and any(is_linked_heading(index + step) for step in (1, 2, -3, -4))


def _is_picture_text(block: Block) -> bool:
    """A caption with no markup of its own often repeats the picture's alternative text."""
    element = block.node.element
    picture = element.getprevious() if block.box.last - block.box.first == 1 else None
    if picture is None or picture.tag != "img" or len(block.text) > 120:
        return False
    return (picture.get("alt") or "").strip() == block.text


def _ends_header(block: Block, kept: list[Block], start: int, page: Reading, container: Node) -> bool:
    """The page's first date or byline: what came before it was a subtitle or a caption."""
    text = block.text
    is_dated = is_dateline(text) and _YEAR.search(text) is not None and not text.startswith("Data")
    if not (is_dated or is_byline(text)):
        return False
    before = sum(len(other.text) for other in kept)
    if before > 350 or page.prose_in(block.index + 1, container.last) < before:
        return False
    if _is_at_foot(block, kept, page):
        return False
    return not is_dated or not any(
        is_dateline(other.text) for other in page.blocks[start : block.index][-20:]
    )


def _is_at_foot(details: Block, kept: list[Block], page: Reading) -> bool:
    """Comments or other stories come before the next paragraph, so the short text above was the story."""
    if not kept[-1].text.endswith(".") or page.zone(kept[-1].node) & Hint.SUBTITLE:
        return False
    for block in page.blocks[details.index + 1 : details.index + 8]:
        if page.prose[block.index] > 50:
            return _is_excerpt(block, page)
        if page.zone(block.node) & (Hint.ASIDE | Hint.META):
            continue
        is_label = block.node.heading or block.is_bold
        is_comments = is_label and classify_line(block.text, False) == Line.COMMENTS
        if is_comments or (is_teaser_heading(block) and is_reporting(kept[0].text)):
            return True
    return False


def _insets(block: Block, core: Node) -> list[Node]:
    """The boxes around the block that sit inside or beside the story's own, innermost first."""
    found: list[Node] = []
    node: Node | None = block.box
    while node is not None and len(found) < _MAX_INSET_DEPTH:
        if (node.start <= core.start and core.end <= node.end) or node.last - node.first > _MAX_INSET_BLOCKS:
            break
        found.append(node)
        node = node.parent
    return found


def _inset_end(label: Block, core: Node, page: Reading) -> int:
    """Where the box that a "see also" label heads ends."""
    boxes = [node for node in _insets(label, core) if node.first == label.index and node.tag != "p"]
    return boxes[-1].last if boxes and page.link_share(boxes[-1]) > 0.15 else 0


def _box_end(label: Block, core: Node) -> int:
    """Where the box that a label such as "Sobre o autor" heads ends."""
    return max((node.last for node in _insets(label, core) if node.first == label.index), default=0)


def _is_in_inset(block: Block, core: Node, page: Reading) -> bool:
    """Cards for other stories, and photographs with their captions."""
    for node in _insets(block, core):
        size = node.last - node.first
        if node.tag == "p":
            continue
        if size > 1 and page.link_share(node) > 0.5 and page.prose[block.index] < 200:
            return True
        if size > 4 or node.tag in ("li", "ul", "ol", "blockquote"):
            continue
        blocks = page.blocks[node.first : node.last]
        if size > 1 and _BIOGRAPHY.match(blocks[1].text) and is_name_like(blocks[0].text):
            return True
        links = [b for b in blocks[:2] if b.link_share > 0.8 and b.index < block.index + 2]
        if size > 1 and any(b.node.heading or (b.link_chars > 25 and _has_image(node)) for b in links):
            return True
        is_short = sum(len(b.text) for b in blocks) < 200 and not ends_sentence(block.text)
        if (is_short or node.tag == "figure") and not block.node.heading and _has_image(node):
            return True
    return False


def _has_image(node: Node) -> bool:
    return next(node.element.iter("img", "picture", "amp-img"), None) is not None


def _is_preamble(block: Block, zone: int, page: Reading) -> bool:
    """Before the first paragraph come subtitle, byline, date and buttons."""
    text = block.text
    if text.startswith(("Data", "DATA")) and any(
        _BULLETIN_FIELD.match(other.text) for other in page.blocks[block.index + 1 : block.index + 3]
    ):
        return False  # when the reported event took place
    if (
        (zone & (Hint.SUBTITLE | Hint.DATE) and not zone & Hint.BODY and len(text) < 400)
        or is_dateline(text)
        or is_byline(text)
    ):
        return True
    if block.node.heading:
        following = page.blocks[block.index + 1 : block.index + 2]
        is_styled_text = any(b.node.heading == block.node.heading and page.prose[b.index] for b in following)
        return len(text) < 250 and not zone & Hint.BODY and not is_styled_text
    if zone & Hint.BODY and block.box.tag in ("p", "li") and " " in text:
        return False
    is_field = ": " in text[:30]  # police bulletins open with "Natureza: Furto"
    return page.prose[block.index] < 20 and not is_field and not (ends_sentence(text) and len(text) > 15)


def _is_trailer(block: Block, previous: Block, core: Node) -> bool:
    text = block.text
    if block.node.heading and len(text) < 120 and not text.endswith("."):
        return True
    if (
        is_byline(text)
        or (is_byline(previous.text) and len(text) < 80)
        or (text.endswith(":") and len(text) < 60)
    ):
        return True
    if ends_sentence(text) or len(text) > 100:
        return False
    if block.box.tag in _LIST_TAGS and block.box is not core and not block.link_chars:
        return False
    is_own = block.box.tag == "p" or (block.box.tag, block.box.depth) == (
        previous.box.tag,
        previous.box.depth,
    )
    return (
        not is_own or block.link_chars > 0 or " " not in text or (is_dateline(text) and ":" not in text[:8])
    )
