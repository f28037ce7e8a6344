"""The production web server."""

from __future__ import annotations

import logging
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from dashboards.desk.options import DeskOptions
from ir.errors import AtalaiaError

_MAX_BODY_BYTES = 4 * 1024 * 1024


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
    try:
        return create_server(
            WSGIHandler(),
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
