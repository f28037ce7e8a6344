import asyncio
from datetime import UTC, datetime

from crawler.extract.records import Extraction, PageContext
from crawler.options import CrawlOptions
from crawler.workers.extractor import Extractor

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
