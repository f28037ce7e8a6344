"""A story's description, image and language."""

from __future__ import annotations

import re

from crawler.extract.body import Body
from crawler.extract.hints import Hint
from crawler.extract.reading import Reading
from crawler.extract.selectors import selected
from crawler.extract.surroundings import Surroundings
from crawler.extract.wording import plain

_MAX_DESCRIPTION_CHARS = 1000
_COMMON_WORDS = {
    "pt": frozenset(
        [
            "não",
            "uma",
            "um",
            "com",
            "em",
            "do",
            "da",
            "dos",
            "das",
            "os",
            "foi",
            "na",
            "ao",
            "pela",
            "pelo",
            "e",
            "é",
        ]
    ),
    "es": frozenset(["el", "los", "las", "del", "una", "con", "y", "en", "fue", "la", "al", "su"]),
    "en": frozenset(["the", "and", "of", "to", "in", "was", "with", "that", "is", "for"]),
}
_NOT_A_PHOTO = re.compile(r"logo|icon|avatar|emoji|banner|spacer|pixel|\.svg|\.gif", re.IGNORECASE)


def find_description(page: Reading, around: Surroundings) -> str | None:
    subtitles = (b.text for b in around.below if page.zone(b.node) & Hint.SUBTITLE and len(b.text) > 30)
    text = (
        " ".join(selected(page, "description"))
        or page.metadata.meta("og:description")
        or plain(page.metadata.article.get("description"))
        or next(subtitles, "")
        or page.metadata.meta("description", "twitter:description")
    )
    return text[:_MAX_DESCRIPTION_CHARS] or None


def find_image(page: Reading, body: Body) -> str | None:
    metadata = page.metadata
    stated = metadata.article.get("image")
    stated = metadata.resolve(stated[0] if isinstance(stated, list) else stated)
    stated = stated.get("url") if isinstance(stated, dict) else stated
    references = [
        *selected(page, "image_url"),
        metadata.metas.get("og:image"),
        stated,
        metadata.metas.get("twitter:image"),
    ]
    if body.container is not None:
        sources = (
            image.get("data-src") or image.get("src") or "" for image in body.container.element.iter("img")
        )
        references.append(next((source for source in sources if not _NOT_A_PHOTO.search(source)), None))
    return next((url for r in references if isinstance(r, str) and (url := page.resolver.absolute(r))), None)


def find_language(page: Reading, text: str) -> str | None:
    """The text decides: many Brazilian sites keep their theme's `lang="en"`."""
    sample = text[:1500].lower().split()
    counts = {language: sum(word in common for word in sample) for language, common in _COMMON_WORDS.items()}
    best = max(counts, key=counts.__getitem__)
    if counts[best] >= max(3, 0.08 * len(sample)):
        return best
    declared = page.metadata.language or page.metadata.meta("og:locale", "content-language")
    match = re.match(r"[a-z]{2}(?![a-z])", declared.strip().lower())
    return match[0] if match else None
