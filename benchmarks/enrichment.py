"""Topics, places, copies and stories, and what they cost, beside their targets and baselines.

python benchmarks/enrichment.py DATA --engine http://127.0.0.1:9200

DATA holds topics/labelled.jsonl.gz, news/articles.jsonl.gz and news/same-event.jsonl.gz.
"""

import argparse
import gzip
import hashlib
import json
import math
import random
import re
import tempfile
import time
import uuid
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean

from filelock import FileLock

from ir.article import Article
from ir.engine import EngineOptions, IndexOptions, connect
from ir.enrich.options import EnrichOptions
from ir.enrich.pipeline import enrich
from ir.enrich.rules import load_rules
from ir.indices import ensure_indices
from ir.writer import Arrival, ArticleWriter

TOPICS = Path(__file__).resolve().parent.parent / "config" / "topics.yaml"
DATE = datetime(2026, 1, 15, 15, tzinfo=UTC)
PARANA_CONTEXT = re.compile(r"Paraná|[Pp]aranaense|\bPR\b|Curitiba")
OTHER_ARTICLES = 1000
BATCH = 500
STORY_SEEDS = range(101, 106)  # of the other articles and of the order


def read(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def as_article(row):
    return Article(
        url=row["url"], title=row["title"], maintext=row["maintext"], date_publish=DATE, date_download=DATE
    )


def f1(found, expected):
    return 2 * len(found & expected) / (len(found) + len(expected))


def topic_figures(data, rules):
    rows = read(data / "topics" / "labelled.jsonl.gz")
    for half, name in ((1, "held-out half"), (0, "tuning half")):
        chosen = [row for row in rows if hashlib.sha256(row["url"].encode()).digest()[0] % 2 == half]
        tagged = [enrich(as_article(row), rules) for row in chosen]
        security = f1({a.url for a in tagged if a.security}, {r["url"] for r in chosen if r["security"]})
        topics = f1(
            {(a.url, topic) for a in tagged for topic in a.topics},
            {(r["url"], topic) for r in chosen for topic in r["topics"]},
        )
        yield f"Security F1, {name} ({len(chosen)} articles)", f"{security:.3f}", "≥ 0.93", ""
        yield f"Topic micro-F1, {name}", f"{topics:.3f}", "≥ 0.75", ""


def place_and_cost_figures(news, rules):
    started = time.process_time()
    tagged = [enrich(article, rules) for article in news]
    milliseconds = 1000 * (time.process_time() - started) / len(news)
    elsewhere = [a for a in tagged if not PARANA_CONTEXT.search(f"{a.title} {a.maintext}")]
    share = fmean(bool(article.municipalities) for article in elsewhere)
    name = f"Articles with no Paraná context that get a place (of {len(elsewhere):,})"
    yield name, f"{share:.2%}", "< 1%", "977 of 6,270 by plain name matching"
    yield "Enrichment CPU per article", f"{milliseconds:.1f} ms", "≤ 8 ms", ""


@contextmanager
def empty_index(engine_url, rules):
    engine = connect(EngineOptions(url=engine_url), IndexOptions(prefix=f"bench{uuid.uuid4().hex[:10]}"))
    try:
        ensure_indices(engine, ())
        with tempfile.TemporaryDirectory() as folder:
            yield ArticleWriter(engine, FileLock(Path(folder) / "lock"), lambda: rules, EnrichOptions())
    finally:
        for name in engine.client.indices.get_alias(index=f"{engine.prefix}-*").body:
            engine.client.indices.delete(index=name)
        engine.close()


def load(writer, articles, batch):
    for start in range(0, len(articles), batch):
        writer.write([Arrival(article) for article in articles[start : start + batch]])


def stored(writer):
    return [hit["_source"] for hit in writer.engine.scan("articles", source=["url", "story_id", "copy_of"])]


def pair_f1(documents, events):
    """Joining a labelled article to an unlabelled one is an error; pairs of unlabelled ones are unknown."""

    def pairs(labels):
        return sum(math.comb(count, 2) for count in Counter(labels).values())

    right = pairs((d["story_id"], events[d["url"]]) for d in documents if d["url"] in events)
    unknown = pairs(d["story_id"] for d in documents if d["url"] not in events)
    joined = pairs(d["story_id"] for d in documents) - unknown
    return 2 * right / (joined + pairs(events.values()))


def story_figures(data, news, engine_url, rules):
    rows = read(data / "news" / "same-event.jsonl.gz")
    events = {row["url"]: row["event"] for row in rows}
    for batch, manner in ((BATCH, f"in batches of {BATCH}"), (1, "one article at a time")):
        scores = []
        for seed in STORY_SEEDS:
            chance = random.Random(seed)
            articles = [*map(as_article, rows), *chance.sample(news, OTHER_ARTICLES)]
            chance.shuffle(articles)
            with empty_index(engine_url, rules) as writer:
                load(writer, articles, batch)
                scores.append(pair_f1(stored(writer), events))
        measured = f"{fmean(scores):.3f} ({min(scores):.3f} to {max(scores):.3f})"
        yield f"Story pair F1, {len(scores)} random orders, {manner}", measured, "≥ 0.85, aim 0.90", "0.85"


def republish(article, number):
    """As portals do: under another headline, with a credit, and some cut short."""
    words = article.maintext.split(" ")
    body = " ".join(words[: int(len(words) * (1, 0.8, 0.6)[number % 3])])
    return Article(
        url=f"https://copia.example/{number}",
        title="Veja: " + " ".join(article.title.split()[:6]),
        maintext=f"Da redação\n{body}\nCom informações da assessoria. Entre no nosso grupo de WhatsApp.",
        date_publish=DATE + timedelta(hours=2),
        date_download=DATE + timedelta(hours=3),
    )


def copy_and_speed_figures(news, engine_url, rules):
    originals = random.Random(1).sample(news, 300)
    copies = [republish(article, number) for number, article in enumerate(originals)]
    # Half of the copies arrive before their originals.
    articles = [replace(article, backfill=True) for article in (*copies[::2], *news, *copies[1::2])]
    with empty_index(engine_url, rules) as writer:
        wall, cpu = time.perf_counter(), time.process_time()
        load(writer, articles, BATCH)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        copy_of = {document["url"]: document["copy_of"] for document in stored(writer)}
    right = [copy_of[c.url] == (copy_of[o.url] or o.id) for c, o in zip(copies, originals, strict=True)]
    yield "Made-up republications that name their original (of 300)", f"{fmean(right):.1%}", "", ""
    name = f"Enriching, linking and indexing {len(articles):,} articles of one date"
    yield name, f"{len(articles) / wall:.0f}/s; {1000 * cpu / len(articles):.1f} ms of our CPU each", "", ""


def figures(data, engine_url):
    """Rows of (figure, measured, target, baseline)."""
    rules = load_rules(TOPICS.read_text(encoding="utf-8"), TOPICS.name, EnrichOptions())
    news = [as_article(row) for row in read(data / "news" / "articles.jsonl.gz")]
    return [
        *topic_figures(data, rules),
        *place_and_cost_figures(news, rules),
        *story_figures(data, news, engine_url, rules),
        *copy_and_speed_figures(news, engine_url, rules),
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--engine", required=True, help="the address of an Elasticsearch or OpenSearch")
    arguments = parser.parse_args()
    for row in figures(arguments.data, arguments.engine):
        print(" | ".join(row))
