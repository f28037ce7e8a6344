"""The headline that a reader sees."""

from __future__ import annotations

import re
from dataclasses import dataclass

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.date_text import OPENING_DATE, is_dateline, is_only_a_date
from crawler.extract.hints import Hint
from crawler.extract.names import PREFIX
from crawler.extract.outline import Block, Node
from crawler.extract.page_kinds import is_marked_as_story
from crawler.extract.reading import Reading, title_parts
from crawler.extract.titles import MAX_TITLE_CHARS, stated_titles, whole_heading
from crawler.extract.wording import is_name_like, is_proper_name, is_reporting, key, words

_BY_LEVEL = {0: 0.0, 1: 4.0, 2: 2.2, 3: 1.6, 4: 1.2, 5: 1.0, 6: 1.0}
_MIN_SCORE = 3.4
_SURE_SCORE = 6.0
_MAX_PLACING = 4.0
_BULLETS = "»›>•·:| "
_MAX_CANDIDATES = 1500
# Many sites give a story's page the heading, and even the title, of its section.
_SECTION = re.compile(
    r"(?:(?:ver|ler|detalhes? d[ae]|sala de) )?(?:noticias?|materias?|artigos?|blog|imprensa|detalhes?"
    r"|geral|policia|policial|politica|economia|esportes?|cidades?|regiao|regional|local|destaques?"
    r"|cotidiano|seguranca|saude)"
)
_OUTLET = re.compile(
    r"\b(?:jornal|portal|gazeta|folha|tribuna|di[aá]rio|correio|blog|r[aá]dio|revista|not[ií]cias|news"
    r"|online|fm)\b",
    re.IGNORECASE,
)
_SLOGAN = re.compile(
    r"^(?:o |a |as )?(?:seu |sua |maior |melhor |principais )*(?:(?:portal|site|fonte) de "
    r"(?:not[ií]cias|informa)|not[ií]cias d[eoa]\b.* regi[aã]o)",
    re.IGNORECASE,
)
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
    is_generic = len(title.split()) < 5 or is_proper_name(title) or _SLOGAN.search(title) is not None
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
    openings = {text.split()[0][:3] for text in keys}
    top, best = _MIN_SCORE, None
    seen = skip_to = 0
    for block in page.blocks:
        if block.index < skip_to or not 3 <= len(block.text) <= MAX_TITLE_CHARS:
            continue
        looks = _looks(block)
        if not looks and (block.link_chars or key(block.text[:12]).partition(" ")[0][:3] not in openings):
            continue
        if (seen := seen + 1) > _MAX_CANDIDATES:
            break
        text, last = whole_heading(block, page, keys)
        skip_to = last + 1
        agreement = max((_agreement(text, *one) for one in stated), default=0.0)
        score = looks + 6 * agreement
        if score + _MAX_PLACING <= top or text == but or (not looks and agreement < 0.8):
            continue
        score += _placing(block, last, text, page)
        if score <= top or page.is_site_name(text) or (agreement < 0.9 and is_only_a_date(text)):
            continue
        if agreement >= 0.8 or classify_line(text, False) == Line.STORY:
            top, best = (
                score,
                Headline(_without_suffix(_without_prefix(text), page), block, last, agreement >= 0.6),
            )
    return top, best


def _without_prefix(text: str) -> str:
    date = OPENING_DATE.match(text)
    return text[date.end() if date else 0 :].lstrip(_BULLETS) or text


def _without_suffix(text: str, page: Reading) -> str:
    """Some sites fill the heading with the window's title."""
    headline, _, suffix = text.rpartition(" | ")
    is_site = page.is_site_name(suffix) or (is_name_like(suffix) and _OUTLET.match(suffix))
    return headline if headline.count(" ") >= 3 and is_site else text


def _is_above_menu(headline: Headline, page: Reading) -> bool:
    """A lesser heading before the page's first links, which follow at once: where a slogan stands."""
    block, anchors = headline.block, page.outline.anchors
    if block is None or block.node.heading == 1 or len(anchors) < 4 or anchors[1].start < block.start:
        return False
    if len(title_parts(page.metadata.title)) < 2:  # a slogan comes with the site's name
        return False
    is_menu = not any(_ACTION.match(node.element.get("href") or "") for node in anchors[:4])
    return (
        is_menu
        and anchors[1].first <= headline.last + 2
        and not page.prose_in(headline.last + 1, anchors[3].first)
    )


def _is_dated(headline: Headline, page: Reading) -> bool:
    following = page.blocks[headline.last + 1 : headline.last + 4]
    return any(is_dateline(block.text) for block in following) and (
        page.prose_in(headline.last + 1, headline.last + 10) > 60
    )


def _looks(block: Block) -> float:
    node = block.node
    score = _BY_LEVEL[node.heading]
    hints, is_large = 0, False
    step: Node | None = node
    for _ in range(4):
        if step is None or step.last - step.first > 2:
            break
        hints |= step.hints
        is_large = is_large or (not node.heading and not block.link_chars and _is_large(step))
        step = step.parent
    score += 1.5 * bool(hints & Hint.TITLE) + 2.0 * is_large + 0.8 * (block.is_bold and not node.heading)
    return score - 2.5 if score and hints & (Hint.SUBTITLE | Hint.DATE) else score


def _is_large(node: Node) -> bool:
    if node.tag == "font" and (node.element.get("size") or "") in ("4", "5", "6", "7", "+1", "+2", "+3"):
        return True
    match = _FONT_SIZE.search(node.element.get("style") or "")
    return node.tag == "big" or (match is not None and (bool(match[2]) or int(match[1]) >= 18))


def _agreement(text: str, stated: str, stated_words: set[str]) -> float:
    own = words(text)
    if not own:
        return 0.0
    joined = " ".join(own)
    if joined == stated:
        return 1.0
    if len(own) >= 4 and len(stated_words) >= 4 and (joined in stated or joined.startswith(stated)):
        return 0.9 if len(joined) < 1.5 * len(stated) else 0.6
    shared = len(stated_words.intersection(own)) / max(len(stated_words), len(set(own)))
    return 0.9 * shared if shared > 0.25 else 0.0


def _placing(block: Block, last: int, text: str, page: Reading) -> float:
    count = text.count(" ") + 1
    score = 1.5 if count >= 4 else 0.0 if count == 3 else -2.0
    if len(text) > 130 and text.endswith("."):
        score -= 2
    if count <= 3 and _SECTION.fullmatch(key(text)):
        score -= 6
    zone = page.zone(block.node)
    if zone & Hint.ELSEWHERE:
        score -= 3
    if zone & (Hint.HIDDEN | Hint.CAPTION):
        score -= 2.5
    if page.leads_elsewhere(block):
        score -= 3 if page.url else 1.5
    if page.is_template(block):
        score -= 4
    if _is_masthead(block, last, text, page):
        score -= 10
    near, far = page.prose_in(last + 1, last + 9), page.prose_in(last + 1, last + 40)
    return score + min(1.0, near / 150) + 1.5 * min(1.0, far / 300)


def _is_masthead(block: Block, last: int, text: str, page: Reading) -> bool:
    """The site's name or slogan, on a page whose metadata does not tell it from a headline."""
    if (
        len(text) > 70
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
        for b in page.blocks[last + 1 : last + 7]
        if b.link_share > 0.8 and not page.zone(b.node) & Hint.ASIDE
    ]
    return bool(
        is_logo
        or _OUTLET.search(text)
        or (len(menu) >= 3 and not page.prose_in(last + 1, menu[2].index) > 50)
    )


def _heads_a_report(line: Block, page: Reading) -> bool:
    following = (
        block
        for block in page.blocks[line.index + 1 : line.index + 3]
        if not PREFIX.match(block.text) or page.prose[block.index] > 60
    )
    opening = next(following, None)
    if opening is None or line.text.count(" ") < 4 or page.prose[opening.index] < 60:
        return False
    return is_reporting(opening.text) and classify_line(line.text, False) == Line.STORY


def _is_fuller_line(line: Block, kicker: str) -> bool:
    text = line.text
    return 1.5 * len(kicker) < len(text) <= 160 and not text.endswith(".") and not is_dateline(text)


def _unmarked_headline(page: Reading) -> Headline | None:
    """With no heading at all, the line just before the date, or just before the text."""
    for block in page.blocks[:_MAX_CANDIDATES]:
        text = block.text.lstrip(_BULLETS)
        if not 12 <= len(text) <= 160 or block.link_chars or text.endswith(".") or is_name_like(text):
            continue
        if page.zone(block.node) & Hint.NOT_BODY or _SLOGAN.search(text) or page.is_site_name(text):
            continue
        following = page.blocks[block.index + 1 : block.index + 2]
        if text.count(" ") < 4 and any(_is_fuller_line(line, text) for line in following):
            continue  # a kicker
        headline = Headline(text, block, block.index)
        is_under_date = page.prose_in(block.index + 1, block.index + 2) > 60 and is_only_a_date(
            page.blocks[max(0, block.index - 1)].text
        )
        is_placed = is_under_date or _is_dated(headline, page) or _heads_a_report(block, page)
        if is_placed and not is_dateline(text):
            return headline
    return None
