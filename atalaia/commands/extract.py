"""`atalaia extract`: the article in each saved page, with no engine, network or config."""

from __future__ import annotations

import gzip
import io
import json
import sys
import zlib
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import typer

from atalaia.console import console
from crawler.extract.fallback import rescue
from crawler.extract.page import MAX_PAGE_BYTES
from crawler.extract.page import extract as extract_page
from crawler.extract.records import Extraction, PageContext
from crawler.extract.selectors import compile_selector
from crawler.portal import DEFAULT_TIMEZONE, SELECTOR_FIELDS
from ir.errors import InputError
from ir.urls import host_of, is_web_url


def extract(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Saved pages, plain or gzipped; - is standard input."),
    ],
    url: Annotated[str | None, typer.Option(help="The address that the page was saved from.")] = None,
    timezone: Annotated[str, typer.Option(help="The portal's time zone.")] = DEFAULT_TIMEZONE.key,
    fetched_at: Annotated[
        str | None,
        typer.Option(
            help="When it was saved (ISO 8601), for dates such as 'há 2 horas'.", show_default="now"
        ),
    ] = None,
    selector: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=CSS", help="Try a portal selector. May be repeated.")
    ] = None,
) -> None:
    """Print one JSON line per saved page: is_article and the article's fields."""
    if url is not None and not is_web_url(url):
        raise InputError(f"--url must be a full http or https address, not {url!r}")
    zone = _zone(timezone)
    context = PageContext(
        url=url or "",
        fetched_at=_instant(fetched_at, zone),
        timezone=zone,
        selectors=_selectors(selector or []),
    )
    unread = 0
    for path in files:
        try:
            body = _read(path)
        except OSError as error:
            console.print(f"Cannot read {path}: {error.strerror or error}", markup=False, soft_wrap=True)
            unread += 1
            continue
        except (EOFError, zlib.error):
            found = Extraction(is_article=False, reason="truncated")
        else:
            found = rescue(body, context, extract_page(body, context))
        line = json.dumps(_record(path, found, context), ensure_ascii=False)
        sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")
    if unread:
        raise typer.Exit(2)


def _read(path: Path) -> bytes:
    """One byte past the limit at most, which is enough to refuse the page."""
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        body = file.read(MAX_PAGE_BYTES + 1)
    if body.startswith(b"\x1f\x8b") and len(body) <= MAX_PAGE_BYTES:
        try:
            with gzip.open(io.BytesIO(body)) as unpacked:
                return unpacked.read(MAX_PAGE_BYTES + 1)
        except gzip.BadGzipFile:
            return body
    return body


def _record(path: Path, found: Extraction, context: PageContext) -> dict[str, object]:
    url = context.url or found.canonical_url
    return {
        "file": str(path),
        "is_article": found.is_article,
        "reason": found.reason,
        "url": url,
        "source_domain": host_of(url) if url else None,
        "title": found.title,
        "description": found.description,
        "maintext": found.maintext,
        "authors": list(found.authors),
        "image_url": found.image_url,
        "language": found.language,
        "date_publish": found.date_publish.isoformat() if found.date_publish else None,
        "date_source": found.date_source,
        "date_precision": found.date_precision,
        "canonical_url": found.canonical_url,
    }


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise InputError(f"--timezone: {name!r} is not a time zone such as America/Sao_Paulo") from error


def _instant(text: str | None, zone: ZoneInfo) -> datetime:
    if text is None:
        return datetime.now(UTC)
    try:
        when = datetime.fromisoformat(text)
    except ValueError as error:
        raise InputError(f"--fetched-at: {text!r} is not a time such as 2025-12-05T14:30") from error
    if not 1990 <= when.year <= 2200:
        raise InputError(f"--fetched-at: the year {when.year} is out of range")
    return when.replace(tzinfo=when.tzinfo or zone)


def _selectors(pairs: list[str]) -> dict[str, str]:
    selectors = {}
    for pair in pairs:
        field, _, css = pair.partition("=")
        if field not in SELECTOR_FIELDS or not css:
            raise InputError(
                f"--selector takes FIELD=CSS, where FIELD is one of {', '.join(SELECTOR_FIELDS)}"
            )
        compile_selector(css)
        selectors[field] = css
    return selectors
