"""One message for each event, while its story is merged, split and regrouped."""

import threading
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from dashboards.desk import runtime
from dashboards.desk.alerts.loop import AlertLoop
from ir.facts import Facts
from ir.incidents.editing import Editor
from ir.regroup import regroup
from tests.support.alerting import add_alert, announced, shooting
from tests.support.incidents import BULLETIN, DIED, SHOT, STABBED, write
from tests.support.searching import store
from tests.support.waiting import wait_until

ATTEMPT = Facts(kind="tentativa_homicidio", municipality="Toledo", injured=1)
KILLING = Facts(kind="homicidio", municipality="Toledo", dead=1)


def change(desk, *articles, **fields):
    store(desk.engine, [replace(article, **fields) for article in articles])


def test_a_merge_sends_nothing_and_neither_do_later_reports(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    told, other = store(desk.engine, [shooting("told"), shooting("other", title="Briga no bar")])
    turn()
    merged = {"story_id": "other", "former_story_ids": ("told",)}
    change(desk, told, other, **merged)
    turn()
    desk.engine.client.delete(index=desk.engine.alias("articles"), id="told", refresh=True)
    store(desk.engine, [shooting("later", **merged)])
    turn()
    assert announced(webhook) == [["told"]]


def test_a_regrouped_story_is_known_by_its_articles_long_after_the_record_is_gone(desk, webhook, turn):
    runtime.install(
        replace(desk.runtime, alerts=replace(desk.runtime.alerts, keep_record=timedelta(days=14)))
    )
    add_alert(desk.analyst, "q=tiroteio", webhook)
    (told,) = store(desk.engine, [shooting("told")])
    turn()
    change(desk, told, story_id="new")
    later = timezone.now() + timedelta(days=200)
    turn(later)
    store(desk.engine, [shooting(key, story_id=key, date_indexed=later) for key in ("new", "unrelated")])
    turn(later)
    assert announced(webhook) == [["told"], ["unrelated"]]


def test_waiting_stories_that_merge_are_told_once(desk, webhook, turn):
    due = add_alert(desk.analyst, "q=tiroteio", webhook, frequency="daily").next_digest_at
    (old,) = store(desk.engine, [shooting("old")])
    turn(due)
    a, b, c = store(desk.engine, [shooting(key) for key in "abc"])
    turn(due)
    change(desk, a, b, story_id="b", former_story_ids=("a",))
    change(desk, old, c, story_id="c", former_story_ids=("old",))
    turn(due + timedelta(days=1))
    assert announced(webhook) == [["old"], ["a"]]
    assert webhook.received[1]["title"].endswith("1 caso novo")


def test_a_report_that_is_split_off_sends_nothing_until_its_own_story_goes_on(desk, webhook, turn):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    _, second = store(desk.engine, [shooting("a"), shooting("b", story_id="a")])
    turn()
    change(desk, second, story_id="b")
    turn()
    assert announced(webhook) == [["a"]]
    store(desk.engine, [shooting("c", story_id="b")])
    turn()
    assert announced(webhook) == [["a"], ["c"]]


def test_a_later_report_that_makes_its_story_match_is_announced(desk, webhook):
    (first,) = store(desk.engine, [shooting("first", incident=ATTEMPT, backfill=True)])
    for query in ("mortos:>0", "tiroteio mortos:>0", "tiroteio", "roubo mortos:>0"):
        add_alert(desk.analyst, f"q={query}", webhook)
    store(desk.engine, [shooting("death", title="Morre no hospital", story_id="first", incident=KILLING)])
    loop = AlertLoop(desk.engine, threading.Event())
    loop.round(timezone.now())
    change(desk, first, incident=KILLING)  # the indexer does this a moment after it stores the report
    wait_until(lambda: loop.round(timezone.now()) or len(webhook.received) >= 2, 30)
    loop.close()
    assert announced(webhook) == [["death"]] * 2
    assert "\nOcorrência: Homicídio em Toledo: 1 morto\n" in webhook.received[0]["message"]


def test_the_indexers_own_stories_are_told_once_through_corrections_and_regrouping(
    desk, webhook, turn, writer
):
    editor = Editor(desk.engine, writer.lock, writer.regions(), "plantão")
    for query in ("cianorte", "atirador mortos:>0"):
        add_alert(desk.analyst, f"q={query}", webhook)
    for report in (SHOT, STABBED, BULLETIN, DIED):
        write(writer, report)
        turn()
    told = [[SHOT.id], [STABBED.id], [DIED.id]]
    assert announced(webhook) == told
    editor.merge([STABBED.id, SHOT.id])
    turn()
    editor.split([BULLETIN.url])
    regroup(desk.engine, writer.options, writer.lock)
    turn()
    assert announced(webhook) == told
