"""A query's `portal:` filters, after portals were renamed."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ir.analysis.words import fold
from ir.search.request import SearchRequest
from ir.search.tokens import tokenize
from ir.search.unknown_names import typed_names

_LONGEST_VALUE = 80  # that a filter takes


def with_portals_renamed(query: str, names: Mapping[str, str]) -> str:
    """`names` maps old to new. Raises QueryError."""
    filters = typed_names(SearchRequest(text=query))
    typed = {place: value for field, value, place in filters if field == "portal" and place is not None}
    starts = [token.position for token in tokenize(query)]
    for start, value in sorted(typed.items(), reverse=True):
        new = [name for old, name in names.items() if _matches(value, old) and not _matches(value, name)]
        end = next((place for place in starts if place > start), len(query))
        written = query[start:end].rstrip()
        # A prefix or a host may name other portals as well, and so stays.
        if value.endswith("*") or "." in value:
            new = [name for name in new if not any(_matches(other, name) for other in typed.values())]
            parts = [written, *map(_quoted, new)]
        else:
            parts = list(map(_quoted, new))
        if new:
            either = parts[0] if len(parts) == 1 else f"({' OU '.join(parts)})"
            query = query[:start] + either + query[start + len(written) :]
    return query


def _matches(value: str, name: str) -> bool:
    typed, whole = (" ".join(re.findall(r"[^\W_]+", fold(text))) for text in (value, name))
    return whole.startswith(typed) if value.endswith("*") else whole == typed


def _quoted(name: str) -> str:
    """A filter ignores punctuation, so what the query language would read as its own is left out."""
    plain = " ".join(re.findall(r"[\w.&'-]+", name))
    return f'"{plain}"' if len(plain) <= _LONGEST_VALUE else f'"{plain[: _LONGEST_VALUE - 1]}*"'
