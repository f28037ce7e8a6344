"""Which of a portal's sources to rely on. They mostly list the same articles, so one often does."""

from __future__ import annotations

from collections.abc import Sequence, Set

from crawler.health.assessment import is_stale
from crawler.options import WatchOptions
from crawler.state.records import SourceRecord, mark, unpack
from crawler.watch.budget import Demand

# Feeds and sitemaps that add nothing are still looked at, this many times less often than the ceiling.
_SPARE_FACTOR = 6
_HEAVY_BYTES = 500_000
_PREFERENCE = ("feed", "sitemap", "front", "listing")
# Where the front page misses news, any section may be the next to have some.
_SECTIONS_SHARE = 0.3


def shares(sources: Sequence[SourceRecord], articles: Sequence[Set[str]]) -> dict[str, float]:
    """A greedy cover: each source in turn is credited with the articles that none before it listed."""
    candidates = sorted((s for s in sources if s.kind != "index" and not s.failures), key=_preference)
    marks = [{mark(key) for key in keys} for keys in articles]
    listed = {}
    for source in candidates:
        sighted = set(unpack(source.sightings))
        listed[source.key] = {number for number, article in enumerate(marks) if article & sighted}
    credited: dict[str, int] = {}
    covered: set[int] = set()
    while listed:
        best = max(listed, key=lambda key: len(listed[key] - covered))
        if not (gain := listed.pop(best) - covered):
            break
        credited[best] = len(gain)
        covered |= gain
    return {key: count / len(covered) for key, count in credited.items()}


def demands(
    sources: Sequence[SourceRecord],
    articles: Sequence[Set[str]],
    rate: float,
    newest_article: float | None,
    options: WatchOptions,
) -> dict[str, Demand]:
    """By source key, the one relied on most first. A source left out is read only by the sweep."""
    floor, ceiling = options.min_interval.total_seconds(), options.max_interval.total_seconds()
    credit = shares(sources, articles)
    if not credit:
        working = [s for s in sources if s.kind in _PREFERENCE[:3] and not s.failures]
        credit = {s.key: 1.0 for s in working if s.kind == "front" or s is min(working, key=_preference)}
    relied_on = [source for source in sources if source.key in credit]
    sections = [source for source in sources if source.kind == "listing"]
    needs_sections = any(source.kind == "listing" for source in relied_on)
    needs_feed = not any(source.kind == "feed" for source in relied_on)
    found = {}
    for source in sorted(sources, key=lambda source: -credit.get(source.key, 0)):
        share = credit.get(source.key, 0)
        if source.kind == "listing":
            if needs_sections:
                longest = ceiling if share or len(sections) <= _SPARE_FACTOR else ceiling * _SPARE_FACTOR
                found[source.key] = Demand(rate * (share + _SECTIONS_SHARE / len(sections)), floor, longest)
            continue
        is_guard = (
            source.kind == "front"  # it shows when the others have stopped
            or any(part.parent == source.key for part in relied_on)  # an index may start a new part
            or (needs_feed and source.kind == "feed" and not is_stale(source, newest_article))
        )
        found[source.key] = Demand(rate * share, floor, ceiling * (1 if share or is_guard else _SPARE_FACTOR))
    return found


def _preference(source: SourceRecord) -> tuple[bool, int]:
    is_heavy = source.size > _HEAVY_BYTES and not (source.etag or source.last_modified)
    return is_heavy, _PREFERENCE.index(source.kind)
