"""Chooses the parts of a sitemap index that may hold recent articles. A date outranks a name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from crawler.clues import target_of
from crawler.feeds.entries import Entry

_MAX_PARTS = 60
_MAX_OF_A_SERIES = 16
_NEWS = re.compile(r"news|noticia|post|materia", re.IGNORECASE)
_NOT_ARTICLES = re.compile(
    r"(?<![a-z])(?:categor\w+|tags?|post_tag|taxonomies|authors?|autor(?:es)?|users|attachment|images?"
    r"|products?|misc|pages|paginas)(?![a-z])|posts-page-|(?<![a-z])page-sitemap|sitemap-(?:pt-)?page(?:\.|-\d{4})",
    re.IGNORECASE,
)
_FILLER = re.compile(r"(?i)sitemaps?|mapa|site|xml|gz|wp|pt|posts?|index|php|[\W\d_]")
_DAY = re.compile(
    r"(?<!\d)(20\d\d)(?:[-_/]|&m\w*=)?(0[1-9]|1[0-2])(?:(?:[-_/]|&d\w*=)?(0[1-9]|[12]\d|3[01]))?(?!\d)"
)
_LONG_NUMBER = re.compile(r"\d{5}")


def choose_parts(parts: Sequence[Entry], cutoff: datetime) -> list[Entry]:
    """Of each numbered series, what its dates point to, or else its ends."""
    series: dict[str, list[Entry]] = defaultdict(list)
    for part in sorted(dict.fromkeys(parts), key=_numbers):
        if part.modified or not _is_only_named_for_others(part.url):
            series[re.sub(r"\d+", "", target_of(part.url))].append(part)
    names = sorted(series, key=lambda name: (may_list_other_pages(name), not _NEWS.search(name)))
    return [part for name in names for part in _recent(series[name], cutoff)][:_MAX_PARTS]


def may_list_other_pages(url: str) -> bool:
    """`category/policia.xml` lists a section's stories, and `category-sitemap.xml` the sections."""
    return bool(_NOT_ARTICLES.search(target_of(url)))


def _is_only_named_for_others(url: str) -> bool:
    """As `wp-sitemap-users-1.xml`, with no section's name beside it."""
    name = target_of(url)
    rest = re.sub(r"(?i)page|tag", "", _NOT_ARTICLES.sub("", name))
    return may_list_other_pages(url) and not _FILLER.sub("", rest)


def _recent(series: list[Entry], cutoff: datetime) -> list[Entry]:
    fresh = [part for part in series if not part.modified or part.modified >= cutoff]
    dated = sorted((p for p in fresh if p.modified), key=lambda part: part.modified or cutoff, reverse=True)
    days = [_last_day(part) for part in series]
    # Numbers are dates only if all of the series' are: "200001" may be where a count of stories starts.
    if all(days) and len(fresh) > 1:
        named = [part for part, day in zip(series, days, strict=True) if day and day >= cutoff.date()]
        # Some systems stamp every part with the present moment, which tells as little as no date.
        edited = dated[: _MAX_OF_A_SERIES // 2] if len(fresh) < len(series) else []
        # With none in the window, the last two: in "2026-12-02", the day may be a count of the month's parts.
        last = series[-2:] if not named else []
        chosen = [part for part in (*(named + last)[::-1], *edited) if part in fresh]
        return list(dict.fromkeys(chosen))[:_MAX_OF_A_SERIES]
    if len(dated) > _MAX_OF_A_SERIES:
        dated = dated[: _MAX_OF_A_SERIES // 2] + _ends([part for part in fresh if part.modified])
    return list(dict.fromkeys(dated + _ends([part for part in fresh if not part.modified])))


def _last_day(part: Entry) -> date | None:
    """The last day that the date in its name can mean."""
    name = target_of(part.url)
    if not (named := _DAY.search(name)) or _LONG_NUMBER.search(name.replace(named[0], "", 1)):
        return None
    first = date(int(named[1]), int(named[2]), 1)
    if named[3]:
        return first + timedelta(days=int(named[3]) - 1)
    return (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)


def _numbers(part: Entry) -> list[int]:
    return [int(number[:18]) for number in re.findall(r"\d+", target_of(part.url))]


def _ends(series: list[Entry]) -> list[Entry]:
    """The last two and the first: the newest is at one end or the other."""
    return list(dict.fromkeys([*series[:-3:-1], *series[:1]]))
