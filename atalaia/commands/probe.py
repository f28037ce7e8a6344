"""`atalaia probe`: what would be found on a portal, and why not."""

from __future__ import annotations

import asyncio
import textwrap
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

import typer
import yaml

from atalaia.config.addresses import parse_address
from atalaia.console import console
from atalaia.context import Context
from atalaia.terminal import printable
from crawler.discovery.sources import Poll
from crawler.portal import Portal
from crawler.probe import Findings, probe_portal
from ir.article import Article
from ir.errors import InputError
from ir.urls import host_of, url_key

_KINDS = {"front": "front page", "index": "sitemap index"}


def probe(url: Annotated[str, typer.Argument(metavar="URL", help="The portal's front page.")]) -> None:
    """Show what Atalaia would find on a portal, with three sample articles. Stores nothing.

    A portal that is already listed is probed with its keys. Exits 1 when it could not be followed.
    """
    try:
        address = parse_address(url)
    except ValueError as error:
        raise InputError(str(error)) from error
    context = Context.load()
    listed = _listed(context, address)
    portal = listed or Portal(name=host_of(address), url=address)
    with console.status("Probing…"):
        findings = asyncio.run(probe_portal(portal, context.settings.crawl))
    for line in _report(findings, portal, is_listed=listed is not None):
        print(printable(line))
    if findings.health.status in ("failing", "unknown"):
        raise typer.Exit(1)


def _listed(context: Context, address: str) -> Portal | None:
    if not (context.config_dir / "portals.yaml").exists():
        return None
    try:
        return next((portal for portal in context.portals() if url_key(portal.url) == url_key(address)), None)
    except InputError as error:
        console.print(f"warning: {error}. Probing without the list.")
        return None


def _report(findings: Findings, portal: Portal, is_listed: bool) -> Iterator[str]:
    health, tally = findings.health, findings.tally
    yield f"{portal.url}: {health.status}" + (f": {health.detail}" if health.detail else "")
    if findings.wider:
        yield f"Its articles lie outside that address. Try: atalaia probe {findings.wider}"
    elif health.advice:
        yield health.advice
    yield from ("", "Sources")
    # A usual address that was tried in vain is no news.
    polls = [
        p for p in findings.polls if not p.error or p.source.kind == "front" or p.source.url in portal.feeds
    ]
    yield from (f"  {_describe(poll, portal)}" for poll in polls)
    if not any(poll.source.kind != "front" for poll in polls):
        yield "  no feed or sitemap was found"
    passed_over = tally.reasons + Counter(too_old=tally.results["old"])
    if passed_over:
        yield from ("", "Passed over")
        yield from (f"  {count} {reason.replace('_', ' ')}" for reason, count in passed_over.most_common())
    if findings.samples:
        yield from ("", "Sample articles")
    for article in findings.samples:
        yield from _sample(article)
    if is_listed:
        yield from ("", f"It is in portals.yaml already, as {portal.name}.")
    elif health.status in ("ok", "warning"):
        yield from ("", "To follow it, add these lines to portals.yaml, under 'portals:'")
        entry = {"name": portal.name.removeprefix("www."), "url": _best_address(portal, findings.home)}
        lines = yaml.safe_dump([entry], allow_unicode=True, sort_keys=False, width=10_000).splitlines()
        yield from (f"  {line}" for line in lines)


def _describe(poll: Poll, portal: Portal) -> str:
    source = poll.source
    text = f"{_KINDS.get(source.kind, source.kind)} {source.url}: "
    if poll.error:
        return text + str(poll.error)
    text += f"{poll.entries or 0} {'links to likely articles' if source.kind == 'front' else 'entries'}"
    if source.newest:
        text += f", the newest of {datetime.fromtimestamp(source.newest, portal.timezone):%Y-%m-%d %H:%M}"
    return text


def _sample(article: Article) -> Iterator[str]:
    date = "no date"
    if article.date_publish:
        form = "%Y-%m-%d" if article.date_precision == "day" else "%Y-%m-%d %H:%M %z"
        date = f"{article.date_publish:{form}} (from {article.date_source})"
    yield f"  {article.title}"
    yield f"    {article.url}"
    yield f"    {date} | {', '.join(article.authors) or 'no author'} | {len(article.maintext.split())} words"
    yield f"    {textwrap.shorten(article.maintext[:400], 100, placeholder='…')}"


def _best_address(portal: Portal, home: str) -> str:
    """The scheme and host that answered, with the path that was asked for."""
    return "/".join(home.split("/", 3)[:3] + portal.url.split("/", 3)[3:])
