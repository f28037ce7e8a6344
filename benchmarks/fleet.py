"""Measures the crawler on a fleet of simulated portals, with default settings.

    python benchmarks/fleet.py FLEET sweep      # a first sweep, then a second with nothing new
    python benchmarks/fleet.py FLEET together   # a first sweep beside the watch, for their memory
    python benchmarks/fleet.py FLEET live       # a sweep, 12 minutes of watch, then the edit check
    python benchmarks/fleet.py FLEET sweep --portals 510

FLEET is the folder that holds the simulator's fleet.py. The engine is ATALAIA_ENGINE_URL, or a private one.
Each figure is printed as a line of JSON as soon as it is known.
"""

import argparse
import gzip
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil

from atalaia.context import Context

ATALAIA = [sys.executable, "-m", "atalaia"]
EDIT_WINDOW_SECONDS = 15 * 60


class Meter:
    """Samples commands with their workers. An engine that they started is left out."""

    def __init__(self, *commands):
        self.commands, self.cpu, self.samples = commands, {}, []

    def sample(self):
        memory = files = 0
        for command in self.commands:
            with suppress(psutil.Error):
                parent = psutil.Process(command.pid)
                for process in [parent, *parent.children(recursive=True)]:
                    if "java" not in process.name():
                        memory += process.memory_full_info().pss
                        files += process.num_fds()
                        self.cpu[process.pid] = sum(process.cpu_times()[:2])
        self.samples.append((memory / 2**20, files))

    def until(self, is_over):
        while not is_over():
            self.sample()
            time.sleep(1)
        return {"cpu_s": round(sum(self.cpu.values()), 1), "peak_pss_mb": round(max(self.samples)[0])}


class Bench:
    def __init__(self, arguments, folder, stack):
        self.arguments, self.folder, self.stack = arguments, folder, stack
        self.fleet = [sys.executable, str(arguments.fleet / "fleet.py"), "--port", str(arguments.port)]
        self.env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self.env |= {
            "ATALAIA_CONFIG": str(folder / "config"),
            "ATALAIA_DATA": str(folder / "data"),
            "ATALAIA_INDEX_PREFIX": f"fleet{uuid.uuid4().hex[:8]}",
        }

    def serve(self):
        arguments = self.arguments
        command = [*self.fleet, "serve", str(self.folder / "config" / "portals.yaml"), "--seconds", "20000"]
        command += ["--portals", str(arguments.portals), "--seed", str(arguments.seed)]
        command += ["--live", "10"] if arguments.mode == "live" else []
        if arguments.portals > 51 or arguments.mode == "live":
            source = arguments.fleet.parent / "data" / "news" / "articles.jsonl.gz"
            corpus = generate_corpus(source, self.folder / "corpus.jsonl.gz", 15 * arguments.portals + 2000)
            command += ["--corpus", str(corpus)]
        server = self.stack.enter_context(running(command, stdout=subprocess.PIPE, text=True))
        if "serving" not in server.stdout.readline():
            raise SystemExit("the fleet did not start")
        self.engine = self.stack.enter_context(Context(self.env).engine())
        self.stack.callback(self.drop_indices)

    def drop_indices(self):
        client = self.engine.client
        client.indices.delete(index=list(client.indices.get_alias(index=f"{self.engine.prefix}-*").body))

    def start(self, name):
        log = self.stack.enter_context((self.folder / f"{name}.log").open("a"))
        return self.stack.enter_context(running([*ATALAIA, name], env=self.env, stdout=log, stderr=log))

    def control(self, action):
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{self.arguments.port}/{action}") as reply:
            return json.load(reply)

    def articles(self):
        return [hit["_source"] for hit in self.engine.scan("articles")]

    def score(self):
        lines = "\n".join(map(json.dumps, self.articles()))
        done = subprocess.run([*self.fleet, "score"], input=lines, capture_output=True, text=True, check=True)
        *notes, figures = done.stdout.splitlines()
        print(*notes, sep="\n", end="\n" if notes else "", file=sys.stderr)
        return json.loads(figures)

    def sweep(self, name, *beside):
        self.control("reset")
        crawl = self.start("crawl")
        figures = Meter(crawl, *beside).until(lambda: crawl.poll() is not None) | self.score()
        stored = len(self.articles())
        figures["requests_per_article"] = round(figures["requests"] / stored, 2)
        figures["requests_per_portal"] = round(figures["requests"] / figures["portals"], 1)
        figures["cpu_ms_per_article"] = round(1000 * figures["cpu_s"] / stored, 1)
        report(name, figures | {"exit": crawl.returncode})

    def watch(self):
        watch = self.start("watch")
        self.control("reset")
        meter, started = Meter(watch), time.time()
        figures = meter.until(lambda: time.time() - started > 60 * self.arguments.minutes) | self.score()
        per_minute = figures["requests"] / figures["portals"] / (figures["seconds"] / 60)
        waits = [
            seconds(a["date_indexed"]) - seconds(a["date_download"])
            for a in self.articles()
            if a["version"] == 1 and seconds(a["date_download"]) > started
        ]
        figures |= {
            "requests_per_portal_minute": round(per_minute, 2),
            "fetch_to_index_median_s": round(statistics.median(waits), 1),
            "fetch_to_index_max_s": round(max(waits), 1),
        }
        report("watch", figures)
        self.check_edits(meter)
        # The first minutes are start-up.
        steady = meter.samples[len(meter.samples) // 5 :]
        report(
            "steadiness", {"minutes": round((time.time() - started) / 60), "pss_mb_and_files": thirds(steady)}
        )

    def check_edits(self, meter):
        truth, edited_at = self.control("edit"), time.time()
        edited = {a["title"] for portal in truth["portals"] for a in portal["articles"] if a["edited"]}
        versioned = set()
        while not edited <= versioned and time.time() - edited_at < EDIT_WINDOW_SECONDS:
            pause_until = time.time() + 10
            meter.until(lambda end=pause_until: time.time() > end)
            later = self.engine.scan("articles", {"range": {"version": {"gt": 1}}}, source=["title"])
            versioned = {hit["_source"]["title"] for hit in later}
        figures = {
            "edited": len(edited),
            "versioned": len(edited & versioned),
            "others": len(versioned - edited),
        }
        report("edits", figures | {"seconds": round(time.time() - edited_at)})


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def generate_corpus(source, target, count):
    """Distinct articles, made by drawing the source's sentences and headline words at random."""
    with gzip.open(source, "rt", encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    plain = re.compile(r"[A-Z][\w ,]{80,240}[a-z]{3}\.")
    unwanted = re.compile(r"leia |veja |assista|whatsapp|clique|siga o|http|\dx\d", re.IGNORECASE)
    texts = (sentence for row in rows for sentence in re.split(r"(?<=\.)\s+", row["maintext"]))
    sentences = sorted({text for text in texts if plain.fullmatch(text) and not unwanted.search(text)})
    words = [word for row in rows for word in (row["title"] or "").split() if word.isalpha()]
    draw = random.Random(1)
    with gzip.open(target, "wt", encoding="utf-8", compresslevel=1) as output:
        for _ in range(count):
            title = " ".join(draw.sample(words, 10)).capitalize()
            print(json.dumps({"title": title, "maintext": " ".join(draw.sample(sentences, 14))}), file=output)
    return target


def thirds(samples):
    size = len(samples) // 3
    parts = (samples[start : start + size] for start in (0, size, 2 * size))
    return [[round(statistics.median(values)) for values in zip(*part, strict=True)] for part in parts]


def seconds(text):
    return datetime.fromisoformat(text).timestamp()


def report(name, figures):
    print(json.dumps({"run": name} | figures | {"load": round(os.getloadavg()[1], 1)}), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("fleet", type=lambda text: Path(text).resolve())
    parser.add_argument("mode", choices=("sweep", "together", "live"))
    parser.add_argument("--port", type=int, default=8951)
    parser.add_argument("--portals", type=int, default=51)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=12, help="of watch, before the edit check")
    parser.add_argument(
        "--keep", type=Path, help="a new folder in which to leave the logs and the crawl state"
    )
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = arguments.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "data").mkdir(parents=True)
        folder.chmod(0o755)  # a private engine started by root runs as another user
        bench = Bench(arguments, folder, stack)
        bench.serve()
        if arguments.mode == "together":
            bench.sweep("first sweep beside the watch", bench.start("watch"))
            return
        bench.sweep("first sweep")
        if arguments.mode == "live":
            bench.watch()
        else:
            bench.sweep("second sweep")


if __name__ == "__main__":
    main()
