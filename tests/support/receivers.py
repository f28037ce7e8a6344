"""A real mail server and a real webhook, on loopback."""

import email
import email.policy
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller

from tests.support.waiting import free_port


class Mailbox:
    def __init__(self):
        self.port, self.received = free_port(), []
        self.url = f"mailto://127.0.0.1:{self.port}?from=atalaia@exemplo.test&to=plantao@exemplo.test"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def mail_server():
    mailbox = Mailbox()
    controller = Controller(mailbox, hostname="127.0.0.1", port=mailbox.port, ready_timeout=30)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()


class Webhook(ThreadingHTTPServer):
    """Keeps in `received` what it accepted and in `tried` everything. Clear `is_open` to make it hang."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/avisos"
        self.status, self.received, self.tried, self.paths = 200, [], [], []
        self.is_open = threading.Event()
        self.is_open.set()

    def handle_error(self, request, client_address):
        """A sender that was killed does not wait for its answer."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        payload, status = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.server.status
        self.server.paths.append(self.path)
        self.server.tried.append(payload)
        self.server.is_open.wait(60)
        if status == 200:
            self.server.received.append(payload)
        self.send_response(status)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def webhook_server():
    with Webhook() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.is_open.set()
            server.shutdown()
