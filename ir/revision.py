"""What becomes of a stored article when it arrives again: a correction or a new version."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta

from ir.article import Article
from ir.edits import may_change_meaning

_PRECISION = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1), "day": timedelta(days=1)}


def is_significant_change(stored: Article, arrived: Article) -> bool:
    texts = (stored.title, arrived.title), (stored.maintext, arrived.maintext)
    return any(may_change_meaning(before, after) for before, after in texts)


def corrected(stored: Article, arrived: Article) -> Article:
    """The stored article with what was read now. What the new reading lacks is kept."""
    dated = arrived if _has_better_date(stored, arrived) else stored
    # An import that names no portal gets the host as its name, which must not replace a real one.
    listed = stored if stored.portal != arrived.portal == arrived.source_domain else arrived
    return replace(
        stored,
        url=arrived.url,
        source_domain=arrived.source_domain,
        source_kind=stored.source_kind if arrived.source_kind == "portal" else arrived.source_kind,
        title=arrived.title,
        maintext=arrived.maintext,
        portal=listed.portal,
        portal_city=listed.portal_city,
        portal_tags=listed.portal_tags,
        description=arrived.description or stored.description,
        authors=arrived.authors or stored.authors,
        image_url=arrived.image_url or stored.image_url,
        language=arrived.language or stored.language,
        date_publish=dated.date_publish,
        date_source=dated.date_source,
        date_precision=dated.date_precision,
        date_download=min(stored.date_download, arrived.date_download),
        date_removed=arrived.date_removed and (stored.date_removed or arrived.date_removed),
    )


def next_version(stored: Article, arrived: Article, now: datetime) -> Article:
    seen = arrived.date_modify or arrived.date_download
    changed_at = seen if seen > (stored.date_modify or stored.date_download) else now
    return replace(
        corrected(stored, arrived), version=stored.version + 1, date_modify=changed_at, date_indexed=now
    )


def _has_better_date(stored: Article, arrived: Article) -> bool:
    if arrived.date_publish is None or stored.date_publish is None:
        return arrived.date_publish is not None
    was, now = (_PRECISION[article.date_precision or "minute"] for article in (stored, arrived))
    # "Há 2 horas" gives a slightly different instant at every visit; the first reading stands.
    return now < was or (now == was and abs(arrived.date_publish - stored.date_publish) > now)
