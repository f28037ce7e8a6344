import asyncio
from datetime import timedelta

import pytest

from crawler.options import CrawlOptions
from crawler.saving.options import SavingOptions
from crawler.saving.server import serve_queue
from crawler.saving.store import SavedPages
from ir.article import Article
from ir.save_queue import SaveQueue
from ir.saved import SaveRequest
from ir.search.lookup import get_article
from tests.support.outside_site import outside_site


class Saver:
    def __init__(self, writer, folder):
        self.engine, self.queue = writer.engine, SaveQueue(writer.engine)
        self._pages, self._folder = SavedPages(writer.engine, writer.rules), folder

    def ask(self, url, scope="page", **fields):
        request = SaveRequest(url=url, scope=scope, **{"collection": "c"} | fields)
        self.queue.add(request)
        return request.id

    def serve(self, portals=(), delay=timedelta(0), **options):
        saving = SavingOptions(**{"allow_private_addresses": True} | options)
        crawl = CrawlOptions(delay=delay, max_page_mb=1)
        asyncio.run(serve_queue(self._pages, lambda: portals, self._folder, crawl, saving))

    def ending(self, request_id):
        request = self.queue.get(request_id)
        return request.status, request.cause, len(request.page_ids)

    def brought(self, request_id):
        return [get_article(self.engine, key, "saved") for key in self.queue.get(request_id).page_ids]

    def saved(self):
        return sorted((Article.from_document(hit["_source"]) for hit in self.engine.scan("saved")), key=str)


@pytest.fixture
def saver(writer, tmp_path):
    return Saver(writer, tmp_path)


@pytest.fixture
def site():
    with outside_site() as site:
        yield site


@pytest.fixture
def other_site():
    with outside_site() as site:
        yield site
