"""From a fetched page to the extractor's input, and from its answer to an article."""

from __future__ import annotations

from datetime import datetime

from crawler.extract.records import Extraction, PageContext
from crawler.portal import Portal
from crawler.site import Reply
from ir.article import Article


def page_context(
    portal: Portal,
    reply: Reply,
    template: frozenset[int],
    feed_date: datetime | None,
    feed_title: str | None = None,
    hinted_date: datetime | None = None,
) -> PageContext:
    return PageContext(
        url=reply.url,
        fetched_at=reply.fetched_at,
        content_type=reply.content_type,
        timezone=portal.timezone,
        selectors=dict(portal.selectors),
        site_name=portal.name,
        feed_date=feed_date,
        feed_title=feed_title,
        hinted_date=hinted_date,
        template=template,
    )


def article_of(
    portal: Portal, page: Extraction, url: str, first_seen: datetime, *, backfill: bool
) -> Article:
    return Article(
        url=url,
        title=page.title or "",
        maintext=page.maintext or "",
        description=page.description,
        authors=page.authors,
        image_url=page.image_url,
        language=page.language,
        date_publish=page.date_publish,
        date_source=page.date_source,
        date_precision=page.date_precision,
        date_download=first_seen,
        backfill=backfill,
        portal=portal.name,
        portal_city=portal.city,
        portal_tags=portal.tags,
    )
