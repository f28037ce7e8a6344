"""The words of recent headlines that might be rising."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from functools import lru_cache

from ir.analysis.words import fold, is_informative
from ir.article import Document
from ir.engine import Engine
from ir.search.vectors import readable, term_vectors

# Words are proposed by this many of the window's headlines, security news first, and then counted in full.
_HEADLINES = 2000
_WORDS_LOOKED_UP = 1000
_WORD_CANDIDATES = 30


def headlines_request(query: Document) -> Document:
    return {
        "query": query,
        "size": _HEADLINES,
        "sort": [{"security": "desc"}, {"story_key": "asc"}],  # a hash, and so a fair sample of stories
        "track_total_hits": False,
        "stored_fields": "_none_",
        "docvalue_fields": ["title.keyword"],
    }


def candidate_words(engine: Engine, headlines: list[Document], fewest: int) -> tuple[dict[str, str], int]:
    """By stem, the words that are far commoner in these headlines than in all; and how many were seen."""
    titles = tuple(
        (title, hit["sort"][1])
        for hit in headlines
        for title in hit.get("fields", {}).get("title.keyword", ())
    )
    stories, common, examined = _common_words(titles, fewest)
    (stems,) = term_vectors(engine, "title", [" ".join(common)])
    total = len({hit["sort"][1] for hit in headlines})
    gains = {}
    for key, stem in stems.items():
        count = len(set().union(*(stories.get(word, ()) for word in stem.words)))
        if count >= fewest:
            expected = total * max(1, stem.documents) / max(1, stem.out_of)
            gains[key] = count * math.log(count / expected)
    best = sorted(gains, key=lambda key: (-gains[key], key))[:_WORD_CANDIDATES]
    spelt = {key: Counter({word: len(stories.get(word, ())) for word in stems[key].words}) for key in best}
    return {key: readable(words) for key, words in spelt.items()}, examined


# Every analyst's panorama, of whatever period, reads the same latest headlines.
@lru_cache(maxsize=4)
def _common_words(
    titles: tuple[tuple[str, int], ...], fewest: int
) -> tuple[dict[str, set[int]], list[str], int]:
    """Each word's stories, the words worth looking up, and how many different ones were seen."""
    stories: dict[str, set[int]] = defaultdict(set)
    for title, story in titles:
        for word in re.findall(r"[^\W\d_]+", title):
            stories[word].add(story)
    # Looking a word up costs a seek in every segment. Spellings of one stem nearly always start alike.
    starts: dict[str, set[int]] = defaultdict(set)
    for word, keys in stories.items():
        starts[fold(word)[:4]] |= keys
    common = [w for w in stories if len(starts[fold(w)[:4]]) >= fewest]
    common = sorted(filter(is_informative, common), key=lambda word: -len(stories[word]))[:_WORDS_LOOKED_UP]
    return stories, common, len(starts)
