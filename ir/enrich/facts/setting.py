"""Where and when it happened. A follow-up gives those of the original event."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from ir.enrich.choosing import Choose, choose
from ir.enrich.facts.day import choose_day, read_day
from ir.enrich.facts.days import find_days
from ir.enrich.facts.locality import read_locality
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.road import read_road
from ir.enrich.facts.scene import read_scene
from ir.enrich.facts.spots import find_spots
from ir.enrich.facts.stages import Stages
from ir.enrich.facts.toponyms import Toponyms
from ir.enrich.facts.wording import Wording
from ir.enrich.municipalities import Municipality
from ir.enrich.rules import Rules


@dataclass(frozen=True, slots=True)
class Setting:
    municipality: Found[Municipality] | None = None
    elsewhere: Found[str] | None = None  # the scene's town, state or country, when outside our state
    locality: Found[str] | None = None
    road: Found[str] | None = None
    date: Found[datetime.date] | None = None


def read_setting(
    report: Report, places: Sequence[Municipality], rules: Rules, follow_up: bool, choose: Choose = choose
) -> Setting:
    """`places` are those that `find_places` gave."""
    days = find_days(report)
    stages = Stages(report, follow_up, days)
    day = choose_day(stages, choose)
    wording = Wording(report, rules.gazetteer)
    toponyms = Toponyms(wording, places, rules)
    spots = find_spots(wording, toponyms.all, rules.localities)
    of_the_event = [told for told in days if day and day.date and told.date == day.date]
    scene = read_scene(toponyms, spots, stages, of_the_event, choose)
    return Setting(
        municipality=scene.municipality,
        elsewhere=scene.elsewhere,
        locality=read_locality(spots, scene.name, stages),
        road=read_road(stages),
        date=read_day(day, stages),
    )
