from datetime import UTC, datetime

import pytest
import requests

from atalaia.running.monitor import Monitor, serve_monitor
from atalaia.running.report import EngineReport, Report
from ir.errors import AtalaiaError
from ir.health import PortalHealth
from tests.support.waiting import free_port


def test_a_data_folder_that_cannot_be_read_is_a_named_problem():
    def report():
        raise AtalaiaError("the crawl state is from a newer release")

    port = free_port()
    with serve_monitor(Monitor([], report), "127.0.0.1", port):
        reply = requests.get(f"http://127.0.0.1:{port}/health", timeout=30)
    assert reply.status_code == 503
    assert reply.json()["problems"] == ["the crawl state is from a newer release"]


@pytest.mark.parametrize(
    ("states", "problems"),
    [
        ([("failing", "dns"), ("ok", None)], []),
        ([("failing", "blocked"), ("unknown", None)], []),
        ([("failing", "dns"), ("failing", "blocked"), ("unknown", None)], ["1 of 3: dns"]),
        ([("unknown", "our_network"), ("unknown", "our_network"), ("ok", None)], ["2 of 3: our_network"]),
    ],
)
def test_health_fails_while_no_portal_can_be_reached(states, problems):
    portals = [
        PortalHealth(portal=str(n), url="", status=status, cause=cause, checked_at=datetime.now(UTC))
        for n, (status, cause) in enumerate(states)
    ]
    monitor = Monitor([], lambda: Report(EngineReport("", True), 0, 0, portals))
    assert monitor.problems() == [f"the portals are unreachable ({problem})" for problem in problems]
