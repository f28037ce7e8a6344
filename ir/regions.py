"""Named groups of towns, by which incidents are counted and searches narrowed. A town may be in many."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from ir.enrich.gazetteer import name_key


@dataclass(frozen=True, slots=True)
class Region:
    name: str
    group: str  # the way of dividing the state that it belongs to, such as "Mesorregiões"
    towns: tuple[str, ...]  # official names
    aliases: tuple[str, ...] = ()  # what else a query may call it


@dataclass(frozen=True)
class Regions:
    regions: tuple[Region, ...] = ()  # the first one's group is the default grouping

    def of(self, town: str | None) -> tuple[str, ...]:
        """The names of the regions that hold this town."""
        return self._by_town.get(town or "", ())

    def named(self, name: str) -> Region | None:
        """Whatever its accents, case and punctuation."""
        key = name_key(name)
        return next((r for r in self.regions if key in map(name_key, (r.name, *r.aliases))), None)

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(repr(sorted(self._by_town.items())).encode()).hexdigest()[:12]

    @cached_property
    def _by_town(self) -> dict[str, tuple[str, ...]]:
        names: dict[str, list[str]] = defaultdict(list)
        for region in self.regions:
            for town in region.towns:
                names[town].append(region.name)
        return {town: tuple(found) for town, found in names.items()}


NO_REGIONS = Regions()
