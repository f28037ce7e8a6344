"""The quality of the analyzer, the ranking and relevance feedback, beside their baselines.

    python benchmarks/search.py DATA --engine http://127.0.0.1:9200

DATA holds retrieval/{docs.jsonl,queries.tsv,qrels.txt}. Gains are linear in the grade, and grades 2 and 3
count as relevant. Scratch indices are made under a prefix of their own and removed.
"""

import argparse
import csv
import json
import math
import os
import uuid
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean

from elasticsearch import helpers
from rich.console import Console
from rich.table import Table

from ir.analysis.synonyms import parse_synonyms
from ir.article import Article
from ir.engine import EngineOptions, IndexOptions, connect
from ir.indices import ensure_indices
from ir.search import feedback
from ir.search.options import SearchOptions
from ir.search.request import SearchRequest
from ir.search.results import search

ROOT = Path(__file__).resolve().parent.parent
PAIRS = ROOT / "tests" / "ir" / "analysis" / "analyzer-pairs.tsv"
JUDGED = 5
DEPTH = 10


def figures(data, engine_url):
    """Rows of figure, measured, target and baseline."""
    with scratch_engine(engine_url) as engine:
        queries, grades = load_collection(engine, data / "retrieval")
        return [*analyzer_rows(engine), *ranking_rows(engine, queries, grades)]


@contextmanager
def scratch_engine(url):
    engine = connect(EngineOptions(url=url), IndexOptions(prefix=f"bench{uuid.uuid4().hex[:8]}"))
    synonyms = parse_synonyms((ROOT / "config" / "synonyms.txt").read_text(encoding="utf-8"), "synonyms.txt")
    try:
        ensure_indices(engine, synonyms)
        yield engine
    finally:
        engine.client.indices.delete(index=list(engine.client.indices.get(index=f"{engine.prefix}-*").body))
        engine.close()


def load_collection(engine, folder):
    documents = [json.loads(line) for line in lines_of(folder / "docs.jsonl")]
    built_in = {"properties": {"text": {"type": "text", "analyzer": "portuguese"}}}
    engine.client.indices.create(index=engine.alias("built-in"), body={"mappings": built_in})
    actions = []
    for document in documents:
        key, text, now = document["id"], document["text"], datetime(2026, 1, 1, tzinfo=UTC)
        article = Article(
            id=key, url=f"https://bench.example/{key}", title=key, maintext=text, date_download=now
        )
        actions.append({"_index": engine.alias("articles"), "_id": key, "_source": article.to_document()})
        actions.append({"_index": engine.alias("built-in"), "_id": key, "_source": {"text": text}})
    helpers.bulk(engine.client, actions, refresh=True)
    queries = dict(line.split("\t")[:2] for line in lines_of(folder / "queries.tsv"))
    grades = defaultdict(dict)
    for query, _, key, grade in map(str.split, lines_of(folder / "qrels.txt")):
        grades[query][key] = int(grade)
    return queries, grades


def lines_of(path):
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line]


def analyzer_rows(engine):
    def stems(text, analyzer):
        body = {"analyzer": analyzer, "text": text}
        return [
            t["token"]
            for t in engine.client.indices.analyze(index=engine.alias("articles"), body=body)["tokens"]
        ]

    pairs = list(csv.DictReader(lines_of(PAIRS), delimiter="\t"))
    for expected in ("match", "differ"):
        chosen = [pair for pair in pairs if pair["expected"] == expected]
        ours, built_in = (
            sum((stems(p["a"], name) == stems(p["b"], name)) != (expected == "match") for p in chosen)
            for name in ("pt", "portuguese")
        )
        yield f'Failures among {len(chosen)} "{expected}" pairs', str(ours), "0", f"{built_in} (built-in)"


def ndcg(ranking, grades, seen=()):
    gains = [grades.get(key, 0) for key in ranking if key not in seen][:DEPTH]
    best = sorted((grade for key, grade in grades.items() if key not in seen), reverse=True)[:DEPTH]
    found, ideal = (sum(g / math.log2(rank + 2) for rank, g in enumerate(row)) for row in (gains, best))
    return found / ideal if ideal else 0.0


def ranked(engine, request, options):
    return [hit.article.id for hit in search(engine, request, options).hits]


def ranking_rows(engine, queries, grades, methods=("rocchio", "ide_regular", "ide_dec_hi")):
    scores = defaultdict(list)
    options = SearchOptions()
    for number, text in queries.items():
        graded = grades[number]
        body = {"query": {"match": {"text": text}}, "size": DEPTH, "_source": False}
        hits = engine.client.search(index=engine.alias("built-in"), body=body)["hits"]["hits"]
        scores["built-in"].append(ndcg([hit["_id"] for hit in hits], graded))

        request = SearchRequest(text=text, any_word=True, limit=DEPTH + JUDGED, highlight=False)
        first = ranked(engine, request, options)
        scores["plain"].append(ndcg(first, graded))
        blind = feedback.refine_blindly(engine, request, options)
        scores["pseudo"].append(ndcg(ranked(engine, blind, options), graded))

        seen = first[:JUDGED]
        relevant = [key for key in seen if graded.get(key, 0) >= 2]
        irrelevant = [key for key in seen if key not in relevant]
        scores["residual"].append(ndcg(first, graded, seen))
        for method in methods:
            refined = feedback.refine(
                engine, request, replace(options, feedback_method=method), relevant, irrelevant
            )
            scores[method].append(ndcg(ranked(engine, refined, options), graded, seen))

    plain, residual = mean(scores["plain"]), mean(scores["residual"])
    yield (
        "nDCG@10, any word",
        f"{plain:.3f}",
        "≥ 0.55, aim 0.57",
        f"{mean(scores['built-in']):.3f} (built-in)",
    )
    yield "nDCG@10, pseudo-relevance feedback", f"{mean(scores['pseudo']):.3f}", "", f"{plain:.3f} (without)"
    for method in methods:
        after = mean(scores[method])
        measured = f"{after:.3f} ({after - residual:+.3f})"
        yield f"Residual nDCG@10, {method}", measured, "gain ≥ 0.04, aim 0.06", f"{residual:.3f} (without)"


def report(description, *sources):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--engine", default=os.environ.get("ATALAIA_ENGINE_URL"), help="default: ATALAIA_ENGINE_URL"
    )
    arguments = parser.parse_args()
    if not arguments.engine:
        parser.error("name a running engine with --engine or ATALAIA_ENGINE_URL")
    table = Table("Figure", "Measured", "Target", "Baseline")
    for source in sources:
        for row in source(arguments.data, arguments.engine):
            table.add_row(*row)
    Console(markup=False, width=130).print(table)


if __name__ == "__main__":
    report(__doc__, figures)
