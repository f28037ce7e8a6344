"""The `measure` step of scale.py."""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlencode

import psutil
from scale_articles import read_corpus, split_corpus
from scale_crowd import crowd_figures

from atalaia.desk import open_desk
from ir.indices import ensure_indices
from ir.search.request import SearchRequest
from ir.search.results import search

TYPED = [
    *("polícia", "homicídio", "tráfico de drogas", "roubo de carro", "acidente rodovia", "feminicídio"),
    *("operação polícia federal", "arma de fogo", "preso suspeito", "violência doméstica", "governo"),
    *('"polícia militar"', '"crime organizado"', "assalto OU furto", "drogas -maconha", "sequestr*"),
    *("titulo:morte", "tema:homicidio", "municipio:Curitiba roubo", "prisão desde:7d"),
    "(tiro OU facada) E hospital",
    "",
]
WARM_UP = ["escola", "saúde pública", "eleição prefeito", '"são paulo"', "chuva OU vento", "econom*"]
DRAWN_QUERIES = 78
_IMPORT_HOST = "imported.example"


def measure(context, engine, environment, arguments):
    corpus, index = read_corpus(arguments.corpus), engine.alias("articles")
    steps = arguments.only or ["search", "panorama", "crowd", "export", "import"]
    _remove_imported(engine)
    while (stats := engine.client.indices.stats(index=index)["_all"]["primaries"])["merges"]["current"]:
        time.sleep(5)
    end = _latest(engine)
    count, size = stats["docs"]["count"], stats["store"]["size_in_bytes"]
    print("| Figure | Measured | Target |\n|---|---|---|")
    _row("Articles", f"{count:,} in {stats['segments']['count']} segments", "3,000,000")
    week = {"range": {"@timestamp": {"gte": (end - timedelta(days=7)).isoformat()}}}
    _row("Of them in the last 7 days", f"{engine.client.count(index=index, body={'query': week})['count']:,}")
    _row("Bytes per article", f"{size / count:,.0f} ({size / 1e9:.1f} GB)")
    _row("Load average at the start", f"{psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores")
    if "search" in steps:
        _search(context, engine, corpus, end)
    if "panorama" in steps:
        _panorama(context, engine, end)
    if "crowd" in steps:
        for row in crowd_figures(engine, environment, end, _queries(corpus)):
            _row(*row)
    if "export" in steps:
        _export(environment)
    if "import" in steps:
        _import(engine, environment, corpus, end)


def _latest(engine):
    body = {"size": 0, "aggs": {"latest": {"max": {"field": "@timestamp"}}}}
    reply = engine.client.search(index=engine.alias("articles"), body=body)
    return datetime.fromtimestamp(reply["aggregations"]["latest"]["value"] / 1000, UTC)


def _queries(corpus):
    rng = random.Random(1)
    titles = (re.findall(r"[^\W\d]{5,}", a["title"].lower()) for a in rng.sample(corpus, DRAWN_QUERIES))
    return TYPED + [" ".join(rng.sample(words, min(len(words), rng.randint(1, 3)))) for words in titles]


def _search(context, engine, corpus, end):
    """As the desk's search page asks: all time, folded by story, with facets, histogram and highlights."""

    def ask(text):
        request = SearchRequest(text=text, facets=True, histogram=True, collapse=True)
        return f"{search(engine, request, context.settings.search, end).total:,} matches"

    _latency("Search", engine, ask, WARM_UP * 5, _queries(corpus), "300 ms")


def _panorama(context, engine, end):
    """The whole page, rendered by the desk, with its clock at the end of the loaded period."""
    open_desk(context, engine)
    from django.test import Client

    from dashboards.desk.models import User

    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(User.objects.get_or_create(username="benchmark")[0])

    def ask(query):
        with patch("django.utils.timezone.now", return_value=end):
            reply = client.get(f"/?{query}")
        if reply.status_code != 200:
            sys.exit(f"the panorama answered {reply.status_code} to {query}")
        return f"{len(reply.content) // 1024} KB"

    def pages(texts):
        return [urlencode({"period": p, "q": text}) for p in ("24h", "7d", "30d", "all") for text in texts]

    _latency("Panorama", engine, ask, pages(WARM_UP[:3]), pages(["", "", *TYPED[:4], *TYPED[11:20:2]]), "1 s")


def _latency(name, engine, ask, warm_up, questions, target):
    for question in warm_up:
        ask(question)
    timings = []
    for question in questions:
        # In service, each new article empties this cache.
        engine.client.indices.clear_cache(index=engine.alias("articles"), request=True)
        began = time.perf_counter()
        note = ask(question)
        timings.append((1000 * (time.perf_counter() - began), question, note))
    times = [timing[0] for timing in timings]
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    spread = f"median {statistics.median(times):.0f}, worst {max(times):.0f}, {len(times)} requests"
    _row(f"{name}, 95th percentile", f"{p95:.0f} ms ({spread})", target)
    for taken, question, note in sorted(timings, reverse=True)[:12]:
        print(f"  {taken:6.0f} ms  {question!r}: {note}", file=sys.stderr)


def _export(environment):
    """Reads a small and a large number of lines from an export of everything."""
    for name in ("jsonl", "csv"):
        with _start(environment, "export", "--format", name, stdout=subprocess.PIPE) as child:
            peaks, began = {}, time.perf_counter()
            # A CSV cell may hold line feeds, but only a row ends with a carriage return.
            rows = (line for line in child.stdout if name == "jsonl" or line.endswith(b"\r\n"))
            for count, _ in enumerate(rows, 1):
                if count in (5_000, 100_000):
                    peaks[count] = _peak_megabytes(child.pid)
                if count == 100_000:
                    break
            rate = count / (time.perf_counter() - began)
            child.terminate()
        memory = ", ".join(f"{peak:.0f} MB after {rows:,}" for rows, peak in peaks.items())
        _row(f"Export as {name}: peak memory", f"{memory}; {rate:,.0f} articles a second", "constant")


def _import(engine, environment, corpus, end):
    """The same real articles, dated over the last three days, through `atalaia import`."""
    small = f"{engine.prefix}small"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "articles.jsonl")
        chosen = split_corpus(corpus)[1]
        with path.open("w", encoding="utf-8") as file:
            for number, article in enumerate(chosen):
                published = end - timedelta(days=3) * (1 - number / len(chosen))
                fields = {"url": f"https://{_IMPORT_HOST}/{number}", "date_publish": published.isoformat()}
                print(json.dumps(fields | {key: article[key] for key in ("title", "maintext")}), file=file)
        # The first run only warms the engine's code.
        for label, prefix in ((None, small), ("an empty index", small), ("the full index", engine.prefix)):
            ensure_indices(replace(engine, index=replace(engine.index, prefix=prefix)))
            began = time.perf_counter()
            try:
                with _start(environment | {"ATALAIA_INDEX_PREFIX": prefix}, "import", path) as child:
                    if child.wait():
                        sys.exit("the import failed")
                rate = len(chosen) / (time.perf_counter() - began)
            finally:
                _remove_imported(engine)
                for name in engine.client.indices.get_alias(index=f"{small}-*").body:
                    engine.client.indices.delete(index=name)
            if label:
                _row(f"Import into {label}", f"{rate:.0f} articles a second", "200; 80% of that when full")


def _start(environment, *arguments, stdout=subprocess.DEVNULL):
    return subprocess.Popen([sys.executable, "-m", "atalaia", *arguments], env=environment, stdout=stdout)


def _remove_imported(engine):
    body = {"query": {"term": {"source_domain": _IMPORT_HOST}}}
    client = engine.client.options(request_timeout=600)
    client.delete_by_query(index=engine.alias("articles"), body=body, refresh=True)


def _peak_megabytes(pid):
    with suppress(OSError, TypeError):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return psutil.Process(pid).memory_info().rss / 2**20


def _row(figure, measured, target=""):
    print(f"| {figure} | {measured} | {target} |", flush=True)
