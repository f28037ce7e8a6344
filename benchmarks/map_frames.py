"""The CPU time that Chromium, with no GPU, spends on a frame of the map while it is zoomed and dragged.

python benchmarks/map_frames.py [--articles 5000]
"""

import argparse
import shutil
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

SCRIPTS = Path(__file__).parents[1] / "dashboards/desk/collections/static/collections/map"
FRAMES = """async ([count, growth]) => {
  const [{ paint }, { Viewport }, { groupPoints }] = await Promise.all(
    ["painter", "viewport", "groups"].map((name) => import(`/${name}.js`)));
  const place = (n) => ({ x: Math.sin(n * 12.99), y: Math.sin(n * 78.23) });
  const points = Array.from({ length: count }, (_, n) => ({ ...place(n), title: "", topic: `t${n % 15}` }));
  const areas = [24, 96, 384].flatMap((many, level) => Array.from({ length: many }, (_, n) => (
    { ...place(n), upper_y: place(n).y + 0.1, level, size: n, words: ["chuva", "ventos", "alagamentos"] })));
  const scene = { points, areas, groups: groupPoints(points, "topic"), selected: new Set(), isMoving: true };
  const canvas = document.querySelector("canvas");
  const viewport = Object.assign(new Viewport(), { width: 1200, height: 700 });
  for (let frame = 0; frame < 100; frame++) {
    await new Promise(requestAnimationFrame);
    viewport.pan(frame % 2 ? 5 : -5, 0);
    viewport.magnify(growth);
    paint(canvas, viewport, scene);
  }
}"""


def serve(route):
    name = route.request.url.rpartition("/")[2]
    route.fulfill(**{"path": SCRIPTS / name} if name else {"body": "<canvas>", "content_type": "text/html"})


def browser_cpu_seconds():
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=5000)
    args = parser.parse_args()
    with sync_playwright() as playwright:
        offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=offline).new_page()
        page.route("**", serve)
        page.goto("http://map.example/")
        page.evaluate(FRAMES, [10, 1])
        for name, growth in (("dragging the whole map", 1), ("zooming in", 1.02)):
            before = browser_cpu_seconds()
            page.evaluate(FRAMES, [args.articles, growth])
            print(f"{name}: {(browser_cpu_seconds() - before) * 10:.1f} ms of CPU a frame, over 100 frames")


if __name__ == "__main__":
    main()
