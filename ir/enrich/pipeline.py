"""Tags one article. Pure: the same article and rules always give the same tags."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from ir.article import Article
from ir.enrich.municipalities import Municipality
from ir.enrich.places import find_places
from ir.enrich.profile import profile_of
from ir.enrich.rules import Rules
from ir.enrich.topics import Classification
from ir.enrich.words import MAX_TEXT_CHARS, MAX_TITLE_CHARS, clean

_SHORT_BODY_CHARS = 200
_REMEMBERED_ARTICLES = 700


def enrich(article: Article, rules: Rules) -> Article:
    """Replaces earlier tags, and leaves `story_id` and `copy_of` as they are.

    The latest results are remembered, so a thread can prepare the next batch while the engine
    takes this one.
    """
    title = clean(article.title, MAX_TITLE_CHARS)
    found, places = _read(title, _text(article), article.url, article.portal_city, rules)
    tagged = replace(
        article,
        security=found.security,
        security_score=found.security_score,
        topics=tuple(found.evidence),
        topic_evidence={topic: list(words) for topic, words in found.evidence.items()},
        municipalities=tuple(place.name for place in places),
        municipality_codes=tuple(place.code for place in places),
        location=tuple({"lat": place.lat, "lon": place.lon} for place in places),
        rules_version=rules.version,
    )
    return replace(tagged, link_keys=profile_of(tagged).keys)


@lru_cache(maxsize=_REMEMBERED_ARTICLES)
def _read(
    title: str, text: str, url: str, portal_city: str | None, rules: Rules
) -> tuple[Classification, list[Municipality]]:
    return rules.classifier.classify(title, text), find_places(title, text, url, portal_city, rules.gazetteer)


def _text(article: Article) -> str:
    """The body, helped by the description when there is little of it, as under a video."""
    body = clean(article.maintext, MAX_TEXT_CHARS)
    description = clean(article.description or "", MAX_TITLE_CHARS)
    # Some portals give every page their slogan as its description, so it is not read otherwise.
    if len(body) < _SHORT_BODY_CHARS and description[:60] not in body:
        return f"{description}\n{body}"
    return body
