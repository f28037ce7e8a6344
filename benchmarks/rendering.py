"""What the browser costs: the same stories as a plain portal and as one that Vue draws, by real commands.

    python benchmarks/rendering.py --engine http://127.0.0.1:9200 [--stories 12]

Needs the `render` extra, chromium-headless-shell and libjs-vue. Memory is the peak of a command with all its
children, as proportional set size. Each figure is printed as a line of JSON.
"""

import argparse
import json
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.support.installation import installation
from tests.support.portals import serving
from tests.support.scripted_site import draw_with_vue

PORTALS = 2  # as many as the browser shows at once
CASES = {
    "plain, no browser installed": (False, {"ATALAIA_CRAWL_BROWSER": "/nowhere"}),
    "plain, browser installed": (False, {}),
    "rendered": (True, {}),
}


def weigh(command):
    peak, cpu, has_browser, began = 0, {}, False, time.monotonic()
    while command.poll() is None:
        memory = 0
        with suppress(psutil.Error):
            parent = psutil.Process(command.pid)
            for process in (parent, *parent.children(recursive=True)):
                memory += process.memory_full_info().pss
                cpu[process.pid] = sum(process.cpu_times()[:2])
                has_browser |= "chrom" in process.name()
        peak = max(peak, memory)
        time.sleep(0.25)
    if command.returncode:
        raise SystemExit(command.log.read_text())
    return {
        "peak_mb": round(peak / 2**20),
        "cpu_s": round(sum(cpu.values()), 1),
        "seconds": round(time.monotonic() - began, 1),
        "started_browser": has_browser,
    }


def sweep(engine_url, stories, is_drawn, settings):
    with (
        tempfile.TemporaryDirectory() as folder,
        installation(engine_url, Path(folder)) as atalaia,
        serving("127.0.0.1") as first,
        serving("127.0.0.2") as second,
    ):
        for portal in (first, second):
            portal.fill(stories // PORTALS)
            if is_drawn:
                draw_with_vue(portal)
        atalaia.list_portals(first.url, second.url)
        atalaia.env |= settings
        figures = weigh(atalaia.start("crawl"))
        return figures | {"requests": len(first.hits + second.hits), "stored": len(atalaia.articles())}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engine", required=True)
    parser.add_argument("--stories", type=int, default=12)
    arguments = parser.parse_args()
    for case, (is_drawn, settings) in CASES.items():
        figures = sweep(arguments.engine, arguments.stories, is_drawn, settings)
        print(json.dumps({"case": case} | figures), flush=True)


if __name__ == "__main__":
    main()
