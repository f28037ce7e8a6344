"""The connection to Elasticsearch or OpenSearch, through Elastic's official client."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args
from urllib.parse import unquote, urlsplit

from elastic_transport import HttpHeaders, TransportError, Urllib3HttpNode
from elasticsearch import ApiError, Elasticsearch, helpers

from ir.article import Document
from ir.errors import InputError
from ir.options import EngineOptions, IndexOptions

__all__ = ["ENGINE_ERRORS", "KINDS", "Engine", "EngineOptions", "IndexOptions", "Kind", "connect", "explain"]

Kind = Literal[
    "articles", "versions", "health", "saved", "requests", "forgotten", "incidents", "corrections", "portals"
]
KINDS: tuple[Kind, ...] = get_args(Kind)
ENGINE_ERRORS = (ApiError, TransportError, helpers.BulkIndexError, helpers.ScanError)
SNAPSHOT_REFUSAL = "snapshot_in_progress_exception"

_PRODUCT_HEADER = "x-elastic-product"
_REQUEST_TIMEOUT_SECONDS = 30
# Opened as needed. With too few, the desk's check of a frozen engine would wait behind the stuck searches.
_CONNECTIONS = 100
_PAGE = 1000


class _EitherServerNode(Urllib3HttpNode):
    """Speaks plain JSON, which every server takes.

    OpenSearch refuses the client's vendor media types, and so does an Elasticsearch older than the client.
    The client in turn refuses replies without Elastic's product header.
    """

    def perform_request(  # type: ignore[override]
        self, method: str, target: str, *, headers: HttpHeaders | None = None, **options: Any
    ) -> Any:
        if headers is not None:
            headers = headers.copy()
            for name in ("accept", "content-type"):
                if name in headers:
                    headers[name] = headers[name].replace("vnd.elasticsearch+", "").partition(";")[0]
        reply = super().perform_request(method, target, headers=headers, **options)
        reply.meta.headers[_PRODUCT_HEADER] = "Elasticsearch"
        # Elasticsearch attaches notices about its own set-up to replies; they are not ours to act on.
        reply.meta.headers.pop("warning", None)
        return reply


@dataclass(frozen=True)
class Engine:
    client: Elasticsearch
    index: IndexOptions
    address: str = ""  # for messages; holds no credentials

    @property
    def prefix(self) -> str:
        return self.index.prefix

    def alias(self, kind: str) -> str:
        return f"{self.prefix}-{kind}"

    def describe(self) -> str:
        """The server's product and version. Raises one of ENGINE_ERRORS when it does not answer as one."""
        info = self.client.options(request_timeout=10).info().body
        if not isinstance(info, dict) or not isinstance(version := info.get("version"), dict):
            raise TransportError("what answers there is neither Elasticsearch nor OpenSearch")
        product = "OpenSearch" if version.get("distribution") == "opensearch" else "Elasticsearch"
        return f"{product} {version.get('number')}"

    def is_available(self) -> bool:
        try:
            self.describe()
        except ENGINE_ERRORS:
            return False
        return True

    def scan(
        self, kind: str, query: Document | None = None, source: bool | Sequence[str] = True
    ) -> Iterator[Document]:
        """Every hit of the query as the index stood at the start, in no order and in constant memory."""
        body = {
            "query": query or {"match_all": {}},
            "_source": source if isinstance(source, bool) else list(source),
        }
        yield from helpers.scan(self.client, index=self.alias(kind), query=body, size=500, scroll="10m")

    def every(
        self,
        kind: str | Sequence[str],
        query: Document,
        source: bool | Sequence[str] = True,
        order: Sequence[Document] = (),
    ) -> Iterator[Document]:
        """The documents that match, by `order` and then by id. Unlike `scan`, a few cost one request."""
        body: Document = {
            "query": {"bool": {"filter": query}},
            "_source": source if isinstance(source, bool) else list(source),
            "sort": [*order, {"id": "asc"}],
            "size": _PAGE,
            "track_total_hits": False,
        }
        while True:
            hits = self.search(kind, body)["hits"]["hits"]
            yield from (hit["_source"] for hit in hits)
            if len(hits) < _PAGE:
                return
            body["search_after"] = hits[-1]["sort"]

    def distinct(self, kind: str, field: str, query: Document, size: int) -> Iterator[list[str]]:
        """The field's values in the documents that match, in order and `size` at a time."""
        page: Document = {"size": size, "sources": [{"value": {"terms": {"field": field}}}]}
        while True:
            body = {"query": query, "size": 0, "aggs": {"values": {"composite": page}}}
            found = self.search(kind, body)["aggregations"]["values"]
            if found["buckets"]:
                yield [bucket["key"]["value"] for bucket in found["buckets"]]
            if len(found["buckets"]) < size:
                return
            page["after"] = found["after_key"]

    def search(self, kind: str | Sequence[str], body: Document) -> Document:
        """Of one kind or several. A partial answer is a failure: it would pass for a complete one."""
        index = self.alias(kind) if isinstance(kind, str) else [self.alias(each) for each in kind]
        reply = self.client.search(index=index, body=body, allow_partial_search_results=False)
        return dict(reply.body)

    def close(self) -> None:
        self.client.close()


def connect(options: EngineOptions, index: IndexOptions) -> Engine:
    """Makes no request, so it works while the engine is away."""
    username, password = options.username, options.password
    if options.password_file:
        password = _read(options.password_file, "engine.password_file").strip()
    hosts = []
    for parts in map(urlsplit, options.urls):
        if parts.username:
            username, password = unquote(parts.username), unquote(parts.password or "")
        host = parts.netloc.rpartition("@")[2].rstrip(":")
        port = "" if parts.port else ":443" if parts.scheme == "https" else ":80"
        hosts.append(f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}")
    tls: dict[str, Any] = {}
    if options.ca_file and hosts[0].startswith("https"):
        _read(options.ca_file, "engine.ca_file")
        tls["ca_certs"] = str(options.ca_file)
    client = Elasticsearch(
        hosts,
        node_class=_EitherServerNode,
        # Encoded here, since the client takes only ASCII.
        basic_auth=b64encode(f"{username}:{password or ''}".encode()).decode() if username else None,
        request_timeout=_REQUEST_TIMEOUT_SECONDS,
        max_retries=len(hosts),
        connections_per_node=_CONNECTIONS,
        **tls,
    )
    return Engine(client, index, ", ".join(hosts))


def explain(error: Exception) -> str:
    """One of ENGINE_ERRORS in words, with what to do about it."""
    if isinstance(error, ApiError):
        if error.status_code == 401:
            return "the engine refused the login; check engine.username and engine.password"
        if error.status_code == 429:
            return f"the engine is overloaded or its disk is full; try again later ({error})"
        if error.error == SNAPSHOT_REFUSAL:
            return "the engine is still taking a snapshot; try again when it has ended, or cancel it"
        return f"the engine refused a request: {error}"
    if isinstance(error, helpers.BulkIndexError):
        return f"the engine refused {len(error.errors)} writes, the first with: {error.errors[0]}"[:600]
    cause = str(error.message) if isinstance(error, TransportError) else str(error)
    if "CERTIFICATE_VERIFY_FAILED" in cause:
        return "the engine's certificate is not trusted; name its authority in engine.ca_file"
    if "NO_CERTIFICATE_OR_CRL_FOUND" in cause:
        return "engine.ca_file holds no certificate; it must be in PEM form"
    if "WRONG_VERSION_NUMBER" in cause:
        return "the engine does not speak TLS; start engine.url with http://"
    if "Connection refused" in cause:
        return "the engine does not answer (connection refused); check that it runs, and engine.url"
    return f"the engine does not answer ({cause}); check that it runs, and engine.url"


def _read(path: Path, setting: str) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"{setting}: cannot read {path}: {error.strerror}") from error
