"""Records what is sent to the engine, and says what Elasticsearch would ask of each request."""

import http.client
import json
import re
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import urlsplit

from tests.support.elastic_stand_ins import Server

# Methods, path, the request's type in Elastic's client, and the privilege that allows it. A path's {parts}
# are the type's properties. "cluster:" marks a cluster privilege; None goes on with a search already allowed.
APIS = [
    ("GET HEAD", "", "Info", "cluster:monitor"),
    ("GET", "_cluster/health", "ClusterHealth", "cluster:monitor"),
    ("GET", "_cluster/health/{index}", "ClusterHealth", "cluster:monitor"),
    ("GET", "_nodes/stats/{metric}", "NodesStats", "cluster:monitor"),
    ("GET", "_tasks/{task_id}", "TasksGet", "cluster:monitor"),
    ("POST", "_tasks/{task_id}/_cancel", "TasksCancel", "cluster:manage"),
    ("POST", "_analyze", "IndicesAnalyze", "cluster:manage"),
    ("POST", "_search/scroll", "Scroll", None),
    ("DELETE", "_search/scroll", "ClearScroll", None),
    ("POST PUT", "_bulk", "Bulk", "write"),
    ("POST", "_mget", "Mget", "read"),
    ("POST", "_msearch", "Msearch", "read"),
    ("POST", "_mtermvectors", "Mtermvectors", "read"),
    ("POST", "_reindex", "Reindex", "write"),
    ("POST", "_aliases", "IndicesUpdateAliases", "manage"),
    ("GET", "_alias/{name}", "IndicesGetAlias", "manage"),
    ("HEAD", "_alias/{name}", "IndicesExistsAlias", "manage"),
    ("GET", "{index}", "IndicesGet", "manage"),
    ("HEAD", "{index}", "IndicesExists", "manage"),
    ("PUT", "{index}", "IndicesCreate", "manage"),
    ("DELETE", "{index}", "IndicesDelete", "manage"),
    ("GET", "{index}/_alias", "IndicesGetAlias", "manage"),
    ("GET", "{index}/_alias/{name}", "IndicesGetAlias", "manage"),
    ("PUT", "{index}/_alias/{name}", "IndicesPutAlias", "manage"),
    ("GET", "{index}/_mapping", "IndicesGetMapping", "manage"),
    ("PUT", "{index}/_mapping", "IndicesPutMapping", "manage"),
    ("GET", "{index}/_settings", "IndicesGetSettings", "manage"),
    ("GET", "{index}/_settings/{name}", "IndicesGetSettings", "manage"),
    ("PUT", "{index}/_settings", "IndicesPutSettings", "manage"),
    ("GET", "{index}/_stats/{metric}", "IndicesStats", "manage"),
    ("POST", "{index}/_refresh", "IndicesRefresh", "manage"),
    ("POST", "{index}/_flush", "IndicesFlush", "manage"),
    ("POST", "{index}/_forcemerge", "IndicesForcemerge", "manage"),
    ("POST", "{index}/_close", "IndicesClose", "manage"),
    ("POST", "{index}/_open", "IndicesOpen", "manage"),
    ("POST", "{index}/_analyze", "IndicesAnalyze", "manage"),
    ("POST", "{index}/_search", "Search", "read"),
    ("POST", "{index}/_msearch", "Msearch", "read"),
    ("POST", "{index}/_count", "Count", "read"),
    ("POST", "{index}/_mget", "Mget", "read"),
    ("POST", "{index}/_mtermvectors", "Mtermvectors", "read"),
    ("POST", "{index}/_termvectors", "Termvectors", "read"),
    ("GET", "{index}/_doc/{id}", "Get", "read"),
    ("HEAD", "{index}/_doc/{id}", "Exists", "read"),
    ("PUT", "{index}/_doc/{id}", "Index", "write"),
    ("PUT", "{index}/_create/{id}", "Create", "write"),
    ("DELETE", "{index}/_doc/{id}", "Delete", "write"),
    ("POST", "{index}/_update/{id}", "Update", "write"),
    ("POST PUT", "{index}/_bulk", "Bulk", "write"),
    ("POST", "{index}/_update_by_query", "UpdateByQuery", "write"),
    ("POST", "{index}/_delete_by_query", "DeleteByQuery", "write"),
    ("GET", "_security/user/{username}", "SecurityGetUser", "cluster:manage_security"),
    ("PUT", "_security/user/{username}", "SecurityPutUser", "cluster:manage_security"),
    ("PUT", "_security/user/{username}/_password", "SecurityChangePassword", "cluster:manage_security"),
    ("PUT", "_security/role/{name}", "SecurityPutRole", "cluster:manage_security"),
    ("PUT", "_snapshot/{name}", "SnapshotCreateRepository", "cluster:manage"),
    ("GET", "_slm/policy/{policy_id}", "SlmGetLifecycle", "cluster:manage_slm"),
    ("PUT", "_slm/policy/{policy_id}", "SlmPutLifecycle", "cluster:manage_slm"),
]
# The types that hold the body under one property, and not spread among their own.
_BODY_PROPERTY = {
    "IndicesPutSettings": "settings",
    "SnapshotCreateRepository": "repository",
    "Index": "document",
    "Create": "document",
}


@dataclass
class Recorder(Server):
    """Passes every request on to the real engine."""

    upstream: str = ""

    def answer(self, request):
        headers = {k: v for k, v in request.headers.items() if k in ("accept", "content-type")}
        with closing(http.client.HTTPConnection(urlsplit(self.upstream).netloc, timeout=120)) as engine:
            engine.request(request.method, request.target, request.body or None, headers)
            reply = engine.getresponse()
            kept = {k: v for k in ("content-type", "x-elastic-product") if (v := reply.getheader(k))}
            return reply.status, reply.read(), kept


@dataclass
class Call:
    api: str
    privilege: str | None
    indices: set
    literals: list  # (TypeScript type, value)


def describe(request):
    for methods, path, api, privilege in APIS:
        pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path).replace("<index>", "<index>(?!_)")
        if request.method in methods.split() and (found := re.fullmatch(pattern, request.path.strip("/"))):
            parameters = found.groupdict() | {
                name: _typed(name, text) for name, text in request.query.items()
            }
            lines = [json.loads(line) for line in request.body.split(b"\n") if line]
            named = {"alias": parameters.get("name")} if "Alias" in api else {}
            literals = list(_literals(api, parameters, lines))
            return Call(api, privilege, set(_indices([named, *(value for _, value in literals)])), literals)
    raise AssertionError(
        f"{request.method} {request.path} is new: check it on Elasticsearch and add it to APIS"
    )


def _typed(name, text):
    if name in ("expand_wildcards", "features"):
        return text.split(",")
    return json.loads(text) if re.fullmatch(r"true|false|-?\d+", text) else text


def _literals(api, parameters, lines):
    if api == "Bulk":
        yield "BulkRequest", parameters
        rest = iter(lines)
        for action in rest:
            yield "BulkOperationContainer", action
            content = None if "delete" in action else next(rest)
            if "update" in action:
                yield "BulkUpdateAction", content
    elif api == "Msearch":
        yield "MsearchRequest", parameters
        yield from (("MsearchMultisearchHeader", header) for header in lines[::2])
        yield from (("SearchSearchRequestBody", body) for body in lines[1::2])
    else:
        body = lines[0] if lines else {}
        yield f"{api}Request", parameters | ({_BODY_PROPERTY[api]: body} if api in _BODY_PROPERTY else body)


def _indices(value, key=None):
    """Every index or alias that a request names, in its path or its body."""
    if isinstance(value, dict):
        yield from value if key == "aliases" else ()
        for name in value.keys() - {"mappings", "query"}:  # there, the same words name our fields
            yield from _indices(value[name], name)
    elif isinstance(value, list):
        for inner in value:
            yield from _indices(inner, key)
    elif isinstance(value, str) and key in ("index", "_index", "indices", "alias"):
        yield from value.split(",")


def shape(value):
    """Equal for values that a type checker cannot tell apart. Only short words can be members of an enum."""
    if isinstance(value, dict):
        return frozenset((key, shape(inner)) for key, inner in value.items())
    if isinstance(value, list):
        return "list", frozenset(map(shape, value))
    return value if isinstance(value, str) and re.fullmatch("[A-Za-z_]{1,24}", value) else type(value)
