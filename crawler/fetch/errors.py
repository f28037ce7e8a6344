"""Why a request gave no page."""

from __future__ import annotations

from typing import Literal

Cause = Literal[
    "dns",
    "refused",
    "unreachable",
    "timeout",
    "tls",
    "proxy",
    "connection",
    "server_error",
    "rate_limited",
    "blocked",
    "paywall",
    "not_found",
    "robots",
    "moved",
    "redirect_loop",
    "private_address",
    "bad_address",
    "not_html",
    "too_large",
    "unreadable",
    # Of sources that are not portals
    "unknown_account",
    "login_needed",
    "opted_out",
    "no_secret",
    "token_refused",
    "bot_removed",
    "bot_in_use",
    "wrong_kind",
]

# Nothing answered, so the fault may be on our side.
NETWORK_CAUSES = frozenset({"dns", "refused", "unreachable", "timeout", "proxy"})
# These say nothing about the page itself, which is therefore asked for again later.
TRANSIENT_CAUSES = NETWORK_CAUSES | {"tls", "connection", "server_error", "rate_limited"}

_STATUS_CAUSES: dict[int, Cause] = {
    401: "blocked",
    402: "paywall",
    403: "blocked",
    406: "blocked",
    407: "proxy",
    408: "server_error",
    429: "rate_limited",
    451: "blocked",
}


class FetchError(Exception):
    """For the cause `moved`, the detail is the address that was not followed."""

    def __init__(self, cause: Cause, detail: str = "", status: int | None = None) -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause, self.detail, self.status = cause, detail, status
        self.body = b""  # a service's own words for its refusal

    @property
    def is_transient(self) -> bool:
        return self.cause in TRANSIENT_CAUSES


class UnknownIssuerError(FetchError):
    """A `tls` failure that may be only a missing intermediate certificate."""


def status_error(status: int, is_challenge: bool = False) -> FetchError:
    usual = _STATUS_CAUSES.get(status, "server_error" if status >= 500 else "not_found")
    return FetchError("blocked" if is_challenge else usual, f"HTTP {status}", status)
