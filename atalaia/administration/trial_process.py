"""The child process of one trial: it reads what is asked from standard input, and answers on its output."""

from __future__ import annotations

import asyncio
import os
import pickle
import sys
from collections.abc import Sized
from dataclasses import replace
from typing import cast

from atalaia.running.parent import stop_with_parent
from crawler.extract.parsing import UnreadablePage, page_text, parse
from crawler.extract.selectors import compile_selector
from crawler.fetch.errors import FetchError
from crawler.health.causes import CAUSES
from crawler.options import CrawlOptions
from crawler.portal import Portal
from crawler.probe import probe_portal, read_page
from crawler.scope import Scope, sites_of
from crawler.site import Reply
from crawler.workers.pool import WorkError
from dashboards.desk.administration.contract import Sample, Trial
from ir.article import Article


async def _probe(portal: Portal, options: CrawlOptions) -> Trial:
    return Trial(report=(await probe_portal(portal, options)).report(portal))


async def _read_page(portal: Portal, url: str, options: CrawlOptions) -> Trial:
    site, _ = sites_of(portal, replace(Scope.of(portal), path="", exclude=()))
    if not site.allows(url):
        return Trial(failure="A página de amostra precisa ser deste portal.")
    try:
        reply, found = await read_page(replace(portal, exclude=()), url, options)
    except FetchError as error:
        cause = CAUSES[error.cause].cause_label.format(detail=error.detail)
        return Trial(failure="Página não encontrada." if error.cause == "not_found" else f"{cause}.")
    except WorkError:
        found = None
    if found is None:
        return Trial(failure="Não foi possível ler esta página.")
    fields = ("description", "authors", "image_url", "date_publish", "date_source", "date_precision")
    article = Article(
        url=reply.url,
        title=found.title or "",
        maintext=found.maintext or "",
        date_download=reply.fetched_at,
        **{field: getattr(found, field) for field in fields},
    )
    return Trial(sample=Sample(article if found.is_article else None, found.reason, _matches(reply, portal)))


def _matches(reply: Reply, portal: Portal) -> dict[str, int]:
    """A selector that finds nothing gives way to the extractor, which would hide the mistake."""
    try:
        root = parse(page_text(reply.body, reply.content_type))
    except UnreadablePage:
        return {}
    return {field: len(cast(Sized, compile_selector(css)(root))) for field, css in portal.selectors.items()}


def main() -> None:
    stop_with_parent()
    portal, page, options = pickle.load(sys.stdin.buffer)
    with os.fdopen(os.dup(1), "wb") as answer:
        os.dup2(2, 1)  # what a library prints must not get into the answer
        pickle.dump(
            asyncio.run(_read_page(portal, page, options) if page else _probe(portal, options)), answer
        )


if __name__ == "__main__":
    main()
