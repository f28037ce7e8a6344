"""Draws maps in the background, one at a time, and keeps the latest on disk."""

from __future__ import annotations

import json
import logging
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from ir.engine import Engine
from ir.map.background import draw_map_apart
from ir.map.records import TopicMap
from ir.map.selection import Selection, read_texts

logger = logging.getLogger(__name__)

_KEPT_MAPS = 100
# A map whose page has stopped asking for it is not started.
_ABANDONED_AFTER_SECONDS = 90
_READING_SHARE = 0.1


@dataclass
class Job:
    progress: float | None = None  # None while it waits for its turn
    has_failed: bool = False
    asked_at: float = field(default_factory=time.monotonic)


_jobs: dict[Path, Job] = {}
_turn = threading.Lock()


@dataclass(frozen=True)
class MapStore:
    """A map goes by its selection's fingerprint, which covers the method's version and so the format."""

    folder: Path

    def read(self, key: str) -> TopicMap | None:
        try:
            drawn = TopicMap.from_document(json.loads(self._path(key).read_bytes()))
            self._path(key).touch()
        except (OSError, ValueError, KeyError, TypeError):
            return None
        return drawn

    def job(self, key: str) -> Job | None:
        """A failure is told once, so that asking again tries again."""
        if job := _jobs.get(self._path(key)):
            job.asked_at = time.monotonic()
            if job.has_failed:
                _jobs.pop(self._path(key), None)
        return job

    def start(self, engine: Engine, selection: Selection, seed: int) -> Job:
        fresh = Job()
        job = _jobs.setdefault(self._path(selection.fingerprint), fresh)
        if job is fresh:
            threading.Thread(target=self._run, args=(job, engine, selection, seed), daemon=True).start()
        return job

    def _run(self, job: Job, engine: Engine, selection: Selection, seed: int) -> None:
        path = self._path(selection.fingerprint)
        try:
            with _turn:
                if time.monotonic() - job.asked_at < _ABANDONED_AFTER_SECONDS:
                    self._write(path, _draw(job, engine, selection, seed))
        except Exception:
            logger.exception("a map of %d articles could not be drawn", len(selection.urls))
            job.has_failed = True
        else:
            del _jobs[path]

    def _write(self, path: Path, drawn: TopicMap) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(drawn.to_document()))
        partial.replace(path)
        for old in sorted(self.folder.iterdir(), key=lambda file: file.stat().st_mtime)[:-_KEPT_MAPS]:
            old.unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.json"


def _draw(job: Job, engine: Engine, selection: Selection, seed: int) -> TopicMap:
    texts = {}
    job.progress = 0
    for key, text in read_texts(engine, selection):
        texts[key] = text
        job.progress = _READING_SHARE * len(texts) / len(selection.urls)

    def advance(share: float) -> None:
        job.progress = _READING_SHARE + (1 - _READING_SHARE) * share

    return draw_map_apart(texts, seed, advance)
