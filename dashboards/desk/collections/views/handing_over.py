"""A collection as spreadsheets, as a page to print and as a briefing, its saved pages included."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from dashboards.desk import audit
from dashboards.desk.availability import reach_engine
from dashboards.desk.briefing.responses import briefing_response
from dashboards.desk.collections.cases import held_by
from dashboards.desk.collections.models import Collection
from dashboards.desk.collections.pages import look_up
from dashboards.desk.collections.scope import Scope, readable
from dashboards.desk.collections.upkeep import catch_up, prefer_articles
from dashboards.desk.collections.views.cases import with_lines
from dashboards.desk.collections.views.frame import heading
from dashboards.desk.criteria import Criteria
from dashboards.desk.runtime import current
from dashboards.desk.spreadsheets import articles_layout, incidents_layout
from dashboards.desk.views.export import download
from dashboards.desk.wording import number
from ir.article import Article, Document
from ir.export.stream import export_documents

_PAGES_PER_PRINT = 500
_PAGES_PER_BRIEFING = 500


@require_safe
def export_pages(request: HttpRequest, pk: int, extension: str) -> HttpResponseBase:
    collection = _up_to_date(request, pk)
    described = f"as páginas da coleção “{collection}”"
    return download(
        request, extension, lambda: _pages(collection), articles_layout(), collection.name, described
    )


@require_safe
def export_cases(request: HttpRequest, pk: int, extension: str) -> HttpResponseBase:
    collection = readable(request, pk)
    return download(
        request,
        extension,
        lambda: held_by(reach_engine(), collection).incidents,
        incidents_layout(),
        name=f"casos-{collection}",
        described=f"os casos da coleção “{collection}”",
    )


@require_safe
def printed(request: HttpRequest, pk: int) -> HttpResponse:
    """A large collection is printed in parts, and its cases are in the first."""
    collection = readable(request, pk)
    context = heading(request, collection)
    part = Paginator(range(context["overview"].pages), _PAGES_PER_PRINT).get_page(request.GET.get("page"))
    documents = islice(_pages(collection), (part.number - 1) * _PAGES_PER_PRINT, part.end_index())
    held = held_by(reach_engine(), collection)
    context |= {
        "page": part,
        "articles": [Article.from_document(document) for document in documents],
        "saved": set(collection.items.filter(is_saved=True).values_list("article_id", flat=True)),
        "incidents": with_lines(held.incidents) if part.number == 1 else [],
        "lapsed": held.lapsed,
        "has_full_text": "full" in request.GET,
        "now": timezone.now(),
    }
    audit.record(request, "export.clipping", f"Abriu para imprimir a coleção “{collection}”")
    return render(request, "collections/printed.html", context)


@require_safe
def briefing(request: HttpRequest, pk: int, extension: str) -> HttpResponse:
    """Its cases and those of its articles, each once. Saved pages and the other articles are listed after."""
    collection, engine = readable(request, pk), reach_engine()
    overview, held = heading(request, collection)["overview"], held_by(engine, collection)
    ids = set(collection.items.values_list("article_id", flat=True)) - overview.gone
    reports = look_up(engine, "articles", ids, ["story_id"], {"exists": {"field": "incident.kind"}})
    cases = sorted(overview.cases | {report["story_id"] for report in reports.values()})
    others = ids - reports.keys()
    pages = [Article.from_document(each) for each in islice(_pages(collection, others), _PAGES_PER_BRIEFING)]
    comments = [request.GET.get("comentarios", "")]
    if len(others) > len(pages):
        comments.append(f"Estão listadas as {len(pages)} páginas mais recentes, de {number(len(others))}.")
    if lost := len(overview.gone) + len(held.lapsed):
        comments.append(f"Itens da coleção que foram descartados ou saíram do acervo: {number(lost)}.")
    response = briefing_response(request, extension, collection.name, cases, pages, "\n".join(comments))
    audit.record(request, "export.briefing", f"Gerou um boletim da coleção “{collection}”")
    return response


def _up_to_date(request: HttpRequest, pk: int) -> Collection:
    collection, engine = readable(request, pk), reach_engine()
    catch_up(engine, [collection])
    prefer_articles(engine, collection)
    return collection


def _pages(collection: Collection, only: set[str] | None = None) -> Iterator[Document]:
    everything = Scope(Criteria(), collection).request(timezone.now())
    wanted = everything if only is None else replace(everything, ids=tuple(only))
    return export_documents(reach_engine(), wanted, current().search)
