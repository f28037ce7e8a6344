"""Searching and reading articles. The functions' docstrings are shown in the OpenAPI description."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router
from ninja.errors import HttpError

from dashboards.desk.api import schemas
from dashboards.desk.availability import reach_engine
from dashboards.desk.criteria import Criteria
from dashboards.desk.runtime import current
from ir.article import Article
from ir.search.feedback import added_words
from ir.search.lookup import get_article, get_versions
from ir.search.request import SearchRequest
from ir.search.results import Results, search
from ir.search.unknown_names import unreadable_values

router = Router(tags=["articles"], by_alias=True)
FAILURES = frozenset({400, 401, 404, 503})


@router.get("/articles", response={200: schemas.ArticlePage, FAILURES: schemas.Problem})
def list_articles(request: HttpRequest, parameters: Query[schemas.SearchParameters]) -> dict[str, Any]:
    """The matching articles, whole."""
    asked = replace(_asked(request, parameters), highlight=False)
    results = search(reach_engine(), asked, current().search)
    return _page(asked, results) | {"articles": [hit.article for hit in results.hits]}


@router.get("/search", response={200: schemas.SearchPage, FAILURES: schemas.Problem})
def search_articles(request: HttpRequest, parameters: Query[schemas.SearchParameters]) -> dict[str, Any]:
    """The same search, with scores, highlights, facets, a histogram and the words that feedback added."""
    asked = replace(_asked(request, parameters), facets=True, histogram=True)
    results = search(reach_engine(), asked, current().search)
    return _page(asked, results) | {
        "hits": results.hits,
        "facets": results.facets,
        "histogram": results.histogram,
        "added_words": added_words(asked),
    }


@router.get("/articles/{article_id}", response={200: schemas.Article, FAILURES: schemas.Problem})
def read_article(request: HttpRequest, article_id: str) -> Article:
    if article := get_article(reach_engine(), article_id):
        return article
    raise HttpError(404, "There is no article with this id.")


@router.get(
    "/articles/{article_id}/versions", response={200: list[schemas.Article], FAILURES: schemas.Problem}
)
def list_versions(request: HttpRequest, article_id: str) -> list[Article]:
    """Oldest first, ending with the current one."""
    latest = read_article(request, article_id)
    return [*get_versions(reach_engine(), article_id), latest]


def _asked(request: HttpRequest, parameters: schemas.SearchParameters) -> SearchRequest:
    criteria = replace(
        Criteria.parse(request.GET),
        any_word=parameters.any,
        security=parameters.security,
        unfolded=not parameters.fold,
    )
    asked = criteria.request(timezone.now())
    return replace(asked, collapse=parameters.fold, limit=parameters.limit, offset=parameters.offset)


def _page(asked: SearchRequest, results: Results) -> dict[str, Any]:
    return {
        "total": results.total,
        "offset": asked.offset,
        "limit": asked.limit,
        "has_more": results.has_more,
        "notices": [unknown.english for unknown in unreadable_values(asked)],
    }
