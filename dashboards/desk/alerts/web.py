"""What the services behind Apprise answered over HTTP.

Apprise reports only success or failure, takes no session and has no hook. So the adapter through which
`requests` sends is wrapped, and acts only within `watching`.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from dashboards.desk.alerts.failures import DeliveryError, connection_cause
from dashboards.desk.alerts.messages import line

# `requests` follows these with a GET and no body, whose 200 would pass for a delivery.
_DROPS_THE_BODY = (301, 302, 303)
_PASSING = (408, 409, 423, 425, 429)
_LONGEST_HOLD_SECONDS = 86_400
_REFUSALS = {
    401: "O serviço recusou a senha ou o token",
    403: "O serviço negou o acesso",
    404: "O serviço não conhece este endereço",
    410: "Este endereço foi desativado no serviço",
    413: "A mensagem é grande demais para o serviço",
    429: "O serviço pediu menos mensagens",
}


@dataclass
class _Watch:
    follows_any_redirect: bool
    failures: list[DeliveryError] = field(default_factory=list)


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)
_send = HTTPAdapter.send


@contextmanager
def watching(follows_any_redirect: bool) -> Iterator[list[DeliveryError]]:
    """Gives the list that each failed request of this thread is added to."""
    HTTPAdapter.send = _watched_send  # type: ignore[method-assign]
    watch = _Watch(follows_any_redirect)
    token = _watch.set(watch)
    try:
        yield watch.failures
    finally:
        _watch.reset(token)


def _watched_send(
    self: HTTPAdapter, request: requests.PreparedRequest, *args: Any, **options: Any
) -> requests.Response:
    watch = _watch.get()
    if watch is None:
        return _send(self, request, *args, **options)
    url = str(request.url)
    if any(failure.retry_after for failure in watch.failures):
        raise requests.RequestException("the service asked us to wait")  # so the next recipient waits too
    try:
        response = _send(self, request, *args, **options)
    except requests.RequestException as error:
        is_unanswered = isinstance(error, requests.ReadTimeout)
        cause = connection_cause(error, _server(url))
        if isinstance(error, requests.exceptions.ProxyError):
            cause = "Não foi possível usar o proxy do Atalaia. Confira HTTP_PROXY e HTTPS_PROXY."
        watch.failures.append(DeliveryError(cause, is_unanswered=is_unanswered))
        raise
    status = response.status_code
    if status in _DROPS_THE_BODY and request.method != "GET" and not watch.follows_any_redirect:
        response.close()
        target = urljoin(url, response.headers.get("Location", ""))
        cause = (
            f"O serviço redirecionou a mensagem (HTTP {status}) para um endereço em "
            f"{urlsplit(target).scheme}://{_server(target)}. Cadastre no canal o endereço final."
        )
        watch.failures.append(DeliveryError(line(cause), is_permanent=True))
        raise requests.RequestException("redirected")
    if status >= 400:
        watch.failures.append(_refusal(response))
    return response


def _server(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def _refusal(response: requests.Response) -> DeliveryError:
    status = response.status_code
    cause = _REFUSALS.get(
        status, "O serviço recusou a mensagem" if status < 500 else "O serviço está com erro"
    )
    is_permanent = status < 500 and status not in _PASSING
    seconds = min(_asked_wait_seconds(response), _LONGEST_HOLD_SECONDS)
    return DeliveryError(
        f"{cause} (HTTP {status}).",
        is_permanent=is_permanent and not seconds > 0,
        retry_after=timedelta(seconds=seconds) if seconds > 0 else None,
    )


def _asked_wait_seconds(response: requests.Response) -> float:
    """From the standard header, or from the body, where Telegram and Discord put it."""
    with suppress(InvalidHeader):
        return Retry().parse_retry_after(response.headers.get("Retry-After", ""))
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        answer = response.json()
        return float(answer.get("parameters", answer)["retry_after"])
    return 0
