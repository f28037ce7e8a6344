"""A loopback gateway in front of the real engine, which can ask for a login, speak TLS or misbehave."""

import threading
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

BUSY = b'{"error": {"type": "rejected_execution_exception", "reason": "busy"}, "status": 429}'
REFUSED = b'{"error": {"type": "security_exception", "reason": "no"}, "status": 401}'


class Gateway(ThreadingHTTPServer):
    mode = "open"  # or "away" (drops every connection), "busy" (429 to writes), "mute" (writes, then drops)
    authorization = None

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        mode, is_write = self.server.mode, "_bulk" in self.path
        if mode == "away":
            return
        if self.server.authorization not in (None, self.headers.get("Authorization")):
            self.answer(401, REFUSED)
        elif mode == "busy" and is_write:
            self.answer(429, BUSY)
        else:
            connection = HTTPConnection(self.server.engine, timeout=120)
            try:
                connection.request(self.command, self.path, body, dict(self.headers))
                reply = connection.getresponse()
                if not (mode == "mute" and is_write):
                    self.answer(reply.status, reply.read())
            finally:
                connection.close()

    do_GET = do_POST = do_PUT = do_DELETE = do_HEAD = relay

    def answer(self, status, body):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *args):
        pass


@contextmanager
def gateway(engine_url, tls=None):
    with Gateway(("127.0.0.1", 0), _Handler) as server:
        server.engine = urlsplit(engine_url).netloc
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
