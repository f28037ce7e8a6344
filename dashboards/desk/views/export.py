"""A search, or any other list, as a file that is sent while it is being read from the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from django.http import Http404, HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from dashboards.desk import audit
from dashboards.desk.availability import reach_engine
from dashboards.desk.criteria import Criteria
from dashboards.desk.runtime import current
from dashboards.desk.spreadsheets import articles_layout
from dashboards.desk.views.errors import problem
from ir.article import Document
from ir.export.formats import FORMATS
from ir.export.stream import export_documents
from ir.export.table import ARTICLES, Layout

# An export holds one of the server's threads for as long as it takes, which can be many minutes.
_running: set[object] = set()


def export(request: HttpRequest, extension: str) -> HttpResponseBase:
    """The desk's links ask for the analysts' columns. The bare address gives those that programs rely on."""
    criteria = Criteria.parse(request.GET)
    return download(
        request,
        extension,
        lambda: export_documents(reach_engine(), criteria.request(timezone.localtime()), current().search),
        articles_layout() if request.GET.get("colunas") == "pt" else ARTICLES,
        name=criteria.text,
        described=criteria.describe(),
    )


def download(
    request: HttpRequest,
    extension: str,
    find: Callable[[], Iterable[Document]],
    layout: Layout,
    name: str,
    described: str,
) -> HttpResponseBase:
    """`name` goes into the file's name, and `described` into the audit log."""
    if extension not in FORMATS:
        raise Http404
    if len(_running) >= max(1, current().options.threads // 2):
        advice = "Outras exportações estão em andamento. Tente de novo quando uma delas terminar."
        return problem(request, 429, "Muitas exportações ao mesmo tempo", advice)
    chunks = FORMATS[extension].laid_out(find(), layout)
    audit.record(request, f"export.{extension}", f"Exportou em {extension.upper()}: {described}")
    stem = slugify(name)[:40].strip("-") or slugify(layout.sheet)
    response = StreamingHttpResponse(_counted(chunks), content_type=FORMATS[extension].media_type)
    file_name = f"atalaia-{stem}-{timezone.localdate()}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, file_name) or ""
    return response


def _counted(chunks: Iterator[bytes]) -> Iterator[bytes]:
    _running.add(chunks)
    try:
        yield from chunks
    finally:
        _running.discard(chunks)
