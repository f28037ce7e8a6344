import json
import re
import signal
import socket
from datetime import UTC, datetime, timedelta

import psutil
import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from atalaia.sweep_request import ask_for_sweep
from ir.indices import ensure_indices
from tests.support.articles import make_article
from tests.support.demo_portals import demo_portals
from tests.support.processes import are_gone, child
from tests.support.searching import store
from tests.support.waiting import free_port, wait_until


@pytest.fixture
def monitor(atalaia):
    atalaia.env |= {"ATALAIA_DESK_PORT": str(free_port()), "ATALAIA_MONITOR_PORT": str(free_port())}
    return f"http://127.0.0.1:{atalaia.env['ATALAIA_MONITOR_PORT']}"


def metrics(monitor):
    families = text_string_to_metric_families(requests.get(f"{monitor}/metrics", timeout=60).text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_the_demo_runs_apart_heals_and_stops_whole(atalaia, monitor):
    up = atalaia.start("up", "--demo")
    wait_until(lambda: "Ctrl-C" in up.log.read_text(), 180)
    desk = f"http://127.0.0.1:{atalaia.env['ATALAIA_DESK_PORT']}/"
    greeting = up.log.read_text().partition("Atalaia is running")[2].partition("Ctrl-C")[0]
    assert desk in greeting and re.search(r"user: admin\s+password: \S+", greeting)
    assert "Senha" in requests.get(desk, timeout=60).text
    wait_until(lambda: metrics(monitor).get(("atalaia_articles",), 0) > 150, 240, interval=2)
    assert len(up.log.read_text().partition("Ctrl-C")[2].splitlines()) < 30
    assert atalaia.articles() == []
    assert "already running" in atalaia.run("up", "--demo").stderr

    watch = child(up, "watch")
    watch.kill()
    wait_until(lambda: child(up, "watch") not in (None, watch))
    assert metrics(monitor)["atalaia_process_restarts_total", "watch"] == 1
    assert requests.get(f"{monitor}/health", timeout=60).json() == {"status": "ok", "problems": []}
    logged = [json.loads(line) for line in (atalaia.data / "demo/logs/up.log").read_text().splitlines()]
    assert any("killed by signal 9" in entry["message"] for entry in logged)

    started = psutil.Process(up.pid).children(recursive=True)
    up.send_signal(signal.SIGINT)
    assert up.wait(60) == 0
    wait_until(lambda: are_gone(started), 10)


def test_edits_are_followed_and_children_do_not_outlive_a_killed_up(atalaia, monitor):
    listing = atalaia.config / "portals.yaml"
    with demo_portals(atalaia, 2) as portals:
        both = listing.read_text()
        atalaia.list_portals({"name": portals[0].name, "url": portals[0].url, "delay": "10ms"})
        up = atalaia.start("up", "--only", "crawler")
        wait_until(atalaia.articles, 180, interval=1)

        listing.write_text("portals:\n\t- x\n")
        wait_until(lambda: "Keeping the last good portals.yaml" in up.log.read_text())
        listing.write_text(both)
        with (atalaia.config / "synonyms.txt").open("a") as synonyms:
            synonyms.write("\nxisgaravis, polícia\n")
        wait_until(lambda: "applied the edited synonyms" in up.log.read_text())
        assert atalaia.json_lines("search", "xisgaravis", "--json")
        ask_for_sweep(atalaia.data)
        wait_until(lambda: "of 2 portals" in up.log.read_text(), 180)
        wait_until(lambda: portals[1].name in {a.portal for a in atalaia.articles()}, 180, interval=1)

        started = psutil.Process(up.pid).children(recursive=True)
        up.kill()
        wait_until(lambda: are_gone(started), 60)


def test_the_desks_half_applies_the_retention(atalaia):
    ensure_indices(atalaia.engine)
    now = datetime.now(UTC)
    _, recent = store(atalaia.engine, [make_article(date_publish=now - timedelta(days=n)) for n in (40, 2)])
    atalaia.env |= {"ATALAIA_INDEX_RETENTION": "30d", "ATALAIA_DESK_PORT": str(free_port())}
    atalaia.start("up", "--only", "desk")
    wait_until(lambda: [article.id for article in atalaia.articles()] == [recent.id], 120, interval=1)


def test_a_taken_desk_port_is_named(atalaia):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        atalaia.env["ATALAIA_DESK_PORT"] = str(taken.getsockname()[1])
        done = atalaia.run("up")
    assert done.returncode == 1 and "ATALAIA_DESK_PORT" in done.stderr


def test_a_bad_shard_is_refused_before_anything_starts(atalaia):
    done = atalaia.run("up", "--shard", "3/2", timeout=60)
    assert done.returncode == 2 and "I/N" in done.stderr
