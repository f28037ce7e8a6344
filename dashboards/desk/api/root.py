"""The API object. An app adds its router to it from its own `urls` module."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from dashboards.desk.availability import log_failure
from dashboards.desk.models import Token, User
from dashboards.desk.second_factor.policy import is_owed_by
from ir.engine import ENGINE_ERRORS
from ir.errors import InputError


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = Token.owner_of(token.strip())
        if user is None or is_owed_by(user):
            return None
        request.user = user
        return user


def _unauthorized(request: HttpRequest, error: object = None) -> HttpResponse:
    token = request.headers.get("Authorization", "").partition(" ")[2].strip()
    response = api.create_response(request, _why_refused(token), status=401)
    response["WWW-Authenticate"] = "Bearer"
    return response


def _why_refused(token: str) -> dict[str, str]:
    """The extension shows `message` to the analyst."""
    if Token.is_expired(token):
        return {
            "detail": "This token has expired. Create another in the desk, at /conta/.",
            "message": "O token expirou. Crie outro em Minha conta e informe-o nas opções.",
        }
    if (user := Token.owner_of(token)) and is_owed_by(user):
        return {
            "detail": "This token works again once its owner logs in and sets up the required second factor.",
            "message": "Sua conta precisa da verificação em duas etapas. Entre no Atalaia para ativá-la.",
        }
    return {
        "detail": "Send the header 'Authorization: Bearer <token>'. Create a token in the desk, at /conta/."
    }


def for_any_login(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The API's description holds no data, so a browser's session opens it as well as a token."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated or TokenAuth()(request):
            return view(request, *args, **kwargs)
        if "text/html" in request.headers.get("Accept", ""):
            return redirect_to_login(request.path)
        return _unauthorized(request)

    return guarded


api = NinjaAPI(
    title="Atalaia",
    version="1",
    description="Articles, incidents and portal health. Every request needs a token, created at `/conta/`.",
    auth=TokenAuth(),
    urls_namespace="api",
    # Swagger would otherwise send the schema's address to a validator on the internet.
    docs=Swagger(settings={"validatorUrl": None}),
    docs_decorator=for_any_login,
)
api.add_exception_handler(AuthenticationError, _unauthorized)


@api.exception_handler(InputError)
def _bad_input(request: HttpRequest, error: InputError) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


def _engine_failed(request: HttpRequest, error: Any) -> HttpResponse:
    log_failure(request.path, error)
    if getattr(error, "status_code", None) == 400:
        return api.create_response(request, {"detail": "The search engine refused this query."}, status=400)
    response = api.create_response(request, {"detail": "The search engine is unavailable."}, status=503)
    response["Retry-After"] = "5"
    return response


for _kind in ENGINE_ERRORS:
    api.add_exception_handler(_kind, _engine_failed)


@api.get("/", include_in_schema=False, url_name="index")
def _index(request: HttpRequest) -> dict[str, str]:
    return {
        name: f"/api/{name}" for name in ("articles", "search", "incidents", "health", "openapi.json", "docs")
    }
