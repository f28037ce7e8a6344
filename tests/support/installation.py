"""Atalaia as its users run it: a config folder, a data folder, an index prefix and real processes."""

import json
import os
import subprocess
import sys
import uuid
from contextlib import contextmanager

import psutil
import yaml

from atalaia.config.folder import write_default_config
from ir.article import Article
from ir.engine import EngineOptions, IndexOptions, connect
from ir.indices import ensure_indices

COMMAND = [sys.executable, "-m", "atalaia"]


@contextmanager
def fresh_engine(url, create=True, synonyms=()):
    engine = connect(EngineOptions(url=url), IndexOptions(prefix=f"test{uuid.uuid4().hex[:10]}"))
    try:
        if create:
            ensure_indices(engine, synonyms)
        yield engine
    finally:
        wipe(engine)
        engine.close()


@contextmanager
def tidied(url, prefix):
    """Empty indices. Making them all costs more than most tests, so untouched ones are left for the next."""
    engine = connect(EngineOptions(url=url), IndexOptions(prefix=prefix))
    ensure_indices(engine)
    before = _conditions(engine)
    try:
        yield engine
    finally:
        if touched := [name for name, now in _conditions(engine).items() if now != before.get(name)]:
            engine.client.indices.delete(index=touched)
        engine.close()


def _conditions(engine):
    """For each index, what any write or change of its settings, mapping or aliases would alter."""
    described = engine.client.indices.get(index=f"{engine.prefix}-*", expand_wildcards="all").body
    shards = engine.client.indices.stats(
        index=f"{engine.prefix}-*",
        metric="docs",
        level="shards",
        filter_path="indices.*.shards.*.seq_no.max*",
    ).body.get("indices", {})
    return {name: (index, shards.get(name)) for name, index in described.items()}


def wipe(engine):
    names = list(engine.client.indices.get_alias(index=f"{engine.prefix}-*", expand_wildcards="all").body)
    if names:
        engine.client.indices.delete(index=names)


def clean_environment():
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("ATALAIA_", "DJANGO_")) and not name.lower().endswith("_proxy")
    }


class Installation:
    def __init__(self, folder, engine, url):
        self.folder, self.engine = folder, engine
        self.config, self.data = folder / "config", folder / "data"
        self.env = clean_environment() | {
            "ATALAIA_CONFIG": str(self.config),
            "ATALAIA_DATA": str(self.data),
            "ATALAIA_ENGINE_URL": url,
            "ATALAIA_INDEX_PREFIX": engine.prefix,
        }
        self._started = []
        write_default_config(self.config)
        # The shipped list names real portals, which no test may visit.
        self.list_portals()

    def list_portals(self, *portals):
        text = yaml.safe_dump({"portals": list(portals)}, allow_unicode=True)
        (self.config / "portals.yaml").write_text(text, encoding="utf-8")

    def run(self, *args, timeout=300, **options):
        defaults = {"env": self.env, "cwd": self.folder, "capture_output": True, "text": True}
        return subprocess.run([*COMMAND, *map(str, args)], timeout=timeout, **defaults | options)

    def start(self, *args, **options):
        """A running command. Unless redirected, its output goes to the file at `process.log`."""
        log = self.folder / f"{args[0]}-{len(self._started)}.log"
        with log.open("w") as output:
            defaults = {"env": self.env, "cwd": self.folder, "stdout": output, "stderr": output}
            process = subprocess.Popen([*COMMAND, *map(str, args)], **defaults | options)
        process.log = log
        self._started.append(process)
        return process

    def articles(self):
        if not self.engine.client.indices.exists_alias(name=self.engine.alias("articles")):
            return []
        # A running command may be making the index at this moment.
        self.engine.client.cluster.health(index=self.engine.alias("articles"), wait_for_active_shards=1)
        hits = self.engine.scan("articles")
        return sorted((Article.from_document(hit["_source"]) for hit in hits), key=lambda a: a.url)

    def json_lines(self, *args):
        done = self.run(*args)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.split("\n") if line]

    def close(self):
        for process in self._started:
            end(process)


def end(process):
    """Stops a process that a test started, and whatever it started."""
    children = psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []
    process.terminate()
    try:
        process.communicate(timeout=45)
    except subprocess.TimeoutExpired:
        process.kill()
        process.communicate()
    for child in children:
        if child.is_running():
            child.kill()


@contextmanager
def installation(url, folder):
    with fresh_engine(url, create=False) as engine:
        atalaia = Installation(folder, engine, url)
        try:
            yield atalaia
        finally:
            atalaia.close()
