"""Runs Scrapy's engine on the caller's event loop, with its unsafe defaults changed."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider

from crawler.fetch.fetcher import Fetcher
from crawler.fetch.handler import ABORT, GuardedHandler
from crawler.fetch.pace import Pace
from crawler.fetch.robots import AGENT
from crawler.options import CrawlOptions
from crawler.state.database import Database


class _PlainSpider(Spider):
    name = "atalaia"


def scrapy_settings(options: CrawlOptions) -> dict[str, Any]:
    contact = f"; {options.contact}" if options.contact else ""
    return {
        "TWISTED_REACTOR_ENABLED": False,
        "LOG_INSTALL_ROOT_HANDLER": False,
        "USER_AGENT": f"{AGENT}/{version('atalaia')} (news monitor{contact})",
        "DEFAULT_REQUEST_HEADERS": {
            "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
            "Accept-Language": "pt-BR,pt;q=0.9",
        },
        # No telnet console and no remote control.
        "EXTENSIONS_BASE": {},
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "DOWNLOAD_HANDLERS": {"http": GuardedHandler, "https": GuardedHandler}
        | dict.fromkeys(("file", "data", "ftp", "s3")),
        # The Fetcher does redirects, retries and robots.txt, since each hop must pass the guards and the
        # shared pace. Without Scrapy's cookie code, nothing can download the public suffix list.
        "DOWNLOADER_MIDDLEWARES_BASE": {
            "scrapy.downloadermiddlewares.defaultheaders.DefaultHeadersMiddleware": 400,
            "scrapy.downloadermiddlewares.useragent.UserAgentMiddleware": 500,
            "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": 590,
            "scrapy.downloadermiddlewares.httpproxy.HttpProxyMiddleware": 750,
        },
        "SPIDER_MIDDLEWARES_BASE": {},
        "DOWNLOAD_MAXSIZE": options.max_page_bytes,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 32,
    }


@asynccontextmanager
async def running(spider: type[Spider], options: CrawlOptions, **arguments: Any) -> AsyncIterator[Crawler]:
    """A crawler whose spider stays open for as long as the block lasts."""
    # Scrapy warns of what we report ourselves, with the portal's name.
    logging.getLogger("scrapy").setLevel(logging.ERROR)
    crawler = Crawler(spider, scrapy_settings(options))
    started = asyncio.Event()

    def stay_open() -> None:
        started.set()
        raise DontCloseSpider

    crawler.signals.connect(stay_open, signals.spider_idle)
    crawl = asyncio.create_task(crawler.crawl_async(**arguments))
    crawl.add_done_callback(lambda _: started.set())
    await started.wait()
    try:
        if crawl.done():
            crawl.result()
        yield crawler
    finally:
        await crawler.signals.send_catch_log_async(ABORT)
        await crawler.stop_async()
        await crawl


@asynccontextmanager
async def open_fetcher(
    database: Database, options: CrawlOptions, urgent: bool = False
) -> AsyncIterator[Fetcher]:
    """An `urgent` fetcher's requests go before those of other processes that wait for the same host."""
    async with running(_PlainSpider, options) as crawler:
        yield Fetcher(crawler.engine, Pace(database, urgent), options)
