import threading
from datetime import timedelta

from django.utils import timezone

from dashboards.desk.alerts.loop import AlertLoop
from dashboards.desk.alerts.models import Delivery
from ir.erasure import redact
from ir.forget import Selection, forget
from ir.locks import indexer_lock
from tests.support.alerting import add_alert, announced
from tests.support.articles import make_article
from tests.support.searching import store
from tests.support.waiting import wait_until


def shootings(desk, *places):
    articles = [make_article(title=f"Tiroteio em {place}", maintext=f"Foi em {place}.") for place in places]
    store(desk.engine, articles)
    return articles


def drop(desk, article):
    forget(desk.engine, indexer_lock(desk.runtime.data_dir), Selection(urls=(article.url,)))


def record():
    return str(list(Delivery.objects.values()))


def test_a_running_loop_takes_forgotten_articles_out_of_the_record(desk, webhook):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    add_alert(desk.analyst, "q=tiroteio", webhook, frequency="daily")
    first, second, kept = shootings(desk, "Toledo", "Palotina", "Cambé")
    loop, tomorrow = AlertLoop(desk.engine, threading.Event()), timezone.now() + timedelta(days=1)
    wait_until(lambda: loop.round(tomorrow) or Delivery.objects.filter(status="sent").count() == 4, 30)
    for article in (first, second):
        assert article.title in record()
        drop(desk, article)
        loop.round(tomorrow)
        assert not any(trace in record() for trace in (article.title, article.maintext, article.url))
    loop.close()
    digest = Delivery.objects.get(kind="digest")
    assert kept.title in digest.body and digest.body.count("Notícia removida do acervo") == 2
    assert [article["id"] for article in digest.articles] == [kept.id]
    assert Delivery.objects.filter(subject="[Plantão] Notícia removida do acervo", status="sent").count() == 2


def test_a_message_still_waiting_for_its_channel_does_not_go_out(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    webhook.status = 503
    gone, kept = shootings(desk, "Toledo", "Cambé")
    turn()
    drop(desk, gone)
    webhook.status = 200
    Delivery.objects.update(due_at=timezone.now())
    turn()
    assert announced(webhook) == [[kept.id]]
    assert gone.title not in record()


def test_a_thread_that_lost_a_post_leaves_earlier_messages_and_may_be_in_later_ones(desk, webhook):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    earlier, later = shootings(desk, "Toledo", "Cambé")
    redact(desk.engine, [later.id])
    loop = AlertLoop(desk.engine, threading.Event())
    wait_until(lambda: loop.round(timezone.now()) or Delivery.objects.filter(status="sent").count() == 2, 30)
    redact(desk.engine, [earlier.id])
    loop.round(timezone.now())
    loop.close()
    assert (earlier.title in record(), later.title in record()) == (False, True)
