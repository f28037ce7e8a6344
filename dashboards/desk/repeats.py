"""A form acts once, however often a double click or a reload sends it.

`{% csrf_token %}` gives every form a random stamp. The same stamp, address and fields are the same sending.
A request without a stamp, as programs make them, is served every time.
"""

from __future__ import annotations

import json
import threading
import time
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from dashboards.desk.middleware import Handler
from dashboards.desk.models import SentForm
from dashboards.desk.runtime import current
from dashboards.desk.views.errors import problem

STAMP_FIELD = "form_stamp"
# An answer may show a password, so it is kept only in memory, and briefly.
ANSWER_LASTS = timedelta(minutes=2)
_MOST_ANSWERS = 500


@dataclass
class _Sending:
    sessions: set[str | None]  # the browser's session before the answer, and after it
    is_over: threading.Event = field(default_factory=threading.Event)
    answer: HttpResponse | None = None
    answered_at: float = 0


class SameAnswer:
    """Gives a repeat the first answer, which the browser threw away when the second click came.

    It stands outside the sessions, so that the answer has its cookies and its messages are already stored.
    """

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response
        self._sendings: dict[str, _Sending] = {}
        self._lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if (key := _key_of(request)) is None:
            return self._get_response(request)
        session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        own = _Sending({session})
        while (first := self._first(key, own)) is not own:
            first.is_over.wait()
            if first.answer is not None:
                return _copy(first.answer) if session in first.sessions else self._get_response(request)
        try:
            response = self._get_response(request)
            if isinstance(response, HttpResponse) and _has_acted(response):
                if (cookie := response.cookies.get(settings.SESSION_COOKIE_NAME)) is not None:
                    own.sessions.add(cookie.value or None)
                own.answer, own.answered_at = _copy(response), time.monotonic()
            return response
        finally:
            own.is_over.set()

    def _first(self, key: str, own: _Sending) -> _Sending:
        oldest = time.monotonic() - ANSWER_LASTS.total_seconds()
        with self._lock:
            for old, sending in list(self._sendings.items()):
                is_stale = sending.answer is None or sending.answered_at < oldest
                if sending.is_over.is_set() and (is_stale or len(self._sendings) > _MOST_ANSWERS):
                    del self._sendings[old]
            return self._sendings.setdefault(key, own)


class ActOnce(MiddlewareMixin):
    """Refuses a repeat whose first answer is gone: it came much later, or after a restart."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if (key := _key_of(request)) is None or not request.user.is_authenticated:
            return None
        # A form does not outlive its login, which changes the CSRF secret.
        SentForm.objects.filter(at__lt=timezone.now() - 2 * current().options.session_length).delete()
        sent, is_first = SentForm.objects.get_or_create(key=key)
        if not is_first:
            advice = "Nada foi feito de novo. Para repetir a ação, abra a página dela outra vez."
            return problem(request, 409, "Este formulário já foi enviado", advice)
        request.META[__name__] = sent
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if (sent := request.META.get(__name__)) and not _has_acted(response):
            sent.delete()
        return response


def _has_acted(response: HttpResponseBase) -> bool:
    """What failed may be tried again, and a download asked for again."""
    return response.status_code < 400 and not response.streaming


def _key_of(request: HttpRequest) -> str | None:
    if request.method != "POST" or request.path.startswith("/api/") or not request.POST.get(STAMP_FIELD):
        return None
    sending = json.dumps([request.get_full_path(), sorted(request.POST.lists())])
    # Keyed, because the fields may hold a password.
    return salted_hmac(__name__, sending, algorithm="sha256").hexdigest()


def _copy(response: HttpResponse) -> HttpResponse:
    copy = HttpResponse(response.content, status=response.status_code, headers=dict(response.headers))
    copy.cookies.update(response.cookies)
    return copy
