"""A briefing as an answer to the browser: a file to download, or a page to print."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header

from dashboards.desk.availability import reach_engine
from dashboards.desk.briefing.content import Briefing
from dashboards.desk.briefing.gathering import for_collection
from dashboards.desk.briefing.word import MEDIA_TYPE, as_docx
from dashboards.desk.charts.maps import ShadedMap
from ir.article import Article


def briefing_response(
    request: HttpRequest,
    extension: str,
    title: str,
    incident_ids: Sequence[str],
    pages: Sequence[Article],
    comments: str = "",
) -> HttpResponse:
    """Of a collection, as "docx" or "html". The caller checks the rights and writes the audit."""
    if extension not in ("docx", "html"):
        raise Http404
    briefing = for_collection(reach_engine(), title, incident_ids, pages, comments, timezone.now())
    return as_download(briefing) if extension == "docx" else as_page(request, briefing)


def as_download(briefing: Briefing) -> HttpResponse:
    disposition = content_disposition_header(True, briefing.filename)
    return HttpResponse(as_docx(briefing), MEDIA_TYPE, headers={"Content-Disposition": disposition})


def as_page(request: HttpRequest, briefing: Briefing, back_url: str = "") -> HttpResponse:
    return render(request, "briefing/print.html", paper_of(briefing) | {"back_url": back_url})


def paper_of(briefing: Briefing) -> dict[str, Any]:
    """What briefing/paper.html shows."""
    return {
        "briefing": briefing,
        "map": briefing.map and ShadedMap(briefing.map, ("ocorrência", "ocorrências")),
    }
