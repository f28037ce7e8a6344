"""Stories that a page carries only as data for its scripts: JSON-LD, Next.js, Nuxt and the like."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from crawler.extract.metadata import Json
from crawler.extract.reading import Reading
from crawler.extract.script_data import json_at, script_values
from crawler.extract.tables import Tables
from crawler.extract.titles import MAX_TITLE_CHARS, stated_titles
from crawler.extract.wording import key, plain

_TABLES = Tables(__name__)
_TITLES = _TABLES.words("titles")
_BODIES = _TABLES.words("bodies")
_DATES = _TABLES.words("dates")
_AUTHORS = _TABLES.words("authors")
_ADDRESSES = _TABLES.words("addresses")
_WRAPPERS = _TABLES.words("wrappers")
_CHILDREN = _TABLES.words("children")
_NOT_TEXT = re.compile(r"image|photo|video|embed|gallery|caption|related|^ads?$", re.IGNORECASE)
_LISTS = _TABLES.pattern("lists")
_MARKUP = re.compile(r"<(?:p|br|div|h\d|li)\b", re.IGNORECASE)
_MARKDOWN = _TABLES.pattern("markdown")
_MIN_BODY_CHARS = 60  # a shorter "text" is a button's or a card's
_MIN_SLUG_CHARS = 9  # a shorter step of the address is a section, which many records share
_MIN_DATE_CHARS = 8  # as in "20251205"
_MAX_WRAPPERS = 3
_MAX_VALUES = 200_000
_MAX_DEPTH = 12


@dataclass(frozen=True, slots=True)
class EmbeddedStory:
    title: str
    markup: str
    date: object = None
    authors: object = None


def find_embedded(page: Reading, headline: str | None, may_guess: bool) -> EmbeddedStory | None:
    """The story in the page's data that has its title or address; or, on a guess, the only one there."""
    article = page.metadata.article
    if len(markup := _markup(article.get("articleBody"))) >= _MIN_BODY_CHARS:
        return EmbeddedStory(plain(article.get("headline"), MAX_TITLE_CHARS) or headline or "", markup)
    titles = {key(title) for title in (*stated_titles(page), headline or "")} - {""}
    parts = urlsplit(page.url)
    steps = set(re.split(r"[/=&]", f"{parts.path.removesuffix('.html')}/{parts.query}")) - {""}
    alone: dict[str, EmbeddedStory] = {}
    for fields, is_listed in _records(page):
        story = _story(fields)
        if story is None:
            continue
        addresses = {
            str(fields[n]).rstrip("/").rpartition("/")[2]
            for n in _ADDRESSES
            if isinstance(fields.get(n), str)
        }
        if key(story.title) in titles or any(len(step) >= _MIN_SLUG_CHARS for step in addresses & steps):
            return story
        if not is_listed:
            alone.setdefault(story.title, story)
    is_front = bool(page.url) and not steps
    return next(iter(alone.values())) if may_guess and len(alone) == 1 and not is_front else None


def _records(page: Reading) -> Iterator[tuple[Json, bool]]:
    """Every object with a title, and whether it is one of several."""
    stack = [(value, False) for value in script_values(page.metadata.scripts, _TITLES)][::-1]
    seen: set[int] = set()
    while stack and len(seen) < _MAX_VALUES:
        value, is_listed = stack.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, dict):
            fields = {name.lower().replace("_", ""): item for name, item in value.items()}
            if any(name in fields for name in _TITLES):
                yield fields, is_listed
            for name, item in reversed(value.items()):
                if isinstance(item, dict | list):
                    stack.append((item, is_listed or _LISTS.search(name) is not None))
        elif isinstance(value, list):
            is_listed = is_listed or sum(isinstance(item, dict) for item in value) > 1
            stack += [(item, is_listed) for item in reversed(value) if isinstance(item, dict | list)]


def _story(fields: Json) -> EmbeddedStory | None:
    title = next(
        (text for name in _TITLES if (text := plain(_unwrap(fields.get(name)), MAX_TITLE_CHARS))), ""
    )
    markup = max((_markup(fields[name]) for name in _BODIES if name in fields), key=len, default="")
    if not title or len(markup) < _MIN_BODY_CHARS:
        return None
    stamps = (value for name in _DATES if isinstance(value := fields.get(name), str | int))
    date = next((stamp for stamp in stamps if len(str(stamp)) >= _MIN_DATE_CHARS), None)
    authors = next((_unwrap(fields[name]) for name in _AUTHORS if fields.get(name)), None)
    return EmbeddedStory(title, markup, date, authors)


def _unwrap(value: object) -> object:
    for _ in range(_MAX_WRAPPERS):
        if not isinstance(value, dict) or "name" in value:
            break
        value = next((value[name] for name in _WRAPPERS if value.get(name)), value)
    return value


def _markup(value: object) -> str:
    if isinstance(value, dict) and isinstance(inner := _unwrap(value), str):
        value = inner
    if isinstance(value, str) and value.startswith(('{"', "[{")):
        value = json_at(value, 0)
    if not isinstance(value, str):
        return "".join(_rich_text(value, 0, set()))
    text = html.unescape(value) if "&lt;p" in value else value
    if _MARKUP.search(text):
        return text
    return "".join(f"<p>{line}</p>" for line in _MARKDOWN.sub("", text).splitlines() if line.strip())


def _rich_text(value: object, depth: int, seen: set[int]) -> Iterator[str]:
    """Editors store a story as a tree of paragraphs and text runs; the formats differ only in names."""
    if isinstance(value, str):
        yield f"<p>{value}</p>" if depth <= 1 else value
    if depth > _MAX_DEPTH or not isinstance(value, dict | list) or id(value) in seen:
        return
    seen.add(id(value))
    if isinstance(value, list):
        for item in value:
            yield from _rich_text(item, depth + 1, seen)
        return
    kind = str(value.get("type") or value.get("nodeType") or value.get("_type") or "").lower()
    if _NOT_TEXT.search(kind):
        return
    is_run = depth > 1 and kind in ("", "text", "span", "link", "hyperlink", "a", "strong", "em")
    yield "" if is_run else "<p>"
    text = next(
        (v for name in ("text", "value", "html", "content") if isinstance(v := value.get(name), str)), None
    )
    if text is not None:
        yield text
    else:
        for name in _CHILDREN:
            if isinstance(value.get(name), dict | list):
                yield from _rich_text(value[name], depth + 1, seen)
    yield "" if is_run else "</p>"
