from datetime import timedelta
from typing import get_args

from crawler.fetch.errors import Cause
from crawler.health.causes import CAUSES
from crawler.health.outage import cut_off_hosts
from crawler.health.source_causes import SOURCE_CAUSES
from crawler.state.records import PortalRecord
from tests.support.portals import Answer, redirect
from tests.support.waiting import free_port


def test_every_cause_has_its_wording():
    assert set(get_args(Cause)) <= set(CAUSES | SOURCE_CAUSES)


def test_each_trouble_is_named_and_none_is_worked_around(crawler, serve):
    well, moved, blocked, forbidden, scripted, empty, paid, new_home = (serve() for _ in range(8))
    well.fill(4)
    moved.answer = lambda handler: redirect(new_home.origin + handler.path)
    blocked.answer = lambda _: Answer(status=403)
    forbidden.routes["/robots.txt"] = "User-agent: *\nDisallow: /"
    scripted.routes["/"] = '<html><body><div id="root"></div><script src="/app.js"></script></body></html>'
    empty.routes["/"] = empty.page("Loja", "<h1>Loja</h1><p>Aberta de segunda a sexta.</p>")
    paid.routes |= {story.path: Answer(status=402) for story in paid.fill(3)}
    unserved = (
        "http://nenhum.test/",
        f"http://127.0.0.1:{free_port()}/",
        f"https://127.0.0.1:{serve().server_port}/",
    )
    crawler.sweep(well, moved, blocked, forbidden, scripted, empty, paid, *unserved)
    fine, *troubled = crawler.health()
    assert (fine.status, fine.cause, fine.dated_share) == ("ok", None, 1)
    assert fine.last_article_at == well.stories[0].published
    causes = [
        "moved",
        "blocked",
        "robots",
        "needs_javascript",
        "no_articles",
        "paywall",
        "dns",
        "refused",
        "tls",
    ]
    assert [report.cause for report in troubled] == causes
    assert all(report.status == "failing" and report.advice and report.advice_label for report in troubled)
    assert new_home.url in troubled[0].detail
    assert new_home.paths() == forbidden.paths() == ["/robots.txt"]  # only that redirect is followed
    assert len({hit.headers["User-Agent"] for hit in blocked.hits}) == 1


def test_silence_is_judged_by_the_portals_own_rate(crawler, serve):
    busy, quiet = serve(), serve()
    busy.fill(60)
    quiet.fill(3)
    crawler.sweep(busy, quiet)
    assert 7 < crawler.health()[0].usual_24h < 11
    assert [report.cause for report in crawler.health(timedelta(hours=10))] == [None, None]
    assert [report.cause for report in crawler.health(timedelta(days=3))] == ["silent", None]


def test_portals_are_not_blamed_when_all_go_quiet_together(crawler, portal, names):
    portal.fill(1)
    hosts = [f"{name}.test" for name in "abc"]
    urls = [f"http://{host}:{portal.server_port}/" for host in (*hosts, "extinto.test")]
    names |= dict.fromkeys(hosts, "127.0.0.1")
    crawler.sweep(*urls)
    names.clear()
    crawler.sweep(*urls)
    assert [(r.status, r.cause) for r in crawler.health()] == [("unknown", "our_network")] * 3 + [
        ("failing", "dns")
    ]


def test_one_answer_shows_that_our_network_is_up():
    def record(**values):
        return PortalRecord(first_seen=0, listed_at=0, **values)

    quiet = {host: record(answered_at=10, failing_since=20, cause="timeout") for host in "abc"}
    assert cut_off_hosts(quiet | {"d": record(answered_at=15)}) == set("abc")
    assert cut_off_hosts(quiet | {"d": record(answered_at=25)}) == set()
