"""Makes a small installation with something in every store, and packs it into the file named.

`scripts/record-release` runs it with the release's own code and test support on the path.
"""

import json
import os
import shutil
import sqlite3
import sys
import tarfile
import tempfile
import threading
from contextlib import closing, nullcontext
from dataclasses import asdict, replace
from pathlib import Path

from django.conf import global_settings, settings
from django.utils import timezone

from atalaia.config.folder import write_default_config
from atalaia.config.portals import load_portals
from atalaia.context import Context
from crawler.outbox import Outbox
from crawler.state.database import open_state
from crawler.state.memory import PortalMemory
from crawler.state.records import Lead
from ir.health import read_health
from ir.urls import url_key
from ir.writer import Arrival
from tests.conftest import ENGINE_VARIABLE, private_node
from tests.support.alerting import add_alert
from tests.support.articles import make_article
from tests.support.collections import Collector
from tests.support.desk import PASSWORD, running_desk
from tests.support.installation import installation
from tests.support.portals import serving
from tests.support.receivers import webhook_server

SETTINGS = {
    "crawl": {"delay": "0s", "max_age": "9d", "contact": "plantao@exemplo.test"},
    "schedule": {"interval": "3h"},
    "desk": {"timezone": "America/Manaus", "allowed_hosts": ["mesa.exemplo.test"]},
}
EVERY_PORTAL_KEY = {
    "name": "Gazeta do Norte",
    "url": "https://gazeta.example/",
    "enabled": False,
    "city": "Londrina",
    "tags": ["norte", "diário"],
    "feeds": ["/feed"],
    "include": ["/noticia/"],
    "exclude": ["/esporte/"],
    "timezone": "America/Cuiaba",
    "delay": "2s",
    "selectors": {"title": "h1.manchete"},
    "verify_tls": False,
}
SEIZURE = {
    "title": "Polícia apreende 40 kg de maconha em Guaíra",
    "maintext": "A Polícia Militar apreendeu 40 kg de maconha em Guaíra (PR) e prendeu um homem por tráfico.",
}


def run(atalaia, *arguments):
    done = atalaia.run(*arguments)
    assert done.returncode == 0, done.stderr


def use(atalaia, portal, webhook):
    """Returns what a later release must find."""
    portal.has_feed = True
    portal.fill(3, old=1)
    atalaia.list_portals({"name": "Diário do Lago", "url": portal.url, "city": "Guaíra"}, EVERY_PORTAL_KEY)
    (atalaia.config / "settings.yaml").write_text(json.dumps(SETTINGS, indent=1))
    run(atalaia, "crawl")
    run(atalaia, "forget", "https://gazeta.example/noticia/esquecida")
    context, seizure = Context(atalaia.env), make_article(portal="Gazeta do Norte", **SEIZURE)
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    with running_desk(atalaia.engine, atalaia.folder) as desk:
        from dashboards.desk.alerts.loop import AlertLoop

        add_alert(desk.analyst, f"q=maconha&portal=Gazeta+do+Norte&relevant={seizure.id}", webhook)
        add_alert(desk.analyst, "topic=drogas&period=7d", frequency="daily")
        edited = replace(seizure, maintext=f"{seizure.maintext} Outros 2 suspeitos fugiram pelo rio.")
        context.writer(atalaia.engine).write([Arrival(seizure), Arrival(edited)])
        loop = AlertLoop(atalaia.engine, threading.Event())
        loop.round(timezone.now())
        loop.close()
        assert len(webhook.received) == 1
        collector = Collector(desk, desk.analyst)
        page = make_article(url="https://fora.example/relatorio", title="Relatório sobre a fronteira")
        collector.receive(collector.create("Fronteira", [seizure]), [page], watched=True)
        assert collector.overview()["Fronteira"]
        token = desk.token()
    run(atalaia, "backup", "backup")
    return {
        "password": PASSWORD,
        "token": token,
        "seizure": seizure.id,
        "health": [report.portal for report in read_health(atalaia.engine)],
        "portals": [asdict(each) for each in load_portals(atalaia.config / "portals.yaml")],
        "settings": {
            section: {key: getattr(getattr(context.settings, section), key) for key in keys}
            for section, keys in SETTINGS.items()
        },
        **leave_work_undone(atalaia, portal),
    }


def leave_work_undone(atalaia, portal):
    pending, rejected = make_article(), make_article()
    removed = next(article for article in atalaia.articles() if article.url.startswith(portal.url))
    lead = Lead(
        url=f"{portal.url}materia/1", key=url_key(f"{portal.url}materia/1"), origin="feed", parent="feed"
    )
    with closing(open_state(atalaia.data)) as database:
        outbox = Outbox(database)
        outbox.put(rejected, source_changed=True)
        outbox.reject(outbox.pending(1)[0], "the engine refused it")
        outbox.put(pending, source_changed=True)
        outbox.put_removal(removed.id, removed.url)
        PortalMemory(database, portal.url).save_lead(lead, urgent=True)
    return {"pending": pending.url, "rejected": rejected.url, "removed": removed.url, "lead": asdict(lead)}


def dump_indices(engine):
    indices = {}
    for name, index in engine.client.indices.get(index=f"{engine.prefix}-*").body.items():
        for own in ("uuid", "creation_date", "provided_name", "version", "replication"):
            index["settings"]["index"].pop(own, None)
        hits = engine.client.search(index=name, size=100)["hits"]["hits"]
        indices[name] = {"body": index, "documents": {hit["_id"]: hit["_source"] for hit in hits}}
    return json.dumps(indices, indent=1).replace(engine.prefix, "PREFIX")


def pack(atalaia, expected, target):
    folder = atalaia.folder / "packed"
    write_default_config(folder / "default-config")
    for name in ("config", "backup"):
        shutil.copytree(atalaia.folder / name, folder / name)
    (folder / "data" / "desk").mkdir(parents=True)
    shutil.copy(atalaia.data / "desk" / "secret-key", folder / "data" / "desk")
    for name in ("crawl.sqlite3", "desk/desk.sqlite3"):
        with closing(sqlite3.connect(atalaia.data / name)) as database:
            database.execute("VACUUM INTO ?", [str(folder / "data" / name)])
    (folder / "indices.json").write_text(dump_indices(atalaia.engine))
    (folder / "expected.json").write_text(json.dumps(expected, indent=1, default=str))
    with tarfile.open(target, "w:xz") as archive:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            assert os.fsencode(atalaia.folder) not in path.read_bytes(), path
            entry = tarfile.TarInfo(path.relative_to(folder).as_posix())
            entry.size = path.stat().st_size
            with path.open("rb") as file:
                archive.addfile(entry, file)


if __name__ == "__main__":
    named = os.environ.get(ENGINE_VARIABLE)
    with (
        nullcontext(named) if named else private_node() as url,
        tempfile.TemporaryDirectory() as scratch,
        installation(url, Path(scratch)) as atalaia,
        serving() as portal,
        webhook_server() as webhook,
    ):
        pack(atalaia, use(atalaia, portal, webhook), sys.argv[1])
