"""A story with its reports and corrections, and the incident that follows from them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from ir.article import Article, Document
from ir.engine import Engine
from ir.enrich.topics import SECURITY_SCORE
from ir.facts import Facts
from ir.incidents.corrections import Correction, history
from ir.incidents.fusion import Fused, fuse

# All that a story needs of its reports, which leaves their text out.
REPORT_FIELDS = (
    *("id", "url", "portal", "title", "facts", "incident", "copy_of", "version", "backfill"),
    *("story_id", "former_story_ids", "maybe_story_ids", "awaits_regroup", "security", "security_score"),
    *("date_publish", "date_precision", "date_download", "date_toll", "date_modify"),
)


@dataclass(eq=False)
class Story:
    id: str
    reports: dict[str, Article] = field(default_factory=dict)
    former_ids: set[str] = field(default_factory=set)
    corrections: list[Correction] = field(default_factory=list)  # those in force, oldest first

    @property
    def ids(self) -> set[str]:
        return {self.id, *self.former_ids}

    @property
    def in_order(self) -> list[Article]:
        return sorted(self.reports.values(), key=lambda report: (report.timestamp, report.id))

    @property
    def seniority(self) -> tuple[bool, float, str]:
        """In a merge the lowest keeps its id: one that a person has worked on, else the first told."""
        told = min((report.timestamp.timestamp() for report in self.reports.values()), default=math.inf)
        return not self.corrections, told, self.id

    @property
    def is_dismissed(self) -> bool:
        return any(correction.action == "dismiss" for correction in self.corrections)

    def undismissed(self) -> Story:
        """As it would be, had nobody dismissed it."""
        return replace(self, corrections=[c for c in self.corrections if c.action != "dismiss"])

    @property
    def corrected_values(self) -> Document:
        return {name: value for correction in self.corrections for name, value in correction.values.items()}

    @property
    def split_from(self) -> set[str]:
        """The ids of the stories that a person has told apart from this one."""
        return {key for c in self.corrections if c.action == "split" for key in c.story_ids} - self.ids

    def facts(self) -> Facts | None:
        """What the reports say, overruled by the corrections. None when the story is no incident."""
        return self.overruling(fuse(list(self.reports.values())))

    def overruling(self, fused: Fused | None) -> Facts | None:
        """`facts`, for one who has fused its reports already."""
        corrected = self.corrected_values
        basis = next((c.basis for c in reversed(self.corrections) if c.basis), {})
        values = {**(fused.facts.to_document() if fused else basis), **corrected}
        if self.is_dismissed or "kind" not in values:
            return None
        facts = Facts.from_document(values)
        return replace(
            facts,
            elsewhere=None if facts.municipality else facts.elsewhere,
            guessed=tuple(name for name in facts.guessed if name not in corrected),
        )

    def absorb(self, other: Story) -> None:
        self.reports |= other.reports
        self.former_ids |= other.ids - {self.id}
        together = {correction.id: correction for correction in (*self.corrections, *other.corrections)}
        self.corrections = sorted(together.values(), key=lambda correction: correction.at)

    def stamp(self, reports: Iterable[Article]) -> list[Article]:
        """With what every report carries of its story."""
        facts, former_ids = self.facts(), tuple(sorted(self.former_ids))
        return [
            replace(
                report,
                story_id=self.id,
                former_story_ids=former_ids,
                incident=facts,
                security=bool(facts) or report.security_score >= SECURITY_SCORE,
            )
            for report in reports
        ]


def is_of_incident(article: Article) -> bool:
    return bool(article.facts or article.incident or article.former_story_ids)


def load_stories(engine: Engine, story_ids: Collection[str]) -> dict[str, Story]:
    """By each of their ids, the former ones too. A story without articles is left out.

    A report that still bears a former id, as when a merge was cut short, is found with its story.
    """
    reports: dict[str, Article] = {}
    asked: set[str] = set()
    wanted = set(story_ids)
    while wanted:
        either = [{"terms": {name: sorted(wanted)}} for name in ("story_id", "former_story_ids")]
        found = engine.every("articles", {"bool": {"should": either}}, REPORT_FIELDS)
        reports |= {document["id"]: Article.from_document(document) for document in found}
        asked |= wanted
        wanted = {key for r in reports.values() for key in (r.story_id or r.id, *r.former_story_ids)} - asked
    stories = _grouped(reports.values())
    for correction in history(engine, stories) if stories else ():
        if not correction.undone_at:
            for story in {stories[key] for key in correction.story_ids if key in stories}:
                story.corrections.append(correction)
    return stories


def _grouped(reports: Iterable[Article]) -> dict[str, Story]:
    own: dict[str, Story] = defaultdict(lambda: Story(""))
    for report in reports:
        story = own[report.story_id or report.id]
        story.id = report.story_id or report.id
        story.reports[report.id] = report
        story.former_ids.update(set(report.former_story_ids) - {story.id})
    stories: dict[str, Story] = {}
    # A story has more former ids than any that was merged into it, so it is met after them.
    for story in sorted(own.values(), key=lambda story: (len(story.former_ids), story.id)):
        for merged in {stories[key] for key in story.ids if key in stories}:
            story.absorb(merged)
        stories |= dict.fromkeys(story.ids, story)
    return stories
