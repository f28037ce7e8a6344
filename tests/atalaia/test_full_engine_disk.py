"""A node whose disk is full, imitated. benchmarks/faults.py fills a real one."""

import json
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta

import pytest

from atalaia.context import Context
from atalaia.running.report import gather_report
from crawler.courier import Courier
from crawler.outbox import Outbox
from crawler.state.database import open_state
from ir.engine import EngineOptions, connect
from ir.errors import AtalaiaError
from tests.support.articles import make_article
from tests.support.elastic_stand_ins import serving
from tests.support.engine_requests import Recorder
from tests.support.waiting import wait_until

NO_LEADER = 503, {"error": {"type": "cluster_manager_not_discovered_exception"}, "status": 503}
FULL = "the engine's disk is full (under 500 MB free on node "


@dataclass
class Node(Recorder):
    free_megabytes: int = 10_000
    has_leader: bool = True

    def answer(self, request):
        if not request.path.startswith("/_nodes/stats"):
            return super().answer(request) if self.has_leader or request.path == "/" else NO_LEADER
        status, body, headers = super().answer(request)
        stats = json.loads(body)
        for node in stats["nodes"].values():
            assert node["fs"]["total"]["available_in_bytes"] > 0
            node["fs"]["total"]["available_in_bytes"] = self.free_megabytes * 2**20
        return status, stats, headers


@pytest.fixture
def node(engine_url):
    with serving(Node(upstream=engine_url)) as node:
        yield node


def test_status_names_a_full_disk_whether_or_not_the_engine_can_still_search(node, engine, tmp_path):
    with closing(connect(EngineOptions(url=node.url), engine.index)) as watched:
        assert gather_report(watched, tmp_path, [], "").engine.problem is None
        node.free_megabytes = 100
        low = gather_report(watched, tmp_path, [], "").engine
        node.free_megabytes, node.has_leader = 0, False
        full = gather_report(watched, tmp_path, [], "").engine
    assert (low.available, full.available) == (True, False)
    assert FULL in low.problem and FULL in full.problem


def test_a_command_blames_the_disk_only_when_it_is_full(node, tmp_path):
    folders = {"ATALAIA_CONFIG": str(tmp_path / "no-config"), "ATALAIA_DATA": str(tmp_path)}
    context, node.has_leader = Context(folders | {"ATALAIA_ENGINE_URL": node.url}), False
    with pytest.raises(AtalaiaError, match="refused a request"), context.engine():
        pass
    node.free_megabytes = 0
    with pytest.raises(AtalaiaError, match="disk is full"), context.engine():
        pass


def test_the_crawler_logs_a_full_disk_once_though_it_was_already_in_trouble(
    node, tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr("crawler.courier._RETRY_SECONDS", 0.01)
    context = Context({"ATALAIA_CONFIG": str(tmp_path / "no-config"), "ATALAIA_DATA": str(tmp_path)})
    node.has_leader = False
    with closing(open_state(tmp_path)) as database:
        Outbox(database).put(make_article(), source_changed=True)
    with closing(connect(EngineOptions(url=node.url), context.settings.index)) as engine:
        courier = Courier(tmp_path, context.writer(engine), lambda _: None, timedelta(seconds=1))
        courier.start()
        try:
            wait_until(lambda: courier.trouble, 30, 0.01)
            node.free_megabytes = 0
            wait_until(lambda: FULL in courier.trouble, 30, 0.01)
            node.requests.clear()
            wait_until(lambda: len(node.requests) > 4, 30, 0.01)
        finally:
            courier.stop()
    assert caplog.text.count(FULL) == 1
