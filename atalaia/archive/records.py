"""Turns a JSON object of article fields, ours or news-please's, into an Article."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, cast, get_args

from atalaia.archive.dates import is_day_only, read_date
from crawler.portal import DEFAULT_TIMEZONE, Portal
from crawler.scope import PortalList
from ir.article import Article, DatePrecision, Document
from ir.source_kinds import SOURCE_KIND_LABELS, SourceKind
from ir.titles import title_from
from ir.urls import clean_url, is_web_url, url_key

MAX_TEXT_CHARS = 1_000_000
MAX_FIELD_CHARS = 4_000
MAX_LIST_ITEMS = 100

_ABSENT = ("", "None", "NULL", "null")
_NEWS_PLEASE_KEYS = {"localpath", "title_page", "title_rss"}
_OWN_KEYS = {"id", "@timestamp", "rules_version"}
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")
# Earlier years are what programs write for "unknown", and Brazil had no standard time before this one.
_FIRST_YEAR = 1914
_LAST_YEAR = 2200
_UNIX_EPOCH = date(1970, 1, 1)
# Allows for a publication time read in the wrong zone.
_CLOCK_SLACK = timedelta(days=1)


class BadRecordError(ValueError):
    """The message says what is wrong with the record."""


class EmptyPageError(BadRecordError):
    """news-please stored a page in which it found no article."""


@dataclass(frozen=True, slots=True)
class Record:
    article: Article
    seen_at: datetime | None  # when the page had this text, if the record says
    from_news_please: bool


class PortalDirectory:
    """Finds the listed portal that an address belongs to."""

    def __init__(self, portals: Sequence[Portal] = ()) -> None:
        self._listed = PortalList(portals)

    def portal_of(self, url: str) -> Portal | None:
        return self._listed.find(url)


def read_record(value: object, portals: PortalDirectory, now: datetime) -> Record:
    fields = _fields(value)
    url = _url(fields)
    title = _text(fields, "title") or _text(fields, "title_page")
    maintext = _text(fields, "maintext", MAX_TEXT_CHARS) or _text(fields, "text", MAX_TEXT_CHARS)
    is_news_please, is_own = bool(_NEWS_PLEASE_KEYS & fields.keys()), fields.keys() >= _OWN_KEYS
    if not (maintext or (is_own and title)):
        raise (EmptyPageError if is_news_please else BadRecordError)("it has no 'maintext'")

    name, listed = _text(fields, "portal"), portals.portal_of(url)
    if listed and name and name != listed.name:
        listed = None
    downloaded, modified = _instant(fields, "date_download", UTC), _instant(fields, "date_modify", UTC)
    published = _instant(fields, "date_publish", listed.timezone if listed else DEFAULT_TIMEZONE)
    if is_news_please and published and downloaded and published > downloaded + _CLOCK_SLACK:
        published = None  # it reads 05/12 as 12 May, and nothing is collected before it is published
    image_url = _text(fields, "image_url", MAX_TEXT_CHARS)
    article = Article(
        url=url,
        title=" ".join(title.split()) if title else title_from(maintext or ""),
        maintext=maintext or "",
        description=_text(fields, "description", MAX_TEXT_CHARS),
        authors=_texts(fields, "authors"),
        image_url=image_url if image_url and is_web_url(image_url) else None,
        language=_text(fields, "language"),
        source_domain=_text(fields, "source_domain") or "",
        portal=name or (listed.name if listed else ""),
        portal_city=_text(fields, "portal_city") or (listed.city if listed else None),
        portal_tags=_texts(fields, "portal_tags") or (listed.tags if listed else ()),
        date_publish=published,
        date_source=(_text(fields, "date_source") or "import") if published else None,
        date_precision=_precision(fields, published, is_news_please) if published else None,
        date_download=downloaded or modified or now,
        date_modify=modified,
        date_removed=_instant(fields, "date_removed", UTC),
        source_kind=_source_kind(fields),
        backfill=True,
        **(_identity(fields) if is_own else {}),
    )
    return Record(article, modified or downloaded, is_news_please)


def _fields(value: object) -> Document:
    if not isinstance(value, dict):
        raise BadRecordError("expected an object with url and maintext")
    if isinstance(value.get("_source"), dict):  # a search hit, as elasticdump writes it
        value = value["_source"]
    return {key.strip().lower(): item for key, item in value.items()}


def _url(fields: Document) -> str:
    url = _text(fields, "url")
    if url is None:
        raise BadRecordError("it has no 'url'")
    try:
        if is_web_url(url) and url_key(url):
            return clean_url(url)
    except ValueError:
        pass
    raise BadRecordError(f"'url' is not an http or https address: {url[:80]!r}")


def _source_kind(fields: Document) -> SourceKind:
    kind = (_text(fields, "source_kind") or "portal").lower()
    if kind not in SOURCE_KIND_LABELS:
        raise BadRecordError(f"'source_kind' must be one of {', '.join(SOURCE_KIND_LABELS)}")
    return cast(SourceKind, kind)


def _identity(fields: Document) -> dict[str, Any]:
    """What only Atalaia's own export can tell: an id outlives a change of address."""
    identity: dict[str, Any] = {
        key: _text(fields, key, 100) for key in ("id", "story_id", "copy_of", "rules_version")
    }
    version = fields.get("version", 1)
    if type(version) is not int or not 0 < version < 2**30:
        raise BadRecordError("'version' must be 1, 2, 3...")
    identity |= {key: _texts(fields, key) for key in ("former_story_ids", "maybe_story_ids")}
    identity |= {"date_toll": _instant(fields, "date_toll", UTC)}
    return identity | {"version": version, "awaits_regroup": fields.get("awaits_regroup") is True}


def _text(fields: Document, key: str, limit: int = MAX_FIELD_CHARS) -> str | None:
    return _clean(fields.get(key), key, limit)


def _texts(fields: Document, key: str) -> tuple[str, ...]:
    value = fields.get(key)
    items = value[:MAX_LIST_ITEMS] if isinstance(value, list) else [value]
    return tuple(text for item in items if (text := _clean(item, key, MAX_FIELD_CHARS)))


def _clean(value: object, key: str, limit: int) -> str | None:
    if value is None or value != value:  # pandas writes NaN for what is absent
        return None
    if not isinstance(value, str):
        raise BadRecordError(f"'{key}' must be text")
    if len(value) > limit:
        raise BadRecordError(f"'{key}' is longer than the limit of {limit:,} characters")
    text = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", value)).strip()
    return None if text in _ABSENT else text


def _instant(fields: Document, key: str, zone: tzinfo) -> datetime | None:
    """A time without an offset is taken to be in `zone`."""
    value = fields.get(key)
    text = str(value) if isinstance(value, int) else _text(fields, key)
    if text is None:
        return None
    try:
        instant = read_date(text)
    except ValueError as error:
        mend = "write it like 2026-12-05T14:30:00-03:00 or 2026-12-05"
        raise BadRecordError(f"'{key}' {error}: {text[:40]!r}; {mend}") from error
    if not _FIRST_YEAR < instant.year < _LAST_YEAR or instant.date() == _UNIX_EPOCH:
        return None
    return instant if instant.tzinfo else instant.replace(tzinfo=zone)


def _precision(fields: Document, published: datetime, is_news_please: bool) -> DatePrecision:
    if stated := _text(fields, "date_precision"):
        if stated not in get_args(DatePrecision):
            raise BadRecordError("'date_precision' must be minute, hour or day")
        return cast(DatePrecision, stated)
    # news-please writes midnight when the page gave only the day.
    is_padded = is_news_please and published.time() == time.min
    return "day" if is_padded or is_day_only(str(fields["date_publish"])) else "minute"
