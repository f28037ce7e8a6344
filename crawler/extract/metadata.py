"""What a page states about itself for machines: meta tags, link tags and JSON-LD."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from crawler.extract.parsing import Element
from crawler.extract.script_data import json_at
from crawler.extract.wording import plain

Json = dict[str, Any]

_ARTICLE_TYPE = re.compile(r"Article$|BlogPosting$|^Report$", re.IGNORECASE)
_FEED_TYPE = re.compile(r"(rss|atom|rdf)\+xml|feed\+json", re.IGNORECASE)
_WRAPPING = re.compile(r"^[^{\[]*")
_TRAILING_COMMA = re.compile(r",\s*(?=[}\]])")
_MAX_ENTITIES, _MAX_DEPTH = 500, 4
_SAME_HEADLINE_CHARS = 40  # plugins cut a headline short, or add the site's name


@dataclass(slots=True)
class Metadata:
    title: str = ""
    language: str = ""
    base: str = ""
    canonical: str = ""
    metas: dict[str, str] = field(default_factory=dict)  # by lower-case name; the first of each
    feeds: list[str] = field(default_factory=list)
    frames: list[str] = field(default_factory=list)
    body_classes: frozenset[str] = frozenset()
    scripts: list[Element] = field(default_factory=list)
    entities: list[Json] = field(default_factory=list)  # JSON-LD
    article: Json = field(default_factory=dict)  # the entity that describes this page's story
    next: str = ""

    def meta(self, *names: str) -> str:
        return next((text for name in names if (text := plain(self.metas.get(name)))), "")

    def typed(self, *types: str) -> Iterator[Json]:
        return (entity for entity in self.entities if any(name in types for name in _types(entity)))

    def resolve(self, value: object) -> object:
        """Follows a JSON-LD reference to the entity that it names."""
        if isinstance(value, dict) and "@id" in value and "name" not in value and "url" not in value:
            return next((entity for entity in self.entities if entity.get("@id") == value["@id"]), value)
        return value


def read_metadata(root: Element) -> Metadata:
    found = Metadata(language=root.get("lang") or root.get("xml:lang") or "")
    for element in root.iter("meta", "link", "script", "title", "base", "body", "frame"):
        tag, get = element.tag, element.get
        if tag == "meta":
            name = get("property") or get("name") or get("http-equiv") or _head_itemprop(element)
            if name and (content := get("content") or get("value")):
                found.metas.setdefault(name.strip().lower(), content)
        elif tag == "link":
            relations = (get("rel") or "").lower().split()
            if "canonical" in relations:
                found.canonical = found.canonical or get("href") or ""
            elif "next" in relations:
                found.next = found.next or get("href") or ""
            elif "alternate" in relations and _FEED_TYPE.search(get("type") or ""):
                found.feeds.append(get("href") or "")
        elif tag == "script":
            if "ld+json" not in (get("type") or "").lower():
                found.scripts.append(element)
            elif len(found.entities) < _MAX_ENTITIES:
                found.entities += _entities(_load(element.text or ""))[:_MAX_ENTITIES]
        elif tag == "title":
            if not found.title and next(element.iterancestors("svg"), None) is None:
                found.title = plain(element.text)
        elif tag == "base":
            found.base = found.base or get("href") or ""
        elif tag == "frame":
            found.frames.append(get("src") or "")
        else:
            found.body_classes |= frozenset((get("class") or "").lower().split())
    found.article = _own_article(found)
    return found


def _head_itemprop(element: Element) -> str | None:
    """Further down, microdata may describe a related item or a comment."""
    parent = element.getparent()
    return element.get("itemprop") if parent is not None and parent.tag == "head" else None


def _load(text: str) -> object:
    text = _WRAPPING.sub("", text, count=1)
    return json_at(text, 0) or json_at(_TRAILING_COMMA.sub("", text), 0) or _salvage(text)


def _salvage(text: str) -> Json:
    """Templates that paste a quotation unescaped break the JSON, but not its type and dates."""
    pairs = re.findall(r'"(@type|datePublished|dateModified)"\s*:\s*"([^"]{1,60})"', text)
    return dict(reversed(pairs))


def _entities(value: object, depth: int = 0) -> list[Json]:
    if depth > _MAX_DEPTH:
        return []
    if isinstance(value, list):
        return [entity for item in value for entity in _entities(item, depth + 1)]
    if not isinstance(value, dict):
        return []
    return [value, *_entities([value.get("@graph"), value.get("mainEntity")], depth + 1)]


def _types(entity: Json) -> list[str]:
    stated = entity.get("@type")
    names = stated if isinstance(stated, list) else [stated]
    return [name.rpartition("/")[2] for name in names if isinstance(name, str)]


def _own_article(found: Metadata) -> Json:
    """Plugins describe one story several times over; listings and related boxes describe other stories."""
    articles = [e for e in found.entities if any(_ARTICLE_TYPE.search(name) for name in _types(e))]
    headlines = [plain(article.get("headline")).lower()[:_SAME_HEADLINE_CHARS] for article in articles]
    if len(set(headlines) - {""}) > 1:
        stated = f"{found.title} {found.meta('og:title')}".lower()
        own = [a for a, headline in zip(articles, headlines, strict=True) if headline and headline in stated]
        articles = own or (articles[:1] if len(articles) == 2 else [])
    return {name: value for article in reversed(articles) for name, value in article.items() if value}
