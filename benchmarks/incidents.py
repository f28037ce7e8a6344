"""Facts and stories of labelled reports among other news, and the speed of totals and pages.

    python benchmarks/incidents.py --engine URL scores NEWS.jsonl.gz LABELLED.jsonl…
    python benchmarks/incidents.py --engine URL load|totals|pages [--articles 1000000] [--incidents 200000]

NEWS is JSON Lines of url, title and maintext. LABELLED is as tests/ir/incidents/notes. The other steps load
an invented archive unless it is there, and keep its indices, named PREFIX-*, for the next run.
"""

import argparse
import random
import sys
import tempfile
import time
from datetime import timedelta
from functools import partial
from itertools import chain, product
from pathlib import Path
from statistics import median, quantiles

from enrichment import OTHER_ARTICLES, TOPICS, empty_index, read

from atalaia.config.regions import parse_regions
from ir.engine import connect
from ir.enrich.options import EnrichOptions
from ir.enrich.rules import load_rules
from ir.facts import CLOCK
from ir.incidents.selection import Selection, reports_matching
from ir.incidents.totals import totals
from ir.indices import ensure_indices
from ir.options import EngineOptions, IndexOptions
from ir.search.request import SearchRequest

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from incident_archive import END, load_archive
from incident_pages import timed_pages

from tests.support.notes import (
    as_article,
    crawled_from_wordpress,
    fact_scores,
    load,
    read_notes,
    story_scores,
)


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


def archive(arguments):
    """The engine with the invented archive, loaded unless it is there, and the regions."""
    path = TOPICS.with_name("regions.yaml")
    regions = parse_regions(path.read_text(encoding="utf-8"), path.name, "PR")
    engine = connect(EngineOptions(url=arguments.engine), IndexOptions(prefix=arguments.prefix))
    client, both = engine.client, [engine.alias("articles"), engine.alias("incidents")]
    ensure_indices(engine, ())
    if not client.count(index=both)["count"]:
        load_archive(engine, arguments.incidents, arguments.articles, regions)
    print(*(f"{client.count(index=index)['count']:,} in {index}" for index in both), sep="; ")
    return engine, regions


def timed(engine, function, *arguments):
    """Milliseconds, with no help from the engine's cache of answers."""
    engine.client.indices.clear_cache(index=engine.alias("*"), request=True)
    began = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - began)


def report(groups):
    everything = []
    for label, millis in chain(groups, [("all of these", everything)]):
        slow = quantiles(millis, n=20, method="inclusive")[-1]
        print(f"{label}: median {median(millis):.0f} ms, 95th percentile {slow:.0f}", flush=True)
        everything += millis


def speed_of_totals(arguments, _rules):
    engine, regions = archive(arguments)
    words = [
        {"reports": reports_matching(SearchRequest(text=text), CLOCK, "PR")}
        for text in ("polícia", "maconha", '"arma de fogo"')
    ]
    filters = [{}, {"kinds": ("homicidio",)}, {"regions": regions.regions[:1]}]

    def each(narrowings, days):
        for narrowed, by in product(narrowings, ("kind", "municipality", "region", "month", "day")):
            selection = Selection(since=END.date() - timedelta(days) if days else None, **narrowed)
            yield timed(engine, totals, engine, selection, by, regions)

    list(each(filters + words, 30))  # warms the engine up
    for label, narrowings in (("by facts", filters), ("by words", words)):
        report((f"{label}, {n or 'all'} days", list(each(narrowings, n))) for n in (7, 30, 365, None))


def speed_of_pages(arguments, _rules):
    engine, _ = archive(arguments)
    report(timed_pages(engine, TOPICS.parent, arguments.reviews, partial(timed, engine)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--engine", required=True, help="the address of an Elasticsearch or OpenSearch")
    steps = parser.add_subparsers(required=True)
    scoring = steps.add_parser("scores")
    scoring.add_argument("news", type=Path)
    scoring.add_argument("labelled", type=Path, nargs="+")
    scoring.add_argument(
        "--shuffled", action="store_true", help="also write them one at a time, in any order"
    )
    scoring.add_argument(
        "--wordpress", action="store_true", help="also post them on a WordPress, and sweep it"
    )
    scoring.set_defaults(run=scores)
    timings = {"load": lambda chosen, _: archive(chosen), "totals": speed_of_totals, "pages": speed_of_pages}
    for name, run in timings.items():
        timing = steps.add_parser(name)
        timing.add_argument("--incidents", type=int, default=200_000)
        timing.add_argument("--articles", type=int, default=1_000_000)
        timing.add_argument("--reviews", type=int, default=50_000, help="in the desk's database, for `pages`")
        timing.add_argument("--prefix", default="bench-totals")
        timing.set_defaults(run=run)
    chosen = parser.parse_args()
    chosen.run(chosen, load_rules(TOPICS.read_text(encoding="utf-8"), TOPICS.name, EnrichOptions()))
