"""What holds for every page: the content policy, the login, and a plain answer to known failures."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from dashboards.desk.availability import log_failure
from dashboards.desk.periods import CriteriaError
from dashboards.desk.views.errors import engine_failed, problem
from ir.engine import ENGINE_ERRORS
from ir.search.errors import QueryError

Handler = Callable[[HttpRequest], HttpResponseBase]

# The hash is that of the empty string: Plotly adds an empty <style> and fills it through the CSSOM.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; "
    "style-src 'self' 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='; "
    "img-src 'self' data: blob:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def policy_headers(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Desks are shared: nothing that was read may outlive the logout in a cache.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return handle


class LoginRequired(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        if request.path.startswith("/api/"):
            return None  # The API checks tokens itself, and answers 401.
        refusal = super().process_view(request, *view)
        if refusal and "HX-Request" in request.headers:
            # Redirected, htmx would put the login page inside the fragment that it asked for.
            return HttpResponseClientRefresh()
        if refusal and request.method == "POST":
            # A form's address cannot be opened after the login; the page that held the form can.
            return redirect_to_login(request.headers.get("Referer", "/"))
        return refusal


class KnownFailures(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, QueryError | CriteriaError):
            return problem(request, 400, "Há um erro na busca", error.portuguese)
        if not isinstance(error, ENGINE_ERRORS):
            return None
        log_failure(request.path, error)
        return engine_failed(request, error)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code != 405:
            return response
        page = problem(
            request, 405, "Este endereço não abre sozinho", "Ele só serve para receber um formulário."
        )
        page["Allow"] = response.get("Allow", "")
        return page
