"""The entries of an RSS, Atom or JSON feed, as posts."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta, tzinfo
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

import feedparser

from crawler.extract.date_text import read_instant
from crawler.extract.decoding import decode
from crawler.feeds.parsing import load_json_feed
from crawler.posts.post import Post
from crawler.posts.texts import LINK, joined, read_html
from crawler.site import Reply
from crawler.state.records import mark
from ir.urls import clean_url, is_web_url, url_key

# Allows for a date read in the wrong zone.
_CLOCK_SLACK = timedelta(days=1)


class _Entry(NamedTuple):
    id: str
    link: str
    title: str
    body: tuple[str, list[str]]
    published: str | None
    updated: str | None
    author: str


def read_feed(reply: Reply, feed_url: str, zone: tzinfo) -> tuple[list[Post], str | None] | None:
    """Its posts and the address of its older ones, or None when it is no feed."""
    text = decode(reply.body, reply.content_type).lstrip()
    found = _json_feed(text) if text.startswith("{") else _xml_feed(text)
    if found is None:
        return None
    entries, older = found
    links = [_absolute(entry.link, reply.url) for entry in entries]
    uses = Counter(url_key(link) for link in (*links, feed_url, urljoin(feed_url, "/")) if link)
    # Some feeds give every entry the same id.
    ids = Counter(key for key, *_ in {(e.id, e.link, e.title, e.published) for e in entries})
    posts = []
    for entry, link in zip(entries, links, strict=True):
        edited, (body, mentioned) = read_instant(entry.updated, zone), entry.body
        published = read_instant(entry.published, zone) or edited
        is_own_page = bool(link) and uses[url_key(link)] == 1 and not urlsplit(link).fragment
        is_named = is_own_page or bool(link and urlsplit(link).fragment)
        own_id = entry.id if ids[entry.id] == 1 else ""
        key = f"{mark(own_id or (link if is_named else (entry.title or body[:80], entry.published))):x}"
        # Entries that share a page, or have none, still need an address each.
        base = clean_url(link or feed_url)
        spare = f"{base}{'&' if '?' in base else '?'}entrada={key}"
        posts.append(
            Post(
                key=key,
                url=base if is_own_page else spare,
                spare_url=spare,
                title=" ".join(entry.title.split()),
                text=body or entry.title,
                published=published if published and published < reply.fetched_at + _CLOCK_SLACK else None,
                is_day_only=not re.search(r"\d[:h]\d", entry.published or entry.updated or ""),
                edited=edited,
                links=tuple(filter(None, (link, *(_absolute(each, reply.url) for each in mentioned)))),
                author=entry.author,
            )
        )
    return posts, _absolute(older, reply.url) or None


def _xml_feed(text: str) -> tuple[list[_Entry], str] | None:
    headers = {"content-type": "application/xml; charset=utf-8"}
    feed = feedparser.parse(
        io.BytesIO(text.encode(errors="replace")),
        response_headers=headers,
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.get("version"):
        return None
    older = (link.get("href", "") for link in feed.feed.get("links", ()) if link.get("rel") == "next")
    return list(_xml_entries(feed.entries)), next(older, "")


def _xml_entries(items: list[Any]) -> Iterator[_Entry]:
    for item in map(dict, items):
        bodies = map(_read, [*item.get("content", ()), item.get("summary_detail", {})])
        # feedparser takes a guid for the link, even one that is only a number.
        link = "" if item.get("guidislink") and not is_web_url(item.get("link", "")) else item.get("link")
        yield _Entry(
            item.get("id", ""),
            link or "",
            _read(item.get("title_detail", {}))[0],
            max(bodies, key=lambda body: len(body[0])),
            item.get("published"),
            item.get("updated"),
            joined(item.get("author", ""))[:200],
        )


def _json_feed(text: str) -> tuple[list[_Entry], str] | None:
    if (feed := load_json_feed(text)) is None:
        return None
    items, older = feed
    entries = []
    for item in items:
        own = {name: str(value) for name, value in item.items() if isinstance(value, str | int)}
        plain = {"value": own.get("content_text") or own.get("summary", "")}
        body = read_html(own["content_html"]) if own.get("content_html") else _read(plain)
        dates = own.get("date_published"), own.get("date_modified")
        entries.append(
            _Entry(own.get("id", ""), own.get("url", ""), joined(own.get("title", "")), body, *dates, "")
        )
    return entries, older


def _read(content: dict[str, str]) -> tuple[str, list[str]]:
    value = content.get("value", "")
    return read_html(value) if "html" in content.get("type", "") else (joined(value), LINK.findall(value))


def _absolute(link: str, base: str) -> str:
    with suppress(ValueError):
        if link.strip() and is_web_url(url := urljoin(base, link.strip())):
            return url
    return ""
