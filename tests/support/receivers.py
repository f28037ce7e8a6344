"""A real mail server and a real webhook, on loopback."""

import asyncio
import email
import email.policy
import json
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.waiting import free_port


def certify(ca_file):
    """A server's TLS context for 127.0.0.1. The authority that signed it is written to `ca_file`."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.cert_pem.write_to_path(ca_file)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return context


class Mailbox:
    """`answers` has what to reply for a recipient, and `delay_seconds` holds back each confirmation."""

    def __init__(self):
        self.port, self.received = free_port(), []
        self.answers, self.asked, self.reached, self.logins, self.delay_seconds = {}, [], [], [], 0
        self.url = f"mailto://127.0.0.1:{self.port}?from=atalaia@exemplo.test&to=plantao@exemplo.test"

    def log_in(self, server, session, envelope, mechanism, login):
        self.logins.append((login.login.decode(), login.password.decode()))
        return AuthResult(success=login.password == b"certa", handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.asked.append(address)
        if address not in self.answers:
            envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        self.reached += envelope.rcpt_tos
        await asyncio.sleep(self.delay_seconds)
        return "250 OK"


@contextmanager
def mail_server(**options):
    """`options` are aiosmtpd's. The password that it takes is "certa"."""
    mailbox = Mailbox()
    controller = Controller(
        mailbox,
        hostname="127.0.0.1",
        port=mailbox.port,
        ready_timeout=30,
        authenticator=mailbox.log_in,
        **options,
    )
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()


class Webhook(ThreadingHTTPServer):
    """Keeps in `received` what it accepted and in `tried` everything. Clear `is_open` to make it hang.

    `answer` may give the status, headers and JSON body for a path and payload.
    """

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answer = lambda path, payload: None
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/avisos"
        self.status, self.received, self.tried, self.paths = 200, [], [], []
        self.is_open = threading.Event()
        self.is_open.set()

    def handle_error(self, request, client_address):
        """A sender that was killed does not wait for its answer."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        payload = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers, body = self.server.answer(self.path, payload) or (self.server.status, {}, {})
        self.server.paths.append(self.path)
        self.server.tried.append(payload)
        self.server.is_open.wait(60)
        if status == 200:
            self.server.received.append(payload)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        self.server.paths.append(f"GET {self.path}")
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def webhook_server(tls=None):
    with Webhook(tls) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.is_open.set()
            server.shutdown()
