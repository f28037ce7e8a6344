"""Loads a source's records through the writer, a batch at a time."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any

from atalaia.archive.merging import arrivals_for
from atalaia.archive.records import BadRecordError, EmptyPageError, PortalDirectory, Record, read_record
from atalaia.archive.sources import Entry
from atalaia.archive.twins import with_twins_joined
from ir.enrich.pipeline import enrich
from ir.enrich.rules import Rules
from ir.errors import AtalaiaError
from ir.writer import ArticleWriter

# The indexer's lock is held for one batch, so a running watch waits a second or two at most.
BATCH_ARTICLES = 300
_BATCH_CHARS = 8_000_000
_RETRY_WAITS_SECONDS = (1, 2, 4, 8, 15)

_Batch = list[tuple[str, Record]]


@dataclass
class Importer:
    writer: ArticleWriter
    portals: PortalDirectory
    report: Callable[[str], None]  # told of each record that is not loaded
    # By the writer's result, or "empty" for pages without an article, or "bad".
    counts: Counter[str] = field(default_factory=Counter)

    def load(self, entries: Iterable[Entry], reached: Callable[[Any], None]) -> None:
        """`reached` is given a position once everything up to it is in the engine."""
        for batch, position in self._enriched_ahead(self._batches(entries)):
            places, records = zip(*batch, strict=True)
            joined = with_twins_joined(self.writer.engine, records)
            for distinct in _rounds(list(zip(places, joined, strict=True))):
                self._write(distinct)
            reached(position)

    def _enriched_ahead(self, batches: Iterable[tuple[_Batch, Any]]) -> Iterator[tuple[_Batch, Any]]:
        """Tags the next batch while the engine works on this one. `enrich` remembers, for the writer."""

        def prepare(batch: _Batch, rules: Rules) -> None:
            for _, record in batch:
                enrich(record.article, rules)

        previous = None
        with futures.ThreadPoolExecutor(1) as pool:
            for current in batches:
                prepared = pool.submit(prepare, current[0], self.writer.rules())
                if previous:
                    yield previous
                futures.wait([prepared])  # the writer meets any failure again, and reports it
                previous = current
        if previous:
            yield previous

    def _batches(self, entries: Iterable[Entry]) -> Iterator[tuple[_Batch, Any]]:
        batch: _Batch = []
        chars = 0
        for entry in entries:
            if record := self._read(entry):
                batch.append((entry.place, record))
                chars += len(record.article.maintext)
            if len(batch) == BATCH_ARTICLES or chars > _BATCH_CHARS:
                yield batch, entry.position
                batch, chars = [], 0
        if batch:
            yield batch, entry.position

    def _read(self, entry: Entry) -> Record | None:
        try:
            if isinstance(entry.value, BadRecordError):
                raise entry.value
            return read_record(entry.value, self.portals, datetime.now(UTC))
        except EmptyPageError:
            self.counts["empty"] += 1
        except BadRecordError as error:
            self._refuse(entry.place, str(error))
        return None

    def _write(self, batch: _Batch) -> None:
        for wait in (0, *_RETRY_WAITS_SECONDS):
            time.sleep(wait)
            with self.writer.lock:
                outcomes = self.writer.write(arrivals_for(self.writer.engine, [r for _, r in batch]))
            deferred = []
            for (place, record), outcome in zip(batch, outcomes, strict=True):
                if outcome.result == "deferred":
                    deferred.append((place, record))
                    reason = outcome.reason
                elif outcome.result == "rejected":
                    self._refuse(place, f"the engine rejected it: {outcome.reason}")
                else:
                    self.counts[outcome.result] += 1
            if not (batch := deferred):
                return
        raise AtalaiaError(f"the engine is not accepting writes ({reason})")

    def _refuse(self, place: str, reason: str) -> None:
        self.counts["bad"] += 1
        self.report(f"{place}: {reason}")


def _rounds(batch: _Batch) -> Iterator[_Batch]:
    """Each article at most once a round, its oldest record first."""
    by_id: dict[str, _Batch] = {}
    for item in batch:
        by_id.setdefault(item[1].article.id, []).append(item)
    for items in by_id.values():
        items.sort(key=lambda item: _age(item[1]))
    for row in zip_longest(*by_id.values()):
        yield [item for item in row if item]


def _age(record: Record) -> tuple[datetime, int]:
    """Of two addresses found together, the shorter is the article's own."""
    return record.seen_at or record.article.date_download, len(record.article.url)
