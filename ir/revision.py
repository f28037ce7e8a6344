"""What becomes of a stored article when it arrives again: a correction or a new version."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from difflib import get_close_matches

from ir.analysis.words import fold
from ir.article import Article

# Fewer changed words than this in the text are copy-editing, unless they change a figure or a denial.
_SIGNIFICANT_WORDS = 6
_WEIGHTY = re.compile(r"\d+|nao|dois|duas|tres|quatro|cinco|seis|sete|oito|nove|dez|mort[oae]s?|morre\w+")
_PRECISION = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1), "day": timedelta(days=1)}


def is_significant_change(stored: Article, arrived: Article) -> bool:
    """Markup, punctuation, case, accents, word order and mended typos are not significant."""
    if _figures_traded_places(stored.title, arrived.title):
        return True
    if any(len(word) > 2 or word.isdigit() for word in _changed_words(stored.title, arrived.title)):
        return True
    changed = _changed_words(stored.maintext, arrived.maintext)
    if len(changed) >= _SIGNIFICANT_WORDS or any(map(_WEIGHTY.fullmatch, changed)):
        return True
    return _figures_traded_places(stored.maintext, arrived.maintext)


def corrected(stored: Article, arrived: Article) -> Article:
    """The stored article with what was read now. What the new reading lacks is kept."""
    dated = arrived if _has_better_date(stored, arrived) else stored
    # An import that names no portal gets the host as its name, which must not replace a real one.
    listed = stored if arrived.portal == arrived.source_domain else arrived
    return replace(
        stored,
        url=arrived.url,
        source_domain=arrived.source_domain,
        title=arrived.title,
        maintext=arrived.maintext,
        portal=listed.portal,
        portal_city=listed.portal_city,
        portal_tags=listed.portal_tags,
        description=arrived.description or stored.description,
        authors=arrived.authors or stored.authors,
        image_url=arrived.image_url or stored.image_url,
        language=arrived.language or stored.language,
        date_publish=dated.date_publish,
        date_source=dated.date_source,
        date_precision=dated.date_precision,
        date_download=min(stored.date_download, arrived.date_download),
        date_removed=arrived.date_removed and (stored.date_removed or arrived.date_removed),
    )


def next_version(stored: Article, arrived: Article, now: datetime) -> Article:
    seen = arrived.date_modify or arrived.date_download
    changed_at = seen if seen > (stored.date_modify or stored.date_download) else now
    return replace(
        corrected(stored, arrived), version=stored.version + 1, date_modify=changed_at, date_indexed=now
    )


def _has_better_date(stored: Article, arrived: Article) -> bool:
    if arrived.date_publish is None or stored.date_publish is None:
        return arrived.date_publish is not None
    was, now = (_PRECISION[article.date_precision or "minute"] for article in (stored, arrived))
    # "Há 2 horas" gives a slightly different instant at every visit; the first reading stands.
    return now < was or (now == was and abs(arrived.date_publish - stored.date_publish) > now)


def _figures_traded_places(before: str, after: str) -> bool:
    """As from "2 mortos e 3 feridos" to "3 mortos e 2 feridos", which have the same words."""
    if before == after:
        return False
    old, new = (Counter(re.findall(r"\b(\d+) +([^\W\d_]+)", text.casefold())) for text in (before, after))
    lost, gained = old - new, new - old
    return any(word == other and figure != then for figure, word in lost for then, other in gained)


def _changed_words(before: str, after: str) -> list[str]:
    if before == after:
        return []
    old, new = _words(before), _words(after)
    removed, added = list((old - new).elements()), list((new - old).elements())
    if len(removed) + len(added) > 10 * _SIGNIFICANT_WORDS:
        return removed + added
    changed = []
    for word in removed:
        respelt = [] if word.isdigit() else get_close_matches(word, added, n=1, cutoff=0.8)
        if respelt:
            added.remove(respelt[0])
        else:
            changed.append(word)
    return changed + added


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", fold(text)))
