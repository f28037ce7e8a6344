"""A thread, an album or a lone post, as one article."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby

from crawler.portal import Portal
from crawler.posts.post import Post
from crawler.posts.texts import LINK, joined
from crawler.state.records import mark
from ir.article import Article
from ir.titles import title_from

MAX_TEXT_CHARS = 200_000
# A post with fewer words of its own than this tells its news through the card of its link.
_TERSE_WORDS = 8


def in_order(posts: Iterable[Post]) -> list[Post]:
    return sorted(posts, key=lambda p: (p.published.timestamp() if p.published else 0, len(p.key), p.key))


def digest_of(post: Post) -> int:
    return mark(post.title, _text_of(post), str(post.published), post.refusal)


def article_of(posts: Sequence[Post], portal: Portal, article_id: str, url: str, now: datetime) -> Article:
    # An album may have one caption on every picture. A thread may also come back to what it said before.
    first, text = posts[0], "\n".join(text for text, _ in groupby(filter(None, map(_text_of, posts))))
    if len(text) > MAX_TEXT_CHARS:
        text = f"{text[:MAX_TEXT_CHARS]}\n[Texto cortado por ser longo demais]"
    published = first.published and first.published.astimezone(portal.timezone)
    return Article(
        id=article_id,
        url=url,
        source_kind=portal.kind,
        source_domain=first.domain,
        title=first.title[:1000] or title_from(text),
        maintext=text,
        authors=(first.author,) if first.author else (),
        language=first.language and first.language[:20],
        date_publish=published,
        date_source=portal.kind if published else None,
        date_precision=("day" if first.is_day_only else "minute") if published else None,
        date_download=now,
    )


def _text_of(post: Post) -> str:
    """A card comes late and changes by itself, so it is left out where it would only make false versions."""
    is_terse = bool(post.card) and len(re.findall(r"\w+", LINK.sub("", post.text))) < _TERSE_WORDS
    return joined(post.text, post.card if is_terse else "", post.pictures)
