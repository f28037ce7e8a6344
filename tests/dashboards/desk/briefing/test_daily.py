import threading
from datetime import date, datetime, timedelta

import pytest
from django.utils import timezone

import tests.support.desk  # noqa: F401  (configures Django)
from dashboards.desk.alerts.loop import AlertLoop
from dashboards.desk.alerts.models import Channel
from dashboards.desk.briefing.models import Attachment, Schedule
from dashboards.desk.transfer import dump_database, load_database
from ir.facts import CLOCK
from tests.support.alerting import add_channel, make_due
from tests.support.documents import Word
from tests.support.receivers import mail_server


@pytest.fixture
def mailbox(desk):
    with mail_server() as mailbox:
        form = {"hour": "07:00", "covers": 1, "channels": add_channel(mailbox).pk}
        assert desk.client().post("/boletim/envios/novo/", form).status_code == 302
        assert Schedule.objects.get().next_at > timezone.now() - timedelta(minutes=1)
        Schedule.objects.update(last_day=date(2026, 3, 7))
        yield mailbox


def restart(desk, day, hour):
    loop = AlertLoop(desk.engine, threading.Event())
    loop.round(datetime(2026, 3, day, hour, tzinfo=CLOCK))
    loop.close()


def attached(message):
    (file,) = message.iter_attachments()
    return Word(file.get_content())


def test_it_goes_once_at_its_hour_and_after_a_gap_covers_the_days_missed(desk, mailbox):
    restart(desk, 8, 6)
    assert mailbox.received == []
    for hour in (7, 7, 23):
        restart(desk, 8, hour)
    desk.client().post("/boletim/envios/1/", {"hour": "09:00", "covers": 1, "channels": 1})
    restart(desk, 8, 10)
    (message,) = mailbox.received
    assert (
        message["Subject"].endswith("07/03/2026 · Paraná") and "Mortos: 2" in message.get_body().get_content()
    )
    assert attached(message).figures["Ocorrências"][0] == "2"
    assert Attachment.objects.get().content is None

    restart(desk, 11, 9)
    word = attached(mailbox.received[1])
    assert word.styled("Subtitle") == ["08/03/2026 a 10/03/2026 · Paraná"]
    # The engine stamped every incident after March, so to this briefing the earlier ones are news.
    assert word.figures["Ocorrências"][0] == "2" and "Toledo" in word.text.split("de dias anteriores")[1]


def test_what_keeps_it_from_going_is_shown_and_it_goes_once_that_is_mended(desk, mailbox, tmp_path):
    client = desk.client()
    for rows, harm, cure, cause in (
        (Channel.objects, {"is_active": False}, {"is_active": True}, "Nenhum dos canais"),
        (Schedule.objects, {"regions": ["5º BPM"]}, {"regions": []}, "Não existe a região “5º BPM”"),
    ):
        rows.update(**harm)
        restart(desk, 8, 7)
        assert cause in client.get("/boletim/").text
        rows.update(**cure)
    mailbox.answers["plantao@exemplo.test"] = "451 later"
    restart(desk, 8, 8)
    assert "Tentando de novo" in client.get("/boletim/envios/").text
    dump_database(tmp_path / "desk.jsonl")
    load_database(tmp_path / "desk.jsonl")
    client, mailbox.answers["plantao@exemplo.test"] = desk.client(), "550 no such user"
    make_due()
    restart(desk, 8, 8)
    restart(desk, 8, 8)
    assert "não chegou a todos" in client.get("/boletim/envios/").text
    assert "no such user" in desk.client(desk.admin).get("/boletim/envios/").text

    mailbox.answers.clear()
    assert desk.client(desk.add_user("rui")).post("/boletim/envios/1/reenviar/1/").status_code == 403
    client.post("/boletim/envios/1/reenviar/1/")
    restart(desk, 8, 9)
    (message,) = mailbox.received
    assert attached(message).figures["Mortos"][0] == "2"
