"""The part of a sweep that falls to a source that is not a portal."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from crawler.portal import Portal
from crawler.posts.account import Account
from crawler.posts.services import Services
from crawler.session import PortalSession
from crawler.sweep.portal_sweep import Tally


async def sweep_account(
    session: PortalSession, listed: Sequence[Portal], services: Services, tally: Tally
) -> None:
    try:
        async with asyncio.timeout(session.tools.crawl.max_time.total_seconds()):
            await Account(session, listed, services).read(tally.results, tally.reasons)
    except TimeoutError:
        tally.stopped_by = "time limit"
    tally.requests = session.requests
