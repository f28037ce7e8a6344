"""One page with all that is known before looking for its story; shared by the field finders."""

from __future__ import annotations

import re
from itertools import accumulate
from urllib.parse import urlsplit

from crawler.extract.hints import Hint
from crawler.extract.links import Resolver, has_slug
from crawler.extract.measures import Linked, Prose
from crawler.extract.metadata import Metadata
from crawler.extract.outline import Block, Node, Outline
from crawler.extract.records import PageContext
from crawler.extract.template import block_hash
from crawler.extract.wording import ends_sentence, key, plain
from ir.urls import is_web_url

_TITLE_SEPARATOR = re.compile(r"\s+(?:[-–—|»«·•/:~>]|::|>>|--)\s+|\s*\|\s*")
_SENTENCE_BREAK = re.compile(r"[a-zà-ú]{4}\. [A-ZÀ-Ú]")

# How much of a block's length counts as prose.
_MAX_BLOCK_WEIGHT = 1000  # so that one wall of legal text cannot outweigh a story
_MIN_UNLINKED_SHARE = 0.4  # with less, it is a list of links
_MAX_HEADING_CHARS = 250  # a longer heading is a paragraph in large type
_MAJOR_HEADINGS, _MINOR_HEADING = 3, 0.5  # h4 to h6 with a full stop may be one too
_MAX_EXCERPT_CHARS, _EXCERPT = 400, 0.3  # cut short by an ellipsis, as a card's text is
_MAX_UNSTOPPED_CHARS = 160  # longer than a headline, so prose even without a full stop
_SHORT_LINE_CHARS, _SHORT_LINE, _LONG_LINE = 90, 0.15, 0.5  # no full stop: details, or perhaps a subtitle

# A class such as "sidebar" is not believed of a box that holds this much of the page's prose.
_WRAPPER_PROSE, _WRAPPER_SHARE = 300, 0.7
_SURE_BODY_PROSE = 600  # nor around a marked body with several paragraphs

_MAX_SITE_NAME_WORDS, _MAX_SITE_NAME_CHARS = 6, 50  # more is a headline or a slogan
_LOGO_WITHIN_LINKS = 15  # it links to the front page, from the top of the page


class Reading:
    def __init__(self, outline: Outline, metadata: Metadata, context: PageContext) -> None:
        self.outline = outline
        self.blocks = outline.blocks
        self.metadata = metadata
        self.context = context
        known = context.url if is_web_url(context.url) else ""
        self.resolver = Resolver(known or metadata.canonical or metadata.meta("og:url"), metadata.base)
        self.canonical = self.resolver.absolute(metadata.canonical or metadata.metas.get("og:url"))
        # Many sites name their front page as every page's canonical address.
        stated = self.canonical if self.canonical and _place(self.canonical) != ("", "") else ""
        self.url = known or stated
        self.hashes = [block_hash(block.text, f"{block.box.tag} {block.box.depth}") for block in self.blocks]
        self.prose = [_prose_weight(block) for block in self.blocks]
        self._prose_before = [0.0, *accumulate(self.prose)]
        self._links_before = [0, *accumulate(block.link_chars for block in self.blocks)]
        self._chars_before = [0, *accumulate(len(block.text) for block in self.blocks)]
        self.site_names = self._site_names()
        self._zones: dict[Node, int] = {}
        self._headline: Block | None = None

    def after(self, index: int, count: int) -> list[Block]:
        return self.blocks[index + 1 : index + 1 + count]

    def before(self, index: int, count: int) -> list[Block]:
        return self.blocks[max(0, index - count) : index]

    def prose_after(self, index: int, count: int) -> float:
        return self.prose_in(index + 1, index + 1 + count)

    def prose_in(self, first: int, last: int) -> float:
        return self._prose_before[min(last, len(self.blocks))] - self._prose_before[first]

    def link_share(self, node: Node) -> float:
        chars = self._chars_before[node.last] - self._chars_before[node.first]
        return (self._links_before[node.last] - self._links_before[node.first]) / max(chars, 1)

    def is_template(self, block: Block) -> bool:
        return self.hashes[block.index] in self.context.template

    def anchor_on(self, headline: Block) -> None:
        """From now on, what holds the headline is a wrapper, whatever its class says."""
        self._headline = headline
        self._zones.clear()

    def is_headline(self, block: Block) -> bool:
        return block is self._headline

    def holds_headline(self, node: Node) -> bool:
        return self._headline is not None and node.holds(self._headline)

    def is_in_own_article(self, node: Node) -> bool:
        """The nearest `<article>` around the node is the headline's."""
        above = node.marked
        while above is not None and above.tag != "article":
            above = above.marked
        return above is not None and self.holds_headline(above)

    def zone(self, node: Node) -> int:
        """The hints of the node and of all around it, but for mere wrappers of the page or the story."""
        path = []
        above = node if node.hints else node.marked
        while above is not None and above not in self._zones:
            path.append(above)
            above = above.marked
        hints = self._zones[above] if above else 0
        for step in reversed(path):
            if (
                step.hints & Hint.BODY
                and not hints & Hint.COMMENTS
                and self.prose_in(step.first, step.last) > _SURE_BODY_PROSE
            ):
                hints = Hint.BODY  # a class such as "with-margin-side" further up does not make it a sidebar
            elif not self._is_wrapper(step):
                hints |= step.hints
            self._zones[step] = hints
        return hints

    def _is_wrapper(self, node: Node) -> bool:
        if self._headline is not None:
            if node.holds(self._headline):
                return True
            if node.hints & Hint.COMMENTS or node.tag in ("aside", "footer", "nav"):
                return False
        most = max(_WRAPPER_PROSE, _WRAPPER_SHARE * self._prose_before[-1])
        return node.size > 2 and self.prose_in(node.first, node.last) > most

    def is_site_name(self, text: str) -> bool:
        return key(text).replace(" ", "") in self.site_names

    def leads_elsewhere(self, block: Block) -> bool:
        """The block is a link, and not to this same page."""
        if block.link_share < Linked.MOST or not block.href or block.href.startswith(("#", "javascript:")):
            return False
        target = self.resolver.absolute(block.href)
        return target is None or _place(target) not in {_place(self.url), _place(self.canonical or self.url)}

    def _site_names(self) -> frozenset[str]:
        metadata = self.metadata
        publisher = metadata.resolve(metadata.article.get("publisher"))
        entities = [*metadata.typed("WebSite", "NewsMediaOrganization"), publisher]
        names = [plain(entity.get("name")) for entity in entities if isinstance(entity, dict)]
        names += [
            self.context.site_name or "",
            metadata.meta("og:site_name"),
            metadata.meta("application-name"),
        ]
        names += [title_parts(name)[0] for name in names if name]
        headline = metadata.article.get("headline")  # some sites state each story's as their name
        names = [n for n in names if len(n.split()) <= _MAX_SITE_NAME_WORDS and n != headline]
        host = (urlsplit(self.url or self.canonical or "").hostname or "").removeprefix("www.")
        names += [host, host.partition(".")[0]]
        fronts = {"/", "/index.php", "/index.html", self.resolver.absolute("/") or "/"}
        for node in self.outline.anchors[:_LOGO_WITHIN_LINKS]:
            href = node.element.get("href") or "#"
            if href in fronts or f"{href}/" in fronts:
                logos = (image.get("alt") or "" for image in node.element.iter("img"))
                names += [n for n in (self.outline.text_of(node), *logos) if len(n) < _MAX_SITE_NAME_CHARS]
        return frozenset(key(name).replace(" ", "") for name in names) - {""}


def title_parts(title: str) -> list[str]:
    return _TITLE_SEPARATOR.split(title)


def _place(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.path.rstrip("/"), "" if has_slug(parts.path) else parts.query


def _prose_weight(block: Block) -> float:
    """Roughly, how many of the block's characters read like a story."""
    text = block.text
    chars = len(text) - block.link_chars
    if chars < Prose.SCRAP or chars < _MIN_UNLINKED_SHARE * len(text):
        return 0.0
    if block.node.heading and chars < _MAX_HEADING_CHARS:
        # Some writers set their paragraphs as minor headings, for the larger type.
        is_paragraph = block.node.heading > _MAJOR_HEADINGS and chars > Prose.PARAGRAPH and text.endswith(".")
        return _MINOR_HEADING * chars if is_paragraph else 0.0
    if chars < _MAX_EXCERPT_CHARS and text.endswith(("...", "…", "…]", "...]", "...)")):
        return _EXCERPT * chars
    is_prose = ends_sentence(text) or chars > _MAX_UNSTOPPED_CHARS
    if is_prose or (chars > Prose.FULL_SENTENCE and _SENTENCE_BREAK.search(text)):
        return float(min(chars, _MAX_BLOCK_WEIGHT))
    return chars * (_LONG_LINE if chars > _SHORT_LINE_CHARS else _SHORT_LINE)
