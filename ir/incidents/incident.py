"""A story's incident as a document of the incidents index. docs/incidents.md explains the fields."""

from __future__ import annotations

import hashlib
import json
from dataclasses import replace
from datetime import datetime

from ir.article import Article, Document
from ir.facts import CLOCK, FIELDS, Facts, local_day
from ir.incidents.fusion import fuse
from ir.incidents.story import Story
from ir.regions import Regions


def incident_of(story: Story, regions: Regions) -> Document | None:
    fused = fuse(reports := story.in_order)
    if not (facts := story.overruling(fused)):
        return None
    corrected, values = story.corrected_values, facts.to_document()
    sources = {n: vote for n, vote in fused.sources.items() if n not in corrected} if fused else {}
    doubts = {key for report in reports for key in report.maybe_story_ids} - story.ids - story.split_from
    return {
        "id": story.id,
        "story_key": replace(reports[0], story_id=story.id).story_key,
        **{name: values[name] for name in (*FIELDS, "elsewhere", "guessed")},
        "regions": list(regions.of(facts.municipality)),
        "title": (sources["kind"].report if "kind" in sources else reports[0]).title,
        "reports": [report.url for report in reports],
        "corrected": [name for name in FIELDS if name in corrected],
        "evidence": {n: v.facts.evidence[n] for n, v in sources.items() if n in v.facts.evidence},
        "sources": {name: vote.report.url for name, vote in sources.items()},
        "disagreements": {
            name: [{"value": value, "reports": [r.url for r in tellers]} for value, tellers in told.items()]
            for name, told in (fused.disagreements if fused else {}).items()
        },
        "possible_duplicates": sorted(doubts),
        "former_ids": sorted(story.former_ids),
        "counted_on": (day := _counted_on(facts, reports)),
        # For Kibana, which would read a bare day as UTC and so count it on the evening before.
        "@timestamp": day and datetime.fromisoformat(day).replace(tzinfo=CLOCK).isoformat(),
        "first_reported": reports[0].timestamp.isoformat(),
        "last_reported": reports[-1].timestamp.isoformat(),
        "regions_version": regions.version,
    }


def facts_key(incident: Document) -> int:
    """Differs between incidents, and changes with any fact that is counted. It fits a JavaScript number."""
    facts = [incident[name] for name in ("id", *FIELDS, "elsewhere", "counted_on")]
    written = json.dumps([float(value) if isinstance(value, int) else value for value in facts])
    return int(hashlib.sha256(written.encode()).hexdigest()[:13], 16)


def _counted_on(facts: Facts, reports: list[Article]) -> str | None:
    """Without a day of its own, that of its first report. Undated backfill tells of no day at all."""
    dated = (local_day(report.timestamp) for report in reports if report.date_publish or not report.backfill)
    day = facts.date or next(dated, None)
    return day.isoformat() if day else None
