"""Where and when it happened. A follow-up gives those of the original event."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.road import read_road
from ir.enrich.municipalities import Municipality
from ir.enrich.rules import Rules


@dataclass(frozen=True, slots=True)
class Setting:
    municipality: Found[Municipality] | None = None
    elsewhere: Found[str] | None = None  # the scene's town, state or country, when outside our state
    locality: Found[str] | None = None
    road: Found[str] | None = None
    date: Found[datetime.date] | None = None


def read_setting(report: Report, places: Sequence[Municipality], rules: Rules, follow_up: bool) -> Setting:
    """`places` are those that `find_places` gave."""
    town = Found(places[0], report.quote(max(0, report.text.find(places[0].name)))) if places else None
    day = report.published and Found(report.published.date(), "Dia da publicação", is_guessed=True)
    return Setting(municipality=town, road=read_road(report), date=day)
