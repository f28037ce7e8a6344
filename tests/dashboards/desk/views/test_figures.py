"""Every figure that is a link opens exactly what it counted."""

import random
import re

import pytest

from tests.support.desk import running_desk
from tests.support.installation import fresh_engine
from tests.support.newsroom import href, report, select, texts
from tests.support.searching import store


@pytest.fixture(scope="module")
def client(engine_url, tmp_path_factory):
    draw = random.Random(3)

    def tagged(hours_ago, **fields):
        tags = {
            "topics": tuple(draw.sample(["drogas", "acao_policial", "homicidio"], draw.randint(0, 2))),
            "municipalities": tuple(draw.sample(["Londrina", "Toledo", "Guaíra"], draw.randint(1, 2))),
            "portal": draw.choice(["Gazeta", "Diário"]),
        }
        return report("Feira abre", "Texto.", hours_ago, **tags | fields)

    raid = {"topics": ("drogas", "contrabando"), "municipalities": ("Toledo", "Palotina")}
    articles = [
        *(tagged(hours_ago) for hours_ago in range(1, 24 * 12, 3)),
        *(tagged(2, date_publish=None, backfill=True) for _ in range(20)),
        *(report("Arrastão", "Texto.", 2, **raid) for _ in range(14)),
        *(report("Tumulto", "Texto.", 2, **raid, story_id="big") for _ in range(4)),
        *(report("Arrastão ontem", "Texto.", 2, **raid, story_id=s, copy_of="x") for s in ("big", "old")),
        report("Arrastão antigo", "Texto.", 2, **raid, date_publish=None, backfill=True),
    ]
    with fresh_engine(engine_url, synonyms=["arrastão, tumulto"]) as engine:
        store(engine, articles)
        with running_desk(engine, tmp_path_factory.mktemp("figures")) as desk:
            yield desk.client()


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def listed(client, address):
    """The articles and the stories at the end of a link, by way of the panorama if it leads there."""
    page = client.get(address)
    if not address.startswith("/busca/"):
        page = client.get(href(page, "a", "Ler as notícias"))
    counts = numbers(texts(page, "#total")[0])
    return counts[0], counts[-1]


@pytest.mark.parametrize("query", ["topic=drogas", "municipality=Londrina&municipality=Toledo&q=feira"])
def test_on_the_panorama(client, query):
    page = client.get(f"/?{query}")
    links = select(page, "a.stat, .bars a, #undated a") + select(page, ".columns a")[-1:]
    assert len(links) > 8
    for link in links:
        figure = link.cssselect("strong, b")
        shown = numbers(figure[0].text if figure else link.get("aria-label") or link.text)[-1]
        assert listed(client, link.get("href"))[0] == shown, link.get("href")


def test_in_what_is_rising(client):
    surges = select(client.get("/?topic=drogas"), "#rising li")
    assert {"“Arrastão” nos títulos", "Tumulto"} <= {s.cssselect("a")[0].text for s in surges}
    for surge in surges:
        figure = surge.cssselect(".meta")[0].text
        articles, stories = listed(client, surge.cssselect("a")[0].get("href"))
        assert (stories if "caso" in figure else articles) == numbers(figure)[0], figure


def test_in_a_search(client):
    page = client.get("/busca/?period=7d&topic=drogas")
    total = numbers(texts(page, "#total")[0])[0]
    for link in select(page, ".facets li a:not([aria-current])"):
        figure = link.cssselect("small")[0].text
        assert listed(client, link.get("href"))[0] == int(figure) + total * figure.startswith("+")
    for link in select(page, ".columns a")[-2:]:
        assert listed(client, link.get("href"))[0] == numbers(link.get("aria-label"))[-1]
    story = select(page, ".result-actions a.small")[0]
    assert listed(client, story.get("href"))[0] == numbers(story.text)[0]
