"""Keeps the story's paragraphs, and drops what else shares their subtree."""

from __future__ import annotations

import re
from itertools import takewhile

from crawler.extract.authors import is_byline, names_in
from crawler.extract.boilerplate import Line, classify_line, is_request
from crawler.extract.date_text import is_dateline, is_only_a_date
from crawler.extract.headline import Headline
from crawler.extract.hints import Hint
from crawler.extract.measures import TEASER_CHARS, Linked, Prose
from crawler.extract.neighbours import is_teaser_heading
from crawler.extract.outline import Block, Node
from crawler.extract.parsing import Element
from crawler.extract.reading import Reading
from crawler.extract.tables import Tables
from crawler.extract.wording import ends_sentence, fold, is_name_like, is_proper_name, is_reporting

_TABLES = Tables(__name__)
_YEAR = re.compile(r"(?:19|20|/)\d\d\b")
_GOES_ON = re.compile(r"CNPJ|:$")  # into a list of firms
_BIOGRAPHY = _TABLES.pattern("biography")
_PRESENTATION = _TABLES.pattern("presentation")
_BULLETIN_FIELD = _TABLES.pattern("bulletin_field")
_UNFOLD = _TABLES.pattern("unfold")
_ADVERT = _TABLES.pattern("advert")
_LIST_TAGS = frozenset({"li", "td", "th", "dd", "dt"})

# Before the first paragraph.
_MAX_HEADER_CHARS = 350  # a subtitle and a caption; more text before the date is the story itself
_MAX_SUBTITLE_CHARS, _MAX_HEADING_CHARS = 400, 250  # longer ones are a first paragraph in large type
_EARLIER_DATE_BLOCKS, _FOOT_BLOCKS = 20, 7  # how far to look for an earlier date, and for what ends a story
_FIELD_NAME_CHARS = 30  # police bulletins open with "Natureza: Furto"
_MIN_SENTENCE_CHARS = 15  # "Publicidade." is no sentence

# Within the story.
_MAX_POINTER_CHARS = 45  # a longer "Leia também" has the other story's headline in it
_MAX_HEADLINE_CHARS = 160  # of that story, on the next line
_MAX_ALT_CHARS = 120
_MAX_INSET_DEPTH, _MAX_INSET_BLOCKS = 8, 60  # a larger box is a part of the layout
_MAX_CARD_BLOCKS, _MAX_CARD_CHARS = 4, 200  # a kicker, a headline, a date and an excerpt; or a caption
_MIN_SWALLOWED = 2  # paragraphs without a link, which is more than an advert's own text
_POINTER_BOX_LINKED = 0.15  # with fewer links, the label heads a part of the story
# From a card's excerpt to the heading of the next card or of the one before, with or without dates between.
_CARD_STEPS, _DATED_CARD_STEPS = (1, 2, -3, -4), (1, 2, -5, -6)

# After the last paragraph: the longest line of each kind that is dropped.
_MAX_TRAILING_HEADING_CHARS = 120  # it heads something that was dropped
_MAX_JOB_CHARS = 80  # under a byline
_MAX_ANNOUNCEMENT_CHARS = 60  # "Veja o vídeo:"
_MAX_TRAILER_CHARS = 100  # with no full stop: a source, a tag or a date
_FIELD_LABEL_CHARS = 8  # a bulletin's "Data: 05/12" stays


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
        line = _kind_of(block, kept[-1] if kept else None)
        if zone & unwanted and not _goes_on_within(zone & unwanted, block, kept, core, page):
            if line == Line.COMMENTS and prose > Prose.OPENING:
                skip_to = _box_end(block, core)
            continue
        if line == Line.COMMENTS and prose > Prose.SENTENCE and not block.link_chars:
            break
        if line == Line.POINTER:
            after_pointer = len(block.text) < _MAX_POINTER_CHARS and not block.link_chars
            if after_pointer:
                skip_to = _inset_end(block, core, page)
            continue
        if line != Line.STORY or page.is_template(block) or (headline and block.text == headline.text):
            continue
        if _is_card_date(block, page) or _is_link(block) or _is_in_inset(block, core, page):
            continue
        if after_pointer and len(block.text) < _MAX_HEADLINE_CHARS and not block.text.endswith("."):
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
    while len(kept) > 1 and (_is_trailer(kept[-1], kept[-2], core) or _is_biography(kept, start, page)):
        kept.pop()
    return kept


def _goes_on_within(zone: int, block: Block, kept: list[Block], core: Node, page: Reading) -> bool:
    if zone == Hint.HIDDEN:
        return _is_folded(block, kept, core)
    return zone == Hint.ASIDE and bool(kept) and _is_in_open_advert(block, core, page)


def _is_in_open_advert(block: Block, core: Node, page: Reading) -> bool:
    """An advert's box that is never closed takes in the story's later paragraphs."""
    box = next((node for node in block.box.upwards(_MAX_INSET_DEPTH) if node.parent is core), None)
    if box is None or block.box.tag != "p" or block.box.parent is not box:
        return False
    if not _ADVERT.search(fold(f"{box.element.get('class', '')} {box.element.get('id', '')}")):
        return False
    inside = page.blocks[box.first : box.last]
    paragraphs = sum(page.prose[b.index] > Prose.FULL_SENTENCE and not b.link_chars for b in inside)
    return paragraphs >= _MIN_SWALLOWED and page.prose_in(box.last, core.last) < Prose.SENTENCE


def _is_folded(block: Block, kept: list[Block], core: Node) -> bool:
    """The rest of the story, hidden until the button beside it is pressed. It may repeat the opening."""
    box = next((node for node in reversed(_insets(block, core)) if node.hints & Hint.HIDDEN), None)
    if box is None or not kept or any(block.text == other.text for other in kept):
        return False
    beside = (box.element.getprevious(), box.element.getnext())
    return any(element is not None and _unfolds(element) for element in beside)


def _unfolds(element: Element) -> bool:
    """A link to another address is a card's, or an offer of a subscription."""
    leads_away = any(not link.get("href", "#").startswith(("#", "javascript:")) for link in element.iter("a"))
    return not leads_away and bool(_UNFOLD.match(fold(" ".join(str(element.xpath("string()")).split()))))


def _kind_of(block: Block, previous: Block | None) -> int:
    """A line is set apart by coming first, or by markup unlike that of the paragraph before it."""
    if previous is None or block.link_chars:
        return classify_line(block.text, block.link_chars > 0)
    line = classify_line(block.text, False)
    if line == Line.OTHER and _is_cited(block, previous):
        return Line.STORY
    if line == Line.STORY or _looks(block) != _looks(previous):
        return line
    return classify_line(block.text, False, is_apart=False)


def _looks(block: Block) -> tuple[object, ...]:
    return block.node.tag, block.node.depth, block.node.element.get("class")


def _is_cited(block: Block, previous: Block) -> bool:
    """A swindler's message or a piece of advice, which the story announces, quotes or lists."""
    is_marked = any(node.tag in ("blockquote", "li") for node in block.box.upwards(2))
    is_announced = previous.text.endswith(":") and previous.index == block.index - 1
    return (is_marked or is_announced) and is_request(block.text)


def _is_link(block: Block) -> bool:
    if block.link_share < Linked.MUCH:
        return False
    return block.link_share > Linked.ALL or not (ends_sentence(block.text) or block.text.endswith(":"))


def _is_card_date(block: Block, page: Reading) -> bool:
    return page.blocks[block.index - 1].is_linked_heading and is_only_a_date(block.text)


def _is_excerpt(block: Block, page: Reading) -> bool:
    """One of a run of linked headings that each have a few lines under them."""

    def has_heading_at(*steps: int) -> bool:
        indices = (block.index + step for step in steps)
        return any(0 <= i < len(page.blocks) and page.blocks[i].is_linked_heading for i in indices)

    if has_heading_at(-2):
        return is_only_a_date(page.blocks[block.index - 1].text) and has_heading_at(*_DATED_CARD_STEPS)
    return has_heading_at(-1) and has_heading_at(*_CARD_STEPS)


def _is_picture_text(block: Block) -> bool:
    """A caption with no markup of its own often repeats the picture's alternative text."""
    element = block.node.element
    picture = element.getprevious() if block.box.size == 1 else None
    if picture is None or picture.tag != "img" or len(block.text) > _MAX_ALT_CHARS:
        return False
    return (picture.get("alt") or "").strip() == block.text


def _ends_header(block: Block, kept: list[Block], start: int, page: Reading, container: Node) -> bool:
    """The page's first date or byline: what came before it was a subtitle or a caption."""
    text = block.text
    is_dated = is_dateline(text) and _YEAR.search(text) is not None and not text.startswith("Data")
    if not (is_dated or is_byline(text)):
        return False
    before = sum(len(other.text) for other in kept)
    if before > _MAX_HEADER_CHARS or page.prose_in(block.index + 1, container.last) < before:
        return False
    if _is_at_foot(block, kept, page):
        return False
    return not is_dated or not any(
        is_dateline(other.text) for other in page.blocks[start : block.index][-_EARLIER_DATE_BLOCKS:]
    )


def _is_at_foot(details: Block, kept: list[Block], page: Reading) -> bool:
    """Comments or other stories come before the next paragraph, so the short text above was the story."""
    if not kept[-1].text.endswith(".") or page.zone(kept[-1].node) & Hint.SUBTITLE:
        return False
    for block in page.after(details.index, _FOOT_BLOCKS):
        if page.prose[block.index] > Prose.SENTENCE:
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

    def is_inset(node: Node) -> bool:
        return node.size <= _MAX_INSET_BLOCKS and not (node.start <= core.start and core.end <= node.end)

    return list(takewhile(is_inset, block.box.upwards(_MAX_INSET_DEPTH)))


def _inset_end(label: Block, core: Node, page: Reading) -> int:
    """Where the box that a "see also" label heads ends."""
    boxes = [node for node in _insets(label, core) if node.first == label.index and node.tag != "p"]
    return boxes[-1].last if boxes and page.link_share(boxes[-1]) > _POINTER_BOX_LINKED else 0


def _box_end(label: Block, core: Node) -> int:
    """Where the box that a label such as "Sobre o autor" heads ends."""
    return max((node.last for node in _insets(label, core) if node.first == label.index), default=0)


def _is_in_inset(block: Block, core: Node, page: Reading) -> bool:
    """Cards for other stories, and photographs with their captions."""
    for node in _insets(block, core):
        if node.tag == "p":
            continue
        if (
            node.size > 1
            and page.link_share(node) > Linked.HALF
            and page.prose[block.index] < _MAX_CARD_CHARS
        ):
            return True
        if node.size > _MAX_CARD_BLOCKS or node.tag in ("li", "ul", "ol", "blockquote"):
            continue
        blocks = page.blocks[node.first : node.last]
        if node.size > 1 and _BIOGRAPHY.match(blocks[1].text) and is_name_like(blocks[0].text):
            return True
        links = [b for b in blocks[:2] if b.link_share > Linked.NEARLY_ALL and b.index < block.index + 2]
        is_card = any(b.node.heading or (b.link_chars > TEASER_CHARS and _has_image(node)) for b in links)
        if node.size > 1 and is_card:
            return True
        is_short = sum(len(b.text) for b in blocks) < _MAX_CARD_CHARS and not ends_sentence(block.text)
        if (is_short or node.tag == "figure") and not block.node.heading and _has_image(node):
            return True
    return False


def _has_image(node: Node) -> bool:
    return next(node.element.iter("img", "picture", "amp-img"), None) is not None


def _is_preamble(block: Block, zone: int, page: Reading) -> bool:
    """Before the first paragraph come subtitle, byline, date and buttons."""
    text = block.text
    if text.startswith(("Data", "DATA")) and any(
        _BULLETIN_FIELD.match(other.text) for other in page.after(block.index, 2)
    ):
        return False  # when the reported event took place
    if (
        (zone & (Hint.SUBTITLE | Hint.DATE) and not zone & Hint.BODY and len(text) < _MAX_SUBTITLE_CHARS)
        or is_dateline(text)
        or is_byline(text)
    ):
        return True
    if block.node.heading:
        following = page.after(block.index, 1)
        is_styled_text = any(b.node.heading == block.node.heading and page.prose[b.index] for b in following)
        return len(text) < _MAX_HEADING_CHARS and not zone & Hint.BODY and not is_styled_text
    if zone & Hint.BODY and block.box.tag in ("p", "li") and " " in text:
        return False
    is_sentence = ends_sentence(text) and len(text) > _MIN_SENTENCE_CHARS
    return page.prose[block.index] < Prose.SCRAP and ": " not in text[:_FIELD_NAME_CHARS] and not is_sentence


def _is_biography(kept: list[Block], start: int, page: Reading) -> bool:
    """The last line presents someone, and is a footnote or names who signed. A story's subject is neither."""
    last, previous = kept[-1].text, kept[-2].text
    match = _PRESENTATION.match(last)
    name = match["name"] if match else previous if len(kept) > 2 and ends_sentence(last) else last
    if " " not in name or not is_name_like(name):
        return False
    header = page.blocks[start : kept[0].index]
    details = (b.text for b in header if is_byline(b.text) or page.zone(b.node) & Hint.AUTHOR)
    stated = names_in(page.metadata.article.get("author"), page)
    is_footnote = match is not None and last.startswith(("*", "(*"))
    return is_footnote or any(name in line for line in (*details, *stated, page.metadata.meta("author")))


def _is_trailer(block: Block, previous: Block, core: Node) -> bool:
    text = block.text
    if classify_line(text, False) != Line.STORY and not _is_cited(block, previous):
        return True
    is_imprint = "CNPJ" in text and is_proper_name(text)  # a name and an address, with no verb
    if is_imprint and block.box.tag not in _LIST_TAGS and not _GOES_ON.search(previous.text):
        return True
    if block.node.heading and len(text) < _MAX_TRAILING_HEADING_CHARS and not text.endswith("."):
        return True
    if (
        is_byline(text)
        or (is_byline(previous.text) and len(text) < _MAX_JOB_CHARS)
        or (text.endswith(":") and len(text) < _MAX_ANNOUNCEMENT_CHARS)
    ):
        return True
    if ends_sentence(text) or len(text) > _MAX_TRAILER_CHARS:
        return False
    if block.box.tag in _LIST_TAGS and block.box is not core and not block.link_chars:
        return False
    is_like_previous = (block.box.tag, block.box.depth) == (previous.box.tag, previous.box.depth)
    is_own = block.box.tag == "p" or is_like_previous
    is_dated = is_dateline(text) and ":" not in text[:_FIELD_LABEL_CHARS]
    return not is_own or block.link_chars > 0 or " " not in text or is_dated
