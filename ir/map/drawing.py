"""From texts to a map. Run as a module, it does so for another process, which then stays small."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping

from threadpoolctl import threadpool_limits

from ir.map.areas import name_areas
from ir.map.layout import lay_out
from ir.map.records import Point, Progress, TopicMap
from ir.map.vectors import vectorize


def draw_map(texts: Mapping[str, str], seed: int, progress: Progress = lambda _: None) -> TopicMap:
    """Lays out texts, given by id. The same texts and seed give the same map, in whatever order they come."""
    if not texts:
        return TopicMap()
    ids = sorted(texts)
    ordered = [texts[key] for key in ids]
    # Threads would add sums in an order that varies, and t-SNE magnifies the least difference.
    with threadpool_limits(limits=1):
        vectors = vectorize(ordered)
        progress(0.1)
        places = lay_out(vectors, seed, lambda share: progress(0.1 + 0.8 * share))
        areas = tuple(name_areas(ordered, vectors, places, seed))
    progress(1)
    rounded = places.round(6).tolist()
    return TopicMap(tuple(Point(key, x, y) for key, (x, y) in zip(ids, rounded, strict=True)), areas)


def _serve_parent() -> None:
    """Reads {"texts", "seed"}; writes lines of {"progress"}, then one of {"map"}."""
    output = sys.stdout

    def tell(**message: object) -> None:
        print(json.dumps(message), file=output, flush=True)

    job = json.load(sys.stdin)
    tell(map=draw_map(job["texts"], job["seed"], lambda share: tell(progress=share)).to_document())


if __name__ == "__main__":
    _serve_parent()
