"""Gives the demo a config, a data folder and an index prefix of its own, and serves its portals."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import yaml

from atalaia.config.folder import find_config_dir, write_default_config
from atalaia.config.portals import load_portals
from atalaia.config.settings import load_settings
from atalaia.demo import account
from atalaia.demo.news import PORTALS
from atalaia.demo.site import Site, make_server
from atalaia.files import write_atomically
from ir.errors import InputError

_NOT_SHARED = ("ATALAIA_DESK_DATABASE", "ATALAIA_ENGINE_PORT")


def demo_environment(environment: Mapping[str, str]) -> dict[str, str]:
    settings = load_settings(find_config_dir(environment), environment)
    folder = settings.data / "demo"
    # A proxy could not reach portals that live on this machine.
    direct = ",".join(filter(None, [environment.get("no_proxy") or environment.get("NO_PROXY"), "127.0.0.1"]))
    return {name: value for name, value in environment.items() if not name.startswith(_NOT_SHARED)} | {
        "ATALAIA_CONFIG": str(folder / "config"),
        "ATALAIA_DATA": str(folder),
        "ATALAIA_INDEX_PREFIX": f"{settings.index.prefix}-demo",
        "ATALAIA_DESK_PORT": str(settings.desk.port),
        "no_proxy": direct,
        "NO_PROXY": direct,
    }


def write_demo_config(environment: Mapping[str, str]) -> None:
    folder = Path(environment["ATALAIA_CONFIG"])
    folder.mkdir(parents=True, exist_ok=True)
    # Written first, so that the default list of real portals never lands here.
    if not (folder / "portals.yaml").exists():
        _write(folder / "portals.yaml", {"portals": []})
    settings = {"data": environment["ATALAIA_DATA"], "index": {"prefix": environment["ATALAIA_INDEX_PREFIX"]}}
    _write(folder / "settings.yaml", settings | {"desk": {"allow_private_portals": True}})
    write_default_config(folder)


@contextmanager
def serve_demo(config_dir: Path) -> Iterator[None]:
    """Serves the portals, on the ports of the last run where they are free, and lists them."""
    path, ports = config_dir / "portals.yaml", {}
    with suppress(InputError):
        ports = {portal.name: urlsplit(portal.url).port or 0 for portal in load_portals(path)}
    with ExitStack() as stack:
        listed = []
        makers: dict[str, Callable[[int], ThreadingHTTPServer]] = {
            name: partial(make_server, Site(name, datetime.now(UTC))) for name in PORTALS
        }
        for name, make in (makers | {account.NAME: account.make_account_server}).items():
            try:
                server = stack.enter_context(make(ports.get(name, 0)))
            except OSError:
                server = stack.enter_context(make(0))
            threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
            stack.callback(server.shutdown)
            listed.append({"name": name, "url": f"http://127.0.0.1:{server.server_port}/", "delay": "50ms"})
        listed[-1] |= {"url": listed[-1]["url"].rstrip("/") + account.PATH, "kind": "mastodon"}
        _write(path, {"portals": listed})
        yield


def _write(path: Path, content: object) -> None:
    dumped = yaml.safe_dump(content, allow_unicode=True, width=math.inf)  # a folded path would be refused
    text = "# Written anew each time the demo starts.\n" + dumped
    write_atomically(path, text.encode())
