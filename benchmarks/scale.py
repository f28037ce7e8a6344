"""Search, panorama, export and import on millions of articles, in a private node with a 1 GB heap.

    python benchmarks/scale.py load FOLDER CORPUS.jsonl.gz [--articles 3000000] [--until HH:MM]
    python benchmarks/scale.py measure FOLDER CORPUS.jsonl.gz

The load can be stopped and run again: it carries on. The corpus is JSON Lines of url, title and maintext.
"""

import argparse
import json
import os
import signal
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from datetime import time as clock_time
from pathlib import Path

from scale_articles import CHUNK, Generator, read_corpus

from atalaia.context import Context
from atalaia.engine.node import LocalNode
from ir.indices import index_body

_SENDERS = 2


def environment_of(folder):
    (folder / "config").mkdir(parents=True, exist_ok=True)
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith("ATALAIA_") or k.endswith("ENGINE_PORT")
    }
    own = {"ATALAIA_CONFIG": str(folder / "config"), "ATALAIA_DATA": str(folder), "ATALAIA_ENGINE_HEAP": "1g"}
    return inherited | own


def start_of_period(folder):
    path = folder / "scale.json"
    if not path.exists():
        path.write_text(json.dumps({"start": (datetime.now(UTC) - timedelta(days=60)).isoformat()}))
    return datetime.fromisoformat(json.loads(path.read_text())["start"])


def load(context, engine, arguments):
    client, index = engine.client.options(request_timeout=1800), engine.alias("articles")
    node = LocalNode(context.data_dir, context.settings.engine).process()
    # The node has a session of its own, and Linux weighs sessions against each other before niceness.
    with suppress(OSError):
        Path(f"/proc/{node.pid}/autogroup").write_text(str(os.nice(0)))
    generator = Generator(read_corpus(arguments.corpus), context.rules(), start_of_period(context.data_dir))
    client.indices.refresh(index=index)
    # The last chunks of an interrupted load may be incomplete.
    first, began = max(0, client.count(index=index)["count"] // CHUNK - _SENDERS), time.monotonic()

    def send(number):
        lines = (
            f'{{"index":{{"_id":"{document["id"]}"}}}}\n{json.dumps(document, ensure_ascii=False)}\n'
            for document in generator.chunk(number)
        )
        reply = client.bulk(index=index, body="".join(lines).encode(), filter_path="items.*.error")
        if reply.body:
            sys.exit(f"the engine refused an article: {reply['items'][0]}")
        if (number + 1) % 25 == 0:
            rate = (number + 1 - first) * CHUNK / (time.monotonic() - began)
            cpu = f"CPU: engine {sum(node.cpu_times()[:2]):.0f} s, generator {time.process_time():.0f} s"
            print(f"{time.strftime('%X')} {(number + 1) * CHUNK:,}, {rate:.0f} a second; {cpu}", flush=True)

    usual = index_body(engine, "articles", (), "")["settings"]["index"]["refresh_interval"]
    client.indices.put_settings(index=index, body={"index": {"refresh_interval": "-1"}})
    try:
        with ThreadPoolExecutor(_SENDERS) as pool:
            sending = deque()
            for number in range(first, arguments.articles // CHUNK):
                if arguments.until and datetime.now().astimezone().time() >= arguments.until:
                    break
                sending.append(pool.submit(send, number))
                if len(sending) == _SENDERS:
                    sending.popleft().result()
            for sent in sending:
                sent.result()
    finally:
        client.indices.put_settings(index=index, body={"index": {"refresh_interval": usual}})
        client.indices.flush(index=index)
        client.indices.refresh(index=index)
    print(f"{client.count(index=index)['count']:,} articles are loaded")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=["load", "measure"])
    parser.add_argument("folder", type=Path, help="the data folder, kept between the steps")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--articles", type=int, default=3_000_000)
    parser.add_argument("--until", type=clock_time.fromisoformat, help="stop loading at this time of day")
    parser.add_argument("--only", nargs="+", choices=["search", "panorama", "crowd", "export", "import"])
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    environment = environment_of(arguments.folder.absolute())
    context = Context.load(environment)
    with context.engine() as engine:
        if arguments.step == "load":
            load(context, engine, arguments)
        else:
            from scale_figures import measure

            measure(context, engine, environment, arguments)


if __name__ == "__main__":
    main()
