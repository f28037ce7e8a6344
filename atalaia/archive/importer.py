"""Loads a source's records through the writer, a batch at a time."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any

from atalaia.archive.merging import arrivals_for
from atalaia.archive.preparing import prepared_ahead
from atalaia.archive.records import BadRecordError, EmptyPageError, PortalDirectory, Record, read_record
from atalaia.archive.sources import Entry
from atalaia.archive.twins import with_twins_joined
from ir.article import Article
from ir.enrich.pipeline import Prepared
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
    workers: int = 0  # processes that enrich ahead

    def load(self, entries: Iterable[Entry], reached: Callable[[Any], None]) -> None:
        """`reached` is given a position once everything up to it is in the engine."""
        batches = prepared_ahead(self._batches(entries), _articles_of, self.writer.rules(), self.workers)
        for (batch, position), prepared in batches:
            places, records = zip(*batch, strict=True)
            joined = with_twins_joined(self.writer.engine, records)
            for distinct in _rounds(list(zip(places, joined, strict=True))):
                self._write(distinct, prepared)
            reached(position)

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

    def _write(self, batch: _Batch, prepared: dict[str, Prepared]) -> None:
        for wait in (0, *_RETRY_WAITS_SECONDS):
            time.sleep(wait)
            with self.writer.lock:
                arrivals = arrivals_for(self.writer.engine, [record for _, record in batch])
                outcomes = self.writer.write(
                    [replace(a, prepared=prepared.get(a.article.id)) for a in arrivals]
                )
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


def _articles_of(batch: tuple[_Batch, Any]) -> list[Article]:
    return [record.article for _, record in batch[0]]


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
