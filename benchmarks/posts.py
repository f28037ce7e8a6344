"""Measures sources that are not portals, with default settings, against the tests' stand-ins and Dovecot.

    python -m benchmarks.posts

Three watches run side by side over 5 portals each: alone, with 200 accounts, and with 200 accounts that
never answer. The engine is ATALAIA_ENGINE_URL, or a private one. It takes under 3 minutes, and exits 1
when a target is missed.
"""

import json
import math
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from email.message import EmailMessage
from pathlib import Path

from atalaia.engine.node import LocalNode
from benchmarks.fleet import Meter
from ir.indices import ensure_indices
from ir.options import EngineOptions
from tests.support.dovecot import PASSWORD, USER, dovecot
from tests.support.installation import installation
from tests.support.networks import TOKEN, Bluesky, Mastodon, Telegram
from tests.support.portals import never_answers, sentence, serving

SERVICES = [(Bluesky, 150), (Mastodon, 20), (Mastodon, 20), (Telegram, 7)]  # and two feeds and a mailbox
PORTALS, EARLIER_POSTS = 5, 3
WARM_UP_SECONDS, LIVE_SECONDS, MOST_SECONDS = 70, 40, 160
MOST_DELAY_SECONDS, MOST_ADDED_MB = 60, 100
SLACK_SECONDS = 5  # the three watches do not poll in step


class Run:
    def __init__(self, stack, engine_url, folder, accounts):
        folder.mkdir()
        self.name = accounts
        self.atalaia = stack.enter_context(installation(engine_url, folder))
        ensure_indices(self.atalaia.engine)
        self.portals = [stack.enter_context(serving()) for _ in range(PORTALS)]
        for portal in self.portals:
            portal.has_feed = True
            portal.fill(3)
        self.entries, self.accounts, self.rng = [portal.url for portal in self.portals], [], random.Random(0)
        self.published, self.delays = {}, {"portal": [], "post": []}
        for kind, count in SERVICES if accounts else ():
            service = kind(stack.enter_context(serving()))
            service.trouble = never_answers if accounts == "hanging" else None
            for name in (f"conta{number}" for number in range(count)):
                self.entries.append({"url": service.url(name), "kind": service.kind})
                self.accounts.append((service, name))
                for hours in range(EARLIER_POSTS):
                    service.post(sentence(self.rng, 30), 2 + hours, by=name)
        for _ in range(3 if accounts == "hanging" else 2 if accounts else 0):
            feed = stack.enter_context(serving())
            feed.routes["/avisos"] = never_answers if accounts == "hanging" else feed.feed(feed.fill(3))
            self.entries.append({"url": f"{feed.url}avisos", "kind": "feed"})
        if accounts == "answering":
            self.add_mailbox(stack.enter_context(dovecot()))
        self.atalaia.env |= {"ATALAIA_SECRET_TELEGRAM": TOKEN, "ATALAIA_SECRET_MAIL": PASSWORD}
        self.atalaia.list_portals(*self.entries)

    def add_mailbox(self, server):
        mail = EmailMessage()
        mail["Authentication-Results"] = "mx.example; dkim=pass header.d=pc.example"
        mail["From"], mail["Subject"] = "imprensa@pc.example", "Nota"
        document = Path(__file__).parents[1] / "tests/crawler/posts/attachments/nota.pdf"
        mail.add_attachment(document.read_bytes(), "application", "pdf")
        server.deliver("INBOX", mail)
        keys = {"user": USER, "senders": ["pc.example"], "verified_by": "mx.example"}
        self.entries.append({"url": f"imaps://localhost:{server.port}/INBOX"} | keys)
        self.atalaia.env["SSL_CERT_FILE"] = str(server.authority)

    def publish(self, number, with_post):
        self.published[self.portals[number % PORTALS].publish(0).title] = ("portal", time.time())
        if with_post:
            (service, name), text = self.rng.choice(self.accounts), f"Aviso {number}"
            service.post(text, 0, by=name)
            self.published[text] = ("post", time.time())

    def look(self):
        engine = self.atalaia.engine
        body = {
            "size": 500,
            "_source": ["title"],
            "query": {"terms": {"title.keyword": list(self.published)}},
        }
        for hit in engine.client.search(index=engine.alias("articles"), body=body)["hits"]["hits"]:
            kind, at = self.published.pop(hit["_source"]["title"])
            self.delays[kind].append(time.time() - at)

    def figures(self, meter):
        memory = [sample[0] for sample in meter.samples]
        figures = {"accounts": self.name, "peak_pss_mb": round(max(memory)), "last_pss_mb": round(memory[-1])}
        figures["cpu_s"] = round(sum(meter.cpu.values()))
        for what, delays in self.delays.items():
            late = [math.inf for each, _ in self.published.values() if each == what]
            if delays or late:
                figures[f"{what}_median_s"] = round(statistics.median(delays + late), 0)
                figures[f"{what}s_found"] = f"{len(delays)} of {len(delays + late)}"
        return figures


def main():
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        folder.chmod(0o755)
        url = os.environ.get("ATALAIA_ENGINE_URL") or stack.enter_context(
            LocalNode(folder, EngineOptions()).use()
        )
        runs = {kind: Run(stack, url, folder / str(kind), kind) for kind in (None, "answering", "hanging")}
        meters = {kind: Meter(run.atalaia.start("watch")) for kind, run in runs.items()}
        started, number = time.monotonic(), 0
        while (elapsed := time.monotonic() - started) < MOST_SECONDS:
            while number < min(elapsed - WARM_UP_SECONDS, LIVE_SECONDS):
                for kind, run in runs.items():
                    run.publish(number, with_post=kind == "answering")
                number += 1
            for kind, run in runs.items():
                meters[kind].sample()
                if run.published:
                    run.look()
            if number == LIVE_SECONDS and not any(run.published for run in runs.values()):
                break
            time.sleep(1)
        alone, answering, hanging = (run.figures(meters[kind]) for kind, run in runs.items())
    for figures in (alone, answering, hanging):
        print(json.dumps(figures))
    targets = [
        ("a post is searchable, at the median", answering["post_median_s"], MOST_DELAY_SECONDS, "s"),
        ("200 accounts add", answering["peak_pss_mb"] - alone["peak_pss_mb"], MOST_ADDED_MB, "MB"),
        ("hanging services add", hanging["portal_median_s"] - alone["portal_median_s"], SLACK_SECONDS, "s"),
    ]
    for what, figure, most, unit in targets:
        print(f"{'met' if figure <= most else 'MISSED'}: {what} {figure} {unit} (at most {most})")
    return any(figure > most for _, figure, most, _ in targets)


if __name__ == "__main__":
    sys.exit(main())
