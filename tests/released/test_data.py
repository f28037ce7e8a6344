"""Data stored by a release opens whole. sample.py made it, with that release's code."""

import json
import shutil
import sqlite3
import tarfile
import threading
from contextlib import closing
from dataclasses import asdict

import pytest
from django.conf import global_settings
from django.test import override_settings
from django.utils import timezone

from atalaia.config.portals import load_portals
from atalaia.context import Context
from atalaia.desk import open_desk
from crawler.state.database import open_state
from crawler.state.memory import PortalMemory
from dashboards.desk.encryption import read_keys, unsealed
from ir.indices import articles_identity
from ir.writer import Arrival
from tests.released.releases import RELEASES
from tests.support.alerting import announced
from tests.support.articles import make_article
from tests.support.desk import running_desk
from tests.support.receivers import webhook_server

CRAWL_STATE, DESK_DATABASE = "crawl.sqlite3", "desk/desk.sqlite3"
# Django's and SQLite's own records of the schema.
BOOKKEEPING = ("sqlite_", "auth_", "django_migrations", "django_content_type")


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def sample(request, tmp_path):
    folder = tmp_path / "released"
    with tarfile.open(request.param / "installation.tar.xz") as archive:
        for entry in archive:
            (folder / entry.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / entry.name).write_bytes(archive.extractfile(entry).read())
    return folder


@pytest.fixture
def expected(sample):
    return json.loads((sample / "expected.json").read_text())


@pytest.fixture
def indices(sample, atalaia):
    return json.loads((sample / "indices.json").read_text().replace("PREFIX", atalaia.engine.prefix))


@pytest.fixture
def upgraded(sample, indices, atalaia):
    """The release's installation, about to be opened by today's code."""
    shutil.rmtree(atalaia.config)
    for name in ("config", "data"):
        shutil.copytree(sample / name, atalaia.folder / name)
    for name, index in indices.items():
        atalaia.engine.client.indices.create(index=name, body=index["body"])
        for key, document in index["documents"].items():
            atalaia.engine.client.index(index=name, id=key, body=document, refresh=True)
    return atalaia


def as_json(value):
    return json.loads(json.dumps(value, default=str))


def within(found, wanted):
    """What was found, less the keys that later releases have added."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        return {key: within(found[key], wanted[key]) for key in wanted.keys() & found.keys()}
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        return list(map(within, found, wanted))
    return found


def rows_of(path):
    """With the secrets as they were before they were encrypted."""
    keys = read_keys(path.parent)

    def opened(row):
        return {
            name: unsealed(cell, keys) if isinstance(cell, str) else cell for name, cell in dict(row).items()
        }

    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        tables = [
            row["name"] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {
            table: [opened(row) for row in database.execute(f'SELECT * FROM "{table}"')]
            for table in tables
            if not table.startswith(BOOKKEEPING)
        }


def lost_rows(released, opened):
    now = rows_of(opened)
    return [
        (table, row)
        for table, rows in rows_of(released).items()
        for row in rows
        if not any(within(other, row) == row for other in now.get(table, ()))
    ]


def assert_documents_whole(engine, indices):
    for index in indices.values():
        (alias,) = index["body"]["aliases"]
        found = {hit["_id"]: hit["_source"] for hit in engine.scan(alias.removeprefix(f"{engine.prefix}-"))}
        assert within(found, index["documents"]) == index["documents"]


def assert_desk_works(atalaia, expected, monkeypatch):
    monkeypatch.setattr("tests.support.desk.Desk.add_user", lambda *_, **__: None)  # it has its accounts
    with running_desk(atalaia.engine, atalaia.folder) as desk, webhook_server() as webhook:
        from dashboards.desk.alerts.loop import AlertLoop
        from dashboards.desk.alerts.models import Channel

        analyst = desk.visitor()
        with override_settings(PASSWORD_HASHERS=global_settings.PASSWORD_HASHERS):
            analyst.post("/entrar/", {"username": "ana", "password": expected["password"]})
        for path, words in {
            "/salvas/": ["Plantão", "maconha", "Gazeta do Norte", "1 marcação"],
            "/alertas/": ["Plantão", "Canal 1", "Resumo diário às 07:00"],
            "/colecoes/1/": ["40 kg de maconha", "Relatório sobre a fronteira"],
            "/colecoes/1/pedidos/": ["fora.example"],
            f"/noticia/{expected['seizure']}/": ["Versão 2", "fugiram pelo rio"],
        }.items():
            page = analyst.get(path).text
            assert [word for word in words if word not in page] == [], path
        program = desk.visitor(headers={"Authorization": f"Bearer {expected['token']}"})
        assert expected["seizure"] in program.get("/api/articles", {"q": "maconha"}).text
        assert all(
            name in json.dumps(program.get("/api/health").json(), ensure_ascii=False)
            for name in expected["health"]
        )

        # The alert is silent on what it has told, and still tells of what is new.
        Channel.objects.update(url=webhook.url)
        title = "Estufa de maconha é achada em Londrina"
        news = make_article(url="https://gazeta.example/estufa", portal="Gazeta do Norte", title=title)
        Context(atalaia.env).writer(atalaia.engine).write([Arrival(news)])
        loop = AlertLoop(atalaia.engine, threading.Event())
        loop.round(timezone.now())
        loop.close()
        assert announced(webhook) == [[news.id]]


def test_the_config_means_what_it_meant(sample, expected, atalaia):
    context = Context({"ATALAIA_CONFIG": str(sample / "config"), "ATALAIA_DATA": str(atalaia.data)})
    portals = [asdict(portal) for portal in load_portals(sample / "config" / "portals.yaml")]
    found = as_json({"portals": portals, "settings": asdict(context.settings)})
    for part, values in found.items():
        assert within(values, expected[part]) == expected[part]
    for folder in ("config", "default-config"):  # `check` is offline
        done = atalaia.run("check", env=atalaia.env | {"ATALAIA_CONFIG": str(sample / folder)})
        assert done.returncode == 0, done.stderr


def test_the_crawl_state_keeps_every_row_and_delivers_its_outbox(sample, expected, upgraded):
    home = expected["portals"][0]["url"]
    with closing(open_state(upgraded.data, verify=True)) as database:
        leads = [asdict(lead) for lead in PortalMemory(database, home).leads(urgent_only=True)]
    assert within(leads, [expected["lead"]]) == [expected["lead"]]
    assert lost_rows(sample / "data" / CRAWL_STATE, upgraded.data / CRAWL_STATE) == []

    upgraded.list_portals()  # the sample's portal is gone, and its port may be anybody's
    crawled = upgraded.run("crawl")
    assert crawled.returncode == 0, crawled.stderr
    assert "filling it again" not in crawled.stderr
    stored = {article.url: article for article in upgraded.articles()}
    assert expected["pending"] in stored and stored[expected["removed"]].date_removed
    assert [row["url"] for row in upgraded.json_lines("quarantine", "list", "--json")] == [
        expected["rejected"]
    ]
    assert upgraded.run("quarantine", "retry").returncode == 0
    assert expected["rejected"] in {article.url for article in upgraded.articles()}


def test_the_indices_keep_every_document_and_can_be_reindexed(indices, expected, upgraded):
    identity = articles_identity(upgraded.engine)
    assert [found["id"] for found in upgraded.json_lines("search", "maconha", "--json")] == [
        expected["seizure"]
    ]
    assert_documents_whole(upgraded.engine, indices)

    def kept():
        return [
            (a.id, a.title, a.maintext, a.version, a.date_download, a.story_id) for a in upgraded.articles()
        ]

    before, done = kept(), upgraded.run("reindex")
    assert done.returncode == 0, done.stderr
    assert (kept(), articles_identity(upgraded.engine)) == (before, identity)


def test_the_desk_keeps_every_row_and_its_users_carry_on(sample, expected, upgraded, monkeypatch):
    context = Context(upgraded.env)
    with context.engine() as engine:
        open_desk(context, engine)
    assert lost_rows(sample / "data" / DESK_DATABASE, upgraded.data / DESK_DATABASE) == []
    assert_desk_works(upgraded, expected, monkeypatch)


def test_the_backup_restores_everything(sample, indices, expected, atalaia, monkeypatch):
    shutil.rmtree(atalaia.config)
    done = atalaia.run("restore", sample / "backup")
    assert done.returncode == 0, done.stderr
    assert_documents_whole(atalaia.engine, indices)
    lost = lost_rows(sample / "data" / DESK_DATABASE, atalaia.data / DESK_DATABASE)
    assert {table for table, _ in lost} <= {"django_session"}
    for path in (sample / "config").iterdir():
        assert (atalaia.config / path.name).read_bytes() == path.read_bytes()
    assert_desk_works(atalaia, expected, monkeypatch)
    assert atalaia.run("backup", sample / "backup", "--overwrite").returncode == 0
