"""Serves the queue of save requests, first in first out, until it is empty."""

from __future__ import annotations

import asyncio
import logging
import signal
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from crawler.fetch.runtime import open_fetcher
from crawler.options import CrawlOptions
from crawler.portal import Portal
from crawler.saving.keeper import Tools
from crawler.saving.ledger import Ledger, WithdrawnError
from crawler.saving.options import SavingOptions
from crawler.saving.standby import POLL_SECONDS
from crawler.saving.store import SavedPages
from crawler.saving.terms import terms_of
from crawler.saving.visits import Ending, SiteVisit, save_page
from crawler.scope import PortalList
from crawler.site import host_key
from crawler.state.database import open_state
from crawler.workers.extractor import Extractor
from ir.engine import ENGINE_ERRORS
from ir.save_queue import SaveQueue
from ir.saved import SaveRequest

logger = logging.getLogger(__name__)

# A request that has ended the process this often, with no page to show for it, would hold up the queue.
_MAX_ATTEMPTS = 5


async def serve_queue(
    pages: SavedPages,
    portals: Callable[[], Sequence[Portal]],
    data_dir: Path,
    crawl: CrawlOptions,
    options: SavingOptions,
) -> None:
    """Returns early on SIGTERM. A request cut short, by that or by an engine error, keeps its place."""
    loop, queue, stop = asyncio.get_running_loop(), SaveQueue(pages.engine), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stop.set)
    by_site: dict[str, asyncio.Task[None]] = {}
    with closing(open_state(data_dir)) as database:
        async with open_fetcher(database, crawl) as fetcher, Extractor(crawl) as extractor:
            try:
                while not stop.is_set():
                    for site in [site for site, task in by_site.items() if task.done()]:
                        by_site.pop(site).result()
                    for request in await asyncio.to_thread(queue.due, datetime.now(UTC)):
                        site = host_key(request.url)
                        if site not in by_site and len(by_site) < options.parallel_requests:
                            tools = Tools(fetcher, extractor, pages, PortalList(portals()), crawl)
                            by_site[site] = asyncio.create_task(_serve(tools, queue, request.id, options))
                    if not by_site:
                        break
                    await asyncio.wait(by_site.values(), timeout=POLL_SECONDS, return_when="FIRST_COMPLETED")
            finally:
                for task in by_site.values():
                    task.cancel()
                await asyncio.gather(*by_site.values(), return_exceptions=True)


async def _serve(tools: Tools, queue: SaveQueue, request_id: str, options: SavingOptions) -> None:
    request = await asyncio.to_thread(queue.get, request_id)
    if request is None:
        return
    ledger = Ledger(queue, request)
    with suppress(WithdrawnError):
        await ledger.update(status="running", attempts=request.attempts + 1)
        ending = await _attempt(tools, request, ledger, options)
        now = datetime.now(UTC)
        await ledger.update(
            **ending._asdict(), date_finished=now, date_due=now + options.watch_interval, attempts=0
        )
        # The address is left out: what an analyst saves is private to the collection.
        facts = {"request": request.id, "pages": len(ledger.page_ids), "cause": ending.cause}
        logger.info("save request %s", ending.status, extra=facts)


async def _attempt(tools: Tools, request: SaveRequest, ledger: Ledger, options: SavingOptions) -> Ending:
    if request.attempts >= _MAX_ATTEMPTS:
        return Ending("failed", "crashed", f"interrupted {request.attempts} times")
    tools = replace(tools, pages=replace(tools.pages, request=request))
    try:
        terms = terms_of(request, tools.listed, options.allow_private_addresses)
        if request.scope == "page":
            return await save_page(tools, terms, request, ledger)
        return await SiteVisit(tools, terms, request, ledger, options).run()
    except (WithdrawnError, *ENGINE_ERRORS):
        raise
    except Exception as error:
        logger.exception("a save request could not be served", extra={"request": request.id})
        return Ending("failed", "crashed", repr(error)[:300])
