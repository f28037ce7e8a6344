"""Tags one article. Pure: the same article and rules always give the same tags."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from ir.article import Article
from ir.enrich.profile import profile_of
from ir.enrich.rules import Rules
from ir.enrich.steps import Source, Tags, all_steps
from ir.enrich.topics import SECURITY_SCORE
from ir.enrich.words import MAX_TEXT_CHARS, MAX_TITLE_CHARS, clean

_SHORT_BODY_CHARS = 200
_REMEMBERED_ARTICLES = 700
_BRASILIA = ZoneInfo("America/Sao_Paulo")


def enrich(article: Article, rules: Rules) -> Article:
    """Replaces earlier tags, and leaves what linking gave it (story, copy, incident) as it is.

    The latest results are remembered, so a thread can prepare the next batch while the engine
    takes this one.
    """
    published = _published(article)
    source = Source(
        title=clean(article.title, MAX_TITLE_CHARS),
        text=_text(article),
        url=article.url,
        portal_city=article.portal_city,
        published=published,
        is_published_guessed=article.date_publish is None,
    )
    tags = _run_steps(source, rules, published.utcoffset() if published else None)
    tagged = replace(
        article,
        security=tags.security_score >= SECURITY_SCORE,
        security_score=tags.security_score,
        topics=tuple(tags.topic_evidence),
        topic_evidence={topic: list(words) for topic, words in tags.topic_evidence.items()},
        municipalities=tuple(place.name for place in tags.places),
        municipality_codes=tuple(place.code for place in tags.places),
        location=tuple({"lat": place.lat, "lon": place.lon} for place in tags.places),
        facts=tags.facts,
        rules_version=rules.version,
    )
    return replace(tagged, link_keys=profile_of(tagged).keys)


@lru_cache(maxsize=_REMEMBERED_ARTICLES)
def _run_steps(source: Source, rules: Rules, _offset: timedelta | None) -> Tags:
    """The offset is part of the key: one instant on two clocks is equal, yet may fall on two days."""
    tags = Tags()
    for step in all_steps():
        tags = step.apply(source, tags, rules)
    return tags


def _published(article: Article) -> datetime | None:
    """What "hoje" and "ontem" count from. The day an archive was loaded says nothing of its articles."""
    instant = article.date_publish or (None if article.backfill else article.date_download)
    if instant is None or instant.utcoffset():
        return instant
    # No portal here lives on UTC. But a bare day, kept as its midnight, is no instant to convert.
    if article.date_publish and article.date_precision == "day":
        return instant
    try:
        return instant.astimezone(_BRASILIA)
    except OverflowError:  # the year 1, which some systems write for "no date"
        return None


def _text(article: Article) -> str:
    """The body, helped by the description when there is little of it, as under a video."""
    body = clean(article.maintext, MAX_TEXT_CHARS)
    description = clean(article.description or "", MAX_TITLE_CHARS)
    # Some portals give every page their slogan as its description, so it is not read otherwise.
    if len(body) < _SHORT_BODY_CHARS and description[:60] not in body:
        return f"{description}\n{body}"
    return body
