from dataclasses import replace

from ir.map.options import MapOptions
from ir.map.selection import read_texts, select
from tests.support.subjects import store, subject_articles

EVERYTHING = {"match_all": {}}


def test_above_the_cap_the_sample_is_stable_and_the_total_is_told(engine):
    articles = store(engine, subject_articles(5))
    sample = select(engine, EVERYTHING, MapOptions(max_articles=8))
    assert (sample.is_sample, sample.total) == (True, 20)
    assert list(sample.urls) == sorted(article.id for article in articles)[:8]
    assert not select(engine, EVERYTHING, MapOptions(max_articles=20)).is_sample


def test_the_fingerprint_changes_with_an_article_or_the_seed(engine):
    articles = store(engine, subject_articles(1))
    first = select(engine, EVERYTHING, MapOptions()).fingerprint
    assert select(engine, EVERYTHING, MapOptions()).fingerprint == first
    assert select(engine, EVERYTHING, MapOptions(seed=1)).fingerprint != first
    store(engine, [replace(articles[0], version=2)])
    assert select(engine, EVERYTHING, MapOptions()).fingerprint != first


def test_a_page_in_both_indices_is_mapped_once(engine):
    articles = store(engine, subject_articles(1))
    store(engine, articles[:2], "saved")
    selection = select(engine, EVERYTHING, MapOptions(), ("articles", "saved"))
    assert selection.total == 4
    assert sorted(read_texts(engine, selection)) == sorted(
        (a.id, f"{a.title}\n{a.maintext}") for a in articles
    )
