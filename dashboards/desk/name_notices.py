"""Tells an analyst that a typed filter names nothing, with links to the search as it was probably meant."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from django.http import HttpRequest

from dashboards.desk.availability import reach_engine
from dashboards.desk.links import Link
from dashboards.desk.runtime import current
from ir.enrich.municipalities import load_municipalities
from ir.facts import KIND_LABELS
from ir.search.request import SearchRequest
from ir.search.unknown_names import UnknownName, typed_names, unknown_names


class NameNotice(NamedTuple):
    message: str
    is_near: bool
    suggestions: list[Link]
    lead: str = ""  # what comes before them


def name_notices(request: HttpRequest, asked: SearchRequest) -> list[NameNotice]:
    """For desk/parts/name_notices.html. The links lead to this same page, with another `q`."""
    text, runtime = asked.text, current()
    asked = replace(asked, regions=runtime.regions)
    if not any(typed_names(asked)):
        return []
    found = unknown_names(reach_engine(), asked, runtime.topic_labels(), load_municipalities(runtime.state))
    return [
        NameNotice(
            each.portuguese,
            each.is_near,
            [_link(request, text, each, n) for n in each.suggestions],
            each.portuguese_lead,
        )
        for each in found
    ]


def _link(request: HttpRequest, text: str, unknown: UnknownName, name: str) -> Link:
    parameters = request.GET.copy()
    parameters["q"] = unknown.corrected(text, name)
    parameters.pop("page", None)
    labels = {"topic": current().topic_labels(), "kind": KIND_LABELS}.get(unknown.field, {})
    return Link(labels.get(name, name), f"{request.path}?{parameters.urlencode()}")
