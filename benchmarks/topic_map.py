"""Time and quality of the topic map.

    python benchmarks/topic_map.py DATA/news [--articles 4500] [--samples 3] [--areas]

The folder holds articles.jsonl.gz and same-event.jsonl.gz, whose lines also have an `event`.
"""

import argparse
import gzip
import json
import random
import resource
import time
from pathlib import Path

from scipy.spatial import KDTree

from ir.map.background import draw_map_apart
from ir.map.selection import map_text
from ir.urls import article_id


def read(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def share_beside_own_event(points, events):
    tree = KDTree([(point.x, point.y) for point in points])
    beside = 0
    for position, point in enumerate(points):
        if point.id in events:
            nearest = next(i for i in tree.query((point.x, point.y), 2)[1] if i != position)
            beside += events.get(points[nearest].id) == events[point.id]
    return beside / len(events)


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=int, default=4500)
    parser.add_argument("--samples", type=int, default=3, help="how many draws of the other articles")
    parser.add_argument("--areas", action="store_true", help="also print the broad areas' names")
    args = parser.parse_args()
    reports, others = read(args.folder / "same-event.jsonl.gz"), read(args.folder / "articles.jsonl.gz")
    events = {article_id(report["url"]): report["event"] for report in reports}
    for sample in range(args.samples):
        articles = reports + random.Random(sample).sample(others, args.articles - len(reports))
        texts = {article_id(a["url"]): map_text(a["title"], a["maintext"]) for a in articles}
        started, cpu = time.monotonic(), children_cpu_seconds()
        drawn = draw_map_apart(texts, 0, lambda _: None)
        print(
            f"{len(drawn.points)} articles: {time.monotonic() - started:.1f} s,",
            f"{children_cpu_seconds() - cpu:.1f} s of CPU,",
            f"{resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB at most,",
            f"{share_beside_own_event(drawn.points, events):.1%} beside their own event",
        )
        for area in drawn.areas if args.areas else ():
            if area.level == 0:
                print(f"  {area.size:5} {', '.join(area.words)}")


if __name__ == "__main__":
    main()
