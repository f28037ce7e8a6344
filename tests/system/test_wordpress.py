"""The main job on real software: a WordPress is listed, swept and searched."""

from datetime import datetime, timedelta

import pytest

from atalaia.demo.news import event_reports
from crawler.portal import DEFAULT_TIMEZONE
from tests.support.installation import installation
from tests.support.notes import (
    NOTES,
    as_article,
    crawled_from_wordpress,
    fact_scores,
    load,
    read_notes,
    story_scores,
)
from tests.support.wordpress import wordpress

NOW = datetime.now(DEFAULT_TIMEZONE).replace(second=0, microsecond=0)
AUTHORS = ("Joana D’Ávila", "Márcio Nakamura")
SINGULAR = ("Cão farejador acha pacote na rodoviária", ("O animal apontou uma mala com droga no bagageiro.",))


def post(number, age, title=None, paragraphs=None):
    report = event_reports(number, NOW)[0]
    paragraphs = paragraphs or report.paragraphs
    return {
        "title": title or f"{report.title} no caso {number}",
        "paragraphs": paragraphs,
        "content": "".join(f"<!-- wp:paragraph --><p>{p}</p><!-- /wp:paragraph -->" for p in paragraphs),
        "author": AUTHORS[number % 2],
        "category": report.section.title(),
        "date": f"{NOW - age:%Y-%m-%d %H:%M:%S}",
        "published": NOW - age,
    }


# The feed shows ten posts.
RECENT = [post(n, timedelta(hours=1 + 6 * n, minutes=7 * n)) for n in range(24)]
RECENT.append(
    post(24, timedelta(days=6, hours=12), SINGULAR[0], (*SINGULAR[1], "Ninguém foi preso até agora."))
)
OLD = [post(100 + n, timedelta(days=8 + 9 * n)) for n in range(12)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with wordpress(tmp_path_factory.mktemp("wp")) as site:
        site.publish(_sent(OLD + RECENT), "")
        yield site


def _sent(posts):
    oldest_first = sorted(posts, key=lambda p: p["date"])
    return [{key: value for key, value in p.items() if key != "published"} for p in oldest_first]


@pytest.mark.parametrize("permalinks", ["", "/%year%/%monthnum%/%postname%/", "/%postname%/"])
def test_exactly_the_recent_posts_are_stored_and_found(site, permalinks, engine_url, tmp_path):
    site.publish([], permalinks)
    with installation(engine_url, tmp_path) as atalaia:
        atalaia.list_portals({"name": "Gazeta de Ensaio", "url": site.url, "delay": "10ms"})
        for _ in range(2):
            done = atalaia.run("crawl")
            assert done.returncode == 0, done.stderr

        articles = {article.title: article for article in atalaia.articles()}
        assert sorted(a.title for a in atalaia.articles()) == sorted(p["title"] for p in RECENT), done.stdout
        for sent in RECENT:
            article = articles[sent["title"]]
            assert article.maintext.splitlines() == list(sent["paragraphs"])
            assert (article.authors, article.version) == ((sent["author"],), 1)
            assert article.date_publish == sent["published"], article.date_source
        found = atalaia.json_lines("search", "drogas", "--json", "--limit", 50)
        assert SINGULAR[0] in [article["title"] for article in found]


def test_police_notes_on_a_wordpress_give_the_incidents_that_they_give_when_imported(
    writer, engine_url, tmp_path
):
    notes = read_notes(NOTES / "set-0-mixed.jsonl")[:40]
    crawled, incidents = crawled_from_wordpress(notes, engine_url, tmp_path)
    written = load(writer, [as_article(note | {"portal": "Gazeta"}) for note in notes], batch=len(notes))
    assert crawled.keys() == written.keys()
    assert fact_scores(notes, crawled) == fact_scores(notes, written)
    scores = story_scores(notes, crawled)
    assert (scores["pair_precision"], scores["swallowed"]) == (1, 0)
    assert len(incidents) == scores["stories"] == story_scores(notes, written)["stories"]
