"""The districts and neighbourhoods that it puts in a town, from which the archive learns where each is."""

from __future__ import annotations

import re
from dataclasses import replace

from ir.enrich.facts.report import Report
from ir.enrich.facts.spot_names import CENTRE
from ir.enrich.facts.spots import find_spots
from ir.enrich.facts.toponyms import Toponyms
from ir.enrich.facts.wording import Wording
from ir.enrich.localities import locality_pair
from ir.enrich.rules import Rules
from ir.enrich.steps import Source, Step, Tags

# Every article comes here, so only the few words after one of these are read closely.
_ADDRESS = re.compile(
    r"(?:[Bb]airro|BAIRRO|[Dd]istrito|[Ll]ocalidade|[Cc]omunidade|Jardim|JARDIM|Jd|Vila|VILA|Conjunto|Parque"
    r"|Núcleo|Residencial|Loteamento|Linha|Colônia|Assentamento|Balneário)\b[^\n]{4,110}"
)
_MOST_ADDRESSES = 6


def _collect(source: Source, tags: Tags, rules: Rules) -> Tags:
    if not tags.places:
        return tags
    pairs = []
    facts = tags.facts
    town = facts.municipality if facts and "municipality" not in facts.guessed else None
    if facts and facts.locality and town and town in facts.evidence["locality"]:
        pairs.append((facts.locality, town))
    if addresses := _ADDRESS.findall(f"{source.title}\n{source.text}")[:_MOST_ADDRESSES]:
        wording = Wording(Report("", "\n".join(f"No {address}" for address in addresses)), rules.gazetteer)
        for spot in find_spots(wording, Toponyms(wording, tags.places, rules).all, rules.localities):
            if spot.town and spot.town.town in tags.places:
                pairs.append((spot.name, spot.town.name))
    stated = dict.fromkeys(locality_pair(name, town) for name, town in pairs if name != CENTRE)
    return replace(tags, localities=tuple(stated))


STEP = Step(order=40, version="1", apply=_collect)
