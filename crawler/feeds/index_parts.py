"""Chooses the parts of a sitemap index that may hold recent articles."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime

from crawler.clues import target_of
from crawler.feeds.entries import Entry

_MAX_PARTS = 16
_MAX_UNDATED_PARTS = 8
_NOT_ARTICLES = re.compile(
    r"(?<![a-z])(?:categor\w+|tags?|post_tag|taxonomies|authors?|autor(?:es)?|users|attachment|images?"
    r"|products?|misc|pages|paginas)(?![a-z])|posts-page-|(?<![a-z])page-sitemap|sitemap-(?:pt-)?page(?:\.|-\d{4})",
    re.IGNORECASE,
)
_MONTH = re.compile(r"(?<!\d)(20\d\d)(?:[-_/]|&m\w*=)?(0[1-9]|1[0-2])(?:[-_/]?[0-3]\d)?(?!\d)")


def choose_parts(parts: Sequence[Entry], cutoff: datetime) -> list[Entry]:
    wanted = [
        part for part in parts if not _NOT_ARTICLES.search(target_of(part.url)) and not _is_past(part, cutoff)
    ]
    # Some systems stamp every part with the present moment, which tells as little as no date.
    dated = [part for part in wanted if part.modified]
    if len(dated) > _MAX_PARTS:
        dated.sort(key=lambda part: part.modified or cutoff, reverse=True)
        dated = dated[: _MAX_PARTS // 2] + _ends(dated)
    return list(dict.fromkeys(dated + _ends([part for part in wanted if not part.modified])))


def _is_past(part: Entry, cutoff: datetime) -> bool:
    named = _MONTH.search(target_of(part.url))
    if named and date(int(named[1]), int(named[2]), 1) < cutoff.date().replace(day=1):
        return True
    return part.modified is not None and part.modified < cutoff


def _ends(parts: list[Entry]) -> list[Entry]:
    """Of each numbered series, the last two and the first: the newest is at one end or the other."""
    series: dict[str, list[Entry]] = defaultdict(list)
    for part in sorted(
        parts, key=lambda part: [int(n[:18]) for n in re.findall(r"\d+", target_of(part.url))]
    ):
        series[re.sub(r"\d+", "", target_of(part.url))].append(part)
    names = sorted(series, key=lambda name: not re.search(r"news|noticia|post|materia", name))
    ends = (part for name in names for part in (*series[name][:-3:-1], series[name][0]))
    return list(dict.fromkeys(ends))[:_MAX_UNDATED_PARTS]
