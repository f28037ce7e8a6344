"""What a site's feeds and sitemaps list, which may be more than its links reach."""

from __future__ import annotations

from collections import deque
from collections.abc import AsyncGenerator, Sequence
from datetime import datetime
from urllib.parse import urljoin

from crawler.discovery import hints
from crawler.discovery.entries import Entry, SourceContext
from crawler.fetch.errors import FetchError
from crawler.saving.reading import Lead, Tools
from crawler.saving.terms import Terms
from crawler.workers.pool import WorkError
from ir.urls import clean_url

_MAX_FEEDS = 2
_MAX_SOURCES = 12
_MAX_UNPACKED_BYTES = 50 * 1024 * 1024  # the most that the sitemap protocol allows


async def listed_pages(
    tools: Tools, terms: Terms, feeds: Sequence[str], since: datetime | None
) -> AsyncGenerator[list[Lead], None]:
    """One list for each source. With `since`, only what is dated after it."""
    try:
        sitemaps = (await tools.fetcher.robots(terms.site, terms.front)).sitemaps
    except FetchError:
        return
    waiting = deque([*feeds[:_MAX_FEEDS], *(sitemaps or [urljoin(terms.front, "/sitemap.xml")])])
    timezone = tools.listed.portal_of(terms.front).timezone
    read: set[str] = set()
    while waiting and len(read) < _MAX_SOURCES:
        if (url := waiting.popleft()) in read:
            continue
        read.add(url)
        try:
            reply = await tools.fetcher.get(terms.site, url, pages_only=False)
            context = SourceContext(reply.url, terms.scope, timezone, _MAX_UNPACKED_BYTES, reply.content_type)
            content = await tools.extractor.parse_source(reply.body, context)
        except (FetchError, WorkError):
            continue  # most sites lack one or the other, and their links still lead to their pages
        if content is None:
            continue
        entries = sorted(content.entries, key=lambda entry: -entry.latest.timestamp() if entry.latest else 0)
        if content.kind == "index":
            waiting.extend(entry.url for entry in entries if not entry.latest or _is_after(entry, since))
            continue
        yield [
            Lead(clean_url(entry.url), 1, entry.title, entry.published)
            for entry in entries
            if _is_after(entry, since)
            and not (hints.is_unwanted(entry.url) or hints.is_never_article(entry.url))
        ]


def _is_after(entry: Entry, since: datetime | None) -> bool:
    return since is None or (entry.latest is not None and entry.latest >= since)
