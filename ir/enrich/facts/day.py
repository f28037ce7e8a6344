"""The day on which it happened, of all those that a report names."""

from __future__ import annotations

from datetime import date

from ir.enrich.choosing import Choose, Option, each, ruled_first, steps
from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.days import Day
from ir.enrich.facts.hours import hour_in, last_day_at
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.stages import OF_THE_EVENT, RECENT, Stage, Stages
from ir.enrich.facts.surroundings import SENTENCES, surroundings

_PER_SENTENCE = 0.35  # news tells the main thing first
_FARTHEST = 2.1
_LOOSE = 1.5
_EARLIEST = 1.5  # in a follow-up, the event comes before all else that is told
_LEAD_SENTENCES = 4
_AGES = (1, 2, 3, 7, 31)  # in days


def choose_day(stages: Stages, choose: Choose) -> Day | None:
    """Without a date, or None, where the report does not tell the event's day."""
    report, ruled = stages.report, _by_the_rules(stages)
    # Notes nearly always tell the event's day, so the weights would take even the arrest's over none.
    dated = {
        day: day.date
        for day, stage in stages.of_days.items()
        if day.date and (not stages.is_sequel(stage) or (ruled and ruled.date == day.date))
    }
    if not dated or report.published is None:
        return ruled
    today, dates = report.published.date(), sorted({day.date for day in stages.of_days if day.date})
    telling = stages.telling

    def option(day: Day, when: date) -> Option[Day | None]:
        stage, age = stages.of_days[day], (today - when).days
        rank = "only" if len(dates) == 1 else "earliest" if when == dates[0] else "later"
        names = [
            ruled and ruled.date == when and "ruled",
            ruled and ruled.date == when and f"ruled, {rank}, {telling}",
            *(f"{stage}", f"{stage}, {telling}", f"{stage}, {rank}", f"{rank}, {telling}"),
            *steps(f"{rank}, days ago", age, _AGES),
            *steps(f"{telling}, days ago", age, _AGES),
            *steps(f"{telling}, sentence", report.sentence_at(day.start), SENTENCES),
            day.is_loose and "loose",
            day == next(iter(dated)) and f"told first, {telling}",
            *(
                f"{rank}, beside {beside}"
                for other, beside in stages.of_days.items()
                if other.date not in (None, when)
            ),
        ]
        return Option(when, day, each(names) | surroundings(report, day.start, day.end))

    is_untold = not (ruled and ruled.date)
    names = ["none", f"none, {telling}", is_untold and "ruled", is_untold and "ruled, none"]
    names += (f"none, beside {stage}" for day, stage in stages.of_days.items() if not day.date)
    untold: Option[Day | None] = Option(None, Day(None, 0, 0, is_loose=True), each(names))
    options = [untold, *(option(day, when) for day, when in dated.items())]
    return choose("day", ruled_first(options))


def _by_the_rules(stages: Stages) -> Day | None:
    """It has no date where the report shows that the event's day is not among them."""
    report = stages.report
    # "No mês passado" hides the other days only where it is said of the event.
    hiding = OF_THE_EVENT if stages.follow_up else (Stage.ORIGIN,)
    told = {
        day: stage
        for day, stage in stages.of_days.items()
        if stage != Stage.ASIDE and (day.date or stage in hiding)
    }
    if not told or report.published is None:
        return None
    dates = {day.date for day in told if day.date}
    earliest = min(dates) if len(dates) > 1 and stages.follow_up else date.min

    def worth(day: Day) -> float:
        distance = min(_FARTHEST, _PER_SENTENCE * max(0, report.sentence_at(day.start) - 1))
        standing = _EARLIEST if day.date == earliest else -_LOOSE * day.is_loose
        return stages.worth(told[day]) - distance + standing

    day = max(told, key=worth)
    is_news = day.date and day.date != earliest and report.published.date() - day.date <= RECENT
    return Day(None, day.start, day.end, day.is_loose) if is_news and stages.is_sequel(told[day]) else day


def read_day(day: Day | None, stages: Stages) -> Found[date] | None:
    if day:
        return Found(day.date, stages.report.quote(day.start)) if day.date else None
    return None if stages.follow_up else _from_publication(stages.report)


def _from_publication(report: Report) -> Found[date] | None:
    """A note that gives only the hour, or tells of something still going on, is of the last 24 hours."""
    cues, lead = load_cues("hour"), report.plain[: report.sentences[:_LEAD_SENTENCES][-1][1]]
    signs = (cue.regex.search(report.plain if name == "updating" else lead) for name, cue in cues.items())
    if report.published is None or not (sign := next(filter(None, signs), None)):
        return None
    evidence = f"O texto não diz o dia; deduzido da hora da publicação: {report.quote(sign.start())}"
    return Found(last_day_at(hour_in(lead), report.published), evidence, is_guessed=True)
