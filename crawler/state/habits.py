"""What a portal's addresses have shown so far: which shapes are articles, and which parameters are noise."""

from __future__ import annotations

from urllib.parse import urlsplit

from crawler import clues
from crawler.state.memory import PortalMemory

# What is known of a shape of address outweighs the link's own look after this many pages.
_PRIOR_PAGES = 2
# Old counts fade, so that a portal's new layout is learned.
_MEMORY_PAGES = 50
# A parameter is noise once this many addresses that differed in it showed an article already known.
_NOISE_PAGES = 3
# A headline is believed until this many pages of its shape, and all of them, were something else.
_FALSE_HEADLINES = 6
_MAX_COUNTER_DIGITS = 8


class Habits:
    def __init__(self, memory: PortalMemory) -> None:
        self._memory = memory
        self._counts = memory.shapes()  # a parameter is kept under its name after "&"

    def is_likely_article(self, shape: str, odds: float, anchor: str) -> bool:
        if odds == 0:
            return False
        articles, others = self._counts.get(shape, (0, 0))
        learned = (articles + _PRIOR_PAGES * odds) / (articles + others + _PRIOR_PAGES)
        return learned >= 0.5 or (clues.is_headline(anchor) and (articles > 0 or others < _FALSE_HEADLINES))

    def is_of_articles(self, url: str) -> bool:
        """Whether its shape has proved to be that of articles, whatever the link looks like."""
        articles, others = self._counts.get(clues.shape(url), (0, 0))
        return articles >= _PRIOR_PAGES and articles > others

    def without_noise(self, url: str) -> str:
        if "?" not in url:
            return url
        base, _, query = url.partition("?")
        kept = [pair for pair in query.split("&") if not self._is_noise(pair, url)]
        return f"{base}?{'&'.join(kept)}" if kept else base

    def learn_page(self, url: str, is_article: bool) -> None:
        self._count(clues.shape(url), is_article)

    def learn_alias(self, url: str, other: str) -> None:
        """Takes two addresses that showed one article."""
        if urlsplit(url).path != urlsplit(other).path:
            return
        ours, theirs = _parameters(url), _parameters(other)
        for name, value in ours.items():
            # An article posted twice has two numbers or two slugs, and neither is noise.
            is_own = name in theirs and (
                _is_counter(value) or value.count("-") >= 2 or clues.names_article(name)
            )
            if theirs.get(name) != value and not is_own:
                self._count(f"&{name}"[:200], is_article=False)

    def _is_noise(self, pair: str, url: str) -> bool:
        name, _, value = pair.partition("=")
        is_learned = self._counts.get(f"&{name}", (0, 0))[1] >= _NOISE_PAGES
        if not is_learned or clues.names_article(name):
            return False
        # The same name may number the pages of a listing.
        return not _is_counter(value) or clues.article_odds(url, "") >= 0.5

    def _count(self, shape: str, is_article: bool) -> None:
        articles, others = self._counts.get(shape, (0, 0))
        if articles + others >= _MEMORY_PAGES:
            articles, others = articles // 2, others // 2
        self._counts[shape] = (articles + is_article, others + (not is_article))
        self._memory.save_shape(shape, *self._counts[shape])


def _parameters(url: str) -> dict[str, str]:
    return dict(pair.partition("=")[::2] for pair in urlsplit(url).query.split("&") if pair)


def _is_counter(value: str) -> bool:
    return value.isdecimal() and len(value) <= _MAX_COUNTER_DIGITS
