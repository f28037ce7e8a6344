"""Facts and stories of labelled reports among other news, and the speed of incident totals.

    python benchmarks/incidents.py --engine URL scores NEWS.jsonl.gz LABELLED.jsonl…
    python benchmarks/incidents.py --engine URL totals [--incidents 400000]

NEWS is JSON Lines of url, title and maintext. LABELLED is as tests/ir/incidents/notes.
"""

import argparse
import random
import sys
import time
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles

from elasticsearch import helpers
from enrichment import OTHER_ARTICLES, TOPICS, empty_index, read

from atalaia.config.regions import parse_regions
from ir.enrich.municipalities import load_municipalities
from ir.enrich.options import EnrichOptions
from ir.enrich.rules import load_rules
from ir.facts import KIND_LABELS, Facts
from ir.incidents.incident import incident_of
from ir.incidents.selection import Selection
from ir.incidents.story import Story
from ir.incidents.totals import totals

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.support.notes import as_article, fact_scores, load, read_notes, story_scores

_DAYS = 3 * 365
_LAST_DAY = date(2026, 1, 31)


def scores(arguments, rules):
    news = read(arguments.news)
    for path in arguments.labelled:
        notes, chance = read_notes(path), random.Random(1)
        labelled = {note["url"] for note in notes} | {note["title"] for note in notes}
        others = [row for row in news if labelled.isdisjoint((row["url"], row["title"]))]
        dated = (
            row | {"date_publish": chance.choice(notes)["date_publish"]}
            for row in chance.sample(others, OTHER_ARTICLES)
        )
        articles = sorted(map(as_article, (*notes, *dated)), key=lambda article: article.timestamp)
        runs = [("in batches, in order", articles, 300)]
        if arguments.shuffled:
            runs.append(("one at a time, shuffled", chance.sample(articles, len(articles)), 1))
        for manner, ordered, batch in runs:
            with empty_index(arguments.engine, rules) as writer:
                stored = load(writer, ordered, batch)
            figures = fact_scores(notes, stored) | story_scores(notes, stored)
            print(path.name, manner, {name: round(value, 2) for name, value in figures.items()}, flush=True)


def invented_incidents(count, regions):
    chance, towns = random.Random(1), [town.name for town in load_municipalities()]
    report = as_article(
        {"url": "https://a.example/", "title": "Título", "maintext": "", "date_publish": "2026-01-01"}
    )
    for number in range(count):
        day = _LAST_DAY - timedelta(days=_DAYS * (1 - number / count))
        facts = Facts(
            kind=chance.choice(list(KIND_LABELS)),
            municipality=towns[int(len(towns) ** chance.random()) - 1] if chance.random() < 0.9 else None,
            road=f"BR-{chance.randrange(100, 140)}" if chance.random() < 0.2 else None,
            date=day if chance.random() < 0.9 else None,
            **{name: chance.choice((0, 0, 1, 2)) for name in ("dead", "injured", "arrested", "drugs_kg")},
        )
        told = replace(
            report, facts=facts, date_publish=datetime(day.year, day.month, day.day, 15, tzinfo=UTC)
        )
        yield {"_id": number, "_source": incident_of(Story(f"{number:024x}", {told.id: told}), regions)}


def speed_of_totals(arguments, rules):
    regions = parse_regions(
        TOPICS.with_name("regions.yaml").read_text(encoding="utf-8"), "regions.yaml", "PR"
    )
    with empty_index(arguments.engine, rules) as writer:
        client, index = writer.engine.client, writer.engine.alias("incidents")
        helpers.bulk(client, invented_incidents(arguments.incidents, regions), index=index, chunk_size=5000)
        client.indices.refresh(index=index)
        selections = [
            Selection(since=_LAST_DAY - timedelta(days) if days else None, **narrowed)
            for days in (7, 30, 365, None)
            for narrowed in ({}, {"kinds": ("homicidio",)}, {"regions": regions.regions[:1]})
        ]
        for label in ("first round", "second round"):
            millis = []
            for selection in selections:
                for by in ("kind", "municipality", "region", "month", "day"):
                    client.indices.clear_cache(index=index, request=True)
                    began = time.perf_counter()
                    totals(writer.engine, selection, by, regions)
                    millis.append(1000 * (time.perf_counter() - began))
            figures = median(millis), quantiles(millis, n=20)[-1], max(millis)
            print("{}: median {:.0f} ms, 95th percentile {:.0f}, worst {:.0f}".format(label, *figures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--engine", required=True, help="the address of an Elasticsearch or OpenSearch")
    steps = parser.add_subparsers(required=True)
    scoring, timing = steps.add_parser("scores"), steps.add_parser("totals")
    scoring.add_argument("news", type=Path)
    scoring.add_argument("labelled", type=Path, nargs="+")
    scoring.add_argument(
        "--shuffled", action="store_true", help="also write them one at a time, in any order"
    )
    scoring.set_defaults(run=scores)
    timing.add_argument("--incidents", type=int, default=400_000)
    timing.set_defaults(run=speed_of_totals)
    chosen = parser.parse_args()
    chosen.run(chosen, load_rules(TOPICS.read_text(encoding="utf-8"), TOPICS.name, EnrichOptions()))
