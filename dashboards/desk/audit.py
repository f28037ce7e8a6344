"""The record of who did what."""

from __future__ import annotations

from django.http import HttpRequest

from dashboards.desk.models import AuditEvent

# An action is "<kind>.<verb>", such as "alert.created". Admins filter the log by kind.
KINDS = {
    "login": "Acessos",
    "export": "Exportações",
    "alert": "Alertas",
    "channel": "Canais",
    "search": "Buscas salvas",
    "collection": "Coleções",
    "incident": "Ocorrências",
    "config": "Configuração",
    "user": "Contas",
    "token": "Tokens",
}
_MAX_DETAIL_CHARS = 2000


def record(request: HttpRequest | None, action: str, detail: str, username: str | None = None) -> None:
    """`detail` is a sentence in Portuguese, and never holds a secret. Commands pass no request."""
    if username is None:
        username = request.user.get_username() if request else ""
    AuditEvent.objects.create(
        username=username[:150],
        address=address_of(request) if request else "",
        action=action,
        detail=detail.replace("\0", "")[:_MAX_DETAIL_CHARS],
    )


def address_of(request: HttpRequest) -> str:
    """The server has already put the client's address here if the proxy is a trusted one."""
    return str(request.META.get("REMOTE_ADDR", ""))[:64]
