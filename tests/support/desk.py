"""A desk served from the test's own process, so that a test can use its pages and its models together.

Importing this module configures Django: import it before any of the desk's models.
"""

import os
import threading
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import lxml.html
from django.conf import settings
from django.db import connections
from django.test import Client
from waitress import wasyncore

from atalaia.context import Context
from atalaia.desk import runtime_of
from dashboards.desk import startup
from dashboards.desk.runtime import Runtime
from dashboards.desk.server import listen
from tests.support.waiting import free_port

PASSWORD = "araucaria-de-teste"

# Playwright keeps an event loop in the test's thread, which Django would take for an async view.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
# Django also keeps a second connection for that loop, which would stay on an earlier test's database.
connections._connections = threading.local()
startup.configure(Runtime(data_dir=Path(os.devnull)), secret_key="until a desk is opened")
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

_migrated = []


class Desk:
    def __init__(self, runtime):
        self.runtime, self.engine, self.url = runtime, runtime.engine, runtime.options.url
        self.analyst = self.add_user("ana")
        self.admin = self.add_user("chefe", role="admin")

    def add_user(self, username, **fields):
        from dashboards.desk.models import User

        user = User(username=username, **fields)
        user.set_password(PASSWORD)
        user.save()
        return user

    def client(self, user=None, **options):
        """Django's test client, logged in as `user` or else as the analyst."""
        client = self.visitor(**options)
        client.force_login(user or self.analyst)
        return client

    def visitor(self, **options):
        return Client(**{"SERVER_NAME": "127.0.0.1"} | options)

    def token(self, user=None):
        from dashboards.desk.models import Token

        return Token.issue(user or self.analyst, "teste")

    def cookie(self, user=None):
        """A session, in the form that Playwright's `add_cookies` takes."""
        name = settings.SESSION_COOKIE_NAME
        return {"name": name, "value": self.client(user).cookies[name].value, "url": self.url}


@contextmanager
def running_desk(engine, folder, environment=None, **options):
    """`folder` holds config/ and data/, as an Installation's does. `options` are DeskOptions fields."""
    folders = {"ATALAIA_CONFIG": str(folder / "config"), "ATALAIA_DATA": str(folder / "data")}
    runtime = runtime_of(Context(folders | (environment or {})), engine)
    runtime = replace(runtime, options=replace(runtime.options, port=free_port(), **options))
    _open(runtime)
    server = listen(runtime.options)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield Desk(runtime)
    finally:
        server.task_dispatcher.shutdown()
        with server.trigger.lock:  # holds the server's loop back until the wake-up has been written
            server.trigger.thunks.append(lambda: wasyncore.close_all(server._map))
            server.trigger.pull_trigger()
        thread.join(10)
        connections.close_all()


def _open(runtime):
    """Migrates once per process; later desks start from a copy of that database."""
    database = runtime.folder / startup.DATABASE_FILE
    if _migrated and not database.exists():
        runtime.folder.mkdir(parents=True, exist_ok=True)
        database.write_bytes(_migrated[0])
    is_new = not database.exists() and not runtime.options.database_url
    startup.open_desk(runtime)
    if is_new:
        connections.close_all()
        _migrated.append(database.read_bytes())


def filled(page, action, **typed):
    """What a browser would send from the page's form with that action (None: the one that names none)."""
    (form,) = [f for f in lxml.html.fromstring(page.text).forms if f.get("action") == action]
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    return {name: value for name, value in (fields | typed).items() if value is not None}
