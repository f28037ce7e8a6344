"""The highway on which it happened, written as "BR-277"."""

from __future__ import annotations

import re

from ir.enrich.facts.report import Found
from ir.enrich.facts.scan import Hit, scan
from ir.enrich.facts.stages import Stages

# Those that people call by their number alone, as in "na 277". Any other number is no road.
_FEDERAL = "101 116 153 158 163 272 277 280 369 373 376 467 469 476 487"
_OF_PARANA = "090 092 151 160 170 180 182 218 317 323 340 407 408 412 415 417 418 423 444 445 466 483 486 508"
_BY_NUMBER = {number: f"BR-{number}" for number in _FEDERAL.split()} | {
    number: f"PR-{number}" for number in _OF_PARANA.split()
}
_ESCAPE = re.compile(r"\b(?:fug\w+|evadi\w+(?:-se)?|sentido|direcao|rumo|acesso)(?: \w+){0,2} $")
_ESCAPE_CHARS = 35


def read_road(stages: Stages) -> Found[str] | None:
    report = stages.report
    roads = [
        (stages.worth(stages.at(hit.start, hit.end)) < 0, bool(hit.extra("road")), hit.start, road)
        for hit in scan(report.plain, "road")
        if (road := _road(hit))
        and not _ESCAPE.search(report.plain, max(0, hit.start - _ESCAPE_CHARS), hit.start)
    ]
    if not roads:
        return None
    is_of_sequel, _, start, road = min(roads)
    return None if is_of_sequel and stages.follow_up else Found(road, report.quote(start))


def _road(hit: Hit) -> str | None:
    if hit.name == "number_alone":
        return _BY_NUMBER.get(hit.match["number"])
    if named := hit.extra("road"):
        return named
    # PRC and PRT are the state's stretches of a planned federal road, and most reports write them as PR.
    network = hit.match["network"]
    return f"{'PR' if network in ('prc', 'prt') else network.upper()}-{hit.match['number']}"
