"""A saved search's marks, as a page that has it open sees them.

The page's address may be old: it was reached by Back, or another tab has marked since. So the stored marks
hold, except for those that the address lists as `unsaved`: changed while trying out other words or filters.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from dashboards.desk.criteria import Criteria

_KINDS = ("relevant", "irrelevant", "dropped")


def with_stored_marks(shown: Criteria, stored: Criteria, unsaved: Collection[str]) -> Criteria:
    """Raises CriteriaError if together they are too many."""
    merged = shown
    for kind in _KINDS:
        own, kept = getattr(shown, kind), getattr(stored, kind)
        marks = [m for m in kept if m in own or m not in unsaved] + [m for m in own if m in unsaved]
        merged = merged.having(kind, marks)
    return Criteria.parse(merged.query_string)


def changed_marks(one: Criteria, other: Criteria) -> tuple[str, ...]:
    """The articles and words that the two mark differently."""
    return tuple(sorted({m for kind in _KINDS for m in set(getattr(one, kind)) ^ set(getattr(other, kind))}))


def is_same_search(one: Criteria, other: Criteria) -> bool:
    """Whatever their marks, order and folding."""
    return one.without_feedback() == replace(other.without_feedback(), sort=one.sort, unfolded=one.unfolded)
