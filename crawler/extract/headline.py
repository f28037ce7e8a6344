"""The headline that a reader sees."""

from __future__ import annotations

import re
from dataclasses import dataclass

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.date_text import OPENING_DATE, is_dateline, is_only_a_date
from crawler.extract.hints import Hint
from crawler.extract.measures import HEADLINE_WORDS, SURE_HEADLINE_WORDS, Linked, Prose
from crawler.extract.names import PREFIX
from crawler.extract.outline import Block, Node
from crawler.extract.page_kinds import is_marked_as_story
from crawler.extract.reading import Reading, title_parts
from crawler.extract.tables import Tables
from crawler.extract.titles import MAX_TITLE_CHARS, stated_titles, whole_heading
from crawler.extract.wording import is_name_like, is_proper_name, is_reporting, key, word_count, words

# A line's score is the sum of its looks, its agreement with the stated titles, and its placing.
_MIN_SCORE = 3.4  # a bare <h1> passes; an <h2> needs something more
_SURE_SCORE = 6.0  # enough to overrule metadata that says otherwise
_MIN_CHARS, _MAX_CANDIDATES = 3, 1500

# Looks. Old sites have no headings, only large or bold type.
_BY_LEVEL = {0: 0.0, 1: 4.0, 2: 2.2, 3: 1.6, 4: 1.2, 5: 1.0, 6: 1.0}
_LARGE_TYPE, _TITLE_CLASS, _BOLD, _SUBTITLE_OR_DATE_CLASS = 2.0, 1.5, 0.8, -2.5
_LARGE_POINTS = 18
_MAX_WRAPPERS = 4  # the elements around a line whose looks are its own

# Agreement, from 0 to 1.
_AGREEMENT = 6.0  # in full, it outweighs any heading level
_NEARLY_SAME = 0.9  # one holds the other, or they have the same words
_CLOSE = 0.8  # enough for a line with no looks, or with a pitch's wording
_STATED = 0.6  # the metadata bears the line out, as when it was cut short there
_MUCH_LONGER, _CHANCE_OVERLAP = 1.5, 0.25  # times the length; the share of words that any two lines have

# Placing.
_SENTENCE, _NAME = 1.5, -2.0  # by its words: enough for a headline, or just one or two
_NEAR_BLOCKS, _NEAR_PROSE, _TEXT_NEAR = 8, 150, 1.0  # the story follows a headline, past its details…
_FAR_BLOCKS, _FAR_PROSE, _TEXT_FAR = 39, 300, 1.5  # …or past a gallery and rows of buttons
_MAX_PLACING = _SENTENCE + _TEXT_NEAR + _TEXT_FAR
_PARAGRAPH_CHARS, _PARAGRAPH = 130, -2.0  # long, and with a full stop
_HIDDEN_OR_CAPTION, _ELSEWHERE = -2.5, -3.0
_LINK, _LINK_IF_URL_UNKNOWN = -3.0, -1.5  # with no address, the link may be to this very page
_TEMPLATE, _SECTION_NAME, _MASTHEAD = -4.0, -6.0, -10.0  # each may be an <h1> that the <title> repeats
_MAX_MASTHEAD_CHARS = 70
_MENU_LINKS, _MENU_WITHIN_BLOCKS = 3, 6  # a menu follows the site's name
_DATE_WITHIN_BLOCKS, _TEXT_WITHIN_BLOCKS = 3, 9  # a date and then text follow a story's headline
_MIN_UNMARKED_CHARS, _MAX_UNMARKED_CHARS = 12, 160

_TABLES = Tables(__name__)
_SECTION, _OUTLET, _SLOGAN = map(_TABLES.pattern, ("section", "outlet", "slogan"))
_BULLETS = "»›>•·:| "
_ACTION = re.compile(r"#|javascript:|mailto:|whatsapp:|.*[?&](?:u|url|text)=")
_FONT_SIZE = re.compile(r"font-size\s*:\s*(?:(\d{1,3})(?:\.\d+)?p[xt]|(x*-?large))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Headline:
    text: str
    block: Block | None = None  # None when only the metadata gives it
    last: int = -1  # the index of its last block
    is_stated: bool = False  # the metadata agrees


def find_headline(page: Reading) -> Headline | None:
    titles = stated_titles(page)
    title = max(title_parts(titles[0]), key=len)[:MAX_TITLE_CHARS] if titles else ""
    score, best = _best_candidate(page, titles)
    # Old sites give every page the same title: their owner's name.
    is_generic = len(title.split()) < SURE_HEADLINE_WORDS or is_proper_name(title) or _SLOGAN.search(title)
    if best and best.is_stated:
        is_slogan = _is_above_menu(best, page)
        if page.metadata.article or not (
            is_slogan or (is_proper_name(best.text) and not _is_dated(best, page))
        ):
            return best
        other = _best_candidate(page, [], but=best.text)[1] or _unmarked_headline(page)
        is_story = other and other.block and _is_dated(other, page) and not page.leads_elsewhere(other.block)
        return other if is_story and not is_marked_as_story(page.metadata.body_classes) else best
    if best and best.block:
        is_own = not page.leads_elsewhere(best.block) and not page.metadata.article
        if score >= _SURE_SCORE or is_generic or is_own:
            return best
    is_vouched = (
        page.metadata.article or page.context.feed_title or page.metadata.meta("og:type") == "article"
    )
    unmarked = _unmarked_headline(page) if is_generic or not is_vouched else None
    return unmarked or (Headline(title, is_stated=True) if title else None)


def _best_candidate(page: Reading, titles: list[str], but: str = "") -> tuple[float, Headline | None]:
    sides = [
        side for title in titles for side in (title, title_parts(title)[0], max(title_parts(title), key=len))
    ]
    keys = {key(side) for side in sides} - {""}
    stated = [(text, set(text.split())) for text in keys]
    openings = {_opening(text) for text in keys}
    top, best = _MIN_SCORE, None
    seen = skip_to = 0
    for block in page.blocks:
        if block.index < skip_to or not _MIN_CHARS <= len(block.text) <= MAX_TITLE_CHARS:
            continue
        looks = _looks(block)
        if not looks and (block.link_chars or _opening(block.text) not in openings):
            continue
        if (seen := seen + 1) > _MAX_CANDIDATES:
            break
        text, last = whole_heading(block, page, keys)
        skip_to = last + 1
        own = words(text)
        agreement = max((_agreement(own, *one) for one in stated), default=0.0)
        score = looks + _AGREEMENT * agreement
        if score + _MAX_PLACING <= top or text == but or (not looks and agreement < _CLOSE):
            continue
        score += _placing(block, last, text, page)
        if score <= top or page.is_site_name(text) or (agreement < _NEARLY_SAME and is_only_a_date(text)):
            continue
        if agreement >= _CLOSE or classify_line(text, False) == Line.STORY:
            text = _without_suffix(_without_prefix(text), page)
            top, best = score, Headline(text, block, last, is_stated=agreement >= _STATED)
    return top, best


def _opening(text: str) -> str:
    """Three letters: a cheap test that spares most plain lines the whole comparison."""
    return key(text[:12]).partition(" ")[0][:3]


def _without_prefix(text: str) -> str:
    date = OPENING_DATE.match(text)
    return text[date.end() if date else 0 :].lstrip(_BULLETS) or text


def _without_suffix(text: str, page: Reading) -> str:
    """Some sites fill the heading with the window's title."""
    headline, _, suffix = text.rpartition(" | ")
    is_site = page.is_site_name(suffix) or (is_name_like(suffix) and _OUTLET.match(suffix))
    return headline if word_count(headline) >= HEADLINE_WORDS and is_site else text


def _is_above_menu(headline: Headline, page: Reading) -> bool:
    """A lesser heading before the page's first links, which follow at once: where a slogan stands."""
    block, anchors = headline.block, page.outline.anchors[: 1 + _MENU_LINKS]  # the logo's link comes first
    if (
        block is None
        or block.node.heading == 1
        or len(anchors) <= _MENU_LINKS
        or anchors[1].start < block.start
    ):
        return False
    if len(title_parts(page.metadata.title)) < 2:  # a slogan comes with the site's name
        return False
    is_menu = not any(_ACTION.match(node.element.get("href") or "") for node in anchors)
    return (
        is_menu
        and anchors[1].first <= headline.last + 2
        and not page.prose_in(headline.last + 1, anchors[-1].first)
    )


def _is_dated(headline: Headline, page: Reading) -> bool:
    following = page.after(headline.last, _DATE_WITHIN_BLOCKS)
    return any(is_dateline(block.text) for block in following) and (
        page.prose_after(headline.last, _TEXT_WITHIN_BLOCKS) > Prose.FULL_SENTENCE
    )


def _looks(block: Block) -> float:
    node = block.node
    score = _BY_LEVEL[node.heading]
    hints, is_large = 0, False
    for step in node.upwards(_MAX_WRAPPERS):
        if step.size > 2:
            break
        hints |= step.hints
        is_large = is_large or (not node.heading and not block.link_chars and _is_large(step))
    is_bold = block.is_bold and not node.heading
    score += _TITLE_CLASS * bool(hints & Hint.TITLE) + _LARGE_TYPE * is_large + _BOLD * is_bold
    return score + _SUBTITLE_OR_DATE_CLASS if score and hints & (Hint.SUBTITLE | Hint.DATE) else score


def _is_large(node: Node) -> bool:
    if node.tag == "font" and (node.element.get("size") or "") in ("4", "5", "6", "7", "+1", "+2", "+3"):
        return True
    match = _FONT_SIZE.search(node.element.get("style") or "")
    return node.tag == "big" or (match is not None and (bool(match[2]) or int(match[1]) >= _LARGE_POINTS))


def _agreement(own: list[str], stated: str, stated_words: set[str]) -> float:
    joined = " ".join(own)
    if joined == stated:
        return 1.0
    if min(len(own), len(stated_words)) >= HEADLINE_WORDS and (joined in stated or joined.startswith(stated)):
        return _NEARLY_SAME if len(joined) < _MUCH_LONGER * len(stated) else _STATED
    shared = len(stated_words.intersection(own)) / max(len(stated_words), len(set(own)))
    return _NEARLY_SAME * shared if shared > _CHANCE_OVERLAP else 0.0


def _placing(block: Block, last: int, text: str, page: Reading) -> float:
    count, zone = word_count(text), page.zone(block.node)
    return (
        _SENTENCE * (count >= HEADLINE_WORDS)
        + _NAME * (count <= 2)
        + _PARAGRAPH * (len(text) > _PARAGRAPH_CHARS and text.endswith("."))
        + _SECTION_NAME * bool(count < HEADLINE_WORDS and _SECTION.match(key(text)))
        + _ELSEWHERE * bool(zone & Hint.ELSEWHERE)
        + _HIDDEN_OR_CAPTION * bool(zone & (Hint.HIDDEN | Hint.CAPTION))
        + (_LINK if page.url else _LINK_IF_URL_UNKNOWN) * page.leads_elsewhere(block)
        + _TEMPLATE * page.is_template(block)
        + _MASTHEAD * _is_masthead(block, last, text, page)
        + _TEXT_NEAR * min(1.0, page.prose_after(last, _NEAR_BLOCKS) / _NEAR_PROSE)
        + _TEXT_FAR * min(1.0, page.prose_after(last, _FAR_BLOCKS) / _FAR_PROSE)
    )


def _is_masthead(block: Block, last: int, text: str, page: Reading) -> bool:
    """The site's name or slogan, on a page whose metadata does not tell it from a headline."""
    if (
        len(text) > _MAX_MASTHEAD_CHARS
        or text == page.metadata.article.get("headline")
        or "single" in page.metadata.body_classes
    ):
        return False
    if _SLOGAN.search(text):
        return True
    if not is_name_like(text):
        return False
    is_logo = (block.node.hints | block.box.hints) & Hint.MASTHEAD and block.box.tag != "header"
    menu = [
        b
        for b in page.after(last, _MENU_WITHIN_BLOCKS)
        if b.link_share > Linked.NEARLY_ALL and not page.zone(b.node) & Hint.ASIDE
    ][:_MENU_LINKS]
    has_menu = len(menu) == _MENU_LINKS and page.prose_in(last + 1, menu[-1].index) <= Prose.SENTENCE
    return bool(is_logo or _OUTLET.search(text) or has_menu)


def _heads_a_report(line: Block, page: Reading) -> bool:
    following = (
        block
        for block in page.after(line.index, 2)
        if not PREFIX.match(block.text) or page.prose[block.index] > Prose.FULL_SENTENCE
    )
    opening = next(following, None)
    if opening is None or page.prose[opening.index] < Prose.FULL_SENTENCE or not is_reporting(opening.text):
        return False
    return word_count(line.text) >= SURE_HEADLINE_WORDS and classify_line(line.text, False) == Line.STORY


def _is_fuller_line(line: Block, kicker: str) -> bool:
    text = line.text
    is_fuller = _MUCH_LONGER * len(kicker) < len(text) <= _MAX_UNMARKED_CHARS
    return is_fuller and not text.endswith(".") and not is_dateline(text)


def _unmarked_headline(page: Reading) -> Headline | None:
    """With no heading at all, the line just before the date, or just before the text."""
    for block in page.blocks[:_MAX_CANDIDATES]:
        text = block.text.lstrip(_BULLETS)
        fits = _MIN_UNMARKED_CHARS <= len(text) <= _MAX_UNMARKED_CHARS
        if not fits or block.link_chars or text.endswith(".") or is_name_like(text):
            continue
        if page.zone(block.node) & Hint.NOT_BODY or _SLOGAN.search(text) or page.is_site_name(text):
            continue
        following = page.after(block.index, 1)
        if word_count(text) < SURE_HEADLINE_WORDS and any(_is_fuller_line(line, text) for line in following):
            continue  # a kicker
        headline = Headline(text, block, block.index)
        is_under_date = page.prose_after(block.index, 1) > Prose.FULL_SENTENCE and is_only_a_date(
            page.blocks[max(0, block.index - 1)].text
        )
        is_placed = is_under_date or _is_dated(headline, page) or _heads_a_report(block, page)
        if is_placed and not is_dateline(text):
            return headline
    return None
