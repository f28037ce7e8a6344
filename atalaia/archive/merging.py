"""Decides what an imported record adds to an article that is already known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from atalaia.archive.records import Record
from ir import revision
from ir.article import Article
from ir.engine import Engine
from ir.versions import earlier_versions
from ir.writer import Arrival


def arrivals_for(engine: Engine, records: Sequence[Record]) -> list[Arrival]:
    """One for each record, of distinct articles. An old text never replaces a newer one."""
    stored = _stored(engine, [record.article.id for record in records])
    return [Arrival(_merged(engine, record, stored.get(record.article.id))) for record in records]


def _merged(engine: Engine, record: Record, stored: Article | None) -> Article:
    arrived = record.article
    if stored is None:
        return arrived
    # Duplicates differ in their address; the first stands. A record cannot tell that a page came back.
    arrived = replace(
        arrived,
        url=stored.url,
        source_domain=stored.source_domain,
        portal=stored.portal if arrived.portal == arrived.source_domain else arrived.portal,
        portal_city=arrived.portal_city or stored.portal_city,
        portal_tags=arrived.portal_tags or stored.portal_tags,
        date_removed=arrived.date_removed or stored.date_removed,
    )
    if stored.date_publish and stored.date_source != "import" and arrived.date_source == "import":
        arrived = replace(arrived, date_publish=None)  # the date read from the page itself is surer
    if _is_superseded(engine, record, stored):
        # The old record only fills gaps, such as an earlier first sight.
        filled = revision.corrected(arrived, stored)
        return replace(filled, date_publish=stored.date_publish or arrived.date_publish)
    return arrived


def _is_superseded(engine: Engine, record: Record, stored: Article) -> bool:
    if record.seen_at is not None:
        changed_at = stored.date_modify or stored.date_download
        if record.seen_at < changed_at:
            return True
        if record.seen_at > changed_at:
            return False
    # With no time to go by, a text that was already replaced is old: importing twice adds no versions.
    if stored.version == 1 or not revision.is_significant_change(stored, record.article):
        return False
    return any(
        not revision.is_significant_change(old, record.article) for old in earlier_versions(engine, stored)
    )


def _stored(engine: Engine, ids: list[str]) -> dict[str, Article]:
    docs = engine.client.mget(index=engine.alias("articles"), body={"ids": ids})["docs"]
    return {doc["_id"]: Article.from_document(doc["_source"]) for doc in docs if doc.get("found")}
