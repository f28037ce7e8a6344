"""Which part of a story the words at some position tell: the event itself, or what came before or after."""

from __future__ import annotations

import re
from bisect import bisect_left
from enum import StrEnum

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.scan import Hit, scan

_LEADS_ON = re.compile(r"(?: \(\w+\))?,? (?:quando|onde|dia em que|data em que|data d[oa]|local d[oa]) ")
_LEADS_ON_CHARS = 70
_AHEAD_CHARS = 110


class Stage(StrEnum):
    """cues/stages.yaml explains them."""

    ORIGIN = "origin"
    EVENT = "event"
    LOOT = "loot"
    DEATH = "death"
    ARREST = "arrest"
    LATER = "later"
    ASIDE = "aside"
    UNTOLD = "untold"


# How much a place or a day is worth for being told at this stage: (in a first report, in a follow-up).
_WORTH = {
    Stage.ORIGIN: (3.5, 5.0),
    Stage.EVENT: (2.0, 3.0),
    Stage.LOOT: (-1.0, 3.5),
    Stage.DEATH: (1.5, -0.5),
    Stage.ARREST: (1.0, -2.0),
    Stage.UNTOLD: (1.0, 0.0),
    Stage.LATER: (-1.5, -3.0),
    Stage.ASIDE: (-4.0, -4.0),
}


class Stages:
    def __init__(self, report: Report, follow_up: bool) -> None:
        self.report = report
        self._hits: list[Hit] = []
        for hit in sorted(scan(report.plain, "stages"), key=lambda hit: (hit.start, -hit.end)):
            if not self._hits or hit.end > self._hits[-1].end:
                self._hits.append(hit)
        self._starts = [hit.start for hit in self._hits]
        lead = [hit for hit in self._hits if report.sentence_at(hit.start) < 2]
        # Stolen goods are the story only where it opens with their being found.
        self._is_of_loot = any(_stage(hit) == Stage.ARREST for hit in lead)
        self.follow_up = follow_up or bool(load_cues("setting")["recovery"].regex.search(plain(report.title)))

    def worth(self, stage: Stage) -> float:
        return _WORTH[stage][self.follow_up and (stage != Stage.LOOT or self._is_of_loot)]

    def is_sequel(self, stage: Stage) -> bool:
        return self.follow_up and stage in (Stage.ARREST, Stage.LATER)

    def at(self, start: int, end: int) -> Stage:
        """That of the last telling word before it in its sentence, or else of the first after."""
        first, last = self.report.sentences[self.report.sentence_at(start)]
        here = bisect_left(self._starts, start)
        before = self._hits[bisect_left(self._starts, first) : here]
        before = [hit for hit in before if start - hit.end <= int(hit.extra("reach") or start)]
        after = self._hits[here : bisect_left(self._starts, min(last, end + _AHEAD_CHARS))]
        after = [hit for hit in after if not hit.extra("reach")]
        if any(_stage(hit) == Stage.ASIDE for hit in before[-2:]):  # "já respondia por | roubo | em Loanda"
            return Stage.ASIDE
        is_near = after and after[0].start - end < _LEADS_ON_CHARS
        if is_near and _LEADS_ON.match(self.report.plain, end) and _stage(after[0]) == Stage.EVENT:
            return Stage.EVENT  # "desde segunda, quando foi atropelado"
        return _stage(before[-1]) if before else _stage(after[0]) if after else Stage.UNTOLD


def _stage(hit: Hit) -> Stage:
    return Stage(hit.extra("stage"))
