import requests

from atalaia.running.monitor import Monitor, serve_monitor
from ir.errors import AtalaiaError
from tests.support.waiting import free_port


def test_a_data_folder_that_cannot_be_read_is_a_named_problem():
    def report():
        raise AtalaiaError("the crawl state is from a newer release")

    port = free_port()
    with serve_monitor(Monitor([], report), "127.0.0.1", port):
        reply = requests.get(f"http://127.0.0.1:{port}/health", timeout=30)
    assert reply.status_code == 503
    assert reply.json()["problems"] == ["the crawl state is from a newer release"]
