"""Enrichment as a list of steps. Each module here is one, found by its `STEP`; nothing else lists them."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from ir.enrich.municipalities import Municipality
from ir.facts import Facts

if TYPE_CHECKING:
    from ir.enrich.rules import Rules


@dataclass(frozen=True, slots=True)
class Source:
    """All that a step may know of an article."""

    title: str
    text: str
    url: str
    portal_city: str | None
    published: datetime | None  # on the portal's own clock
    is_published_guessed: bool  # the article has no date, and this is when it was found


@dataclass(frozen=True, slots=True)
class Tags:
    """What the steps have found so far."""

    security_score: float = 0.0
    topic_evidence: dict[str, list[str]] = field(default_factory=dict)
    places: tuple[Municipality, ...] = ()
    facts: Facts | None = None
    localities: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Step:
    order: int  # lower runs first
    version: str  # a change marks every stored article for `atalaia reindex`
    apply: Callable[[Source, Tags, Rules], Tags]


@cache
def all_steps() -> tuple[Step, ...]:
    modules = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    return tuple(sorted((module.STEP for module in modules), key=lambda step: step.order))


def steps_version() -> str:
    return " ".join(f"{step.order}:{step.version}" for step in all_steps())
