"""The district or neighbourhood where it happened, of those that a report names."""

from __future__ import annotations

from collections.abc import Sequence

from ir.enrich.facts.report import Found
from ir.enrich.facts.spot_names import CENTRE
from ir.enrich.facts.spots import Spot
from ir.enrich.facts.stages import Stages
from ir.enrich.gazetteer import name_key

_LEAD_SENTENCES = 4


def read_locality(spots: Sequence[Spot], scene: str | None, stages: Stages) -> Found[str] | None:
    """`scene` is the name of its town. A known locality is spelled as the tables spell it."""
    report = stages.report

    def is_in_scene(spot: Spot) -> bool:
        if spot.is_passing or stages.worth(stages.at(spot.start, spot.end)) < 0:
            return False
        if spot.town:
            return spot.town.name == scene
        return spot.has_head or any(known.town == scene for known in spot.known)

    def doubt(spot: Spot) -> tuple[bool, ...]:
        return report.sentence_at(spot.start) >= _LEAD_SENTENCES, spot.name == CENTRE, not spot.has_head

    spots = [spot for spot in spots if is_in_scene(spot)]
    if not spots:
        return None
    spot = min(spots, key=doubt)
    names = [known.name for known in spot.known if known.town == scene] or [spot.name]
    name = next((name for name in names if name_key(name) == name_key(spot.name)), names[0])
    return Found(name, report.quote(spot.start))
