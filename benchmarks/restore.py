"""Backs up an installation on one private node, restores it on another, and compares everything.

python benchmarks/restore.py DATA/news/articles.jsonl.gz --articles 1000
"""

import argparse
import gzip
import json
import shutil
import sqlite3
import tempfile
import threading
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from atalaia.context import Context
from atalaia.desk import open_desk
from atalaia.engine.account import open_folder
from atalaia.engine.node import LocalNode
from ir.engine import KINDS, EngineOptions, IndexOptions, connect
from ir.writer import Arrival
from tests.support.alerting import add_alert
from tests.support.articles import make_article
from tests.support.collections import Collector
from tests.support.demo_portals import demo_portals
from tests.support.desk import running_desk
from tests.support.installation import Installation
from tests.support.receivers import webhook_server


def private_installation(stack, folder):
    """Its commands find the node by their data folder, as they do when no engine is named."""
    url = stack.enter_context(LocalNode(open_folder(open_folder(folder) / "data"), EngineOptions()).use())
    engine = stack.enter_context(closing(connect(EngineOptions(url=url), IndexOptions())))
    atalaia = stack.enter_context(closing(Installation(folder, engine, url)))
    del atalaia.env["ATALAIA_ENGINE_URL"]
    return atalaia


def run(atalaia, *arguments):
    done = atalaia.run(*arguments, timeout=1800)
    assert done.returncode == 0, done.stderr
    return done.stdout


def alert_round(engine):
    from dashboards.desk.alerts.loop import AlertLoop  # its models need an open desk

    with closing(AlertLoop(engine, threading.Event())) as loop:
        loop.round(datetime.now(UTC))


def fill(atalaia, lines, webhook):
    (atalaia.folder / "news.jsonl").write_bytes(b"".join(lines))
    with (atalaia.config / "synonyms.txt").open("a") as synonyms:
        print("\nbagulho, droga", file=synonyms)
    run(atalaia, "import", "news.jsonl")
    with demo_portals(atalaia):
        run(atalaia, "crawl")
    articles = atalaia.articles()
    run(atalaia, "forget", articles[-1].url, "--yes")
    with running_desk(atalaia.engine, atalaia.folder) as desk:
        add_alert(desk.analyst, "", webhook)
        edited = [replace(article, title=f"Atualizada: {article.title}") for article in articles[:20]]
        Context(atalaia.env).writer(atalaia.engine).write([Arrival(a) for a in (*edited, make_article())])
        alert_round(atalaia.engine)
        collector = Collector(desk, desk.analyst)
        collector.receive(
            collector.create(articles=articles[:5]), [make_article(url="https://blog.example/1")]
        )
    assert webhook.received


def contents(atalaia):
    """Each part as a dictionary, so that its differences can be counted."""
    engine, parts = atalaia.engine, {}
    for kind in KINDS:
        parts[kind] = {hit["_id"]: hit["_source"] for hit in engine.scan(kind)}
    described = engine.client.indices.get(index=[engine.alias(kind) for kind in KINDS]).body
    parts["mappings and analyzers"] = {
        name: (index["mappings"]["properties"], index["settings"]["index"].get("analysis"))
        for name, index in described.items()
    }
    parts["desk rows"] = {}
    with closing(sqlite3.connect(atalaia.data / "desk" / "desk.sqlite3")) as database:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
        for (table,) in database.execute(tables).fetchall():
            if not table.startswith("django_"):  # logins in progress, and when each migration ran
                rows = database.execute(f"SELECT * FROM {table}")
                parts["desk rows"] |= {(table, row[0]): row for row in rows}
    parts["config files"] = {path.name: path.read_bytes() for path in atalaia.config.iterdir()}
    found = atalaia.json_lines("search", "bagulho", "--json", "--limit", "1000")
    parts["found by a synonym"] = {article["id"]: article["url"] for article in found}
    return parts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--articles", type=int, default=1000)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = open_folder(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="atalaia-move-"))))
        webhook = stack.enter_context(webhook_server())
        with ExitStack() as first, gzip.open(arguments.corpus) as lines:
            source = private_installation(first, folder / "source")
            fill(source, islice(lines, arguments.articles), webhook)
            run(source, "backup", folder / "backup")
            before, announced = contents(source), len(webhook.received)

        target = private_installation(stack, folder / "target")
        shutil.rmtree(target.config)
        run(target, "restore", folder / "backup")
        after = contents(target)
        open_desk(Context(target.env), target.engine)
        alert_round(target.engine)
        differing = {
            name: [key for key in part.keys() | after[name].keys() if part.get(key) != after[name].get(key)]
            for name, part in before.items()
        }
        figures = {name: {"held": len(before[name]), "differ": len(keys)} for name, keys in differing.items()}
        print(json.dumps(figures | {"alerts repeated": len(webhook.received) - announced}))
        if any(differing.values()):
            raise SystemExit(str({name: keys[:5] for name, keys in differing.items() if keys}))


if __name__ == "__main__":
    main()
