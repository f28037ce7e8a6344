"""What workers run. The parsers are imported here, late, so that the parent never loads them."""

from __future__ import annotations

from crawler.discovery.entries import SourceContent, SourceContext
from crawler.extract.records import Extraction, PageContext


def extract_page(body: bytes, context: PageContext) -> Extraction:
    from crawler.extract.page import extract

    return extract(body, context)


def rescue_page(body: bytes, context: PageContext, extraction: Extraction) -> Extraction:
    from crawler.extract.fallback import rescue

    return rescue(body, context, extraction)


def parse_source(body: bytes, context: SourceContext) -> SourceContent | None:
    from crawler.discovery.parsing import parse

    return parse(body, context)
