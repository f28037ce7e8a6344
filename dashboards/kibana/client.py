"""The three calls that we make to Kibana's public API."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

import requests

from dashboards.kibana.objects import Json, from_ndjson, to_ndjson
from dashboards.kibana.options import KibanaOptions
from ir.errors import AtalaiaError, InputError

MAX_IMPORT_BYTES = 25 * 1024 * 1024  # Kibana's own limit

_POLL_SECONDS = 2.0
_STATUS_TIMEOUT_SECONDS = 10
_TRANSFER_TIMEOUT_SECONDS = 120
_ERRORS_SHOWN = 10
_ADVICE = {
    401: "check kibana.username and kibana.password",
    403: "kibana.username must be allowed to manage saved objects",
    404: "check kibana.url, with its base path",
    413: "raise savedObjects.maxImportPayloadBytes in kibana.yml",
}


class KibanaError(AtalaiaError):
    """Kibana is away, or refused."""


class _NotYetError(KibanaError):
    """What a Kibana that is still starting does; waiting may mend it."""


@dataclass(frozen=True)
class Kibana:
    address: str  # holds no credentials
    _session: requests.Session
    _verify: str | bool

    def wait_until_available(self, seconds: float, tell: Callable[[str], None]) -> None:
        """`tell` hears each new reason for waiting."""
        deadline, told = time.monotonic() + seconds, None
        while True:
            try:
                return self._check_available()
            except _NotYetError as error:
                left = deadline - time.monotonic()
                if left <= 0:
                    raise
                if told != (told := str(error)):
                    tell(f"{told}. Waiting up to {left:.0f} s.")
                time.sleep(min(_POLL_SECONDS, left))

    def export_objects(self, kinds: Sequence[str]) -> list[Json]:
        """Every object of these kinds, and whatever they refer to."""
        wanted = {"type": list(kinds), "includeReferencesDeep": True, "excludeExportDetails": True}
        reply = self._call("POST", "/api/saved_objects/_export", json=wanted)
        try:
            return from_ndjson(reply.content.decode(errors="replace"), "its export")
        except InputError as error:
            raise KibanaError(f"what answers at {self.address} is not Kibana: {error}") from error

    def import_objects(self, objects: Sequence[Json]) -> None:
        upload = {"file": ("atalaia.ndjson", to_ndjson(objects).encode(), "application/ndjson")}
        result = self._json(self._call("POST", "/api/saved_objects/_import?overwrite=true", files=upload))
        # Kibana answers 200 even when it took nothing.
        if result.get("success") is not True or result.get("successCount") != len(objects):
            errors = [
                f"\n  {failure.get('type')} {failure.get('id')}: {_in_words(failure.get('error', {}))}"
                for failure in result.get("errors", [])[:_ERRORS_SHOWN]
            ]
            taken = result.get("successCount", 0)
            raise KibanaError(f"Kibana accepted {taken} of {len(objects)} objects{''.join(errors)}")

    def _check_available(self) -> None:
        status = self._json(self._call("GET", "/api/status", timeout=_STATUS_TIMEOUT_SECONDS))
        # A 200 alone also covers "degraded". While it starts, Kibana may give no level at all.
        level = status.get("status", {}).get("overall", {}).get("level", "starting")
        if level != "available":
            raise _NotYetError(f"Kibana at {self.address} is {level}")

    def _call(
        self, method: str, path: str, timeout: float = _TRANSFER_TIMEOUT_SECONDS, **content: Any
    ) -> requests.Response:
        try:
            reply = self._session.request(
                method,
                self.address + path,
                timeout=timeout,
                verify=self._verify,
                allow_redirects=False,
                **content,
            )
        except requests.exceptions.SSLError as error:
            raise KibanaError(
                f"no trusted TLS connection to Kibana at {self.address}; check kibana.url and kibana.ca_file"
            ) from error
        except requests.RequestException as error:
            raise _NotYetError(
                f"Kibana does not answer at {self.address}; check that it runs, and kibana.url"
            ) from error
        if reply.status_code == 200:
            return reply
        if reply.is_redirect:
            raise KibanaError(f"{self.address} redirects to {reply.headers['location']}; check kibana.url")
        advice = _ADVICE.get(reply.status_code) or _message(reply)
        kind = _NotYetError if reply.status_code >= 500 or reply.status_code == 429 else KibanaError
        raise kind(f"Kibana at {self.address} answered {reply.status_code}: {advice}")

    def _json(self, reply: requests.Response) -> Json:
        try:
            content = reply.json()
        except ValueError:
            content = None
        if not isinstance(content, dict) or not isinstance(content.get("status", {}), dict):
            raise _NotYetError(f"what answers at {self.address} is not Kibana, or is not ready")
        return content


@contextmanager
def connect(options: KibanaOptions) -> Iterator[Kibana]:
    for setting, path in (("password_file", options.password_file), ("ca_file", options.ca_file)):
        if path and not path.is_file():
            raise InputError(f"kibana.{setting}: there is no file {path}")
    parts = urlsplit(options.url)
    username, password = options.username, options.password
    if parts.username:
        username, password = unquote(parts.username), unquote(parts.password or "")
    if options.password_file:
        password = options.password_file.read_text(encoding="utf-8-sig", errors="replace").strip()
    address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"
    with requests.Session() as session:
        # Like the engine, Kibana is reached directly: a proxy meant for crawling must not see the login.
        session.trust_env = False
        session.headers["kbn-xsrf"] = "true"
        if username:
            session.auth = (username.encode(), (password or "").encode())  # type: ignore[assignment]
        yield Kibana(address, session, str(options.ca_file) if options.ca_file else True)


def _message(reply: requests.Response) -> str:
    try:
        return str(reply.json()["message"])[:500]
    except (ValueError, KeyError, TypeError):
        return reply.reason


def _in_words(error: Json) -> str:
    missing = [f"{other.get('type')} {other.get('id')}" for other in error.get("references", [])]
    detail = error.get("message") or ", ".join(missing)
    return f"{error.get('type')} ({detail})" if detail else str(error.get("type"))
