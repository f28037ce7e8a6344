"""The production web server."""

from __future__ import annotations

import logging
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server
from waitress.task import ThreadedTaskDispatcher

from dashboards.desk.options import DeskOptions
from ir.errors import AtalaiaError

_MAX_BODY_BYTES = 4 * 1024 * 1024
# A frozen engine holds every thread that asks it something. These paths need none, and have threads apart.
_LANES = {
    ("/healthz",): 1,
    ("/static/", "/entrar/", "/sair/", "/conta/", "/usuarios/", "/auditoria/", "/motor/"): 3,
}


class _Lanes(ThreadedTaskDispatcher):
    def __init__(self) -> None:
        super().__init__()
        self._apart = {paths: ThreadedTaskDispatcher() for paths in _LANES}

    def start(self, threads: int) -> None:
        self.set_thread_count(threads)
        for paths, lane in self._apart.items():
            lane.set_thread_count(_LANES[paths])

    def add_task(self, task: Any) -> None:
        path = getattr(task.requests[0], "path", "")  # a malformed request has none
        if lane := next((lane for paths, lane in self._apart.items() if path.startswith(paths)), None):
            lane.add_task(task)
        else:
            super().add_task(task)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> bool:
        for lane in self._apart.values():
            lane.shutdown(cancel_pending, timeout)
        return super().shutdown(cancel_pending, timeout)


def listen(options: DeskOptions) -> BaseWSGIServer | MultiSocketServer:
    """A server that holds the port. Its `run()` serves until SystemExit or KeyboardInterrupt."""
    # Imports every view now, so that a fault shows at the start and the first visitor does not wait.
    import_module(settings.ROOT_URLCONF)
    # Their warnings are a mistyped address or a brief queue, and would put analysts' queries in the log.
    for name in ("django.request", "waitress.queue"):
        logging.getLogger(name).setLevel(logging.ERROR)
    proxy: dict[str, Any] = {}
    if options.trusted_proxy:
        proxy = {
            "trusted_proxy": options.trusted_proxy,
            "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
        }
    lanes = _Lanes()
    try:
        server = create_server(
            WSGIHandler(),
            _dispatcher=lanes,
            host=options.host,
            port=options.port,
            threads=options.threads,
            ident="Atalaia",
            max_request_body_size=_MAX_BODY_BYTES,
            connection_limit=500,
            asyncore_use_poll=True,
            **proxy,
        )
    except (OSError, ValueError) as error:
        raise AtalaiaError(
            f"the desk cannot listen on {options.host}:{options.port}: {error};"
            " choose another desk.host or desk.port (ATALAIA_DESK_PORT)"
        ) from error
    lanes.start(options.threads)
    return server
