"""What the collection views share: the page's heading, and the way a refusal is shown."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from dashboards.desk.access import user_of
from dashboards.desk.availability import reach_engine
from dashboards.desk.collections.errors import CollectionError
from dashboards.desk.collections.models import Collection
from dashboards.desk.collections.overview import overviews
from dashboards.desk.collections.upkeep import prefer_articles
from dashboards.desk.periods import CriteriaError
from dashboards.desk.runtime import current
from ir.search.errors import QueryError

REFUSALS = (CollectionError, CriteriaError, QueryError)


def heading(request: HttpRequest, collection: Collection) -> dict[str, Any]:
    """The context of collection.html, with the collection brought up to date."""
    engine = reach_engine()
    (overview,) = overviews(engine, [collection])
    prefer_articles(engine, collection)
    user = user_of(request)
    rights = {"is_owner": collection.owner == user, "may_edit": collection.is_editable_by(user)}
    return {"collection": collection, "overview": overview} | rights


def back(request: HttpRequest) -> HttpResponse:
    """To the page that sent the form."""
    origin = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(origin, {request.get_host(), current().options.public_host})
    return redirect(origin if is_ours else "collections:index")


def telling_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For forms: the refusal appears on the page that sent it."""

    @wraps(view)
    def told(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except REFUSALS as error:
            messages.error(request, error.portuguese)
            return back(request)

    return told
