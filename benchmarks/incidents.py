"""Facts and stories of labelled reports among other news, and the speed of incident totals.

    python benchmarks/incidents.py --engine URL scores NEWS.jsonl.gz LABELLED.jsonl…
    python benchmarks/incidents.py --engine URL totals [--articles 1000000] [--incidents 300000]

NEWS is JSON Lines of url, title and maintext. LABELLED is as tests/ir/incidents/notes. `totals` keeps its
indices, named PREFIX-*, for the next run.
"""

import argparse
import random
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import chain, count, product
from pathlib import Path
from statistics import median, quantiles

from elasticsearch import helpers
from enrichment import OTHER_ARTICLES, TOPICS, empty_index, read

from atalaia.config.regions import parse_regions
from ir.engine import connect
from ir.enrich.municipalities import load_municipalities
from ir.enrich.options import EnrichOptions
from ir.enrich.rules import load_rules
from ir.facts import CLOCK, FIELDS, KIND_LABELS, Facts
from ir.incidents.incident import incident_of
from ir.incidents.selection import Selection, reports_matching
from ir.incidents.story import Story
from ir.incidents.totals import totals
from ir.indices import ensure_indices
from ir.options import EngineOptions, IndexOptions
from ir.search.request import SearchRequest

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.support.notes import (
    NOTES,
    as_article,
    crawled_from_wordpress,
    fact_scores,
    load,
    read_notes,
    story_scores,
)

_CHARS = 200  # of each text, so that a million load in minutes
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
        if arguments.wordpress:
            with tempfile.TemporaryDirectory() as folder:
                stored, _ = crawled_from_wordpress(notes, arguments.engine, Path(folder))
            figures = {"stored": len(stored)} | fact_scores(notes, stored) | story_scores(notes, stored)
            print(path.name, "from a WordPress", {name: round(value, 2) for name, value in figures.items()})


def invented_incidents(how_many, regions):
    chance, towns = random.Random(1), [town.name for town in load_municipalities()]
    report = as_article(
        {"url": "https://a.example/", "title": "Título", "maintext": "", "date_publish": "2026-01-01"}
    )
    for number in range(how_many):
        day = _LAST_DAY - timedelta(days=_DAYS * (1 - number / how_many))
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


def invented_archive(engine, incidents, articles, regions):
    """Bulk actions: each incident with one report or two, and other news up to `articles` in all."""
    chance = random.Random(1)
    texts = defaultdict(list)
    for note in chain.from_iterable(map(read_notes, sorted(NOTES.glob("*.jsonl")))):
        texts[note["truth"]["kind"]].append({"title": note["title"], "maintext": note["maintext"][:_CHARS]})
    numbers = count()
    for position, action in enumerate(invented_incidents(incidents, regions)):
        incident = action["_source"]
        yield action | {"_index": engine.alias("incidents"), "_id": incident["id"]}
        facts = {name: incident[name] for name in FIELDS}
        reports = chance.choice((1, 2))
        together = max(reports, (position + 1) * articles // incidents - position * articles // incidents)
        for is_report in [True] * reports + [False] * (together - reports):
            key = f"a{next(numbers)}"
            source = chance.choice(texts.get(incident["kind"] if is_report else None) or texts[None])
            source = source | {"id": key, "@timestamp": incident["first_reported"], "story_id": key}
            if is_report:
                source |= {"story_id": incident["id"], "facts": facts, "incident": facts}
            yield {"_index": engine.alias("articles"), "_id": key, "_source": source}


def speed_of_totals(arguments, _rules):
    regions = parse_regions(
        TOPICS.with_name("regions.yaml").read_text(encoding="utf-8"), "regions.yaml", "PR"
    )
    engine = connect(EngineOptions(url=arguments.engine), IndexOptions(prefix=arguments.prefix))
    client, both = engine.client, [engine.alias("articles"), engine.alias("incidents")]
    ensure_indices(engine, ())
    if not client.count(index=both)["count"]:
        actions = invented_archive(engine, arguments.incidents, arguments.articles, regions)
        helpers.bulk(client.options(request_timeout=600), actions, chunk_size=5000)
        client.options(request_timeout=600).indices.refresh(index=both)
    print(*(f"{client.count(index=index)['count']:,} in {index}" for index in both), sep="; ")
    words = [
        {"reports": reports_matching(SearchRequest(text=text), CLOCK, "PR")}
        for text in ("polícia", "maconha", '"arma de fogo"')
    ]
    filters = [{}, {"kinds": ("homicidio",)}, {"regions": regions.regions[:1]}]
    for label, narrowings in (("by facts", filters), ("by words", words)):
        for days in (7, 30, 365, None):
            millis = []
            for narrowed, by in product(narrowings, ("kind", "municipality", "region", "month", "day")):
                selection = Selection(since=_LAST_DAY - timedelta(days) if days else None, **narrowed)
                client.indices.clear_cache(index=both, request=True)
                began = time.perf_counter()
                totals(engine, selection, by, regions)
                millis.append(1000 * (time.perf_counter() - began))
            figures = median(millis), quantiles(millis, n=20, method="inclusive")[-1]
            print(
                "{}, {} days: median {:.0f} ms, 95th percentile {:.0f}".format(label, days or "all", *figures)
            )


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
    scoring.add_argument(
        "--wordpress", action="store_true", help="also post them on a WordPress, and sweep it"
    )
    scoring.set_defaults(run=scores)
    timing.add_argument("--incidents", type=int, default=300_000)
    timing.add_argument("--articles", type=int, default=1_000_000)
    timing.add_argument("--prefix", default="bench-totals")
    timing.set_defaults(run=speed_of_totals)
    chosen = parser.parse_args()
    chosen.run(chosen, load_rules(TOPICS.read_text(encoding="utf-8"), TOPICS.name, EnrichOptions()))
