"""Deliveries against real mail servers and webhooks that refuse, stall, redirect and use TLS."""

import threading
from datetime import timedelta
from types import SimpleNamespace

import pytest
from apprise.plugins.telegram import NotifyTelegram
from django.utils import timezone

from dashboards.desk.alerts.messages import Message
from dashboards.desk.alerts.models import Channel, Delivery
from dashboards.desk.alerts.sending import drain, due_deliveries
from tests.support.alerting import add_alert, add_channel, make_due
from tests.support.receivers import certify, mail_server, webhook_server
from tests.support.waiting import free_port

# aiosmtpd warns of its own use of an old attribute at each login.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning")


def queue(url, alert=None, count=1):
    channel = add_channel(SimpleNamespace(url=url))
    for number in range(count):
        Message("story", f"Aviso {number}", "Texto").delivery(channel, alert).save()


def deliver(times=1):
    """The newest delivery, after that many tries with their waits skipped."""
    for _ in range(times):
        make_due()
        for channel in Channel.objects.all():
            drain(channel.pk, threading.Event())
    return Delivery.objects.first()


def mail_url(port, password="certa", scheme="mailtos", rest="to=a@x.test"):
    return f"{scheme}://eu%40x.test:{password}@127.0.0.1:{port}?from=eu@x.test&{rest}"


@pytest.fixture
def secure_mailbox(tls):
    with mail_server(tls_context=tls, require_starttls=True, auth_required=True) as mailbox:
        yield mailbox


def test_over_tls_each_mailbox_gets_one_copy_whatever_happens_to_the_others(desk, secure_mailbox):
    mailbox = secure_mailbox
    mailbox.answers = {"saiu@x.test": "550 5.1.1 no such user", "cheia@x.test": "452 4.2.2 full"}
    queue(
        mail_url(mailbox.port, rest="to=a@x.test,saiu@x.test,cheia@x.test,b@x.test&cc=c@x.test&bcc=d@x.test")
    )
    assert deliver(3).status == "pending"
    del mailbox.answers["cheia@x.test"]
    delivery = deliver(3)
    assert sorted(mailbox.reached) == [f"{name}@x.test" for name in ("a", "b", "c", "cheia", "d")]
    assert (mailbox.asked.count("saiu@x.test"), mailbox.logins[0]) == (1, ("eu@x.test", "certa"))
    assert delivery.error == "O servidor recusou a mensagem para saiu@x.test (550 5.1.1 no such user)."
    admin = desk.client(desk.admin)
    assert "Entregue em parte" in admin.get("/alertas/canais/1/").text

    mailbox.answers.clear()
    admin.post(f"/alertas/entregas/{delivery.pk}/reenviar/")
    assert (deliver().status, mailbox.reached[5:]) == ("sent", ["saiu@x.test"])


def test_a_refused_login_is_not_tried_again_and_its_messages_go_once_it_is_mended(desk, secure_mailbox):
    queue(mail_url(secure_mailbox.port, "errada"), count=2)
    delivery = deliver(4)
    assert (delivery.status, delivery.attempts) == ("failed", 1)
    assert "recusou o usuário ou a senha (535" in delivery.error and "errada" not in delivery.error
    Channel.objects.update(url=mail_url(secure_mailbox.port))
    admin = desk.client(desk.admin)
    assert "Reenviar 2 não entregues" in admin.get("/alertas/canais/1/").text
    admin.post("/alertas/canais/1/reenviar/")
    deliver()
    assert [mail["Subject"] for mail in secure_mailbox.received] == ["Aviso 0", "Aviso 1"]


def test_each_mistake_in_a_mail_address_has_its_own_cause(desk, mailbox, secure_mailbox, tmp_path):
    with mail_server(tls_context=certify(tmp_path / "unknown.pem")) as unknown:
        for url, cause in {
            mail_url(free_port()): "a porta está fechada",
            mail_url(mailbox.port): "não oferece TLS",
            mail_url(mailbox.port, rest="to=a@x.test&mode=ssl"): "Não foi possível usar TLS",
            mail_url(secure_mailbox.port, scheme="mailto"): "use mailtos://",
            secure_mailbox.url: "exige TLS",
            mail_url(unknown.port): "O certificado TLS",
        }.items():
            Channel.objects.all().delete()
            queue(url)
            assert cause in deliver().error
        assert mailbox.logins + secure_mailbox.logins + unknown.logins == []


def test_mail_goes_through_a_port_that_starts_with_tls(desk, tls):
    with mail_server(ssl_context=tls, auth_require_tls=False) as mailbox:
        queue(mail_url(mailbox.port, rest="to=a@x.test&mode=ssl"))
        assert (deliver().status, mailbox.reached) == ("sent", ["a@x.test"])


def test_a_mail_server_that_is_slow_to_confirm_is_waited_for(desk, mailbox):
    mailbox.delay_seconds = 17
    queue(mailbox.url)
    assert (deliver(2).status, len(mailbox.received)) == ("sent", 1)


def test_a_message_that_is_never_confirmed_is_repeated_ever_more_rarely_under_one_id(desk, mailbox):
    async def hang_up(server, session, envelope):
        await keep(server, session, envelope)
        server.transport.close()
        return "250 OK"

    keep, mailbox.handle_DATA = mailbox.handle_DATA, hang_up
    queue(mailbox.url)
    assert [deliver().wait for _ in range(3)] == [timedelta(minutes=minutes) for minutes in (2, 8, 32)]
    assert len(mailbox.received) == 3 and len({mail["Message-ID"] for mail in mailbox.received}) == 1


def test_pausing_an_alert_holds_its_retries_until_it_is_resumed(desk, webhook):
    alert, webhook.status = add_alert(desk.analyst, "q=x"), 503
    queue(webhook.url, alert)
    deliver()
    webhook.status, client = 200, desk.client()
    assert "Em pausa" in client.post("/alertas/1/situacao/", {"active": "0"}, follow=True).text
    assert (deliver().status, len(webhook.tried)) == ("pending", 1)
    client.post("/alertas/1/situacao/", {"active": "1"})
    assert deliver().status == "sent"


def test_an_https_webhook_gets_the_message_only_under_a_trusted_certificate(desk, tls, tmp_path):
    with webhook_server(tls) as trusted, webhook_server(certify(tmp_path / "unknown.pem")) as unknown:
        queue(trusted.url + "?flag&x=1&x=2")
        queue(unknown.url + "/segredo")
        refused = deliver()
    assert (trusted.paths, trusted.received[0]["title"]) == (["/avisos?flag&x=1&x=2"], "Aviso 0")
    assert (refused.status, unknown.tried) == ("pending", [])
    assert "O certificado TLS" in refused.error and "segredo" not in refused.error


@pytest.mark.parametrize("scheme", ["http", "mmost"])
def test_a_redirect_is_a_delivery_only_when_it_keeps_the_message(desk, webhook, scheme):
    webhook.answer = lambda path, _: None if path == "/novo" else (int(path[-3:]), {"Location": "/novo"}, {})
    outcomes = {}
    for status in (301, 302, 303, 307, 308):
        queue(f"{scheme}://127.0.0.1:{webhook.server_port}/{status}")
        delivery = deliver()
        outcomes[status] = (delivery.status, f"(HTTP {status})" in delivery.error)
    assert outcomes == dict.fromkeys((301, 302, 303), ("failed", True)) | dict.fromkeys(
        (307, 308), ("sent", False)
    )
    assert len(webhook.received) == 2 and "GET /novo" not in webhook.paths


def test_a_receiver_that_redirects_after_taking_the_message_can_be_declared(desk, webhook):
    webhook.answer = lambda *_: (302, {"Location": "/recibo"}, {})
    queue(f"json://127.0.0.1:{webhook.server_port}/avisos?redirect=yes")
    assert deliver().status == "sent"


def test_only_what_may_pass_is_tried_again(desk, webhook):
    webhook.answer = lambda path, _: (int(path[-3:]), {}, {})
    for status in (400, 401, 404, 410, 408, 429, 500, 503):
        queue(f"{webhook.url}/{status}")
    deliver(2)
    assert list(Delivery.objects.order_by("pk").values_list("attempts", flat=True)) == [1] * 4 + [2] * 4


@pytest.fixture
def telegram(webhook, monkeypatch):
    monkeypatch.setattr(NotifyTelegram, "notify_url", f"{webhook.url}/bot")
    monkeypatch.setattr(NotifyTelegram, "request_rate_per_sec", 0)
    return "tgram://123456789:segredo_abc/11/22/33"


@pytest.mark.parametrize("answer", [({"Retry-After": "600"}, {}), ({}, {"parameters": {"retry_after": 600}})])
def test_a_service_that_asks_for_a_wait_gets_nothing_until_then(desk, webhook, telegram, answer):
    webhook.answer = lambda _, payload: (429, *answer) if int(payload["chat_id"]) == 22 else None
    queue(telegram, count=2)
    deliver()
    assert len(webhook.tried) == 2
    counts = [due_deliveries(timezone.now() + timedelta(seconds=s)).count() for s in (0, 500, 601)]
    assert counts == [0, 0, 2]
    webhook.answer = lambda *_: None
    deliver()
    assert sorted(int(payload["chat_id"]) for payload in webhook.received) == [11, 11, 22, 22, 33, 33]


def test_a_chat_that_removed_the_bot_is_named_and_costs_the_others_no_repeat(desk, webhook, telegram):
    kicked = (403, {}, {"description": "bot was kicked"})
    webhook.answer = lambda _, payload: kicked if int(payload["chat_id"]) == 22 else None
    queue(telegram)
    delivery = deliver(3)
    assert (delivery.status, len(webhook.tried), len(webhook.received)) == ("failed", 3, 2)
    assert "22: bot was kicked" in delivery.error and "segredo" not in delivery.error


def test_every_piece_of_a_message_that_apprise_splits_is_sent(desk, webhook):
    channel = add_channel(
        SimpleNamespace(url=f"mmost://127.0.0.1:{webhook.server_port}/token?overflow=split")
    )
    Message("trouble", "Aviso", "palavra " * 1000).delivery(channel).save()
    deliver()
    assert sum(piece["text"].count("palavra") for piece in webhook.received) == 1000
