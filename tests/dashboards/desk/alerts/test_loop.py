import threading
from dataclasses import replace
from datetime import time, timedelta

import pytest
from django.utils import timezone
from elastic_transport import Transport

from dashboards.desk import runtime
from dashboards.desk.alerts import matching
from dashboards.desk.alerts.arrivals import Arrivals
from dashboards.desk.alerts.loop import AlertLoop
from dashboards.desk.alerts.matching import match_arrivals
from dashboards.desk.alerts.models import Alert, Channel, Delivery, Incident, Notice, SeenArticle
from dashboards.desk.models import SavedSearch
from ir.engine import EngineOptions, connect
from ir.health import PortalHealth, publish_health
from tests.support.alerting import add_alert, add_channel, announced, make_due, shooting
from tests.support.articles import make_article
from tests.support.receivers import webhook_server
from tests.support.searching import store
from tests.support.waiting import free_port, wait_until


def test_a_story_is_announced_once_by_its_original_and_backfill_never(desk, webhook, turn):
    store(desk.engine, [shooting("before", date_indexed=timezone.now() - timedelta(seconds=1))])
    add_alert(desk.analyst, "q=tiroteios", webhook)
    same = {"story_id": "s"}
    store(desk.engine, [shooting("a-copy", copy_of="first", **same), shooting("first", **same)])
    store(desk.engine, [shooting("imported", backfill=True), make_article(id="unrelated")])
    turn()
    store(desk.engine, [shooting("follow-up", **same), shooting("first", version=2, **same)])
    turn()
    assert announced(webhook) == [["first"]]


def test_filters_count_but_the_period_does_not(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio&municipality=Toledo&period=24h", webhook)
    last_month = timezone.now() - timedelta(days=30)
    store(
        desk.engine,
        [shooting("late", municipalities=("Toledo",), date_publish=last_month), shooting("elsewhere")],
    )
    turn()
    assert announced(webhook) == [["late"]]


def test_no_crawlers_clock_hides_an_article(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    arrivals, now = Arrivals(desk.engine), timezone.now()
    match_arrivals(arrivals, now)
    skews = {"ahead": 180, "right": 0, "behind": -180, "behind-too": -180}
    for key, minutes in skews.items():
        store(desk.engine, [shooting(key, date_indexed=now + timedelta(minutes=minutes))])
        match_arrivals(arrivals, timezone.now())
    turn()
    assert announced(webhook) == [[key] for key in skews]


def test_what_arrived_during_a_long_stop_is_announced(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    turn()
    store(desk.engine, [shooting("missed")])
    turn(timezone.now() + timedelta(days=5))
    assert announced(webhook) == [["missed"]]
    assert not SeenArticle.objects.exists()


def test_an_update_that_starts_to_match_is_announced(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    store(desk.engine, [make_article(id="a", title="Confusão no centro")])
    turn()
    store(desk.engine, [shooting("a", version=2)])
    turn()
    assert announced(webhook) == [["a"]]


def test_a_burst_is_one_message(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    store(desk.engine, [shooting(f"a{n}") for n in range(620)])
    turn()
    (message,) = webhook.received
    assert message["title"] == "[Plantão] 620 casos novos"
    assert "E mais 590." in message["message"]


def test_a_digest_waits_for_its_hour_and_an_empty_one_is_not_sent(desk, webhook, turn):
    alert = add_alert(desk.analyst, "q=tiroteio", webhook, frequency="daily", digest_time=time(7, 30))
    due = alert.next_digest_at
    assert (due.time(), due.utcoffset()) == (time(7, 30), timedelta(hours=-3))
    store(desk.engine, [shooting("a"), shooting("b")])
    turn(due - timedelta(seconds=1))
    assert webhook.received == []
    for later in (timedelta(0), timedelta(minutes=1), timedelta(days=1)):
        turn(due + later)
    assert announced(webhook) == [["a", "b"]]
    assert webhook.received[0]["title"] == "[Plantão] Resumo do dia: 2 casos novos"


def test_paused_orphaned_and_broken_alerts_are_quiet_and_hold_up_no_other(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook, is_active=False)
    add_alert(desk.add_user("saiu", is_active=False), "q=tiroteio", webhook)
    broken = add_alert(desk.analyst, "q=(tiroteio", webhook)
    add_alert(desk.analyst, "q=tiroteio", webhook)
    store(desk.engine, [shooting("a")])
    turn()
    assert announced(webhook) == [["a"]]
    assert Alert.objects.get(pk=broken.pk).problem == "Falta fechar este parêntese."


def test_a_channel_that_is_down_gets_its_message_later_and_the_others_only_once(desk, webhook, mailbox, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook, mailbox)
    webhook.status = 503
    store(desk.engine, [shooting("a")])
    turn()
    waiting = Delivery.objects.get(status="pending")
    assert "503" in waiting.error and waiting.due_at > timezone.now()
    webhook.status = 200
    make_due()
    turn()
    turn()
    assert (announced(webhook), len(mailbox.received)) == ([["a"]], 1)
    assert [message["id"] for message in webhook.tried] == [str(waiting.key)] * 2


def test_a_message_given_up_on_can_be_sent_again_by_hand(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    webhook.status = 500
    store(desk.engine, [shooting("a")])
    turn()
    Delivery.objects.update(queued_at=timezone.now() - timedelta(days=8))
    make_due()
    turn()
    webhook.status = 200
    desk.client().post(f"/alertas/entregas/{Delivery.objects.get(status='failed').pk}/reenviar/")
    turn()
    assert announced(webhook) == [["a"]]


def test_a_channel_that_hangs_delays_no_other(desk, webhook):
    with webhook_server() as stuck:
        stuck.is_open.clear()
        add_alert(desk.analyst, "q=tiroteio", stuck, webhook)
        loop = AlertLoop(desk.engine, threading.Event())
        for count, key in enumerate("ab", start=1):
            store(desk.engine, [shooting(key)])
            wait_until(lambda: loop.round(timezone.now()) or len(webhook.received) == count, 15)  # noqa: B023
        assert stuck.received == []
        stuck.is_open.set()
        loop.close()
        assert announced(stuck) == [["a"], ["b"]]


def test_notices_wait_while_the_alert_has_no_active_channel(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    Channel.objects.update(is_active=False)
    store(desk.engine, [shooting("a")])
    turn()
    assert (webhook.received, Notice.objects.count()) == ([], 1)
    Channel.objects.update(is_active=True)
    turn()
    assert announced(webhook) == [["a"]]


def publish(engine, now, **states):
    reports = [
        PortalHealth(portal=name, url="https://x.example", status=status, cause=cause, checked_at=now)
        for name, (status, cause) in states.items()
    ]
    publish_health(engine, reports, states)


def subjects(webhook):
    return [message["title"].removeprefix("[Atalaia] ") for message in webhook.received]


def test_admins_hear_once_of_a_silent_portal_and_once_of_its_return(desk, webhook, turn):
    add_channel(webhook, on_portal_trouble=True)
    add_channel(webhook)
    for gazeta in (("ok", None), ("warning", "silent"), ("failing", "dns"), ("ok", None), ("ok", None)):
        publish(desk.engine, timezone.now(), Gazeta=gazeta, Folha=("warning", "undated"))
        turn()
    assert subjects(webhook) == ["Portal Gazeta sem notícias ou com falha", "Portal Gazeta de volta"]
    assert not Incident.objects.exists()


def test_admins_hear_of_a_stopped_crawler_but_not_while_everything_starts(desk, webhook):
    add_channel(webhook, on_crawler_stop=True, on_portal_trouble=True)
    now, loop = timezone.now(), AlertLoop(desk.engine, threading.Event())
    publish(desk.engine, now - timedelta(hours=1), Gazeta=("ok", None))
    loop.round(now)
    assert not Delivery.objects.exists()
    for minutes in (4, 5):
        loop.round(now + timedelta(minutes=minutes))
    publish(desk.engine, now + timedelta(minutes=6), Gazeta=("ok", None))
    wait_until(lambda: loop.round(now + timedelta(minutes=6)) or len(webhook.received) == 2, 15)
    loop.close()
    assert subjects(webhook) == ["A coleta parou", "A coleta voltou"]


def test_an_absent_engine_is_reported_and_loses_no_article(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    Channel.objects.update(on_crawler_stop=True)
    store(desk.engine, [shooting("a")])
    away = connect(EngineOptions(url=f"http://127.0.0.1:{free_port()}"), desk.engine.index)
    runtime.install(replace(desk.runtime, engine=away))
    now, loop = timezone.now(), AlertLoop(away, threading.Event())
    for minutes in (0, 11):
        loop.round(now + timedelta(minutes=minutes))
    loop.close()
    runtime.install(desk.runtime)
    turn()
    assert subjects(webhook) == [
        "O motor de busca está fora do ar",
        "[Plantão] Tiroteio no centro",
        "O motor de busca voltou",
    ]


def test_half_an_emoji_in_a_headline_holds_up_no_alert(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    store(desk.engine, [shooting("a", title="Tiroteio \ud83d no centro"), shooting("b")])
    turn()
    assert [message["title"] for message in webhook.received] == ["[Plantão] Tiroteio no centro"] * 2


def test_a_flood_over_many_rounds_is_a_few_messages_that_leave_no_story_out(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    start = timezone.now()
    for number in range(12):
        store(desk.engine, [shooting(f"a{number}-{n}") for n in range(4)])
        turn(start + timedelta(seconds=10 * number))
    assert [len(ids) for ids in announced(webhook)] == [1] * 8 + [4, 24]
    assert "12 casos aguardam" in desk.client().get("/alertas/1/").text
    turn(start + timedelta(seconds=200))
    assert len({key for ids in announced(webhook) for key in ids}) == 48
    store(desk.engine, [shooting(f"later{n}") for n in range(3)])
    turn(start + timedelta(minutes=11))
    assert [message["kind"] for message in webhook.received[8:]] == ["burst"] * 3 + ["story"] * 3


def test_what_was_stamped_while_the_clock_was_ahead_does_not_wait_for_it(desk, webhook, turn, monkeypatch):
    store(desk.engine, [shooting("before", date_indexed=timezone.now() - timedelta(minutes=5))])
    add_alert(desk.analyst, "q=tiroteio", webhook)
    turn()
    store(desk.engine, [shooting("a")])
    webhook.status, real = 503, timezone.now
    with monkeypatch.context() as clock:
        clock.setattr(timezone, "now", lambda: real() + timedelta(days=2))
        turn()
        stamps = {"active_since": timezone.now(), "digested_at": timezone.now()}
        daily = add_alert(desk.analyst, "q=roubo", webhook, frequency="daily", **stamps)
    assert Delivery.objects.get().due_at > real() + timedelta(days=1)
    webhook.status = 200
    store(desk.engine, [make_article(id="b", title="Roubo")])
    turn()
    assert announced(webhook) == [["a"]]
    turn(Alert.objects.get(pk=daily.pk).next_digest_at)
    assert announced(webhook) == [["a"], ["b"]] and Alert.objects.get(
        pk=daily.pk
    ).digested_at < real() + timedelta(days=1)


def test_one_article_costs_few_engine_requests_with_a_thousand_alerts(desk, webhook, monkeypatch):
    channel = add_channel(webhook)
    queries = [f"q=tiroteio NÃO setor{n}" if n % 2 else f"q=tiroteio setor{n}" for n in range(1000)]
    searches = SavedSearch.objects.bulk_create(
        SavedSearch(owner=desk.analyst, query_string=q) for q in queries
    )
    channel.alerts.set(Alert.objects.bulk_create(Alert(search=search) for search in searches))
    store(desk.engine, [shooting("a", title="Tiroteio no setor7 e no setor500")])
    searched, perform = [], Transport.perform_request

    def counted(self, method, target, **options):
        searched.extend([target] * (len(options["body"]) // 2 if "_msearch" in target else 1))
        return perform(self, method, target, **options)

    monkeypatch.setattr(Transport, "perform_request", counted)
    stopped = threading.Event()
    stopped.set()  # so that nothing is sent
    loop = AlertLoop(desk.engine, stopped)
    loop.round(timezone.now())
    loop.close()
    assert len(searched) <= 25
    told = set(Delivery.objects.values_list("alert__search__query_string", flat=True))
    assert told == {*queries[1::2], queries[500]} - {queries[7]}


def test_a_query_that_the_engine_refuses_is_named_and_holds_up_no_other(desk, webhook, turn, monkeypatch):
    words = [{"match_phrase": {"title": f"palavra{n} x"}} for n in range(20_000)]
    build = matching.build_query
    monkeypatch.setattr(
        matching,
        "build_query",
        lambda request, *args, **options: (
            {"bool": {"should": words}} if request.text == "enorme" else build(request, *args, **options)
        ),
    )
    alerts = [
        add_alert(desk.analyst, f"q={q}", webhook) for q in ("roubo", "enorme", "tiroteio OU regiao:sumida")
    ]
    for key in "ab":
        store(desk.engine, [shooting(key)])
        turn()
    assert announced(webhook) == [["a"], ["b"]]
    sound, refused, stale = (Alert.objects.get(pk=alert.pk).problem for alert in alerts)
    assert (sound, "grande demais" in refused, "sumida" in stale) == ("", True, True)


@pytest.mark.parametrize("down", [("unknown", "our_network"), ("unknown", "proxy"), ("failing", "refused")])
def test_admins_hear_once_that_every_portal_is_unreachable_and_once_of_the_end(desk, webhook, turn, down):
    add_channel(webhook, on_portal_trouble=True, on_crawler_stop=True)
    well, api = ("ok", None), desk.visitor(headers={"Authorization": f"Bearer {desk.token()}"})
    problems = []
    for gazeta, folha in ((well, well), (down, down), (down, down), (well, ("failing", "dns")), (well, well)):
        publish(desk.engine, timezone.now(), Gazeta=gazeta, Folha=folha)
        turn()
        health = api.get("/api/health").json()
        problems.append(len(health.get("problems", [])))
    assert subjects(webhook) == ["Os portais estão inacessíveis", "Os portais voltaram a responder"]
    assert problems == [0, 1, 1, 0, 0] and health["portals"][0]["cause"] is None


def test_a_portal_that_stays_down_after_an_outage_is_told_by_its_name(desk, webhook, turn):
    add_channel(webhook, on_portal_trouble=True)
    for minutes, gazeta in ((0, ("failing", "dns")), (1, ("ok", None)), (12, ("ok", None))):
        now = timezone.now() + timedelta(minutes=minutes)
        publish(desk.engine, now, Gazeta=gazeta, Folha=("failing", "dns"))
        turn(now)
    assert subjects(webhook)[1:] == [
        "Os portais voltaram a responder",
        "Portal Folha sem notícias ou com falha",
    ]
