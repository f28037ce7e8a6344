"""Tags one article. Pure: the same article and rules always give the same tags."""

from __future__ import annotations

from dataclasses import replace

from ir.article import Article
from ir.enrich.places import find_places
from ir.enrich.profile import profile_of
from ir.enrich.rules import Rules
from ir.enrich.words import MAX_TEXT_CHARS, MAX_TITLE_CHARS, clean

_SHORT_BODY_CHARS = 200


def enrich(article: Article, rules: Rules) -> Article:
    """Replaces earlier tags, and leaves `story_id` and `copy_of` as they are."""
    title, text = clean(article.title, MAX_TITLE_CHARS), _text(article)
    found = rules.classifier.classify(title, text)
    places = find_places(title, text, article.url, article.portal_city, rules.gazetteer)
    tagged = replace(
        article,
        security=found.security,
        security_score=found.security_score,
        topics=tuple(found.evidence),
        topic_evidence=found.evidence,
        municipalities=tuple(place.name for place in places),
        municipality_codes=tuple(place.code for place in places),
        location=tuple({"lat": place.lat, "lon": place.lon} for place in places),
        rules_version=rules.version,
    )
    return replace(tagged, link_keys=profile_of(tagged).keys)


def _text(article: Article) -> str:
    """The body, helped by the description when there is little of it, as under a video."""
    body = clean(article.maintext, MAX_TEXT_CHARS)
    description = clean(article.description or "", MAX_TITLE_CHARS)
    # Some portals give every page their slogan as its description, so it is read only beside a short body.
    if len(body) < _SHORT_BODY_CHARS and description[:60] not in body:
        return f"{description}\n{body}"
    return body
