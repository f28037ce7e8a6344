"""What a source tells beyond new addresses: that an article changed, and how prompt the source is."""

from __future__ import annotations

from collections.abc import Sequence

from crawler.feeds.entries import Entry, SourceContent
from crawler.session import PortalSession
from crawler.site import key_of
from crawler.state.memory import PortalMemory
from crawler.state.records import ArticleRecord, SourceRecord, mark, pack, unpack

_MAX_SIGHTINGS = 200
_MAX_ENTRIES = 500
_DAY_SECONDS = 86_400
# When more entries than this all claim a change, the source is stamping them with the present moment.
_BELIEVABLE_CHANGES = 5


def act_on_signs(session: PortalSession, content: SourceContent) -> None:
    """Makes due the known articles that the source gives cause to read again."""
    now, cutoff = session.memory.now(), session.cutoff
    recent = [entry for entry in content.entries if entry.latest is None or entry.latest >= cutoff]
    midnights = _note_midnights(session, recent)
    pairs = [(entry, session.memory.article_at(key_of(entry.url))) for entry in recent[:_MAX_ENTRIES]]
    known = [(entry, record) for entry, record in pairs if record]
    stamped = {record.id for entry, record in known if _is_stamped_later(entry, record, now)}
    if len(stamped) > max(_BELIEVABLE_CHANGES, len(known) / 2):
        stamped.clear()
    for entry, record in known:
        brings_date = entry.published and record.feed_date is None and record.precision != "minute"
        # Every sweep finds the midnights anew, so they are believed only before any other sign.
        brings_time = entry.url in midnights and record.precision == "day" and not record.hints
        is_retitled = record.feed_title and entry.title[:500] not in ("", record.feed_title, record.title)
        # Each false alarm doubles the wait before the next one is believed.
        quiet = session.tools.watch.first_revisit.total_seconds() * ((1 << min(record.hints, 12)) - 1)
        is_changed = (record.id in stamped or is_retitled) and now - record.fetched_at >= quiet
        if brings_date or brings_time or is_changed:
            record.revisit_at, record.hints = now, record.hints + 1
        elif record.feed_title or not entry.title:
            continue
        record.feed_title = entry.title[:500] or record.feed_title
        record.feed_date = entry.published.timestamp() if entry.published else record.feed_date
        session.memory.save_article(record)


def _note_midnights(session: PortalSession, entries: Sequence[Entry]) -> set[str]:
    """Keeps the dates that can show a page's midnight UTC to be a real time. Returns the new addresses."""
    fresh = set()
    for entry in entries:
        if entry.modified and entry.modified.timestamp() % _DAY_SECONDS == 0:
            key = key_of(entry.url)
            if session.midnights.get(key) != entry.modified:
                session.midnights[key] = entry.modified
                fresh.add(entry.url)
    return fresh


def _is_stamped_later(entry: Entry, record: ArticleRecord, now: float) -> bool:
    return entry.modified is not None and record.fetched_at < entry.modified.timestamp() <= now + 1


def newly_listed(source: SourceRecord, keys: Sequence[str]) -> set[str]:
    if source.read_at is None:
        return set()
    before = set(unpack(source.listed))
    return {key for key in keys[:_MAX_SIGHTINGS] if mark(key) not in before}


def note_sightings(memory: PortalMemory, source: SourceRecord, keys: Sequence[str]) -> None:
    """Credits the source with what it lists, unless it had its chance before and did not.

    A feed that a cache holds back lists everything in the end, and must not pass for a prompt one.
    """
    marks = {mark(key): key for key in keys[:_MAX_SIGHTINGS]}
    before, credited = set(unpack(source.listed)), []
    for value, key in marks.items():
        if value not in before:
            record = memory.article_at(key)
            is_late = (
                record and not record.backfill and source.polled_at and record.first_seen < source.polled_at
            )
            credited += [] if is_late else [value]
    source.listed = pack(marks)
    source.sightings = pack(list(dict.fromkeys([*credited, *unpack(source.sightings)]))[:_MAX_SIGHTINGS])
