"""The headline that a reader sees."""

from __future__ import annotations

import re
from dataclasses import dataclass

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.date_text import is_dateline, is_only_a_date
from crawler.extract.hints import Hint, hints_of
from crawler.extract.outline import Block, Node, tidy
from crawler.extract.reading import Reading, title_parts
from crawler.extract.wording import is_name_like, key, plain, words

MAX_TITLE_CHARS = 300
_BY_LEVEL = {0: 0.0, 1: 4.0, 2: 2.2, 3: 1.6, 4: 1.2, 5: 1.0, 6: 1.0}
_MIN_SCORE = 3.5
_MAX_CANDIDATES = 1500
# Many sites give a story's page the heading, and even the title, of its section.
_SECTION = re.compile(
    r"(?:(?:ver|ler|detalhes? d[ae]|sala de) )?(?:noticias?|materias?|artigos?|blog|imprensa|detalhes?|geral|policia"
    r"|policial|politica|economia|esportes?|cidades?|regiao|regional|local|destaques?|cotidiano|seguranca|saude)"
)
_OUTLET = re.compile(
    r"\b(?:jornal|portal|gazeta|folha|tribuna|di[aá]rio|correio|blog|r[aá]dio|revista|not[ií]cias|news|online|fm)\b",
    re.IGNORECASE,
)
_SLOGAN = re.compile(
    r"^(?:o |a |as )?(?:seu |sua |maior |melhor |principais )*(?:(?:portal|site|fonte) de (?:not[ií]cias|informa)"
    r"|not[ií]cias d[eoa]\b.* regi[aã]o)",
    re.IGNORECASE,
)
_FONT_SIZE = re.compile(r"font-size\s*:\s*(?:(\d{1,3})(?:\.\d+)?p[xt]|(x*-?large))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Headline:
    text: str
    block: Block | None = None  # None when only the metadata gives it
    last: int = -1  # the index of its last block
    is_stated: bool = False  # the metadata agrees


def stated_titles(page: Reading) -> list[str]:
    """The titles that the metadata and the feed give, best first, without the site's name."""
    metadata = page.metadata
    stated = (
        plain(metadata.article.get("headline")),
        metadata.meta("og:title"),
        plain(page.context.feed_title),
        metadata.meta("twitter:title", "dc.title", "title"),
        metadata.title,
    )
    titles = (_without_site(title[: 2 * MAX_TITLE_CHARS], page) for title in stated if title)
    return [title for title in dict.fromkeys(titles) if title]


def find_headline(page: Reading) -> Headline | None:
    titles = stated_titles(page)
    keys = {key(title) for title in titles} | {key(max(title_parts(title), key=len)) for title in titles}
    keys |= {key(title_parts(title)[0]) for title in titles}
    stated = [(text, set(text.split())) for text in keys if text]
    openings = {word[:3] for text in keys for word in text.split()[:1]}
    best: tuple[float, Headline] | None = None
    seen = skip_to = 0
    for block in page.blocks:
        if block.index < skip_to or not 3 <= len(block.text) <= MAX_TITLE_CHARS:
            continue
        looks = _looks(block)
        if not looks and (block.link_chars or key(block.text[:12])[:3] not in openings):
            continue
        if (seen := seen + 1) > _MAX_CANDIDATES:
            break
        text, last = _whole_heading(block, page, keys)
        skip_to = last + 1
        agreement = max((_agreement(text, *one) for one in stated), default=0.0)
        score = looks + 6 * agreement + _placing(block, last, text, page)
        if score < _MIN_SCORE or (best and score <= best[0]) or (not looks and agreement < 0.8):
            continue
        if page.is_site_name(text) or (agreement < 0.9 and is_only_a_date(text)):
            continue
        if agreement >= 0.8 or classify_line(text, False) == Line.STORY:
            best = score, Headline(text, block, last, agreement >= 0.6)
    if best and (best[1].is_stated or best[0] >= 6 or not titles):
        return best[1]
    title = max(title_parts(titles[0]), key=len) if titles else ""
    if (
        not best
        and (len(title.split()) < 5 or _SLOGAN.search(title))
        and (unmarked := _unmarked_headline(page))
    ):
        return unmarked
    if best and len(title.split()) < 5:
        return best[1]
    if best and best[1].block and not page.leads_elsewhere(best[1].block) and not page.metadata.article:
        return best[1]
    return Headline(title[:MAX_TITLE_CHARS], is_stated=True) if title else None


def _without_site(title: str, page: Reading) -> str:
    parts = title_parts(title)
    for position, part in enumerate(parts):
        if page.is_site_name(part):
            before, after = parts[:position], parts[position + 1 :]
            if not before and not after:
                return ""
            kept = (
                max(before, after, key=lambda side: sum(map(len, side)))
                if not before or len(before[0]) < 20
                else before
            )
            return title[title.find(kept[0]) : title.rfind(kept[-1]) + len(kept[-1])]
    return title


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


def _unmarked_headline(page: Reading) -> Headline | None:
    """With no heading at all, the line that stands just before the date or the byline."""
    for block in page.blocks[:_MAX_CANDIDATES]:
        text, index = block.text, block.index
        if not 25 <= len(text) <= 160 or block.link_chars or text.endswith(".") or text.count(" ") < 4:
            continue
        if page.zone(block.node) & Hint.NOT_BODY or page.prose_in(index + 1, index + 10) < 100:
            continue
        following = page.blocks[index + 1 : index + 4]
        is_line = is_dateline(text) or _SLOGAN.search(text) or page.is_site_name(text)
        if not is_line and any(is_dateline(other.text) and not other.link_chars for other in following):
            return Headline(text, block, index)
    return None


def _whole_heading(block: Block, page: Reading, stated: set[str]) -> tuple[str, int]:
    """Joins a heading's lines, and leaves out a kicker or subtitle that shares its element."""
    heading = block.box
    while heading.parent is not None and heading.parent.heading:
        heading = heading.parent
    if not heading.heading or heading.first != block.index or heading.last - heading.first > 3:
        return block.text, block.index
    pieces = page.outline.pieces[heading.start : heading.end]
    whole = tidy("".join(pieces))
    if len(whole) > MAX_TITLE_CHARS:
        return block.text, block.index
    if sum(not piece.isspace() for piece in pieces) > 1 and key(whole) not in stated:
        longest = tidy(max(pieces, key=len))
        if key(longest) in stated or _rest_is_marked(heading, whole, longest):
            whole = longest
    return whole, heading.last - 1


def _rest_is_marked(heading: Node, whole: str, longest: str) -> bool:
    for child in heading.element:
        text = tidy("".join(map(str, child.itertext())))
        hints = hints_of(str(child.tag), child.get("class"), None, None)
        is_marked = child.tag == "small" or hints & (Hint.KICKER | Hint.SUBTITLE | Hint.DATE | Hint.HIDDEN)
        if is_marked and text != longest and tidy(whole.replace(text, "", 1)) == longest:
            return True
    return False
