"""Reads an answer's header lines as browsers do. The HTTP client refuses an answer for one bad line."""

from __future__ import annotations

import asyncio
import re
from functools import partial
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler

_HEAD_END = re.compile(rb"\r?\n\r?\n")
_FIELD = re.compile(rb"([\w!#$%&'*+.^`|~-]+)[ \t]*:[ \t]*([^\x00\r]*)")
_MAX_HEAD_BYTES = 256 * 1024  # a longer one is left for the client to refuse


def mended(head: bytes) -> bytes:
    """Without repeated lines and those that are no field. Two different lengths stay, and are refused."""
    status, *lines = re.split(rb"\r?\n", re.sub(rb"\r?\n[ \t]+", b" ", head))
    fields = filter(None, map(_FIELD.fullmatch, lines))
    once = dict.fromkeys(field[1].lower() + b": " + field[2].rstrip() for field in fields)
    return b"\r\n".join([status, *once, b"", b""])


class _MendingProtocol(ResponseHandler):
    _head: bytes | None = None  # what has come of it; None once it has been passed on

    def set_response_params(self, **parameters: Any) -> None:
        super().set_response_params(**parameters)
        self._head = b""

    def data_received(self, data: bytes) -> None:
        if self._head is not None:
            data = self._head = self._head + data
            if end := _HEAD_END.search(data):
                data = mended(data[: end.start()]) + data[end.end() :]
            elif len(data) < _MAX_HEAD_BYTES:
                return
            self._head = None
        super().data_received(data)


class MendingConnector(aiohttp.TCPConnector):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # The client has no public way to choose its protocol, or to make its parser lenient.
        protocol: type[ResponseHandler] = _MendingProtocol
        self._factory = partial(protocol, loop=asyncio.get_running_loop())
