"""From indexing to a webhook, through a real `atalaia alerts` with its default settings.

python benchmarks/alerts.py --engine http://127.0.0.1:9200 [--alerts 100] [--articles 15]
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from ir.indices import ensure_indices
from tests.support.alerting import add_alert
from tests.support.articles import make_article
from tests.support.desk import running_desk
from tests.support.installation import installation
from tests.support.receivers import webhook_server
from tests.support.searching import store
from tests.support.waiting import wait_until


def measure(atalaia, webhook, articles):
    loop, delays = psutil.Process(atalaia.start("alerts").pid), []
    for number in range(articles + 1):
        began = time.monotonic()
        store(atalaia.engine, [make_article(title=f"Tiroteio no setor{number}")])
        wait_until(lambda: len(webhook.received) > number, 120)  # noqa: B023
        delays.append(time.monotonic() - began)
        time.sleep(random.Random(number).uniform(0, 5))
    del delays[0]  # it includes the loop's start-up
    print(f"Indexing to webhook: median {statistics.median(delays):.1f} s, worst {max(delays):.1f} s")
    before = sum(loop.cpu_times()[:2])
    time.sleep(20)
    share = (sum(loop.cpu_times()[:2]) - before) / 20
    print(f"The idle loop: {share:.1%} of a core, {loop.memory_info().rss / 2**20:.0f} MB")
    print(f"Load average: {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--engine", required=True)
    parser.add_argument("--alerts", type=int, default=100)
    parser.add_argument("--articles", type=int, default=15)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, installation(arguments.engine, Path(folder)) as atalaia:
        ensure_indices(atalaia.engine)
        with running_desk(atalaia.engine, atalaia.folder) as desk, webhook_server() as webhook:
            for number in range(max(arguments.alerts, arguments.articles + 1)):
                add_alert(desk.analyst, f"q=tiroteio setor{number}", webhook)
            measure(atalaia, webhook, arguments.articles)


if __name__ == "__main__":
    main()
