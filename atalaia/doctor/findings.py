"""What a check found, and what a check that breaks down is turned into."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ir.engine import ENGINE_ERRORS, explain
from ir.errors import AtalaiaError

State = Literal["ok", "skipped", "warning", "failed"]


@dataclass(frozen=True)
class Finding:
    state: State
    detail: str
    advice: str | None = None
    check: str = ""


def ok(detail: str) -> Finding:
    return Finding("ok", detail)


def skipped(detail: str, advice: str | None = None) -> Finding:
    return Finding("skipped", detail, advice)


def warning(detail: str, advice: str) -> Finding:
    return Finding("warning", detail, advice)


def failed(detail: str, advice: str) -> Finding:
    return Finding("failed", detail, advice)


def failure_of(error: Exception, advice: str) -> Finding:
    """Our errors end with their own advice, after a semicolon. `advice` is for those that do not."""
    if isinstance(error, (AtalaiaError, *ENGINE_ERRORS)):
        told = str(error) if isinstance(error, AtalaiaError) else explain(error)
        cause, _, own = told.rpartition("; ")
        return failed(cause, own) if cause else failed(told, advice)
    if isinstance(error, OSError) and error.filename:
        return failed(f"{error.filename}: {error.strerror}", advice)
    return failed(f"{type(error).__name__}: {error}", advice)


def examine(check: str, findings: Iterable[Finding], advice: str) -> Iterator[Finding]:
    """Names the findings. An error ends this check alone, as one more of them."""
    try:
        for finding in findings:
            yield replace(finding, check=check)
    except Exception as error:
        yield replace(failure_of(error, advice), check=check)
