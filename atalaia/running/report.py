"""How an installation is doing, for `status`, /health and /metrics."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from crawler.outbox import backlog
from crawler.portal import Portal
from ir.article import Document
from ir.disk import diagnose, disk_trouble
from ir.engine import ENGINE_ERRORS, Engine
from ir.health import PortalHealth, read_health


@dataclass(frozen=True)
class EngineReport:
    url: str
    available: bool
    server: str | None = None
    problem: str | None = None
    articles: int | None = None
    articles_with_older_rules: int | None = None


@dataclass(frozen=True)
class Report:
    engine: EngineReport
    pending: int
    quarantined: int
    portals: list[PortalHealth] = field(default_factory=list)


def gather_report(engine: Engine, data_dir: Path, portals: Sequence[Portal], rules_version: str) -> Report:
    waiting = backlog(data_dir)
    try:
        server = engine.describe()
        total = _count(engine, {"match_all": {}})
        current = _count(engine, {"term": {"rules_version": rules_version}})
        known = {health.portal: health for health in read_health(engine)}
        state = EngineReport(
            engine.address, True, server, disk_trouble(engine), total, max(0, total - current)
        )
    except ENGINE_ERRORS as error:
        state, known = EngineReport(engine.address, False, problem=diagnose(engine, error)), {}
    now = datetime.now(UTC)
    health = [
        known.get(p.name) or PortalHealth(portal=p.name, url=p.url, status="unknown", checked_at=now)
        for p in portals
    ]
    return Report(state, waiting.pending, waiting.quarantined, health)


def _count(engine: Engine, query: Document) -> int:
    return int(engine.client.count(index=engine.alias("articles"), body={"query": query})["count"])
