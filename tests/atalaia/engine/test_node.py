"""The private node, through the commands that use it."""

import json
import shutil
import socket

import psutil
import pytest

from atalaia.engine import install
from atalaia.engine.account import is_root
from atalaia.engine.node import LocalNode
from ir.errors import AtalaiaError
from ir.options import EngineOptions
from tests.support.waiting import free_port, wait_until

ARTICLE = json.dumps({"url": "https://g.example/1", "title": "Droga apreendida", "maintext": "Em Irati."})


@pytest.fixture
def alone(atalaia):
    """An installation that names no engine."""
    del atalaia.env["ATALAIA_ENGINE_URL"]
    yield atalaia
    if (link := atalaia.data / "engine").is_symlink():
        shutil.rmtree(link.resolve())


def test_the_node_is_shared_restarted_after_a_kill_and_stopped_by_its_last_user(alone):
    alone.data = alone.folder / "Application Support"
    alone.env["ATALAIA_DATA"] = str(alone.data)
    alone.data.mkdir(mode=0o700)
    node = LocalNode(alone.data, EngineOptions(heap="512m"))
    with node.use() as url:
        first = node.process()
        assert first.uids().real != 0
        listening = {c.laddr.ip for c in first.net_connections() if c.status == psutil.CONN_LISTEN}
        assert listening and all(address.endswith("127.0.0.1") for address in listening)
        assert (alone.data / "engine").is_symlink() == is_root()

        assert alone.run("import", "-", input=ARTICLE).returncode == 0
        assert node.process() == first

        first.kill()
        second = wait_until(lambda: node.process() != first and node.process())
        (status,) = alone.json_lines("status", "--json")
        assert (status["engine"]["url"], status["engine"]["articles"]) == (url, 1)
    assert node.process() is None
    wait_until(lambda: not second.is_running(), 5)


def test_a_taken_port_is_named(alone):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        alone.env["ATALAIA_ENGINE_PORT"] = port = str(taken.getsockname()[1])
        done = alone.run("search", "drogas")
    assert done.returncode == 1
    assert f"port {port} is taken" in done.stderr and "Traceback" not in done.stderr


def test_a_failed_download_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(install, "programs_folder", lambda: tmp_path)
    for name in ("https_proxy", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(AtalaiaError, match=r"(?s)could not download OpenSearch.*ATALAIA_ENGINE_URL"):
        install.installed_prefix()
