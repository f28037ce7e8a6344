"""The /health and /metrics endpoints of `up`."""

from __future__ import annotations

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import ThreadingHTTPServer

import psutil
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from atalaia.quiet_handler import QuietHandler
from atalaia.running.report import Report
from atalaia.running.supervisor import Child
from ir.errors import AtalaiaError
from ir.health import STATUS_LABELS, PortalHealth
from ir.outage import outage_problems

_PORTAL_GAUGES: dict[str, tuple[str, Callable[[PortalHealth], float | None]]] = {
    "articles_24h": ("Articles found in the last 24 hours", lambda h: h.articles_24h),
    "dated_ratio": ("Share of articles with a publication date", lambda h: h.dated_share),
    "median_delay_seconds": ("From publication to collection", lambda h: h.median_delay_seconds),
    "last_article_timestamp_seconds": (
        "When the last new article was found",
        lambda h: h.last_article_at.timestamp() if h.last_article_at else None,
    ),
}


@dataclass(frozen=True, eq=False)  # the registry keys collectors by hash
class Monitor(Collector):
    children: Sequence[Child]
    report: Callable[[], Report]

    def problems(self) -> list[str]:
        lasting = [child for child in self.children if not child.is_scheduled]
        found = [f"the {child.name} is not running" for child in lasting if not child.is_running]
        report = self.report()
        return [*found, *filter(None, [report.engine.problem]), *outage_problems(report.portals)]

    def collect(self) -> Iterator[Metric]:
        report = self.report()
        yield GaugeMetricFamily("atalaia_engine_up", "Whether the engine answers", report.engine.available)
        if report.engine.articles is not None:
            yield GaugeMetricFamily("atalaia_articles", "Stored articles", report.engine.articles)
        yield GaugeMetricFamily("atalaia_outbox_pending", "Articles waiting for the engine", report.pending)
        yield GaugeMetricFamily("atalaia_quarantined", "Articles the engine rejected", report.quarantined)
        yield from self._process_metrics()
        yield from _portal_metrics(report.portals)

    def _process_metrics(self) -> Iterator[Metric]:
        running = GaugeMetricFamily("atalaia_process_up", "Whether it runs", labels=["process"])
        restarts = CounterMetricFamily("atalaia_process_restarts", "Restarts after dying", labels=["process"])
        memory = GaugeMetricFamily("atalaia_process_memory_bytes", "Resident memory", labels=["process"])
        for child in self.children:
            running.add_metric([child.name], child.is_running)
            restarts.add_metric([child.name], child.restarts)
            with suppress(psutil.Error):
                resident = sum(psutil.Process(p.pid).memory_info().rss for p in list(child.processes))
                memory.add_metric([child.name], resident)
        yield from (running, restarts, memory)


def _portal_metrics(portals: Sequence[PortalHealth]) -> Iterator[Metric]:
    status = GaugeMetricFamily("atalaia_portal_status", "1 for its status", labels=["portal", "status"])
    for health in portals:
        for state in STATUS_LABELS:
            status.add_metric([health.portal, state], health.status == state)
    yield status
    for name, (meaning, read) in _PORTAL_GAUGES.items():
        gauge = GaugeMetricFamily(f"atalaia_portal_{name}", meaning, labels=["portal"])
        for health in portals:
            if (value := read(health)) is not None:
                gauge.add_metric([health.portal], value)
        yield gauge


@contextmanager
def serve_monitor(monitor: Monitor, host: str, port: int) -> Iterator[None]:
    registry = CollectorRegistry()
    registry.register(monitor)

    class Handler(QuietHandler):
        def do_GET(self) -> None:
            try:
                self._answer(self.path.partition("?")[0])
            except (AtalaiaError, OSError, sqlite3.Error) as error:  # the data folder cannot be read
                self._reply_health([str(error)])

        def _answer(self, path: str) -> None:
            if path == "/metrics":
                self.reply(200, CONTENT_TYPE_LATEST, generate_latest(registry))
            elif path == "/health":
                self._reply_health(monitor.problems())
            else:
                self.reply(404, "text/plain", b"try /health or /metrics\n")

        def _reply_health(self, problems: list[str]) -> None:
            body = json.dumps({"status": "failing" if problems else "ok", "problems": problems})
            self.reply(503 if problems else 200, "application/json", body.encode())

    with ThreadingHTTPServer((host, port), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
