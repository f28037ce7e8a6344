import asyncio
import time
from collections import Counter
from datetime import timedelta

import pytest
import yaml

from atalaia.config.portals import parse_portals
from crawler.fetch.runtime import open_fetcher
from crawler.health.assessment import assess
from crawler.options import CrawlOptions, WatchOptions
from crawler.outbox import Outbox
from crawler.posts.account import Account
from crawler.posts.services import Services
from crawler.session import PortalSession, Tools
from crawler.workers.extractor import Extractor

OPTIONS = CrawlOptions(delay=timedelta(0))


class Follower:
    """Reads listed sources up to the outbox. Each reading starts anew, as after a kill."""

    def __init__(self, database, runner, fetcher, extractor, services):
        self.database, self._runner, self._services, self.ahead = database, runner, services, timedelta(0)
        self._tools = Tools(database, fetcher, extractor, OPTIONS, WatchOptions(), self.now)

    def now(self):
        return time.time() + self.ahead.total_seconds()

    def list(self, *entries):
        entries = [{"url": e.url(), "kind": e.kind} if hasattr(e, "kind") else e for e in entries]
        self.listed = parse_portals(yaml.safe_dump({"portals": entries}), "portals.yaml")

    def read(self, which=0, is_thorough=False):
        """The articles that it sent."""
        outbox, portal = Outbox(self.database), self.listed[which]
        before, self.results, self.reasons = outbox.last_id(), Counter(), Counter()
        account = Account(PortalSession(portal, self._tools, self.listed), self.listed, self._services)
        self._runner.run(account.read(self.results, self.reasons, is_thorough))
        self.parcels = [parcel for parcel in outbox.pending(10_000) if parcel.id > before]
        self.actions = [parcel.action for parcel in self.parcels]
        (self.health,) = assess(self.database, [portal], OPTIONS, self.now())
        return [parcel.unpack() for parcel in self.parcels if parcel.payload]

    def texts(self, *args, **options):
        return sorted(article.maintext for article in self.read(*args, **options))

    def state(self):
        return "\n".join(self.database._connection.iterdump())


@pytest.fixture
def follower(crawler):
    managers = open_fetcher(crawler.database, OPTIONS), Extractor(OPTIONS), Services(OPTIONS)
    with asyncio.Runner() as runner:
        yield Follower(crawler.database, runner, *(runner.run(each.__aenter__()) for each in managers))
        for each in managers:
            runner.run(each.__aexit__(None, None, None))
