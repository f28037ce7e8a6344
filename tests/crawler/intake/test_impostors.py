"""What takes a portal's place, and what only looks like that."""

import random

import pytest

from tests.support.crawling import titles
from tests.support.portals import Answer, redirect

NOTICE = (
    "<h1>Estamos em manutenção programada</h1>"
    "<p>Nosso site passa por uma atualização dos servidores para atender melhor os leitores da região, "
    "e deve voltar ao ar nas próximas horas, assim que os técnicos concluírem o serviço.</p>"
    "<p>Pedimos desculpas pelo transtorno e agradecemos a compreensão de todos os que nos acompanham todos "
    "os dias, há tantos anos, pelo computador e pelo celular.</p>"
)
BETS = ("bônus", "roleta", "aposta", "cassino", "rodadas", "grátis", "jogador", "prêmio", "saque", "fichas")


def bare(main, head=""):
    head = f'<head><meta charset="utf-8">{head}</head>'
    return f'<html lang="pt-BR">{head}<body><article>{main}</article></body></html>'


def casino(handler):
    draw = random.Random(handler.path)
    title, *texts = (" de ".join(draw.choices(BETS, k=words)).capitalize() for words in (5, 25, 25, 25))
    if handler.path == "/":
        return bare(
            "".join(f'<h3><a href="/melhor-cassino-online-{n}000">{title}</a></h3>' for n in range(1, 9))
        )
    return bare(f"<h1>{title}</h1>" + "".join(f"<p>{text}.</p>" for text in texts), f"<title>{title}</title>")


IMPOSTORS = {
    "a bare notice": lambda portal, handler: bare(NOTICE),
    "a notice in the layout": lambda portal, handler: portal.page(
        "Manutenção", f"<article>{NOTICE}</article>"
    ),
    "one line": lambda portal, handler: bare("Voltamos já."),
    "a redirect": lambda portal, handler: bare(NOTICE) if handler.path == "/ja" else redirect("/ja", 302),
    "a casino": lambda portal, handler: casino(handler),
}


@pytest.mark.parametrize("impostor", IMPOSTORS)
def test_articles_are_kept_the_cause_is_named_and_the_portal_recovers(crawler, portal, impostor):
    edited, *_ = portal.fill(6)
    crawler.sweep(portal)
    portal.answer = lambda handler: IMPOSTORS[impostor](portal, handler)
    crawler.revisit(portal)
    (report,) = crawler.health()
    assert (crawler.parcels, report.status, report.cause) == ([], "failing", "replaced")

    del portal.answer
    portal.routes["/ja"] = bare(NOTICE)
    edited.paragraphs.append("Horas depois, a polícia confirmou que dois suspeitos foram presos na rodovia.")
    news = portal.publish(0)
    assert titles(crawler.sweep(portal)) == titles([edited, news])
    assert crawler.health()[0].status == "ok"


def test_a_front_page_that_loses_its_news_is_enough_to_look_into_it(crawler, portal):
    portal.fill(3)
    crawler.sweep(portal)
    portal.answer = lambda _: bare(NOTICE)
    assert (crawler.sweep(portal), crawler.health()[0].cause) == ([], "replaced")


def test_a_notice_at_one_address_does_not_overwrite_it_nor_fail_the_portal(crawler, portal):
    first, *_ = portal.fill(6)
    crawler.sweep(portal)
    portal.routes[first.path] = bare(NOTICE)
    assert (crawler.revisit(portal), crawler.health()[0].status) == ([], "ok")


@pytest.mark.parametrize("others", [0, 5])
def test_an_article_rewritten_from_headline_to_end_is_a_change(crawler, portal, serve, others):
    story, rewritten = portal.fill(1 + others)[0], serve().publish()
    crawler.sweep(portal)
    story.title, story.paragraphs = rewritten.title, rewritten.paragraphs
    assert titles(crawler.revisit(portal)) == [rewritten.title]
    assert ([parcel.action for parcel in crawler.parcels], crawler.health()[0].status) == (["changed"], "ok")


@pytest.mark.parametrize("old_addresses", [None, Answer(status=404), redirect("/")])
def test_a_rebuilt_portals_news_is_collected(crawler, portal, old_addresses):
    old = portal.fill(6)
    crawler.sweep(portal)
    portal.page = lambda title, main, head="": bare(main, f"<title>{title}</title>{head}")
    portal.routes |= {story.path: old_addresses for story in old}
    news = [portal.publish(0), portal.publish(0)]
    assert titles(crawler.sweep(portal)) == titles(news)
    assert crawler.health()[0].cause == (None if old_addresses is None else "rebuilt")
    crawler.database.execute("UPDATE portals SET rebuilt_at = rebuilt_at - 8 * 86400")
    assert crawler.health()[0].status == "ok"


@pytest.mark.parametrize("old_addresses", [Answer(status=404), redirect("/")])
def test_a_sold_domain_that_dropped_the_old_addresses_is_not_collected(crawler, portal, old_addresses):
    old = {story.path for story in portal.fill(6)}
    crawler.sweep(portal)
    portal.answer = lambda handler: old_addresses if handler.path in old else casino(handler)
    for _ in range(2):  # the second time, the old articles may be marked as removed
        assert (crawler.revisit(portal), crawler.health()[0].cause) == ([], "replaced")

    del portal.answer
    news = portal.publish(0)
    assert news.title in titles(crawler.sweep(portal))
    assert crawler.health()[0].status == "ok"


def test_security_news_shows_that_a_portal_with_reused_addresses_was_rebuilt(crawler, portal, serve):
    old = portal.fill(6)
    crawler.sweep(portal)
    masthead = "<header><p>Nova Gazeta, o jornal da cidade</p></header><article>"
    portal.page = lambda title, main, head="": bare(main, f"<title>{title}</title>{head}").replace(
        "<article>", masthead, 1
    )
    portal.routes |= {
        story.path: portal.story_page(other) for story, other in zip(old, serve().fill(6), strict=True)
    }
    held = portal.publish(0)
    assert (crawler.sweep(portal), crawler.health()[0].cause) == ([], "replaced")

    news = portal.publish(0, title="Polícia prende dois suspeitos de roubo a uma farmácia do centro")
    later = [portal.publish(0) for _ in range(4)]  # enough to learn the new template from
    assert titles(crawler.sweep(portal)) == titles([held, news, *later])
    assert (crawler.revisit(portal), crawler.health()[0].cause) == ([], "rebuilt")
