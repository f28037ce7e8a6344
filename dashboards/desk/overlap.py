"""Lets requests that ask the same thing at the same time share one answer. Nothing is kept afterwards."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")

_running: dict[Hashable, Future[Any]] = {}


def shared(function: Callable[..., T], *arguments: Hashable) -> T:
    """The result, which others may hold too and so must not be changed; or the error."""
    key, own = (function, arguments), Future[T]()
    first: Future[T] = _running.setdefault(key, own)
    if first is own:
        try:
            own.set_result(function(*arguments))
        except BaseException as error:
            own.set_exception(error)
        finally:
            del _running[key]
    return first.result()
