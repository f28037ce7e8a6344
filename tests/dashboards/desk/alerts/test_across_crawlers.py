from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from ir.lease import Lease
from tests.support.alerting import add_alert, announced
from tests.support.articles import make_article
from tests.support.racing import one_of_several, race

ROBBERY = (
    "Dois homens armados assaltaram uma relojoaria na Rua Aricanduva, em Umuarama, nesta terça-feira. "
    "A dupla rendeu o proprietário, quebrou as vitrines com uma marreta e fugiu em um Corolla prata."
)


def robbery():
    return make_article(title="Dupla assalta relojoaria", maintext=ROBBERY, date_publish=datetime.now(UTC))


@pytest.fixture
def crawlers(desk, webhook, turn, tmp_path):
    add_alert(desk.analyst, "", webhook)
    turn()
    with (
        one_of_several(desk.engine, tmp_path / "1") as one,
        one_of_several(desk.engine, tmp_path / "2") as two,
    ):
        yield one, two


def test_an_event_that_two_crawlers_write_at_once_is_announced_once(crawlers, webhook, turn):
    first, second = robbery(), robbery()
    race(crawlers[0], first, crawlers[1], second)
    turn()
    assert announced(webhook) == [[first.id]]


def test_a_write_that_is_overtaken_by_a_later_one_is_still_announced(crawlers, webhook, turn):
    (slow, quick), early, late = crawlers, robbery(), make_article()
    quick.writer = replace(quick.writer, lease=Lease(quick.writer.engine, patience=timedelta(0)))
    stalled = slow.stall(early)
    assert quick.write(late).result(30) == ["created"]
    turn()
    slow.may_store.set()
    assert stalled.result(30) == ["created"]
    turn()
    turn()
    assert announced(webhook) == [[late.id], [early.id]]
