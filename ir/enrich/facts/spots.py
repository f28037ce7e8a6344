"""The districts and neighbourhoods that a report names, and the towns that it puts them in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.report import Report
from ir.enrich.facts.roles import PASSING, Role, role_before
from ir.enrich.facts.spot_names import SpotNames
from ir.enrich.facts.toponyms import Toponym
from ir.enrich.facts.wording import Wording
from ir.enrich.localities import Localities, Locality

_BETWEEN_CHARS = 40


@dataclass(frozen=True, slots=True)
class Spot:
    start: int
    end: int
    name: str
    has_head: bool  # "bairro" or the like says that it is one
    known: Sequence[Locality]  # what the tables have under this name
    town: Toponym | None  # the one that the text puts it in
    is_passing: bool  # somebody only lives there, was going there or was taken there


def find_spots(wording: Wording, toponyms: Sequence[Toponym], table: Localities) -> list[Spot]:
    """In the order of the text."""
    report, spots = wording.report, list[Spot]()
    for found in sorted(SpotNames(wording, toponyms, table).find(), key=lambda name: (name.start, -name.end)):
        if spots and found.start < spots[-1].end:
            continue
        town = next((toponym for toponym in toponyms if toponym.start >= found.end), None)
        if town and (town.is_wide or not lies_in(report, found.end, town)):
            town = None
        is_passing = role_before(report, found.start) in (*PASSING, Role.FORCE)
        spots.append(Spot(*found, table.named(found.name), town, is_passing))
    return spots


def lies_in(report: Report, end: int, town: Toponym) -> bool:
    """Whether what ends here is said to be in that town, as in "Caiobá, em Matinhos"."""
    between = report.plain[end : town.start]
    if len(between) > _BETWEEN_CHARS or "\n" in between:
        return False
    words = between.strip(" ,-–(/")
    return bool(load_cues("setting")["within"].regex.fullmatch(words) if words else between.strip())
