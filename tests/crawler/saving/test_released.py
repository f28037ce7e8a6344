"""A program that visits a site with the released parts of `crawler.saving`."""

import asyncio
from contextlib import closing
from datetime import timedelta

from crawler.fetch.runtime import open_fetcher
from crawler.options import CrawlOptions
from crawler.saving.frontier import Frontier
from crawler.saving.reading import Lead, PageReader, Tools
from crawler.saving.sources import listed_pages
from crawler.saving.store import SavedPages
from crawler.saving.terms import PortalList, terms_of
from crawler.state.database import Database
from crawler.workers.extractor import Extractor
from ir.saved import SaveRequest
from tests.support.outside_site import post, post_path


def test_it_still_lists_orders_and_saves_pages(writer, site):
    site.publish([1])
    site.pages[post_path(1)] = post(1, ["/tag/ponte", "https://outro.example/"])
    site.pages["/sitemap.xml"] = f"<urlset><url><loc>{site.url}{post_path(1)}</loc></url></urlset>"
    options, listed, frontier = CrawlOptions(delay=timedelta(0)), PortalList([]), Frontier()
    terms = terms_of(SaveRequest(url=site.url, scope="site", collection="c"), listed, True)

    async def visit(database):
        async with open_fetcher(database, options) as fetcher, Extractor(options) as extractor:
            tools = Tools(fetcher, extractor, SavedPages(writer.engine, writer.rules), listed)
            frontier.push(Lead(f"{site.url}/sumiu"))
            async for (lead,) in listed_pages(tools, terms, [], None):
                assert frontier.is_new(lead.url) and not frontier.is_new(lead.url)
                frontier.push(lead)
            reader = PageReader(tools, terms, is_selective=True)
            return [await reader.read(frontier.pop()) for _ in range(2)]

    with closing(Database(None)) as database:
        kept, gone = asyncio.run(visit(database))
    assert (kept.is_new, [link.url for link in kept.links]) == (True, [f"{site.url}/tag/ponte"])
    assert (gone.page_id, gone.cause, bool(frontier)) == (None, "not_found", False)
