"""The highway on which it happened, written as "BR-277"."""

from __future__ import annotations

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.report import Found, Report


def read_road(report: Report) -> Found[str] | None:
    if match := load_cues("road")["numbered"].regex.search(report.plain):
        return Found(f"{match['network'].upper()}-{match['number']}", report.quote(match.start()))
    return None
