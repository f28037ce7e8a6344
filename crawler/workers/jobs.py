"""What workers run. The parsers are imported here, late, so that the parent never loads them."""

from __future__ import annotations

from crawler.extract.records import Extraction, PageContext
from crawler.feeds.entries import SourceContent, SourceContext


def extract_page(body: bytes, context: PageContext) -> Extraction:
    from crawler.extract.page import extract

    return extract(body, context)


def rescue_page(body: bytes, context: PageContext, extraction: Extraction) -> Extraction:
    from crawler.extract.fallback import rescue_or_raise

    return rescue_or_raise(body, context, extraction)


def parse_source(body: bytes, context: SourceContext) -> SourceContent | None:
    from crawler.feeds.parsing import parse

    return parse(body, context)
