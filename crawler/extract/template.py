"""A portal's template: the text blocks that recur across its articles, and so are not news."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Set

MIN_PAGES = 4
# A follow-up repeats paragraphs of the first report, so a few repeats must not be enough.
MIN_SHARE = 0.3


def block_hash(text: str, place: str = "") -> int:
    """The same in every process, and fit for SQLite's signed integers.

    `place` tells a story's first paragraph from its copy in a sidebar, which is on every page.
    """
    data = f"{place}\n{text}".encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(data, digest_size=7).digest())


def learn_template(articles: Iterable[Set[int]]) -> frozenset[int]:
    """Takes the `block_hashes` of a portal's latest articles (some tens are enough)."""
    pages = {frozenset(page) for page in articles if page}
    counts = Counter(block for page in pages for block in page)
    needed = max(MIN_PAGES, MIN_SHARE * len(pages))
    return frozenset(block for block, count in counts.items() if count >= needed)
