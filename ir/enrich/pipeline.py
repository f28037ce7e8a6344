"""Tags one article. Pure: the same article and rules always give the same tags."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime

from ir.article import Article
from ir.enrich.profile import Profile, profile_of, remember_profile
from ir.enrich.rules import Rules
from ir.enrich.steps import Source, Tags, all_steps
from ir.enrich.topics import SECURITY_SCORE
from ir.enrich.words import MAX_TEXT_CHARS, MAX_TITLE_CHARS, clean
from ir.facts import CLOCK, RULES_WITHOUT_FACTS

_SHORT_BODY_CHARS = 200


@dataclass(frozen=True, slots=True)
class Prepared:
    """The costly part of `enrich`, which another process can do ahead."""

    inputs: tuple[object, ...]
    tags: Tags
    profile: Profile


def enrich(article: Article, rules: Rules, prepared: Prepared | None = None) -> Article:
    """Replaces earlier tags, and leaves what linking gave it (story, copy, incident) as it is.

    `prepared` is used only if it was made from the same text, date and rules.
    """
    if prepared is None or prepared.inputs != _inputs(article, rules):
        prepared = prepare(article, rules)
    tagged = _tagged(article, prepared.tags, rules, prepared.profile.keys)
    remember_profile(tagged, prepared.profile)
    return tagged


def prepare(article: Article, rules: Rules) -> Prepared:
    source = Source(
        title=clean(article.title, MAX_TITLE_CHARS),
        text=_text(article),
        url=article.url,
        portal_city=article.portal_city,
        published=_published(article),
        is_published_guessed=article.date_publish is None,
    )
    tags = Tags()
    for step in all_steps():
        tags = step.apply(source, tags, rules)
    placed = replace(article, municipalities=tuple(place.name for place in tags.places))
    return Prepared(_inputs(article, rules), tags, profile_of(placed))


def _inputs(article: Article, rules: Rules) -> tuple[object, ...]:
    """One instant on two clocks is equal, yet may fall on two days; so it is compared as written."""
    texts = (
        article.title,
        article.description,
        article.maintext,
        article.url,
        article.portal,
        article.portal_city,
    )
    return rules.version, str(_published(article)), article.date_publish is None, *texts


def _tagged(article: Article, tags: Tags, rules: Rules, link_keys: tuple[str, ...]) -> Article:
    is_old = (article.rules_version or "").startswith(RULES_WITHOUT_FACTS)
    return replace(
        article,
        security=tags.security_score >= SECURITY_SCORE,
        security_score=tags.security_score,
        topics=tuple(tags.topic_evidence),
        topic_evidence={topic: list(words) for topic, words in tags.topic_evidence.items()},
        municipalities=tuple(place.name for place in tags.places),
        municipality_codes=tuple(place.code for place in tags.places),
        location=tuple({"lat": place.lat, "lon": place.lon} for place in tags.places),
        localities=tags.localities,
        facts=tags.facts,
        awaits_regroup=bool(tags.facts and article.story_id) and (article.awaits_regroup or is_old),
        link_keys=link_keys,
        rules_version=rules.version,
    )


def _published(article: Article) -> datetime | None:
    """What "hoje" and "ontem" count from. The day an archive was loaded says nothing of its articles."""
    instant = article.date_publish or (None if article.backfill else article.date_download)
    if instant is None or instant.utcoffset():
        return instant
    # No portal here lives on UTC. But a bare day, kept as its midnight, is no instant to convert.
    if article.date_publish and article.date_precision == "day":
        return instant
    try:
        return instant.astimezone(CLOCK)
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
