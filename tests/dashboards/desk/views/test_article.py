from dataclasses import replace
from datetime import datetime
from typing import get_args
from urllib.parse import quote

import pytest

from crawler.extract.records import DateSource
from dashboards.desk.templatetags.desk import published
from dashboards.desk.views.article import date_origin
from ir.facts import Facts
from tests.support.articles import make_article
from tests.support.newsroom import BOAT, BOAT_COPY, HOSTILE, MARKUP, UNDATED, href, select, texts
from tests.support.searching import store


def test_shows_the_text_the_reasons_the_story_and_the_changes(newsroom):
    page = newsroom.client().get(f"/noticia/{BOAT.id}/")
    assert texts(page, ".prose p") == BOAT.maintext.split("\n")
    assert href(page, "a", "Abrir o original") == BOAT.url
    assert "Drogas porque o texto diz “maconha”" in texts(page, "#classificacao dd")
    assert "dados estruturados" in texts(page, "#datas")[0]
    assert texts(page, "#caso .headline") == [BOAT_COPY.title]
    assert (texts(page, ".difference del"), texts(page, ".difference ins")) == (["200"], ["300"])


def test_a_copy_points_at_its_original(newsroom):
    assert href(newsroom.client().get(f"/noticia/{BOAT_COPY.id}/"), ".notice a") == f"/noticia/{BOAT.id}/"


def test_an_unknown_article_is_a_friendly_404(newsroom):
    response = newsroom.client().get("/noticia/abc/")
    assert (response.status_code, texts(response, "h1")) == (404, ["Página não encontrada"])


def test_every_source_of_a_date_has_its_own_explanation():
    sources = [*get_args(DateSource), None]
    assert len({date_origin(replace(BOAT, date_source=source)) for source in sources}) == len(sources)
    assert "não diz quando" in date_origin(UNDATED)


def test_a_date_without_an_hour_is_shown_without_one_and_on_its_own_day():
    midnight = datetime.fromisoformat("2026-03-01T00:00:00+00:00")
    assert published(replace(BOAT, date_publish=midnight, date_precision="day")) == "01/03/2026"
    assert published(replace(BOAT, date_publish=midnight)) == "28/02/2026 21:00"


@pytest.mark.parametrize(
    "path", ["/", "/busca/?q=zebra", f"/noticia/{quote(HOSTILE.id)}/", "/busca/clipping/?full=1"]
)
def test_a_portals_markup_stays_text_and_its_links_are_only_http(newsroom, path):
    page = newsroom.client().get(path)
    assert MARKUP in texts(page, "main")[0]
    assert not select(page, "main img, main script, [onerror], [style], a[href^=javascript]")
    policy = page["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_the_incident_is_shown_with_the_articles_own_words(desk):
    words = {"kind": "foi <b>baleado</b>", "injured": "um ferido", "drugs_kg": "1.200,5 quilos"}
    told = {"municipality": "Toledo", "guessed": ("municipality",), "drugs_kg": 1200.5}
    own = Facts(kind="tentativa_homicidio", injured=1, evidence=words, **told)
    report, overruled = make_article(facts=own, incident=Facts(kind="homicidio", dead=1, **told)), BOAT
    store(desk.engine, [report, replace(overruled, facts=own, version=1)])
    page = desk.client().get(f"/noticia/{report.id}/")
    assert dict(zip(texts(page, "#ocorrencia dt"), texts(page, "#ocorrencia dd"), strict=True)) == {
        "Tipo": "Homicídio nesta notícia, Tentativa de homicídio: “foi <b>baleado</b>”",
        "Município": "Toledo Deduzido",
        "Dia": "Não se sabe",
        "Mortos": "1 por outra notícia do caso ou por correção",
        "Feridos": "0 nesta notícia, 1: “um ferido”",
        "Drogas": "1.200,5 kg “1.200,5 quilos”",
    }
    assert not select(desk.client().get(f"/noticia/{overruled.id}/"), "#ocorrencia")


def test_a_sentence_that_tells_several_facts_is_quoted_once(desk):
    sentence = "Um homem foi morto em Toledo."
    words = dict.fromkeys(("kind", "municipality", "dead"), sentence)
    own = Facts(kind="homicidio", municipality="Toledo", dead=1, evidence=words)
    store(desk.engine, [report := make_article(facts=own, incident=replace(own, dead=2))])
    assert texts(desk.client().get(f"/noticia/{report.id}/"), "#ocorrencia dd") == [
        f"Homicídio “{sentence}”",
        "Toledo pelo trecho citado em Tipo",
        "Não se sabe",
        "2 nesta notícia, 1, pelo trecho citado em Tipo",
    ]


def test_versions_that_were_not_kept_are_told(desk):
    store(desk.engine, [replace(BOAT, version=1)], "versions")
    store(desk.engine, [replace(BOAT, version=4)])
    assert "2 versões intermediárias foram descartadas" in desk.client().get(f"/noticia/{BOAT.id}/").text
