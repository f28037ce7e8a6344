"""Three years of invented incidents with their reports, among other news, made to load in minutes.

A report is the title and first 200 characters of a labelled note of its kind. Other news is a bare title.
"""

import hashlib
import random
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain

from elasticsearch import helpers

from ir.enrich.municipalities import load_municipalities
from ir.facts import COUNTS, KIND_LABELS, Facts
from ir.incidents.incident import facts_key, incident_of
from ir.incidents.story import Story
from tests.support.notes import NOTES, as_article, read_notes

END = datetime(2026, 1, 31, 21, tzinfo=UTC)
_SPAN = timedelta(days=3 * 365)
_CHARS = 200


def load_archive(engine, incidents, articles, regions):
    client = engine.client.options(request_timeout=600)
    both = [engine.alias("articles"), engine.alias("incidents")]
    client.indices.put_settings(index=both, body={"refresh_interval": -1, "translog.durability": "async"})
    actions = _actions(engine, incidents, articles, regions)
    for _ in helpers.parallel_bulk(client, actions, thread_count=2, chunk_size=5000):
        pass
    client.indices.refresh(index=both)


def _actions(engine, incidents, articles, regions):
    """Each incident with one report or two, and other news up to `articles` in all."""
    chance, towns = random.Random(1), [town.name for town in load_municipalities()]
    notes = defaultdict(list)
    for note in chain.from_iterable(map(read_notes, sorted(NOTES.glob("*.jsonl")))):
        notes[note["truth"]["kind"]].append(as_article(note | {"maintext": note["maintext"][:_CHARS]}))
    for number in range(incidents):
        when = END - _SPAN * (1 - number / incidents)
        facts, story = _facts(chance, towns, when.date()), Story(_hashed(number))
        for copy in range(chance.choice((1, 2))):
            report = replace(
                chance.choice(notes.get(facts.kind) or notes[None]),
                id="",
                url=f"https://portal{copy}.example/{number}",
                date_publish=when,
                date_download=when,
                facts=facts,
                incident=facts,
                story_id=story.id,
            )
            story.reports[report.id] = report
            source = {name: value for name, value in report.to_document().items() if value}
            yield {"_index": engine.alias("articles"), "_id": report.id, "_source": source}
        incident = incident_of(story, regions)
        incident |= {"facts_key": facts_key(incident), "version": 1, "date_changed": when.isoformat()}
        yield {"_index": engine.alias("incidents"), "_id": story.id, "_source": incident}
        first, last = (n * articles // incidents for n in (number, number + 1))
        for key in map(_hashed, range(incidents + first + len(story.reports), incidents + last)):
            source = {"id": key, "story_id": key, "@timestamp": incident["first_reported"]}
            source["title"] = chance.choice(notes[None]).title
            yield {"_index": engine.alias("articles"), "_source": source}


def _facts(chance, towns, day):
    return Facts(
        kind=chance.choice(list(KIND_LABELS)),
        municipality=towns[int(len(towns) ** chance.random()) - 1] if chance.random() < 0.9 else None,
        road=f"BR-{chance.randrange(100, 140)}" if chance.random() < 0.2 else None,
        date=day if chance.random() < 0.9 else None,
        **{name: chance.choice((0, 0, 1, 2)) for name in COUNTS},
    )


def _hashed(number):
    return hashlib.blake2b(str(number).encode(), digest_size=12).hexdigest()
