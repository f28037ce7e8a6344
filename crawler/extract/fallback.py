"""news-please's extractor, for the few likely articles in which ours finds no body."""

from __future__ import annotations

import logging
import warnings
from dataclasses import replace

from crawler.extract.boilerplate import story_lines
from crawler.extract.decoding import decode
from crawler.extract.records import Extraction, PageContext
from crawler.extract.template import block_hash
from crawler.extract.wording import tidy

# Its time grows much faster than the page: minutes, for some megabytes.
MAX_FALLBACK_BYTES = 1_000_000
_MIN_BODY_CHARS = 120

logger = logging.getLogger(__name__)


def rescue(body: bytes, context: PageContext, extraction: Extraction) -> Extraction:
    """The same extraction with a body, if news-please finds one. It fetches nothing."""
    try:
        return rescue_or_raise(body, context, extraction)
    except Exception:
        logger.warning("The fallback extractor failed", extra={"url": context.url}, exc_info=True)
        return replace(extraction, wants_fallback=False)


def rescue_or_raise(body: bytes, context: PageContext, extraction: Extraction) -> Extraction:
    """For a worker process, whose parent does the logging."""
    if not extraction.wants_fallback:
        return extraction
    settled = replace(extraction, wants_fallback=False)
    if len(body) > MAX_FALLBACK_BYTES:
        return settled
    found = _news_please_text(decode(body, context.content_type), context.url)
    lines = story_lines(
        [line for line in map(tidy, found.splitlines()) if line not in ("", extraction.title)]
    )
    if sum(map(len, lines)) < _MIN_BODY_CHARS:
        return settled
    hashes = frozenset(map(block_hash, lines))
    return replace(
        settled,
        is_article=True,
        reason=None,
        maintext="\n".join(lines),
        body_hashes=hashes,
        block_hashes=extraction.block_hashes | hashes,
    )


def _news_please_text(markup: str, url: str) -> str:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from newsplease import NewsPlease  # takes over a second, and tens of megabytes

        article = NewsPlease.from_html(markup, url=url or None, fetch_images=False)
    return str(getattr(article, "maintext", None) or "")
