import threading

import pytest

from tests.support.receivers import certify, mail_server, webhook_server


@pytest.fixture
def mailbox():
    with mail_server() as mailbox:
        yield mailbox


@pytest.fixture
def webhook():
    with webhook_server() as webhook:
        yield webhook


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context, whose authority is trusted in the way that the docs tell operators to."""
    for variable in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
        monkeypatch.setenv(variable, str(tmp_path / "ca.pem"))
    return certify(tmp_path / "ca.pem")


@pytest.fixture
def turn(desk):
    """Runs one round of a freshly started loop to its end, so every round is also a restart."""
    from django.utils import timezone

    from dashboards.desk.alerts.loop import AlertLoop

    def run(now=None):
        loop = AlertLoop(desk.engine, threading.Event())
        loop.round(now or timezone.now())
        loop.close()

    return run


@pytest.fixture(autouse=True)
def no_round_fails_quietly(caplog):
    yield
    assert [
        record.exc_text
        for record in caplog.get_records("call")
        if record.exc_info and "alerts" in record.name
    ] == []
