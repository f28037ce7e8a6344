"""A portal's health, as crawlers publish it to the engine and dashboards read it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import Literal

from elasticsearch import helpers

from ir.article import Document
from ir.engine import Engine

Status = Literal["ok", "warning", "failing", "unknown"]

STATUS_LABELS: dict[Status, str] = {
    "ok": "Normal",
    "warning": "Atenção",
    "failing": "Com falha",
    "unknown": "Sem dados",
}
_INSTANTS = ("checked_at", "last_article_at")


@dataclass(frozen=True, kw_only=True)
class PortalHealth:
    portal: str
    url: str
    status: Status
    checked_at: datetime  # renewed every minute while a crawler runs, so an old value means it stopped
    cause: str | None = None  # a slug such as "dns" or "silent"
    cause_label: str | None = None  # the cause and the advice in Portuguese, for analysts
    advice_label: str | None = None
    detail: str | None = None  # the cause and the advice in English, for the command line
    advice: str | None = None
    last_article_at: datetime | None = None
    articles_24h: int = 0
    usual_24h: float | None = None
    dated_share: float | None = None
    median_delay_seconds: float | None = None
    # Of the recent articles that its feeds, sitemaps and front page list, the share that was stored whole.
    coverage: float | None = None
    listed: int = 0
    missed: int = 0
    missed_reason: str | None = None  # the commonest, as a slug such as "no_body"
    missed_label: str | None = None  # that reason in Portuguese
    missed_detail: str | None = None  # and in English
    missed_examples: tuple[str, ...] = ()  # a few addresses that were missed for that reason

    def to_document(self) -> Document:
        values = {k: v.isoformat() if isinstance(v, datetime) else v for k, v in asdict(self).items()}
        return values | {
            "status_label": STATUS_LABELS[self.status],
            "missed_examples": list(self.missed_examples),
        }

    @classmethod
    def from_document(cls, document: Document) -> PortalHealth:
        values = {f.name: document[f.name] for f in fields(cls) if document.get(f.name) is not None}
        values |= {k: datetime.fromisoformat(values[k]) for k in _INSTANTS if k in values}
        values["missed_examples"] = tuple(values.get("missed_examples", ()))
        return cls(**values)


def publish_health(engine: Engine, reports: Iterable[PortalHealth], listed: Collection[str]) -> None:
    """Stores the reports, and drops those of portals whose name is no longer `listed`."""
    alias = engine.alias("health")
    actions: list[Document] = [
        {"_index": alias, "_id": r.portal, "_source": r.to_document()} for r in reports
    ]
    gone = {report.portal for report in read_health(engine)}.difference(listed)
    actions += [{"_op_type": "delete", "_index": alias, "_id": name} for name in gone]
    helpers.bulk(engine.client, actions, refresh=True, require_alias=True, ignore_status=404)


def read_health(engine: Engine) -> list[PortalHealth]:
    body = {"size": 10_000, "sort": [{"portal": "asc"}]}
    hits = engine.client.search(index=engine.alias("health"), body=body)["hits"]["hits"]
    return [PortalHealth.from_document(hit["_source"]) for hit in hits]
