"""Whether the desk and its engine are alive."""

from __future__ import annotations

from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from dashboards.desk.availability import is_engine_up


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Ignores the engine: restarting the desk would not bring it back."""
    connection.ensure_connection()
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def engine_status(request: HttpRequest) -> HttpResponse:
    return HttpResponse("up" if is_engine_up() else "down", content_type="text/plain")
