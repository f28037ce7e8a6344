import asyncio
import gzip
from datetime import UTC, datetime

import pytest

from crawler.extract.records import Extraction, PageContext
from crawler.feeds.entries import SourceContext
from crawler.options import CrawlOptions
from crawler.scope import Scope
from crawler.workers.extractor import Extractor
from tests.support.pages import NOW, TITLE, URL, story

BODILESS = Extraction(is_article=False, reason="no_body", wants_fallback=True)


def test_a_crash_of_the_fallback_is_logged_and_the_first_reading_stands(monkeypatch, caplog):
    async def extract():
        async with Extractor(CrawlOptions()) as extractor:
            monkeypatch.setattr(extractor._pool, "run", lambda *_: asyncio.sleep(0, BODILESS))
            return await extractor.extract([0], PageContext("https://gazeta.example/1", datetime.now(UTC)))

    assert asyncio.run(extract()) == BODILESS  # the worker was handed something that is not bytes
    (record,) = caplog.records
    assert (record.levelname, record.url) == ("WARNING", "https://gazeta.example/1")
    assert "fallback extractor crashed" in record.message


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_page_does_not_wait_behind_a_large_sitemap(pack):
    urls = "".join(f"<url><loc>/arquivo/{n}</loc><lastmod>2020-01-01</lastmod></url>" for n in range(200_000))
    sitemap = pack(f"<urlset>{urls}</urlset>".encode())
    source = SourceContext("https://gazeta.example/mapa", Scope("gazeta.example"), UTC, 50_000_000)

    async def overtake():
        async with Extractor(CrawlOptions()) as extractor:
            context = PageContext(URL, NOW)
            await extractor.extract(story().encode(), context)  # its worker is now running
            parsing = asyncio.create_task(extractor.parse_source(sitemap, source))
            await asyncio.sleep(0)
            page = await extractor.extract(story().encode(), context)
            is_waiting = parsing.cancel()
            await asyncio.wait([parsing])
            return page.title, is_waiting

    assert asyncio.run(overtake()) == (TITLE, True)
