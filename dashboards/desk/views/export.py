"""A search as a file, sent while it is being read from the engine."""

from __future__ import annotations

from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from dashboards.desk import audit
from dashboards.desk.availability import reach_engine
from dashboards.desk.criteria import Criteria
from dashboards.desk.runtime import current
from ir.export.formats import FORMATS
from ir.export.stream import export_chunks


def export(request: HttpRequest, extension: str) -> StreamingHttpResponse:
    if extension not in FORMATS:
        raise Http404
    criteria, now = Criteria.parse(request.GET), timezone.localtime()
    chunks = export_chunks(reach_engine(), criteria.request(now), extension, current().search)
    audit.record(request, f"export.{extension}", f"Exportou em {extension.upper()}: {criteria.describe()}")
    name = f"atalaia-{slugify(criteria.text)[:40].strip('-') or 'noticias'}-{now:%Y-%m-%d}.{extension}"
    response = StreamingHttpResponse(chunks, content_type=FORMATS[extension].media_type)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
