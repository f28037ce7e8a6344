"""Loopback servers for what the test engine lacks: Kibana's API, and Elasticsearch's users and snapshots.

They answer as Elastic documents these APIs. Nothing about searching or indexing is imitated here.
"""

import base64
import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from email import policy
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit


@dataclass
class Request:
    method: str
    target: str
    headers: dict
    body: bytes

    @property
    def path(self):
        return unquote(urlsplit(self.target).path)

    @property
    def query(self):
        return {key: values[0] for key, values in parse_qs(urlsplit(self.target).query).items()}

    @property
    def login(self):
        scheme, _, token = self.headers.get("authorization", "").partition(" ")
        return tuple(base64.b64decode(token).decode().split(":", 1)) if scheme == "Basic" else None


@dataclass
class Server:
    url: str = ""
    requests: list = field(default_factory=list)
    # (pattern of "METHOD /path", reply): each answers one matching request in place of the usual reply.
    faults: list = field(default_factory=list)
    headers = {}

    def answer(self, request):
        """The status, the body (JSON unless it is bytes) and, optionally, headers."""
        raise NotImplementedError


@contextmanager
def serving(server, tls=None):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def respond(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            request = Request(self.command, self.path, {k.lower(): v for k, v in self.headers.items()}, body)
            server.requests.append(request)
            fault = next(
                (f for f in server.faults if re.match(f[0], f"{request.method} {request.path}")), None
            )
            if fault:
                server.faults.remove(fault)
            status, content, *headers = (fault and fault[1]) or server.answer(request)
            content = content if isinstance(content, bytes) else json.dumps(content).encode()
            self.send_response(status)
            standard = {"content-type": "application/json", "content-length": str(len(content))}
            for name, value in (standard | server.headers | dict(*headers)).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        if tls:
            listener.socket = tls.wrap_socket(listener.socket, server_side=True)
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{listener.server_port}"
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            listener.shutdown()


@dataclass
class KibanaStandIn(Server):
    login: tuple = ("elastic", "senha-çã")
    objects: dict = field(default_factory=dict)  # by (type, id)

    @property
    def imports(self):
        return [request for request in self.requests if request.path.endswith("/_import")]

    def save(self, saved):
        now = f"2026-01-01T00:00:00.{len(self.requests):03d}Z"
        stamps = {
            "created_at": now,
            "updated_at": now,
            "updated_by": "u_1",
            "version": f"Wz{len(self.requests)}",
        }
        self.objects.pop((saved["type"], saved["id"]), None)
        self.objects[saved["type"], saved["id"]] = {"references": []} | saved | stamps

    def answer(self, request):
        if request.login != self.login and (request.login or request.path != "/api/status"):
            return 401, {"statusCode": 401, "error": "Unauthorized", "message": "security_exception"}
        if request.method == "POST" and "kbn-xsrf" not in request.headers:
            return 400, {"statusCode": 400, "message": "Request must contain a kbn-xsrf header."}
        match request.method, request.path:
            case "GET", "/api/status":
                return 200, {"status": {"overall": {"level": "available"}}}
            case "POST", "/api/saved_objects/_export":
                return self._export(json.loads(request.body))
            case "POST", "/api/saved_objects/_import":
                return self._import(request)
        return 404, {"statusCode": 404, "error": "Not Found", "message": "Not Found"}

    def _export(self, wanted):
        keys = [key for key in self.objects if key[0] in wanted["type"]]
        for key in keys if wanted.get("includeReferencesDeep") else ():
            named = {(other["type"], other["id"]) for other in self.objects[key]["references"]}
            keys += named.intersection(self.objects).difference(keys)
        lines = [json.dumps(self.objects[key], ensure_ascii=False) for key in keys]
        if not wanted.get("excludeExportDetails"):
            lines.append(json.dumps({"exportedCount": len(keys)}))
        return 200, "\n".join(lines).encode(), {"content-type": "application/ndjson"}

    def _import(self, request):
        head = f"Content-Type: {request.headers['content-type']}\r\n\r\n".encode()
        (part,) = BytesParser(policy=policy.HTTP).parsebytes(head + request.body).iter_parts()
        if (
            part.get_param("name", header="content-disposition") != "file"
            or part.get_filename()[-7:] != ".ndjson"
        ):
            return 400, {"statusCode": 400, "message": "Invalid file extension"}
        objects = [json.loads(line) for line in part.get_payload(decode=True).split(b"\n") if line.strip()]
        keys = {(saved["type"], saved["id"]) for saved in objects}
        if len(keys) < len(objects):
            return 400, {"statusCode": 400, "message": "Non-unique import objects detected"}
        errors = []
        for saved in objects:
            key = {"type": saved["type"], "id": saved["id"]}
            checked = [r for r in saved.get("references", []) if r["type"] in ("index-pattern", "search")]
            if missing := [r for r in checked if (r["type"], r["id"]) not in keys | self.objects.keys()]:
                errors.append(key | {"error": {"type": "missing_references", "references": missing}})
            elif tuple(key.values()) in self.objects and request.query.get("overwrite") != "true":
                errors.append(key | {"error": {"type": "conflict"}})
        if errors:
            return 200, {"success": False, "successCount": len(objects) - len(errors), "errors": errors}
        for saved in objects:
            self.save(saved)
        return 200, {"success": True, "successCount": len(objects)}


def refusal(status, kind):
    cause = {"type": kind, "reason": kind.replace("_", " ")}
    return status, {"error": cause | {"root_cause": [cause]}, "status": status}


@dataclass
class SecurityStandIn(Server):
    password: str = "bootstrap"
    users: dict = field(
        default_factory=lambda: {
            "elastic": {"roles": ["superuser"]},
            "kibana_system": {"roles": ["kibana_system"]},
        }
    )
    roles: dict = field(default_factory=dict)
    repositories: dict = field(default_factory=dict)
    policies: dict = field(default_factory=dict)
    headers = {"x-elastic-product": "Elasticsearch"}

    def answer(self, request):
        if request.login != ("elastic", self.password):
            return refusal(401, "security_exception")
        body = json.loads(request.body or "{}")
        if len(body.get("password", "long enough")) < 6:
            return refusal(400, "validation_exception")
        match "GET" if request.method == "GET" else "PUT", request.path.strip("/").split("/"):
            case "GET", [""]:
                return 200, {"version": {"number": "9.5.7", "build_flavor": "default"}}
            case "GET", ["_security", "user", name]:
                return (
                    (200, {name: {"roles": self.users[name]["roles"]}}) if name in self.users else (404, {})
                )
            case "PUT", ["_security", "user", name] if name not in ("elastic", "kibana_system"):
                self.users[name] = body
            case "PUT", ["_security", "user", name, "_password"] if name in self.users:
                self.users[name]["password"] = body["password"]
            case "PUT", ["_security", "role", name]:
                self.roles[name] = body
            case "PUT", ["_snapshot", name]:
                self.repositories[name] = body
            case "GET", ["_slm", "policy", name]:
                if name not in self.policies:
                    return refusal(404, "resource_not_found_exception")
                return 200, {name: {"policy": self.policies[name]}}
            case "PUT", ["_slm", "policy", name] if body["repository"] in self.repositories:
                self.policies[name] = body
            case _:
                return refusal(400, "illegal_argument_exception")
        return 200, {"acknowledged": True}
