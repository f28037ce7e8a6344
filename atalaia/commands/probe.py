"""`atalaia probe`: what would be found on a portal, and why not."""

from __future__ import annotations

import asyncio
import textwrap
from collections.abc import Iterator
from typing import Annotated

import typer
import yaml

from atalaia.config.addresses import parse_source_address
from atalaia.config.source_entries import unlisted_source
from atalaia.console import console
from atalaia.context import Context
from atalaia.missed import missed_lines
from atalaia.terminal import printable
from crawler.accounts import likely_kind
from crawler.portal import Portal
from crawler.probe import probe_portal
from ir.article import Article
from ir.errors import InputError
from ir.probing import ProbedSource, ProbeReport
from ir.urls import url_key

_KINDS = {"front": "front page", "index": "sitemap index"}


def probe(
    url: Annotated[str, typer.Argument(metavar="URL", help="The portal's front page, or an account.")],
    kind: Annotated[str | None, typer.Option(help="mastodon or feed, which no address tells.")] = None,
) -> None:
    """Show what Atalaia would find on a portal, with three sample articles. Stores nothing.

    A portal that is already listed is probed with its keys. Exits 1 when it could not be followed.
    """
    try:
        address = parse_source_address(url)
        context = Context.load()
        listed = _listed(context, address)
        listed = listed if listed and (kind or listed.kind).lower() == listed.kind else None
        portal = listed or unlisted_source(address, kind)
    except ValueError as error:
        raise InputError(str(error)) from error
    with console.status("Probing…"):
        report = asyncio.run(probe_portal(portal, context.settings.crawl)).report(portal)
    for line in _lines(report, portal, is_listed=listed is not None):
        print(printable(line))
    if not report.can_be_followed:
        raise typer.Exit(1)


def _listed(context: Context, address: str) -> Portal | None:
    if not (context.config_dir / "portals.yaml").exists():
        return None
    try:
        return next((portal for portal in context.portals() if url_key(portal.url) == url_key(address)), None)
    except InputError as error:
        console.print(f"warning: {error}. Probing without the list.")
        return None


def _lines(report: ProbeReport, portal: Portal, is_listed: bool) -> Iterator[str]:
    health = report.health
    yield f"{portal.url}: {health.status}" + (f": {health.detail}" if health.detail else "")
    if report.wider:
        yield f"Its articles lie outside that address. Try: atalaia probe {report.wider}"
    elif health.advice:
        yield health.advice
    if not report.samples:
        yield from _why_no_posts(report, portal)
    yield from ("", "Sources") if report.sources else ()
    yield from (f"  {_describe(source)}" for source in report.sources)
    if report.sources and all(source.kind == "front" for source in report.sources):
        yield "  no feed or sitemap was found"
    if health.listed:
        yield from ("", "Coverage")
        yield f"  {health.listed - health.missed} of {health.listed} listed articles tried would be stored"
        yield from (f"  {line}" for line in missed_lines(health))
    if report.passed_over:
        yield from ("", "Passed over")
        yield from (f"  {count} {reason.replace('_', ' ')}" for reason, count in report.passed_over.items())
    if report.samples:
        yield from ("", "Sample articles")
    for article in report.samples:
        yield from _sample(article)
    if is_listed:
        yield from ("", f"It is in portals.yaml already, as {portal.name}.")
    elif report.can_be_followed:
        yield from ("", "To follow it, add these lines to portals.yaml, under 'portals:'")
        entry = {"name": portal.name.removeprefix("www."), "url": report.address}
        entry |= {} if portal.kind == "portal" else {"kind": portal.kind}
        lines = yaml.safe_dump([entry], allow_unicode=True, sort_keys=False, width=10_000).splitlines()
        yield from (f"  {line}" for line in lines)


def _why_no_posts(report: ProbeReport, portal: Portal) -> Iterator[str]:
    if portal.kind == "portal":
        if kind := likely_kind(portal.url):
            yield f"Its address looks like another kind of source's. Try: --kind {kind}"
    elif report.can_be_followed:
        has_history = portal.kind != "telegram"
        yield "It has no post within crawl.max_age." if has_history else "No post is waiting for the bot."


def _describe(source: ProbedSource) -> str:
    text = f"{_KINDS.get(source.kind, source.kind)} {source.url}: "
    if source.error:
        return text + source.error
    text += f"{source.entries} {'links to likely articles' if source.kind == 'front' else 'entries'}"
    return text + (f", the newest of {source.newest:%Y-%m-%d %H:%M}" if source.newest else "")


def _sample(article: Article) -> Iterator[str]:
    date = "no date"
    if article.date_publish:
        form = "%Y-%m-%d" if article.date_precision == "day" else "%Y-%m-%d %H:%M %z"
        date = f"{article.date_publish:{form}} (from {article.date_source})"
    yield f"  {article.title}"
    yield f"    {article.url}"
    yield f"    {date} | {', '.join(article.authors) or 'no author'} | {len(article.maintext.split())} words"
    yield f"    {textwrap.shorten(article.maintext[:400], 100, placeholder='…')}"
