"""Gives articles, new and stored, the name, city and tags that the portal list has for them today."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from elasticsearch import ConflictError

from atalaia.archive.records import PortalDirectory
from crawler.portal import Portal
from ir.article import Article, Document
from ir.engine import ENGINE_ERRORS, Engine, explain
from ir.errors import AtalaiaError
from ir.health import read_health
from ir.listing import Ledger, Listing, StoredLedger
from ir.urls import host_of, url_key
from ir.writer import Arrival, ArticleWriter

logger = logging.getLogger(__name__)

# The indexer's lock is held for one batch, so news waits a second or two at most.
_BATCH = 200
_PAUSE_SECONDS = 0.2  # in which whoever waits for the lock takes it
_TICK_SECONDS = 2
_RECHECK_SECONDS = 60
_LABEL_FIELDS = ("url", "title", "date_download", "source_domain", "portal", "portal_city", "portal_tags")


class Labels:
    """One state of the list."""

    def __init__(self, portals: Sequence[Portal], ledger: Ledger) -> None:
        self.portals, self.ledger = portals, ledger
        self._directory = PortalDirectory(portals)
        self._by_name = ledger.successors() | {p.name: ledger.listings[url_key(p.url)] for p in portals}

    def put_on(self, article: Article) -> Article:
        """A city or tags that came with an import stay, unless the list gives others."""
        if not (listing := self._listing_of(article)):
            return article
        city = None if article.portal_city in listing.former_cities else article.portal_city
        tags = tuple(tag for tag in article.portal_tags if tag not in listing.former_tags)
        return replace(
            article, portal=listing.name, portal_city=listing.city or city, portal_tags=listing.tags or tags
        )

    def _listing_of(self, article: Article) -> Listing | None:
        """The address goes first, as portals may trade names. The name finds those at a former address."""
        if portal := self._directory.portal_of(article.url):
            listing = self.ledger.listings[url_key(portal.url)]
            if article.portal in (listing.name, *listing.former_names, article.source_domain):
                return listing
        return self._by_name.get(article.portal)


class Relabeller:
    def __init__(self, writer: ArticleWriter, listed: Callable[[], Sequence[Portal]]) -> None:
        self.writer = replace(writer, label=lambda article: self.labels().put_on(article))
        self._engine, self._listed = writer.engine, listed
        self._labels: Labels | None = None
        self._turn = threading.Lock()

    def labels(self, afresh: bool = False) -> Labels:
        """An edit is recorded before any article bears it, so that alerts can know of it in time."""
        with self._turn:
            portals = self._listed()
            if afresh or self._labels is None or self._labels.portals != portals:
                self._labels = Labels(portals, record_list(self._engine, portals))
            return self._labels

    def catch_up(self, stop: threading.Event) -> None:
        """Rewrites the stored articles that are behind the list. Stopped early, it starts over next time."""
        labels = self.labels(afresh=True)  # the engine may have been wiped or restored
        due = {address: each for address, each in labels.ledger.listings.items() if not each.is_applied}
        behind, count = self._behind(labels, due), 0
        while ids := list(islice(behind, _BATCH)):
            if stop.wait(_PAUSE_SECONDS):
                return
            count += self._rewrite(ids)
        if count:
            logger.info("%d stored articles now have their portal's name, city and tags", count)
        if due:
            _amend(self._engine, lambda ledger: _with_applied(ledger, due))

    def keep_up(self, stop: threading.Event) -> None:
        done_for, idle_seconds = None, 0
        while not stop.wait(_TICK_SECONDS):
            idle_seconds += _TICK_SECONDS
            try:
                if (portals := self._listed()) != done_for or idle_seconds >= _RECHECK_SECONDS:
                    done_for, idle_seconds = portals, 0
                    self.catch_up(stop)
            except (*ENGINE_ERRORS, AtalaiaError) as error:
                _warn(error)
            except Exception:
                logger.exception("stored articles could not follow the portal list; it will be tried again")

    def _behind(self, labels: Labels, due: dict[str, Listing]) -> Iterator[str]:
        # An import may bring a former name back at any time.
        names = {name for each in due.values() for name in (each.name, *each.former_names)}
        names |= labels.ledger.successors().keys()
        # What was imported before its portal was listed is named after its host.
        names |= {host for portal in labels.portals if url_key(portal.url) in due for host in _hosts(portal)}
        # These have nothing to change, and after an upgrade they are the whole archive.
        plain = {e.name for e in due.values() if e == Listing(name=e.name)} - _shared_names(labels)
        if names := names - plain:
            query: Document = {"terms": {"portal": sorted(names)}}
            for hit in self._engine.scan("articles", query, _LABEL_FIELDS):
                article = Article.from_document(hit["_source"])
                if labels.put_on(article) != article:
                    yield hit["_id"]

    def _rewrite(self, ids: list[str]) -> int:
        """Through the writer, since the portal's city is a clue to an article's places."""
        with self.writer.lock:
            docs = self._engine.client.mget(index=self._engine.alias("articles"), body={"ids": ids})["docs"]
            if any("error" in doc for doc in docs):
                raise AtalaiaError("part of the articles index is unavailable")
            stored = [Article.from_document(doc["_source"]) for doc in docs if doc["found"]]
            outcomes = self.writer.write([Arrival(article, source_changed=False) for article in stored])
        for article, outcome in zip(stored, outcomes, strict=True):
            if outcome.result == "deferred":
                raise AtalaiaError(f"the engine is not taking writes ({outcome.reason})")
            if outcome.result == "rejected":
                logger.warning("%s keeps its portal's old name and city: %s", article.url, outcome.reason)
        return sum(outcome.result == "corrected" for outcome in outcomes)


@contextmanager
def following_list(
    writer: ArticleWriter, listed: Callable[[], Sequence[Portal]], finish: Callable[[], bool] = lambda: False
) -> Iterator[ArticleWriter]:
    """A writer that labels what it writes, while a thread relabels what is stored.

    What is left at the end waits for the next run, unless `finish` says to do it now.
    """
    relabeller, stop = Relabeller(writer, listed), threading.Event()
    if writer.engine.is_available():
        with suppress(*ENGINE_ERRORS):  # the thread reports it, and tries again
            relabeller.labels()
    thread = threading.Thread(target=relabeller.keep_up, args=[stop], name="relabeller", daemon=True)
    thread.start()
    try:
        yield relabeller.writer
    finally:
        stop.set()
        thread.join(_TICK_SECONDS)  # a write that is cut short is harmless
    if finish() and writer.engine.is_available():
        thread.join()
        try:
            relabeller.catch_up(threading.Event())
        except (*ENGINE_ERRORS, AtalaiaError) as error:
            _warn(error)


def record_list(engine: Engine, portals: Sequence[Portal]) -> Ledger:
    listed = {url_key(p.url): Listing(name=p.name, city=p.city, tags=p.tags) for p in portals}

    def edited(ledger: Ledger) -> Ledger:
        if not ledger.listings:  # a release that kept no ledger left its portals' names in their health
            ledger = Ledger(listings={url_key(r.url): Listing(name=r.portal) for r in read_health(engine)})
        return ledger.edited(listed, datetime.now(UTC))

    return _amend(engine, edited)


def _amend(engine: Engine, change: Callable[[Ledger], Ledger]) -> Ledger:
    while True:
        stored = StoredLedger.read(engine)
        with suppress(ConflictError):
            if (ledger := change(stored.ledger)) != stored.ledger:
                stored.replace(engine, ledger)
            return ledger


def _with_applied(ledger: Ledger, applied: dict[str, Listing]) -> Ledger:
    """Those that were edited again meanwhile stay due."""
    listings = {
        address: each.model_copy(update={"is_applied": True}) if applied.get(address) == each else each
        for address, each in ledger.listings.items()
    }
    return ledger.model_copy(update={"listings": listings})


def _shared_names(labels: Labels) -> set[str]:
    """The names under which another portal's articles may be stored."""
    hosts = {host for portal in labels.portals for host in _hosts(portal) if host != portal.name}
    return hosts.union(*(listing.former_names for listing in labels.ledger.listings.values()))


def _hosts(portal: Portal) -> tuple[str, str]:
    bare = host_of(portal.url).removeprefix("www.")
    return bare, f"www.{bare}"


def _warn(error: Exception) -> None:
    cause = str(error) if isinstance(error, AtalaiaError) else explain(error)
    logger.warning("stored articles have yet to follow the portal list: %s", cause)
