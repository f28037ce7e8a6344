import json
import shutil
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from atalaia.archive.manifest import verified_manifest
from atalaia.context import Context
from ir.engine import KINDS
from ir.forget import Selection, forget
from ir.indices import articles_identity
from ir.locks import indexer_lock
from ir.saved import SaveRequest
from ir.writer import Arrival
from tests.support.articles import make_article
from tests.support.desk import running_desk
from tests.support.installation import installation
from tests.support.postgres import postgres_url
from tests.support.waiting import wait_until


def contents(atalaia):
    return {kind: {hit["_id"]: hit["_source"] for hit in atalaia.engine.scan(kind)} for kind in KINDS}


def accounts(atalaia):
    with closing(sqlite3.connect(atalaia.data / "desk" / "desk.sqlite3")) as database:
        return database.execute("SELECT * FROM desk_user ORDER BY id").fetchall()


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def source(engine_url, tmp_path_factory):
    """An installation with something in every store, and its backup in `backup`."""
    with installation(engine_url, tmp_path_factory.mktemp("source")) as atalaia:
        atalaia.list_portals({"name": "Diário", "url": "https://diario.example/"})
        (atalaia.config / "settings.yaml").write_text(f"index:\n  prefix: {atalaia.engine.prefix}\n")
        context = Context(atalaia.env)
        with context.engine() as engine:
            writer, article = context.writer(engine), make_article(maintext="Ação\u2028🚓 em Maringá (PR).")
            writer.write(
                [Arrival(a) for a in (article, replace(article, title="Outro título"), make_article())]
            )
            forget(engine, writer.lock, Selection(urls=("https://gazeta.example/esquecida",)))
            for kind, document in {
                "saved": make_article().to_document() | {"aliases": ["a"], "links": ["https://a.example/"]},
                "requests": SaveRequest(url=article.url, scope="page", collection="1").to_document(),
                "health": {"portal": "Diário", "articles_24h": 3},
                "incidents": {"id": "key", "kind": "roubo", "dead": 1},
                "corrections": {"id": "key", "action": "set", "values": {"dead": 1}},
                "portals": {"ledger": {"listings": {"diario.example": {"name": "Diário"}}}},
            }.items():
                engine.client.index(index=engine.alias(kind), id="key", body=document, refresh=True)
            with running_desk(engine, atalaia.folder):
                done = atalaia.run("backup", "backup")
        assert done.returncode == 0, done.stderr
        atalaia.backup = atalaia.folder / "backup"
        yield atalaia


def test_restore_gives_everything_back_and_overwrites_only_when_told(source, atalaia):
    shutil.rmtree(atalaia.config)
    done = atalaia.run("restore", source.backup)
    assert done.returncode == 0, done.stderr
    assert all(contents(source).values())
    assert contents(atalaia) == contents(source)
    assert accounts(atalaia) == accounts(source) != []
    assert files(atalaia.config) == files(source.config)

    Context(atalaia.env).writer(atalaia.engine).write([Arrival(make_article())])
    atalaia.list_portals("https://outro.example/")
    (atalaia.config / "settings.yaml").write_text("desk:\n  port: 8001\n")
    (atalaia.config / "topics.yaml").unlink()
    data, config, identity = contents(atalaia), files(atalaia.config), articles_identity(atalaia.engine)
    refused = atalaia.run("restore", source.backup)
    assert refused.returncode == 1 and "--overwrite" in refused.stderr
    assert (contents(atalaia), files(atalaia.config)) == (data, config)

    assert atalaia.run("restore", source.backup, "--overwrite").returncode == 0
    assert contents(atalaia) == contents(source)
    assert articles_identity(atalaia.engine) != identity
    kept = {"settings.yaml": config["settings.yaml"], "portals.yaml.before-restore": config["portals.yaml"]}
    assert files(atalaia.config) == files(source.config) | kept


def test_the_desk_moves_from_sqlite_to_postgresql_unchanged(source, atalaia):
    with postgres_url() as url:
        atalaia.env["ATALAIA_DESK_DATABASE_URL"] = url
        for command in (("restore", source.backup), ("backup", "again")):
            done = atalaia.run(*command)
            assert done.returncode == 0, done.stderr
    assert not (atalaia.data / "desk" / "desk.sqlite3").exists()
    assert (atalaia.folder / "again" / "desk.jsonl").read_text() == (source.backup / "desk.jsonl").read_text()


def test_the_backups_own_settings_cannot_aim_an_overwrite_at_its_source(source, atalaia):
    del atalaia.env["ATALAIA_INDEX_PREFIX"]
    config, identity = files(atalaia.config), articles_identity(source.engine)
    refused = atalaia.run("restore", source.backup, "--overwrite")
    assert refused.returncode == 1 and "--keep-config" in refused.stderr
    assert (files(atalaia.config), articles_identity(source.engine)) == (config, identity)


def test_a_damaged_backup_restores_nothing(source, atalaia):
    path = shutil.copytree(source.backup, atalaia.folder / "copy") / "indices" / "versions.jsonl.gz"
    path.write_bytes(path.read_bytes()[:-9])
    refused = atalaia.run("restore", "copy")
    assert refused.returncode == 1 and "versions.jsonl.gz was changed or cut short" in refused.stderr
    assert atalaia.articles() == []


def test_a_backup_taken_during_writes_is_of_one_moment_and_spares_other_files(source, atalaia):
    folder = shutil.copytree(source.backup, atalaia.folder / "backup")
    assert atalaia.run("backup", folder).returncode == 2
    assert atalaia.run("backup", atalaia.config, "--overwrite").returncode == 2
    context, done = Context(atalaia.env), threading.Event()

    def keep_writing():
        while not done.wait(0.1):
            article = make_article()
            writer.write([Arrival(article), Arrival(replace(article, title="Outro título"))])

    with context.engine() as engine:
        writer, thread = context.writer(engine), threading.Thread(target=keep_writing)
        writer.write([Arrival(make_article())])
        thread.start()
        try:
            backed_up = atalaia.run("backup", folder, "--overwrite")
        finally:
            done.set()
            thread.join()

    assert backed_up.returncode == 0, backed_up.stderr
    assert atalaia.run("restore", folder, "--check").returncode == 0
    counts = json.loads((folder / "manifest.json").read_text())["documents"]
    assert (counts["articles"], counts["saved"]) == (counts["versions"] + 1, 0)


def test_a_wiped_engine_replaces_the_last_backup_only_by_force(source, atalaia):
    folder = shutil.copytree(source.backup, atalaia.folder / "backup")
    refused = atalaia.run("backup", folder, "--overwrite")
    assert refused.returncode == 1 and "articles: 0 instead of 2" in refused.stderr
    assert verified_manifest(folder) == verified_manifest(source.backup)
    assert atalaia.run("backup", folder, "--force").returncode == 0
    assert verified_manifest(folder).documents["articles"] == 0


def test_of_two_backups_at_once_one_is_refused_and_the_other_is_whole(source):
    folder = shutil.copytree(source.backup, source.folder / "twice")
    with indexer_lock(source.data):  # holds the first back in mid-copy
        first = source.start("backup", folder, "--overwrite")
        wait_until((folder / ".unfinished" / "desk.jsonl").exists, 120)
        second = source.run("backup", folder, "--overwrite")
    assert second.returncode == 1 and "another backup is being written" in second.stderr
    assert first.wait(120) == 0
    assert verified_manifest(folder).created > verified_manifest(source.backup).created
