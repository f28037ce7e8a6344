"""Runs `atalaia up` with its private engine on the demo's portals while things go wrong, then counts.

python benchmarks/faults.py kills --minutes 15   kill -9 of sweep, watch, alerts and engine at random
python benchmarks/faults.py outage --minutes 3   the engine frozen for that long
python benchmarks/faults.py disk --minutes 2     the data folder's disk full for that long (needs root)
python benchmarks/faults.py engine_full          the engine's own disk full (needs root and 1.2 GB of memory)
python benchmarks/faults.py engine_low           the same with 100 MB left, as when it fills slowly
python benchmarks/faults.py soak --minutes 30    no fault: the watch's memory and open files
"""

import argparse
import json
import random
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import psutil

from atalaia.engine.node import LocalNode
from ir.engine import ENGINE_ERRORS, EngineOptions, IndexOptions, connect
from tests.support.alerting import add_alert, announced
from tests.support.demo_portals import demo_portals, shortfall
from tests.support.desk import running_desk
from tests.support.installation import Installation
from tests.support.processes import child
from tests.support.receivers import webhook_server
from tests.support.waiting import free_port, wait_until

# The watch polls a healthy portal at least every five minutes.
SETTLE_SECONDS = 420


def kills(up, node, _atalaia, seconds):
    rng, done, end = random.Random(1), Counter(), time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(rng.uniform(3, 25))
        name = rng.choices(["crawl", "watch", "alerts", "engine"], [5, 3, 3, 1])[0]
        if process := node.process() if name == "engine" else child(up, name):
            with suppress(psutil.NoSuchProcess):
                process.kill()
                done[name] += 1
    return {"killed": done}


def outage(_up, node, _atalaia, seconds):
    engine = node.process()
    engine.suspend()
    try:
        time.sleep(seconds)
    finally:
        engine.resume()
    return {}


def disk(_up, _node, atalaia, seconds):
    with filled(atalaia.data):
        time.sleep(seconds)
    return {}


def engine_full(up, _node, atalaia, seconds, spare_bytes=0):
    """Filled faster than the engine looks at its free space, so that its writes really fail."""
    start = len(up.log.read_text())
    with filled(atalaia.folder / "engine", spare_bytes):
        time.sleep(seconds)
        status = json.loads(atalaia.run("status", "--json").stdout)
    logged = [line[:300] for line in up.log.read_text()[start:].splitlines() if "the engine" in line]
    return {"status": status["engine"]["problem"], "outbox": status["outbox"], "logged": logged[:10]}


def engine_low(up, node, atalaia, seconds):
    return engine_full(up, node, atalaia, seconds, spare_bytes=100 * 2**20)


@contextmanager
def filled(folder, spare_bytes=0):
    with (folder / "filler").open("wb", buffering=0) as filler:
        for size in (2**20, 4096):
            with suppress(OSError):
                while shutil.disk_usage(folder).free > spare_bytes:
                    filler.write(bytes(size))
    try:
        yield
    finally:
        (folder / "filler").unlink()


def mount_small_disk(stack, folder, size):
    folder.mkdir(exist_ok=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", folder], check=True)
    stack.callback(subprocess.run, ["umount", "--lazy", folder])


def soak(up, _node, _atalaia, seconds):
    watch, samples = child(up, "watch"), []
    for _ in range(6):
        time.sleep(seconds / 6)
        family = [watch, *watch.children(recursive=True)]
        megabytes = round(sum(process.memory_info().rss for process in family) / 2**20)
        samples.append({"rss_mb": megabytes, "open_files": sum(process.num_fds() for process in family)})
    return {"watch": samples}


def count(atalaia, portals, webhook, alerting_since, until):
    articles = atalaia.articles()
    story_of = {article.id: article.story_id for article in articles}
    earlier = {a.story_id for a in articles if a.backfill or a.date_indexed < alerting_since}
    live = {a.story_id for a in articles} - earlier
    told = Counter(story_of.get(key) for message in announced(webhook) for key in message)
    faults = shortfall(portals, articles, until) | {"alerts lost": len(live - told.keys())}
    repeated = sum(times > 1 for times in told.values())
    return faults, {"articles": len(articles), "new stories": len(live), "alerts repeated": repeated}


def main():
    scenarios = {
        scenario.__name__: scenario for scenario in (kills, outage, disk, engine_full, engine_low, soak)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenarios", nargs="+", choices=scenarios)
    parser.add_argument("--minutes", type=float, default=10, help="for each scenario")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="atalaia-faults-")))
        folder.chmod(0o755)
        (folder / "data").mkdir()
        if "disk" in arguments.scenarios:
            mount_small_disk(stack, folder / "data", "64m")
        if {"engine_full", "engine_low"} & set(arguments.scenarios):
            mount_small_disk(stack, folder / "engine", "1200m")  # the node wants 1 GB free
        node = LocalNode(folder, EngineOptions())
        url = stack.enter_context(node.use())
        engine = stack.enter_context(closing(connect(EngineOptions(url=url), IndexOptions())))
        atalaia = stack.enter_context(closing(Installation(folder, engine, url)))
        atalaia.env |= {"ATALAIA_DESK_PORT": str(free_port()), "ATALAIA_MONITOR_PORT": str(free_port())}
        portals = stack.enter_context(demo_portals(atalaia, 5, delay="50ms"))
        webhook = stack.enter_context(webhook_server())
        assert atalaia.run("crawl", timeout=1800).returncode == 0
        with running_desk(engine, folder) as desk:
            add_alert(desk.analyst, "", webhook)
        alerting_since = datetime.now(UTC)
        if arguments.scenarios != ["soak"]:
            atalaia.env["ATALAIA_SCHEDULE_INTERVAL"] = "45s"
        up = atalaia.start("up")
        wait_until(lambda: "Ctrl-C" in up.log.read_text(), 300)

        for name in arguments.scenarios:
            figures = scenarios[name](up, node, atalaia, 60 * arguments.minutes)
            until, deadline, faults, totals = datetime.now(UTC), time.monotonic() + SETTLE_SECONDS, {}, {}
            while (not faults or any(faults.values())) and time.monotonic() < deadline:
                time.sleep(10)
                with suppress(*ENGINE_ERRORS):
                    faults, totals = count(atalaia, portals, webhook, alerting_since, until)
            settled = {"whole after seconds": round((datetime.now(UTC) - until).total_seconds())}
            print(json.dumps({"scenario": name} | figures | totals | faults | settled), flush=True)
            if not faults or any(faults.values()):
                raise SystemExit(up.log.read_text()[-6000:])


if __name__ == "__main__":
    main()
