"""Twenty analysts at once on a real desk, each asking for the next page as soon as the last has come."""

import multiprocessing
import random
import socket
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import urlencode

import psutil
import requests

from atalaia.context import Context

ANALYSTS = 20
_PAGES_EACH = 10
_SECONDS_BETWEEN_ARTICLES = 6


def crowd_figures(engine, environment, end, queries):
    """Rows of (figure, measured). An article is written every few seconds, as in service."""
    (hit,) = engine.search("articles", {"size": 1, "sort": [{"@timestamp": "desc"}]})["hits"]["hits"]
    spawning = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
        spare.close()
        own = {"ATALAIA_DATA": folder, "ATALAIA_ENGINE_URL": engine.address, "ATALAIA_DESK_PORT": str(port)}
        ready = spawning.Queue()
        server = spawning.Process(target=_serve, args=(environment | own, end, ready), daemon=True)
        server.start()
        cookies, desk = ready.get(timeout=300), psutil.Process(server.pid)

        def visit(number, pages):
            with requests.Session() as session:
                session.trust_env = False
                for page in pages:
                    reply = session.get(f"http://127.0.0.1:{port}{page}", cookies=cookies[number])
                    if reply.status_code != 200:
                        sys.exit(f"the desk answered {reply.status_code} to {page}")
                    yield reply.elapsed.total_seconds()

        chance = random.Random(1)
        for label, analysts, each in (
            (None, 4, 15),
            ("one analyst", 1, 40),
            ("20 analysts", ANALYSTS, _PAGES_EACH),
        ):
            days = [[_page(chance, queries, hit["_id"]) for _ in range(each)] for _ in range(analysts)]
            began, used = time.perf_counter(), sum(desk.cpu_times()[:2])
            with ThreadPoolExecutor(analysts) as pool:
                visits = [pool.submit(list, visit(number, pages)) for number, pages in enumerate(days)]
                while wait(visits, _SECONDS_BETWEEN_ARTICLES).not_done:
                    engine.client.index(index=hit["_index"], id=hit["_id"], body=hit["_source"], refresh=True)
            times = [seconds for done in visits for seconds in done.result()]
            cpu, rate = (
                (sum(desk.cpu_times()[:2]) - used) / len(times),
                len(times) / (time.perf_counter() - began),
            )
            if label:
                spread = f"95th percentile {statistics.quantiles(times, n=20)[-1]:.2f} s"
                cost = f"{rate:.1f} pages a second; {1000 * cpu:.0f} ms of the desk's CPU each"
                yield f"Desk with {label}, median", f"{statistics.median(times):.2f} s ({spread}; {cost})"
        server.terminate()
        server.join()


def _page(chance, queries, article_id):
    """Half are searches. The panorama is mostly seen as it opens."""
    text, period = chance.choice(queries), chance.choice(("24h", "7d", "30d", "all"))
    pages = {
        f"/busca/?{urlencode({'q': text, 'period': period})}": 50,
        "/": 20,
        f"/?period={period}": 10,
        f"/?{urlencode({'q': text, 'period': period})}": 5,
        f"/noticia/{article_id}/": 15,
    }
    return chance.choices(list(pages), list(pages.values()))[0]


def _serve(environment, end, ready):
    """With its clock at the end of the loaded period."""
    from django.utils import timezone

    from atalaia.desk import open_desk
    from dashboards.desk.server import listen

    context, behind = Context.load(environment), datetime.now(UTC) - end
    timezone.now = lambda: datetime.now(UTC) - behind
    with context.engine() as engine:
        open_desk(context, engine)
        from django.test import Client

        from dashboards.desk.models import User

        clients = [Client() for _ in range(ANALYSTS)]
        for number, client in enumerate(clients):
            client.force_login(User.objects.create(username=f"analista{number}"))
        server = listen(replace(context.settings.desk, host="127.0.0.1"))
        ready.put([{name: cookie.value for name, cookie in client.cookies.items()} for client in clients])
        server.run()
