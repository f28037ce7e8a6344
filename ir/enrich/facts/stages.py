"""Which part of a story the words at some position tell: the event itself, or what came before or after."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from datetime import timedelta
from enum import StrEnum

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.days import Day
from ir.enrich.facts.report import Report
from ir.enrich.facts.scan import Hit, scan

_LEADS_ON = re.compile(r"(?: \(\w+\))?,? (?:quando|onde|dia em que|data em que|data d[oa]|local d[oa]) ")
_LEADS_ON_CHARS = 32
_AHEAD_CHARS = 110
_LEAD_SENTENCES = 2
RECENT = timedelta(days=6)  # an older day is no news of an arrest or a burial


class Stage(StrEnum):
    """cues/stages.yaml explains them."""

    ORIGIN = "origin"
    EVENT = "event"
    LOOT = "loot"
    PAST = "past"
    DEATH = "death"
    FOUND = "found"
    ARREST = "arrest"
    LATER = "later"
    ASIDE = "aside"
    UNTOLD = "untold"


OF_THE_EVENT = (Stage.ORIGIN, Stage.EVENT, Stage.LOOT, Stage.PAST)
# How much a place or a day is worth for being told at this stage: (in a first report, in a follow-up).
_WORTH = {
    Stage.ORIGIN: (3.5, 5.0),
    Stage.EVENT: (2.0, 3.0),
    Stage.LOOT: (-1.0, 3.5),
    Stage.PAST: (-2.5, 2.0),
    Stage.DEATH: (1.5, -0.5),
    Stage.FOUND: (1.0, -1.5),
    Stage.ARREST: (1.0, -2.0),
    Stage.UNTOLD: (1.0, 0.0),
    Stage.LATER: (-1.5, -3.0),
    Stage.ASIDE: (-4.0, -4.0),
}


class Stages:
    def __init__(self, report: Report, follow_up: bool, days: Sequence[Day] = ()) -> None:
        self.report = report
        self._hits: list[Hit] = []
        for hit in sorted(scan(report.plain, "stages"), key=lambda hit: (hit.start, -hit.end)):
            if not self._hits or hit.end > self._hits[-1].end:
                self._hits.append(hit)
        self._starts = [hit.start for hit in self._hits]
        lead = {_stage(hit) for hit in self._hits if report.sentence_at(hit.start) < _LEAD_SENTENCES}
        is_recovery = load_cues("setting")["recovery"].regex.search(report.plain, 0, len(report.title))
        # Where stolen goods were taken is the story only if it opens with their being found.
        self._is_of_loot = bool(is_recovery) or (follow_up and bool(lead & {Stage.ARREST, Stage.FOUND}))
        starts = [day.start for day in days]
        self.of_days = {
            day: Stage.UNTOLD if self.is_of_subject(day.start, starts) else self.at(day.start, day.end)
            for day in days
        }
        self.follow_up = follow_up or bool(is_recovery) or self._opens_after_its_event(lead)

    @property
    def telling(self) -> str:
        return "follow-up" if self.follow_up else "first report"

    def worth(self, stage: Stage) -> float:
        return _WORTH[stage][self.follow_up and (stage != Stage.LOOT or self._is_of_loot)]

    def is_sequel(self, stage: Stage) -> bool:
        return self.follow_up and stage in (Stage.ARREST, Stage.LATER)

    def at(self, start: int, end: int) -> Stage:
        """That of the last telling word before it in its sentence, or else of the first after."""
        first, last = self.report.sentences[self.report.sentence_at(start)]
        here = bisect_left(self._starts, start)
        before = [
            _stage(hit)
            for hit in self._hits[bisect_left(self._starts, first) : here]
            if start - hit.end <= int(hit.extra("reach") or start)
        ]
        after = self._hits[here : bisect_left(self._starts, min(last, end + _AHEAD_CHARS))]
        if Stage.ASIDE in before[-2:]:  # "já respondia por | roubo | em Loanda"
            return Stage.ASIDE
        if Stage.PAST in before[-3:]:
            return Stage.ORIGIN if Stage.ORIGIN in before else Stage.PAST
        is_next = after and after[0].start - end < _LEADS_ON_CHARS and _stage(after[0]) == Stage.EVENT
        if is_next and _LEADS_ON.match(self.report.plain, end):
            return Stage.EVENT  # "desde segunda, quando foi atropelado"
        return (
            before[-1] if before else next((_stage(h) for h in after if not h.extra("reach")), Stage.UNTOLD)
        )

    def is_of_subject(self, start: int, others: Sequence[int]) -> bool:
        """Before the event is told, with another after it: "o dono de um bar em X foi morto em Y"."""
        first, last = self.report.sentences[self.report.sentence_at(start)]
        hits = self._hits[bisect_left(self._starts, first) : bisect_left(self._starts, last)]
        if not hits or hits[0].start < start:
            return False
        later = (other for other in others if hits[0].start < other < last)
        return any(self.at(other, other) in (Stage.ORIGIN, Stage.EVENT) for other in later)

    def _opens_after_its_event(self, lead: set[Stage]) -> bool:
        """It tells first of an arrest, a find or a burial, and then of an event that was days before."""
        told = [(day.date, stage) for day, stage in self.of_days.items() if day.date and not day.is_loose]
        if not told or self.report.published is None:
            return False
        first_day, first_stage = told[0]
        if first_stage not in OF_THE_EVENT:
            return any(date < first_day and stage in (Stage.ORIGIN, Stage.EVENT) for date, stage in told[1:3])
        return Stage.ARREST in lead and self.report.published.date() - first_day > RECENT


def _stage(hit: Hit) -> Stage:
    return Stage(hit.extra("stage"))
