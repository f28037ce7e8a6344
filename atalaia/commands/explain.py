"""`atalaia explain`: why one address was or was not collected."""

from __future__ import annotations

import asyncio
import json
import time
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from typing import Annotated

import typer

from atalaia.config.addresses import parse_address
from atalaia.console import console
from atalaia.context import Context
from atalaia.terminal import printable
from crawler.health.explanation import Explanation, explain_address
from crawler.health.reasons import describe
from crawler.portal import DEFAULT_TIMEZONE
from crawler.probe import try_address
from crawler.state.database import FILE_NAME, Database, open_state
from ir.engine import ENGINE_ERRORS, Engine
from ir.errors import InputError
from ir.urls import article_id, clean_url

_LABELS = {
    "portal": "Portal",
    "trouble": "Its trouble",
    "listed_in": "Listed in",
    "fetched_at": "Last fetched",
    "retry_at": "Next try from",
    "index": "Index",
    "now": "Fetched now",
}
_IN_INDEX = {
    "articles": "it is there",
    "forgotten": "it was removed with `atalaia forget`",
    "saved": "an analyst saved it",
    "absent": "it is not there",
    "unknown": "the engine does not answer",
}


def explain(
    url: Annotated[str, typer.Argument(metavar="URL", help="An article's address.")],
    fetch: Annotated[
        bool, typer.Option(help="Also fetch one that was not collected, storing nothing.")
    ] = True,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Tell why an address was or was not collected. Run it on the host that follows the portal."""
    try:
        address = parse_address(url)
    except ValueError as error:
        raise InputError(str(error)) from error
    context = Context.load()
    has_state = (context.data_dir / FILE_NAME).exists()
    with closing(open_state(context.data_dir) if has_state else Database(None)) as database:
        found = explain_address(database, context.portals(), address, context.settings.crawl, time.time())
    with context.engine(required=False) as engine:
        place = _place(engine, found.article or article_id(address), address)
    found = _settled(found, place)
    is_collected = place == "articles" or (place == "unknown" and found.reason in ("collected", "incomplete"))
    facts = {
        "url": address,
        "collected": is_collected,
        "reason": found.reason,
        "detail": found.detail,
        "portal": found.portal.name if found.portal else None,
        "trouble": found.trouble,
        "listed_in": found.listed_in,
        "fetched_at": _local(found.fetched_at, found),
        "retry_at": _local(found.retry_at, found),
        "index": _IN_INDEX[place],
        "now": _try(context, found, address) if fetch and not is_collected and place != "forgotten" else None,
    }
    if as_json:
        print(json.dumps(facts, ensure_ascii=False))
        return
    print(printable(f"{'Collected' if is_collected else 'Not collected'} ({found.reason}): {found.detail}"))
    for name, label in _LABELS.items():
        if facts[name]:
            print(printable(f"  {label + ':':15}{facts[name]}"))


def _place(engine: Engine, key: str, url: str) -> str:
    query = {"bool": {"should": [{"term": {"id": key}}, {"term": {"url": clean_url(url)}}]}}
    with suppress(*ENGINE_ERRORS):
        if engine.is_available():
            kinds = ("forgotten", "articles", "saved")
            return next((kind for kind in kinds if any(engine.every(kind, query, ["id"]))), "absent")
    return "unknown"


def _settled(found: Explanation, place: str) -> Explanation:
    """The index has the last word: the crawl state keeps a month, and knows nothing of imports or posts."""
    if place == "forgotten":
        return replace(found, reason="forgotten", detail="`atalaia forget --undo` would let it come back")
    if place == "articles" and not found.article:
        return replace(found, reason="collected", detail="it was imported, or collected earlier or elsewhere")
    if place in ("absent", "saved") and found.reason in ("collected", "incomplete"):
        return replace(found, reason="not_in_index", detail=f"{found.detail}; but the index no longer has it")
    return found


def _try(context: Context, found: Explanation, url: str) -> str | None:
    if not (found.portal and found.may_be_fetched):
        return None
    with console.status("Fetching…"):
        visit = asyncio.run(try_address(found.portal, url, context.settings.crawl))
    page, error = visit.extraction, visit.error
    if page and page.is_article and (visit.is_recent_article or visit.result == "old"):
        date = (
            f"of {page.date_publish:%Y-%m-%d} (from {page.date_source})" if page.date_publish else "undated"
        )
        end = describe("too_old").detail if visit.result == "old" else "it would be stored"
        return f'"{page.title}", {date}, {len((page.maintext or "").split())} words; {end}'
    said = describe(visit.reason or "too_old").detail
    return f"{said} ({error.detail})" if error and error.detail else said


def _local(instant: datetime | None, found: Explanation) -> str | None:
    zone = found.portal.timezone if found.portal else DEFAULT_TIMEZONE
    return instant.astimezone(zone).isoformat(timespec="seconds") if instant else None
