"""A story's description, image and language."""

from __future__ import annotations

import re

from crawler.extract.body import Body
from crawler.extract.hints import Hint
from crawler.extract.reading import Reading
from crawler.extract.selectors import selected
from crawler.extract.surroundings import Surroundings
from crawler.extract.tables import Tables
from crawler.extract.wording import plain

_MAX_DESCRIPTION_CHARS = 1000
_MIN_SUBTITLE_CHARS = 30  # a shorter line is a kicker
_SAMPLE_CHARS = 1500
_MIN_COMMON_WORDS, _MIN_COMMON_SHARE = 3, 0.08  # fewer may be names or a quotation in another language
_COMMON_WORDS = {language: frozenset(words.split()) for language, words in Tables(__name__).lists.items()}
_NOT_A_PHOTO = re.compile(r"logo|icon|avatar|emoji|banner|spacer|pixel|\.svg|\.gif", re.IGNORECASE)


def find_description(page: Reading, around: Surroundings) -> str | None:
    subtitles = (
        b.text
        for b in around.below
        if page.zone(b.node) & Hint.SUBTITLE and len(b.text) > _MIN_SUBTITLE_CHARS
    )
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
    sample = text[:_SAMPLE_CHARS].lower().split()
    counts = {language: sum(word in common for word in sample) for language, common in _COMMON_WORDS.items()}
    best = max(counts, key=counts.__getitem__)
    if counts[best] >= max(_MIN_COMMON_WORDS, _MIN_COMMON_SHARE * len(sample)):
        return best
    declared = page.metadata.language or page.metadata.meta("og:locale", "content-language")
    match = re.match(r"[a-z]{2}(?![a-z])", declared.strip().lower())
    return match[0] if match else None
