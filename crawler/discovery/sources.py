"""Polls one source (a front page, a section, a feed or a sitemap) and queues what is new in it."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from crawler import clues
from crawler.discovery.agenda import Agenda
from crawler.discovery.links import is_dated_old, is_refused_story, leads_from, refused_by_name
from crawler.discovery.signs import act_on_signs, newly_listed, note_sightings
from crawler.extract.records import Extraction
from crawler.feeds.entries import Entry, SourceContent, SourceContext
from crawler.feeds.index_parts import choose_parts, may_list_other_pages
from crawler.fetch.errors import FetchError
from crawler.fetch.fetcher import SOURCE_SIZE_FACTOR
from crawler.intake.floods import with_flood_marked
from crawler.intake.reader import PageReader
from crawler.session import PortalSession
from crawler.site import Reply, Validators, key_of
from crawler.state.listed import note_listed
from crawler.state.records import Lead, Origin, SourceRecord
from crawler.workers.pool import WorkError

# Some feeds keep their ETag while changing, so now and then it is not sent.
_UNCONDITIONAL_EVERY = timedelta(minutes=15)
# A date may be only a day, and in another time zone.
_DATE_SLACK = timedelta(days=1)
_MAX_REMEMBERED_OLD = 1000
_MAX_SOURCES = 80


@dataclass
class Poll:
    source: SourceRecord
    error: FetchError | None = None
    leads: list[Lead] = field(default_factory=list)  # all that it lists
    queued: list[Lead] = field(default_factory=list)
    page: Extraction | None = None
    entries: int | None = None  # None when it was not read


class SourcePoller:
    def __init__(self, session: PortalSession, reader: PageReader, agenda: Agenda) -> None:
        self._session, self._memory, self._reader, self._agenda = session, session.memory, reader, agenda

    async def poll(self, source: SourceRecord, lead: Lead | None = None) -> Poll:
        """A source that was never read is remembered only if it proves to be one."""
        now = self._memory.now()
        is_fresh = source.read_at is not None and now - source.read_at < _UNCONDITIONAL_EVERY.total_seconds()
        if source.kind in ("front", "listing") and not self._agenda.is_urgent:
            # The watch takes only the articles from a page. The sweep needs its other links too.
            is_fresh = is_fresh and (source.read_at or now) <= (self._memory.portal().swept_at or 0)
        validators = source.validators if is_fresh else Validators()
        try:
            if source.kind in ("front", "listing"):
                return await self._poll_page(source, validators, lead)
            return await self._poll_feed(source, validators, is_fresh)
        except (FetchError, WorkError) as error:
            source.polled_at, source.failures = now, source.failures + 1
            if self._memory.source(source.key):
                self._memory.save_source(source)
            failure = error if isinstance(error, FetchError) else FetchError("unreadable", error.detail)
            return Poll(source, failure)

    async def _poll_page(self, source: SourceRecord, validators: Validators, lead: Lead | None) -> Poll:
        is_front = source.kind == "front"
        lead = lead or Lead(
            url=source.url, key=source.key, origin="front", parent="", depth=0 if is_front else 1
        )
        reply, page = await self._reader.read(replace(lead, is_likely=False), validators)
        if page is None:
            return self._unchanged(source)
        if is_front:
            source.url = self._session.home = reply.url
        leads = leads_from(self._session, page.links, lead, "front" if is_front else "listing")
        if is_front:
            shows_news = page.reason != "needs_javascript" and any(found.is_likely for found in leads)
            self._memory.update_portal(home=reply.url, front_reason=None if shows_news else page.reason)
            note_listed(self._memory, refused_by_name(self._session, page.links, lead), "unwanted")
        poll = self.take(source, reply, leads)
        poll.page = page
        return poll

    async def _poll_feed(self, source: SourceRecord, validators: Validators, is_fresh: bool) -> Poll:
        session = self._session
        reply = await session.get_source(session.at_home(source.url), validators)
        digest = hashlib.blake2b(reply.body, digest_size=12).hexdigest()
        if reply.is_unchanged or (is_fresh and digest == source.digest):
            return self._unchanged(source)
        limit = session.tools.crawl.max_page_bytes * SOURCE_SIZE_FACTOR
        context = SourceContext(reply.url, session.scope, session.portal.timezone, limit, reply.content_type)
        content = await session.tools.extractor.parse_source(reply.body, context)
        if content is None:
            raise FetchError("unreadable", "neither a feed nor a sitemap")
        source.kind, source.digest = content.kind, digest
        newest = max((entry.latest for entry in content.entries if entry.latest), default=None)
        source.newest = newest.timestamp() if newest else None
        with self._memory.database.transaction():
            if content.kind == "index":
                self._adopt_parts(source, content.entries)
                poll = self.take(source, reply, [])
            else:
                entries = self._articles_in(source, content)
                if not entries and may_list_other_pages(source.url):
                    source.newest = 0  # it is looked at as seldom as a part with only old ones
                poll = self.take(source, reply, self._leads_in(source, entries, content.kind == "feed"))
                act_on_signs(session, content)
        poll.entries = len(content.entries)
        return poll

    def take(self, source: SourceRecord, reply: Reply, leads: list[Lead]) -> Poll:
        """The validators are saved with the leads: an unchanged source will not list them again."""
        appeared = newly_listed(source, [lead.key for lead in leads if lead.is_likely])
        leads = [replace(lead, is_news=True) if lead.key in appeared else lead for lead in leads]
        with self._memory.database.transaction():
            leads = with_flood_marked(self._memory, leads)
            queued = self._agenda.offer(leads)
            # An undated sitemap lists the whole archive, so its entries count only when they are tried.
            note_listed(self._memory, (lead for lead in leads if lead.is_likely and lead.origin != "bulk"))
            note_sightings(self._memory, source, [lead.key for lead in leads if lead.is_likely])
            source.etag, source.last_modified = reply.validators
            source.polled_at = source.read_at = self._memory.now()
            source.size, source.failures = len(reply.body), 0
            self._memory.save_source(source)
        return Poll(source, None, leads, queued, entries=sum(lead.is_likely for lead in leads))

    def _unchanged(self, source: SourceRecord) -> Poll:
        source.polled_at, source.failures = self._memory.now(), 0
        self._memory.save_source(source)
        return Poll(source)

    def _leads_in(self, source: SourceRecord, entries: list[Entry], is_feed: bool) -> list[Lead]:
        session = self._session
        cutoff = session.cutoff - _DATE_SLACK
        entries = sorted(entries, key=lambda entry: -entry.latest.timestamp() if entry.latest else 0)
        recent: list[Lead] = []
        old: list[Lead] = []
        for entry in entries:
            date = entry.published or entry.modified
            is_old = date < cutoff if date else False
            if is_old and len(old) >= _MAX_REMEMBERED_OLD:
                continue
            origin: Origin = "feed" if is_feed or entry.published else "sitemap" if date else "bulk"
            url = session.habits.without_noise(session.at_home(entry.url))
            lead = Lead(
                url=url,
                key=key_of(url),
                origin=origin,
                parent=source.key,
                anchor=entry.title[:200],
                feed_title=entry.title[:500] or None,
                feed_date=entry.published.timestamp() if entry.published else None,
            )
            if is_old:
                old.append(lead)
            elif entry.published or not is_dated_old(session, entry.url):
                recent.append(lead)
        # One date on every entry is that of the file, and says nothing of the articles.
        if len({entry.latest for entry in entries}) > 1:
            self._agenda.pass_over([lead for lead in old if lead.key not in self._agenda.frontier], "date")
        return list({lead.key: lead for lead in recent if not session.is_front(lead.key)}.values())

    def _articles_in(self, source: SourceRecord, content: SourceContent) -> list[Entry]:
        """What a feed or a news sitemap lists is an article, whatever its address suggests."""
        session, kept, refused = self._session, [], []
        is_doubted = source.parent is not None and may_list_other_pages(source.url) and not session.is_saving
        for entry in content.entries:
            url = entry.url
            if not session.scope.includes(url):
                continue
            if content.kind == "feed" or (entry.published and not clues.is_file(url)):
                kept.append(entry)
            elif clues.is_unwanted(url):
                is_recent = entry.modified is not None and entry.modified >= session.cutoff
                if is_recent and not is_doubted and is_refused_story(session, url):
                    refused.append(Lead(url=url, key=key_of(url), origin="sitemap", parent=source.key))
            elif not clues.is_never_article(url) and (not is_doubted or self._has_shape_of_article(url)):
                kept.append(entry)
        note_listed(self._memory, refused, "unwanted")
        return kept

    def _has_shape_of_article(self, url: str) -> bool:
        return self._session.habits.is_likely_article(clues.shape(url), clues.article_odds(url, ""), "")

    def _adopt_parts(self, index: SourceRecord, entries: Sequence[Entry]) -> None:
        if not self._session.is_saving:
            entries = choose_parts(entries, self._session.cutoff - _DATE_SLACK)
        chosen = {key_of(entry.url): entry for entry in entries}
        known = {source.key: source for source in self._memory.sources()}
        for key, part in known.items():
            if part.parent == index.key and key not in chosen:
                self._memory.drop_source(key)
        for key, entry in chosen.items():
            part = known.get(key) or SourceRecord(key=key, url=entry.url, kind="sitemap", parent=index.key)
            if (
                entry.modified
                and part.polled_at
                and part.newest != 0
                and part.polled_at < entry.modified.timestamp() <= self._memory.now()
            ):
                part.polled_at = None
            # Indices may list each other, or new indices without end.
            if part.kind != "index" and key != index.key and (key in known or len(known) < _MAX_SOURCES):
                known[key] = part
                self._memory.save_source(part)
