import pytest

from dashboards.desk.api import schemas
from tests.support.newsroom import ARTICLES, BARGE, BOAT, BOAT_COPY, GREENHOUSE


@pytest.fixture
def api(newsroom):
    return newsroom.visitor(headers={"Authorization": f"Bearer {newsroom.token()}"})


def ids(response):
    return [article["id"] for article in response.json()["articles"]]


@pytest.mark.parametrize("path", ["/api/", "/api/articles?q=x", "/api/search", "/api/health"])
def test_a_missing_or_wrong_token_is_a_401_even_with_a_session(newsroom, path):
    for headers in ({}, {"Authorization": "Bearer errado"}, {"Authorization": "Bearer"}):
        response = newsroom.client().get(path, headers=headers)
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_articles_are_filtered_sorted_and_paged(api):
    assert ids(api.get("/api/articles?q=maconha&sort=date")) == [BOAT_COPY.id, BOAT.id, GREENHOUSE.id]
    assert ids(api.get("/api/articles?q=maconha&sort=oldest&fold=true")) == [GREENHOUSE.id, BOAT.id]
    assert ids(api.get("/api/articles?topic=drogas&topic=contrabando&period=24h")) == [BARGE.id]
    page = api.get("/api/articles?q=maconha&sort=date&limit=1&offset=1")
    assert (ids(page), page.json()["total"], page.json()["has_more"]) == ([BOAT.id], 3, True)


def test_an_article_has_the_fields_and_values_of_the_stored_one(api):
    given, stored = api.get(f"/api/articles/{BOAT.id}").json(), BOAT.to_document()
    assert len(given) == len(schemas.Article.model_fields)
    assert {name: str(value).replace("Z", "+00:00") for name, value in given.items()} == {
        name: str(stored[name]) for name in given
    }
    assert [version["version"] for version in api.get(f"/api/articles/{BOAT.id}/versions").json()] == [1, 2]
    assert api.get("/api/articles/abc").status_code == 404


def test_search_gives_highlights_facets_and_feedback(api):
    found = api.get("/api/search", {"q": "lancha", "relevant": BOAT.id}).json()
    assert found["hits"][0]["title"][0]["is_match"]
    assert {"value": "contrabando", "count": 1} in found["facets"]["topics"]
    assert "embarcação" in found["added_words"]
    assert sum(bar["count"] for bar in found["histogram"]["bars"]) == found["total"]


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("q=(a", 400, "never closed"),
        ("since=ontem", 400, "not a date"),
        ("offset=10000", 400, "only the first 10000"),
        ("limit=-1", 422, "limit"),
    ],
)
def test_bad_input_names_its_cause(api, query, status, cause):
    response = api.get(f"/api/articles?{query}")
    assert (response.status_code, cause in str(response.json()["detail"])) == (status, True)


def test_health_and_the_openapi_description(api):
    assert api.get("/api/health").json() == {
        "articles": len(ARTICLES),
        "crawler_seen_at": None,
        "portals": [],
    }
    assert {"/api/articles", "/api/search", "/api/health"} <= set(
        api.get("/api/openapi.json").json()["paths"]
    )
