from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from ir.lease import Lease
from ir.writer import Arrival
from tests.support.articles import make_article
from tests.support.installation import wipe
from tests.support.racing import one_of_several, race

TEXT = (
    "Dois homens armados assaltaram uma relojoaria na Rua Aricanduva, em Umuarama, nesta terça-feira. "
    "A dupla rendeu o proprietário, quebrou as vitrines com uma marreta e fugiu em um Corolla prata."
)
OVERTAKING = "has not finished its write in time"


def report(host):
    fields = {"title": "Dupla assalta relojoaria", "maintext": TEXT, "date_publish": datetime.now(UTC)}
    return make_article(url=f"https://{host}.example/assalto", **fields)


@pytest.mark.parametrize(("has_lease", "stories"), [(True, 1), (False, 2)])
def test_two_crawlers_that_write_one_event_at_once_make_one_story(engine, tmp_path, has_lease, stories):
    with one_of_several(engine, tmp_path / "1") as slow, one_of_several(engine, tmp_path / "2") as quick:
        if not has_lease:  # shows that this is a race
            quick.writer = replace(quick.writer, lease=None)
        race(slow, report("gazeta"), quick, report("diario"))
    assert len({hit["_source"]["story_id"] for hit in engine.scan("articles")}) == stories


def test_a_holder_that_hangs_is_overtaken_and_cannot_release_its_successors_lease(engine, caplog):
    lease = Lease(engine, patience=timedelta(seconds=0.1))
    with ExitStack() as hung:
        hung.enter_context(lease.hold())
        with lease.hold():
            assert caplog.text.count(OVERTAKING) == 1
            hung.close()
            with lease.hold():
                assert caplog.text.count(OVERTAKING) == 2


def test_the_lease_is_free_after_a_failed_write_and_after_a_wipe(engine, caplog):
    lease = Lease(engine, patience=timedelta(seconds=1))
    with pytest.raises(ZeroDivisionError), lease.hold():
        raise ZeroDivisionError
    with lease.hold():
        wipe(engine)
    with lease.hold():
        assert engine.client.indices.exists_alias(name=engine.alias("leases"))
    assert OVERTAKING not in caplog.text


def test_a_lone_crawler_takes_no_lease(engine, writer):
    assert writer.write([Arrival(report("gazeta"))])[0].result == "created"
    assert not engine.client.indices.exists_alias(name=engine.alias("leases"))
