import json
from datetime import datetime

import pytest

from ir.article import Article
from ir.mappings import ARTICLE_PROPERTIES
from tests.support.articles import make_article

at = datetime.fromisoformat
FOUND = at("2026-12-26T01:30:00+00:00")  # still the 25th in Paraná


def test_a_document_gives_the_article_back_and_every_field_is_mapped():
    article = make_article(date_publish=FOUND, authors=("Ana",), location=({"lat": 1.0, "lon": 2.0},))
    document = json.loads(json.dumps(article.to_document()))
    assert Article.from_document(document) == article
    assert document["topics"] == []
    assert document.keys() == ARTICLE_PROPERTIES.keys() - {"text"}


def test_the_time_axis():
    def timestamp(published, precision):
        return make_article(date_download=FOUND, date_publish=published, date_precision=precision).timestamp

    same_day, day_before = at("2026-12-25T00:00:00-03:00"), at("2026-12-24T00:00:00-03:00")
    assert timestamp(None, None) == FOUND
    assert timestamp(same_day, "day") == FOUND
    assert timestamp(same_day, "minute") == same_day
    assert timestamp(day_before, "day") == day_before


def test_backfill_counts_in_no_delay():
    dates = {"date_download": FOUND, "date_publish": at("2026-12-25T22:29:00-03:00")}
    assert make_article(**dates).delay_seconds == 60
    assert make_article(**dates, backfill=True).delay_seconds is None


def test_half_an_emoji_is_dropped_and_a_whole_one_kept():
    article = make_article(title="Alerta \U0001f6a8\ud83d", image_url="/\ud83d.jpg", authors=("Zé\ud83d",))
    assert (article.title, article.image_url, article.authors) == ("Alerta \U0001f6a8", "/.jpg", ("Zé",))


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("Uma  nota\ncurta.", "Uma nota curta."),
        ("palavra " * 100, " ".join(["palavra"] * 35) + "…"),
        ("x" * 500, "x" * 279 + "…"),
    ],
)
def test_a_summary_is_one_short_line_that_ends_at_a_word(text, summary):
    assert make_article(maintext=text).summary == summary
