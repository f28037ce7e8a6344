"""A search as a file, sent while it is being read from the engine."""

from __future__ import annotations

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from dashboards.desk import audit
from dashboards.desk.availability import reach_engine
from dashboards.desk.criteria import Criteria
from dashboards.desk.runtime import current
from dashboards.desk.views.errors import problem
from ir.export.formats import FORMATS
from ir.export.stream import export_chunks

# An export holds one of the server's threads for as long as it takes, which can be many minutes.
_running: set[object] = set()


def export(request: HttpRequest, extension: str) -> HttpResponseBase:
    if extension not in FORMATS:
        raise Http404
    if len(_running) >= max(1, current().options.threads // 2):
        advice = "Outras exportações estão em andamento. Tente de novo quando uma delas terminar."
        return problem(request, 429, "Muitas exportações ao mesmo tempo", advice)
    criteria, now = Criteria.parse(request.GET), timezone.localtime()
    chunks = export_chunks(reach_engine(), criteria.request(now), extension, current().search)
    audit.record(request, f"export.{extension}", f"Exportou em {extension.upper()}: {criteria.describe()}")
    name = f"atalaia-{slugify(criteria.text)[:40].strip('-') or 'noticias'}-{now:%Y-%m-%d}.{extension}"
    response = StreamingHttpResponse(_counted(chunks), content_type=FORMATS[extension].media_type)
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _counted(chunks: Iterator[bytes]) -> Iterator[bytes]:
    _running.add(chunks)
    try:
        yield from chunks
    finally:
        _running.discard(chunks)
