"""The municipalities it reports on."""

from __future__ import annotations

from dataclasses import replace

from ir.enrich.places import find_places
from ir.enrich.rules import Rules
from ir.enrich.steps import Source, Step, Tags


def _locate(source: Source, tags: Tags, rules: Rules) -> Tags:
    places = find_places(source.title, source.text, source.url, source.portal_city, rules.gazetteer)
    return replace(tags, places=tuple(places))


STEP = Step(order=20, version="3", apply=_locate)
