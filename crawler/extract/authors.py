"""Who signed the story."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from crawler.extract.date_text import is_dateline
from crawler.extract.given_names import is_a_town, looks_like_a_person, opens_with_given_name
from crawler.extract.hints import Hint
from crawler.extract.names import CAREER, MAX_AUTHORS, PREFIX, people
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading, title_parts
from crawler.extract.surroundings import Surroundings
from crawler.extract.wording import is_name_like, key, tidy

_METAS = ("author", "article:author", "dc.creator", "parsely-author", "sailthru.author", "autor", "byl")
_INNER_PREFIX = re.compile(
    rf"(?:^|(?<=[\d|•·,(–—-] )|(?<=\dmin )|(?<=\dh )|(?<=[|•·(]))(?:{PREFIX.pattern})", re.IGNORECASE
)
_OTHER_CREDIT = re.compile(r"(?i)(?:foto|imagem|editad[oa]|edi[cç][aã]o|revisad[oa])\w*\W*$")
_LABEL_ALONE = re.compile(r"(?i)autor(?:a|es|ia|\(a\))?|texto")
_JOINT = re.compile(r"(?i)\W*(?:(?:e|por)\W+)?")
_LAST_STEP, _ROOT = re.compile(r"[^/=]+/?$"), re.compile(r"(?:(?:https?:)?//[^/]*)?/?")
_AROUND_DATE = re.compile(r"\s[-–—|•·]\s|\b[Hh]á \d+ [a-zê]+|\batrás\b|\d\w*\W*")
# The longest line that may hold names: the less marks it as a byline, the shorter it must be.
_MAX_DETAILS_CHARS = 200  # with a date and a section too
_MAX_CAREER_CHARS = 300  # "Por Ana Lima, jornalista e…"
_MAX_BYLINE_CHARS, _BYLINE_OPENING_CHARS = 120, 100
_MAX_BARE_CHARS, _MAX_DESK_CHARS = 70, 60
_MAX_PARTICLE_CHARS, _MAX_LOWER_WORDS = 3, 2  # a job title may follow a name; more words make a sentence
_MAX_MARKED, _MAX_PIECES, _MAX_BOX_LINES = 40, 20, 4  # an author's box opens with the name

IsSite = Callable[[str], bool]


def is_byline(text: str) -> bool:
    """A line such as "Por Ana Lima", but not a sentence such as "Por volta das 22h, …"."""
    text = text.removeprefix("(")
    if len(text) < _MAX_CAREER_CHARS and (label := PREFIX.match(text)) and (career := CAREER.search(text)):
        name = text[label.end() : career.start()]
        text = text[: career.start()] if " " in name and is_name_like(name) else text
    prefix = PREFIX.match(text) if len(text) < _MAX_BYLINE_CHARS else None
    if prefix is None:
        return text.lower().startswith(("da redação", "da assessoria")) and len(text) < _MAX_DESK_CHARS
    rest = text[prefix.end() :]
    lower = [word for word in rest.split() if word.islower() and len(word) > _MAX_PARTICLE_CHARS]
    return not rest or (not rest[0].islower() and len(lower) <= _MAX_LOWER_WORDS)


def find_authors(page: Reading, around: Surroundings, embedded: object = None) -> tuple[str, ...]:
    is_site = _site_test(page)
    stated = names_in(page.metadata.article.get("author"), page) or names_in(embedded, page)
    head = [*around.below, *around.above]
    shown = _signed(page, head, is_site) or _marked(page, head, is_site)
    shown = _with_fellows(shown or stated, page, head, is_site) or shown
    if shown and not {key(name) for name in shown} <= {key(name) for name in stated}:
        return _distinct(shown)
    # Plugins such as Yoast state "Escrito por" as a Twitter label.
    labelled = (
        page.metadata.meta("twitter:data1") if PREFIX.match(page.metadata.meta("twitter:label1")) else ""
    )
    metas = (people(text, is_site, is_stated=True) for text in (*map(page.metadata.meta, _METAS), labelled))
    return _distinct(
        stated
        or _with_fellows(closing := _signed(page, around.after, is_site), page, around.after, is_site)
        or closing
        or next(filter(None, metas), [])
        or _marked(page, around.after, is_site)
        or _bare(page, around, is_site)
    )


def names_in(value: object, page: Reading) -> list[str]:
    """The people in a JSON value: a name, an object with a name, or a list of either."""
    is_site = _site_test(page)
    names = []
    for item in value[:MAX_AUTHORS] if isinstance(value, list) else [value]:
        entry = page.metadata.resolve(item)
        if isinstance(entry, dict):
            is_person = entry.get("@type") not in ("Organization", "NewsMediaOrganization")
            entry = entry.get("name") or entry.get("nome") or entry.get("displayName") if is_person else None
        for name in entry[:MAX_AUTHORS] if isinstance(entry, list) else [entry]:
            names += people(name, is_site, is_stated=True)
    return names


def _site_test(page: Reading) -> IsSite:
    parts = title_parts(page.metadata.title)
    suffix = key(parts[-1]) if len(parts) > 1 and not page.metadata.meta("og:site_name") else None
    publisher = page.metadata.resolve(page.metadata.article.get("publisher"))
    is_personal = isinstance(publisher, dict) and "Person" in str(publisher.get("@type"))
    owner = publisher.get("name") if isinstance(publisher, dict) and is_personal else None

    def is_site(name: str) -> bool:
        """A blog may bear its author's name."""
        is_person = " " in name and (name == owner or (opens_with_given_name(name) and not is_a_town(name)))
        return (page.is_site_name(name) or key(name) == suffix) and not is_person

    return is_site


def _signed(page: Reading, lines: list[Block], is_site: IsSite) -> list[str]:
    for position, block in enumerate(lines):
        text = block.text
        if _LABEL_ALONE.fullmatch(text):
            text += ":"
        match = _INNER_PREFIX.search(text) if len(text) <= _MAX_DETAILS_CHARS or is_byline(text) else None
        if match is None or _OTHER_CREDIT.search(text[: match.start()]):
            continue
        byline = text[match.start() :]
        if match.end() == len(text):
            byline += " " + " ".join(line.text for line in lines[position + 1 : position + 2])
        is_details = is_byline(byline[:_BYLINE_OPENING_CHARS]) or is_dateline(text)
        if is_details and (names := people(byline, is_site)):
            return _within_fields(names, block, page)
        if is_details and (names := _linked_names(block, page, is_site)):
            return names
    return []


def _linked_names(block: Block, page: Reading, is_site: IsSite) -> list[str]:
    """With only the style sheet between them, several names read as one that is too long."""
    links = [node for node in page.outline.anchors if node.first == block.index][:_MAX_PIECES]
    names = (name for link in links for name in people(page.outline.text_of(link), is_site))
    return [name for name in names if looks_like_a_person(name)]


def _with_fellows(names: list[str], page: Reading, lines: list[Block], is_site: IsSite) -> list[str]:
    """Adds those linked in a row with an author, to addresses like that author's. Empty if none is."""
    indices = {block.index for block in lines}
    links = [node for node in page.outline.anchors if node.first in indices] if names else []
    row: list[Node] = []
    found: list[str] = []
    for link in links[:_MAX_MARKED]:
        if not (name := people(page.outline.text_of(link), is_site)):
            continue
        gap = " ".join(page.outline.pieces[row[-1].end : link.start]) if row else ""
        if _is_fellow(link, row[-1], gap) if row else name[0] in names:
            row.append(link)
            found += name
    return (
        list(dict.fromkeys([*found, *names] if found[:1] == names[:1] else names + found)) if row[1:] else []
    )


def _is_fellow(link: Node, previous: Node, gap: str) -> bool:
    one, other = (_LAST_STEP.sub("", node.element.get("href") or "") for node in (link, previous))
    is_same_folder = one == other and (not _ROOT.fullmatch(one) or "," in gap)  # sections lie there too
    return bool(is_same_folder and _JOINT.fullmatch(gap))


def _within_fields(names: list[str], block: Block, page: Reading) -> list[str]:
    """A name ends with its element. The next one, set apart by the style sheet, holds a town or a section."""
    pieces = map(tidy, page.outline.pieces[block.start : min(block.node.end, block.start + _MAX_PIECES)])
    fields = [piece for piece in pieces if " " in piece and piece.rpartition(" ")[2].istitle()]
    return [next((field for field in fields if name.startswith(f"{field} ")), name) for name in names]


def _marked(page: Reading, lines: list[Block], is_site: IsSite) -> list[str]:
    indices = {block.index for block in lines}
    nodes = [
        node
        for node in page.outline.hinted
        if node.hints & (Hint.AUTHOR | Hint.AUTHOR_LINK)
        and node.first in indices
        and not page.zone(node) & Hint.CAPTION
    ][:_MAX_MARKED]
    names: list[str] = []
    covered = len(page.outline.pieces)
    # Innermost first: the box around a name also holds a job title or a biography.
    for node in reversed(nodes):
        if node.end > covered:
            continue
        is_box = node.size > 1
        if is_box:
            texts = [block.text for block in page.blocks[node.first : node.last][:_MAX_BOX_LINES]]
        else:
            pieces = page.outline.pieces[node.start : node.end][:_MAX_PIECES]
            fields = [piece for piece in pieces if people(piece, is_site)]
            texts = fields if len(fields) > 1 else [page.outline.text_of(node)]
        short = (text for text in texts if len(text) < _MAX_BYLINE_CHARS)
        found = [name for text in short for name in people(text, is_site, is_stated=not is_box)]
        if found:
            names, covered = [*found, *names], node.start
    return [name for name in names if " " in name] or names[:1]


def _bare(page: Reading, around: Surroundings, is_site: IsSite) -> list[str]:
    """Names with no label, alone on a line or sharing the date's."""
    if any(is_byline(block.text) for block in around.below):
        return []  # signed by a desk or an agency
    own = set(around.story)
    names: list[str] = []
    for block in around.below:
        is_major_heading = block.node.heading in (1, 2, 3)
        if is_major_heading or page.zone(block.node) & (Hint.CAPTION | Hint.KICKER | Hint.ASIDE):
            continue
        is_plain = len(block.text) < _MAX_BARE_CHARS and "/" not in block.text and not block.link_chars
        if is_dateline(block.text):
            parts = _AROUND_DATE.split(block.text)
        elif block not in own and is_plain:
            parts = [block.text]
        else:
            continue
        names += [name for part in parts for name in people(part, is_site) if looks_like_a_person(name)]
    return names or _signature(around, is_site)


def _signature(around: Surroundings, is_site: IsSite) -> list[str]:
    """One name alone under the last paragraph. Several would be a list of the story's subjects."""
    lines = [
        block
        for block in around.after[:2]
        if opens_with_given_name(block.text) and looks_like_a_person(block.text)
    ]
    if len(lines) != 1 or lines[0] is not around.after[0] or lines[0].link_chars or lines[0].box.tag == "li":
        return []
    is_announced = any(block.text.endswith(":") for block in around.story[-2:])
    return [] if is_announced else [name for name in people(lines[0].text, is_site) if name == lines[0].text]


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple({key(name): name for name in names}.values())[:MAX_AUTHORS]
