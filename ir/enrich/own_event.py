"""Which words of a report are about its event, and not about what came after it or about another."""

from __future__ import annotations

import re
from datetime import datetime

from ir.enrich.facts.asides import BLANK, own_words, without_furniture
from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.days import find_days
from ir.enrich.facts.grammar import precedes
from ir.enrich.facts.report import Report
from ir.enrich.facts.stages import Stage, Stages
from ir.facts import Facts

_LEAD_SENTENCES = 2  # the headline and the first sentence are the event, whatever else they say


class OwnEvent:
    def __init__(self, title: str, body: str, published: datetime | None, facts: Facts | None) -> None:
        self.report = report = without_furniture(Report(title, body, published))
        self.days = {day.start: day.date for day in find_days(report) if day.date}  # by where each is named
        self._happened = facts.date if facts else None
        self._stages = Stages(report, follow_up=False)

        spans = [blank.span() for blank in re.finditer(f"{BLANK}+", own_words(report))]
        if facts and not facts.follow_up:
            spans += (report.sentences[n] for n in self._of_earlier_events() if n >= _LEAD_SENTENCES)
        self.text = report.text  # with spaces for the rest
        for start, end in spans:
            self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def is_its_time(self, match: re.Match[str]) -> bool:
        """The hour of a burial, an arrest or a road's reopening says nothing of the event's."""
        if self._stages.at(*match.span()) in (Stage.LATER, Stage.ASIDE):
            return False
        if precedes("end_time", match.string, match.start()):
            return False
        sentence = self.report.sentence_at(match.start())
        beside = [start for start in self.days if self.report.sentence_at(start) == sentence]
        if not (beside and self._happened):
            return True
        return self.days[min(beside, key=lambda start: abs(start - match.start()))] == self._happened

    def _of_earlier_events(self) -> set[int]:
        """The sentences that say so, or that name only earlier days."""
        sentence_at, happened = self.report.sentence_at, self._happened
        said = load_cues("clues")["earlier_event"].regex.finditer(self.report.plain)
        earlier = {sentence_at(start) for start, day in self.days.items() if happened and day < happened}
        earlier -= {sentence_at(start) for start, day in self.days.items() if happened and day >= happened}
        return earlier | {sentence_at(match.start()) for match in said}
