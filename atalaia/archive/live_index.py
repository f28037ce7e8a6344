"""Reads a news-please index from a running Elasticsearch or OpenSearch, changing nothing in it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
from requests.auth import HTTPBasicAuth

from atalaia.archive.sources import Entry
from ir.article import Document
from ir.errors import AtalaiaError, InputError
from ir.urls import is_web_url

_PAGE_SIZE = 500
_KEEP_ALIVE = "15m"
_TIMEOUT_SECONDS = (10, 120)


class LiveIndex:
    """Oldest download first, together with `<index>-archive`, so that versions arrive in order.

    It uses plain HTTP: such servers are often several releases older than the official client accepts.
    """

    def __init__(self, url: str, ca_file: Path | None = None, password: str | None = None) -> None:
        parts = urlsplit(url) if is_web_url(url) else None
        path, _, self._index = parts.path.rstrip("/").rpartition("/") if parts else ("", "", "")
        if parts is None or not self._index or self._index.startswith("_"):
            raise InputError("name the server and the index, like http://localhost:9200/news-please")
        self._server = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"
        self._login = None
        if parts.username:
            user, secret = unquote(parts.username), password or unquote(parts.password or "")
            self._login = HTTPBasicAuth(
                user.encode(), secret.encode()
            )  # as text, it would be sent in Latin-1
        self._verify = str(ca_file) if ca_file else True
        self.fingerprint = f"{self._server}/{self._index}"

    def count(self, after: int | None) -> int:
        self._ask("GET", f"{self._index}/_count")  # only the archive may be missing
        return int(self._ask("POST", self._both("_count"), {"query": _since(after)})["count"])

    def entries(self, after: int | None) -> Iterator[Entry]:
        is_ordered = self._has_download_dates()
        order = {"date_download": {"order": "asc", "missing": "_first", "unmapped_type": "date"}}
        body = {"query": _since(after), "size": _PAGE_SIZE, "sort": [order if is_ordered else "_doc"]}
        page = self._ask("POST", self._both("_search") + f"&scroll={_KEEP_ALIVE}", body)
        try:
            while hits := page["hits"]["hits"]:
                for hit in hits:
                    millis = hit["sort"][0] if is_ordered else 0
                    position = millis if isinstance(millis, int) and millis > 0 else None
                    yield Entry(f"{hit['_index']}/{hit['_id']}", hit.get("_source"), position)
                cursor = {"scroll": _KEEP_ALIVE, "scroll_id": page["_scroll_id"]}
                page = self._ask("POST", "_search/scroll", cursor)
        finally:
            with suppress(AtalaiaError):  # it expires by itself
                self._ask("DELETE", "_search/scroll", {"scroll_id": [page.get("_scroll_id")]})

    def _has_download_dates(self) -> bool:
        """An index made without news-please's mapping holds its dates as text, which cannot be sorted."""
        reply = self._ask("GET", self._both("_field_caps") + "&fields=date_download")
        return set(reply.get("fields", {}).get("date_download", ())) == {"date"}

    def _both(self, action: str) -> str:
        return f"{self._index},{self._index}-archive/{action}?ignore_unavailable=true"

    def _ask(self, method: str, path: str, body: Document | None = None) -> Document:
        url, name = f"{self._server}/{path}", self.fingerprint
        try:
            reply = requests.request(
                method, url, json=body, auth=self._login, verify=self._verify, timeout=_TIMEOUT_SECONDS
            )
        except requests.exceptions.SSLError as error:
            raise AtalaiaError(f"{name}: its certificate is not trusted; add --ca-file") from error
        except requests.RequestException as error:
            raise AtalaiaError(f"{name} does not answer ({type(error).__name__})") from error
        if reply.status_code in (401, 403):
            raise InputError(f"{name} refused the login; write it like https://user:password@host:9200/index")
        if "index_not_found_exception" in reply.text[:500] and not reply.ok:
            raise InputError(f"{self._server} has no index named {self._index}")
        try:
            answer = reply.json()
        except ValueError:
            answer = None
        if not isinstance(answer, dict) or (path.endswith("_count") and reply.ok and "count" not in answer):
            raise InputError(f"{name} is not an Elasticsearch or OpenSearch index (HTTP {reply.status_code})")
        if not reply.ok or answer.get("timed_out") or answer.get("_shards", {}).get("failed"):
            cause = answer.get("error") or answer.get("_shards")
            raise AtalaiaError(f"{name} did not give all that was asked: {str(cause)[:300]}")
        return answer


def _since(millis: int | None) -> Document:
    if millis is None:
        return {"match_all": {}}
    return {"range": {"date_download": {"gte": millis, "format": "epoch_millis"}}}
