"""The day on which it happened, of all those that a report names."""

from __future__ import annotations

from datetime import date

from ir.enrich.facts.days import Calendar, Day, hour_in
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.scan import scan
from ir.enrich.facts.stages import Stage, Stages

_PER_SENTENCE = 0.35  # news tells the main thing first
_FARTHEST = 2.1
_LOOSE = 1.5
_EARLIEST = 1.5  # in a follow-up, the event comes before all else that is told
_LEAD_SENTENCES = 4


def read_day(report: Report, stages: Stages) -> Found[date] | None:
    if report.published is None:
        return None
    calendar = Calendar(report, report.published)
    told = [(day, stages.at(day.start, day.end)) for day in calendar.days()]
    # "No mês passado" hides the other days only where it is said of the event.
    of_event = (Stage.ORIGIN, Stage.EVENT, Stage.LOOT) if stages.follow_up else (Stage.ORIGIN,)
    told = [(day, stage) for day, stage in told if stage != Stage.ASIDE and (day.date or stage in of_event)]
    dates = {day.date for day, _ in told if day.date}
    earliest = min(dates) if len(dates) > 1 else None

    def worth(day: Day, stage: Stage) -> float:
        distance = min(_FARTHEST, _PER_SENTENCE * max(0, report.sentence_at(day.start) - 1))
        is_earliest = stages.follow_up and day.date is not None and day.date == earliest
        return stages.worth(stage) - distance - _LOOSE * day.is_loose + _EARLIEST * is_earliest

    if not told:
        return None if stages.follow_up else _from_publication(report, calendar)
    day, stage = max(told, key=lambda pair: worth(*pair))
    is_of_sequel = stages.is_sequel(stage) and day.date != earliest
    if day.date is None or is_of_sequel:
        return None
    return Found(day.date, report.quote(day.start))


def _from_publication(report: Report, calendar: Calendar) -> Found[date] | None:
    """A note that gives only the hour, or tells of something still going on, is of the last 24 hours."""
    lead = report.plain[: report.sentences[:_LEAD_SENTENCES][-1][1]]
    hits = scan(lead, "hour") or [hit for hit in scan(report.plain, "hour") if hit.name == "updating"]
    if not hits:
        return None
    evidence = f"O texto não diz o dia; deduzido da hora da publicação: {report.quote(hits[0].start)}"
    return Found(calendar.last_time_it_was(hour_in(lead)), evidence, is_guessed=True)
