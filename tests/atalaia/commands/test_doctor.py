import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from atalaia.archive.last_backup import note_backup
from atalaia.commands.kibana import our_objects
from atalaia.context import Context
from atalaia.doctor import engine as standing
from atalaia.doctor import host, services
from atalaia.doctor.browser import check_browser
from atalaia.doctor.examination import examination
from atalaia.doctor.findings import examine
from atalaia.doctor.trial import run_trial
from crawler.state.database import open_state
from dashboards.kibana.client import connect
from dashboards.kibana.importer import install
from ir.health import PortalHealth, publish_health
from ir.indices import current_index, ensure_indices
from ir.snapshots import close_index, delete_indices
from tests.support.articles import make_article
from tests.support.desk import running_desk
from tests.support.elastic_stand_ins import KibanaStandIn, refusal, serving
from tests.support.engine_requests import Recorder
from tests.support.installation import fresh_engine
from tests.support.receivers import webhook_server
from tests.support.searching import store
from tests.support.system import require
from tests.support.waiting import free_port

NOW = datetime.now(UTC)


def told(findings):
    """What is not well, as the operator reads it."""
    unwell = [finding for finding in findings if finding.state in ("warning", "failed")]
    assert all(finding.advice for finding in unwell)
    return "\n".join(f"{finding.state}: {finding.detail} -> {finding.advice}" for finding in unwell)


def context_in(folder, **environment):
    (folder / "portals.yaml").write_text("portals: [https://gazeta.example]")
    return Context({"ATALAIA_CONFIG": str(folder), "ATALAIA_DATA": str(folder)} | environment)


def kibana_settings(server):
    names = ("ATALAIA_KIBANA_URL", "ATALAIA_KIBANA_USERNAME", "ATALAIA_KIBANA_PASSWORD")
    return dict(zip(names, (server.url, *server.login), strict=True))


@pytest.fixture
def proxied(engine_url):
    with serving(Recorder(upstream=engine_url)) as proxy, fresh_engine(proxy.url) as engine:
        yield proxy, engine


def test_a_sound_installation_passes_and_is_left_as_it_was(atalaia):
    require("chromium-headless-shell")
    engine = atalaia.engine
    atalaia.list_portals({"name": "Gazeta", "url": "https://gazeta.example"})
    with serving(KibanaStandIn()) as server, webhook_server() as webhook:
        atalaia.env |= kibana_settings(server)
        context = Context(atalaia.env)
        ensure_indices(engine, context.synonyms())
        publish_health(
            engine,
            [PortalHealth(portal="Gazeta", url="", status="ok", checked_at=datetime.now(UTC))],
            ["Gazeta"],
        )
        with connect(context.settings.kibana) as kibana:
            install(kibana, our_objects(context))
        with running_desk(engine, atalaia.folder):
            from tests.support.alerting import add_channel

            add_channel(webhook, on_crawler_stop=True)
        assert atalaia.run("backup", "copy").returncode == 0
        before = engine.client.indices.get(index=engine.alias("*")).body
        done = atalaia.run("doctor", "--json", "--send")
    checks = [check for check in json.loads(done.stdout)["checks"] if check["check"] != "clock"]
    assert done.returncode == 0 and [check for check in checks if check["state"] != "ok"] == []
    assert {"analyzer", "trial", "browser", "kibana", "channels"} <= {check["check"] for check in checks}
    assert len(webhook.received) == 1 and atalaia.articles() == []
    assert engine.client.indices.get(index=engine.alias("*")).body == before


def test_one_fault_does_not_hide_the_others(atalaia):
    (atalaia.config / "synonyms.txt").write_text("droga\n")
    atalaia.data.mkdir()
    (atalaia.data / "crawl.sqlite3").write_bytes(b"garbled" * 1000)
    atalaia.env |= {
        "ATALAIA_ENGINE_URL": f"http://ana:segredo@127.0.0.1:{free_port()}",
        "ATALAIA_KIBANA_URL": f"http://127.0.0.1:{free_port()}",
        "ATALAIA_DESK_PROT": "1",
        "ATALAIA_SECRET_MAIL": "segredo",
    }
    done = atalaia.run("doctor")
    assert done.returncode == 1 and "Failed: 4." in done.stderr
    for words in (
        "synonyms.txt:1",
        "mean ATALAIA_DESK_PORT",
        "is damaged",
        "engine.url",
        "kibana.url",
        "backup DIR",
    ):
        assert words in done.stdout
    assert "SECRET" not in done.stdout and "segredo" not in done.stdout + done.stderr


def test_settings_that_stop_the_rest_are_named_beside_another_mistake(tmp_path, monkeypatch):
    (tmp_path / "portals.yaml").write_text("portals: [")
    given = {"ATALAIA_CONFIG": str(tmp_path), "ATALAIA_DATA": str(tmp_path), "ATALAIA_SCHEDULE": "0 */2 * *"}
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    said = told(examination(given, send=False, has_kibana=False))
    assert "portals.yaml:1" in said and said.count("five fields") == 1
    (tmp_path / "portals.yaml").write_text("portals: []")
    assert told(examination(given, send=False, has_kibana=False)).count("five fields") == 1


def test_a_browser_is_missed_only_where_one_is_asked_for(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert told(check_browser(context_in(tmp_path))) == ""
    assert "crawl.browser" in told(check_browser(context_in(tmp_path, ATALAIA_CRAWL_BROWSER="nenhum")))
    assert "did not start" in told(check_browser(context_in(tmp_path, ATALAIA_CRAWL_BROWSER="/bin/false")))
    context = context_in(tmp_path)
    (tmp_path / "portals.yaml").write_text("portals: [{url: 'https://gazeta.example', render: true}]")
    assert "is needed by gazeta.example -> pip install" in told(check_browser(context))


def test_faults_of_the_data_folder(tmp_path, monkeypatch):
    open_state(tmp_path).close()
    assert told([*host.check_disk(tmp_path), *host.check_sqlite(tmp_path)]) == ""
    assert "No such file" in told(examine("disk", host.check_disk(tmp_path / "unmounted"), "mount it"))
    with closing(sqlite3.connect(tmp_path / "crawl.sqlite3")) as state:
        state.execute("PRAGMA user_version = 99")
    (tmp_path / "desk").mkdir()
    (tmp_path / "desk/desk.sqlite3").write_bytes(b"garbled" * 1000)
    monkeypatch.setattr(host, "_file_system", lambda _: "nfs4")
    usage = shutil.disk_usage(tmp_path)._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    said = told([*host.check_disk(tmp_path), *host.check_sqlite(tmp_path)])
    for words in ("only 1 MB free", "to a local disk", "newer Atalaia", "restore a backup"):
        assert words in said


def test_faults_of_the_indices(engine):
    store(engine, [make_article(date_indexed=NOW + timedelta(days=1))])
    assert "a clock is or was wrong" in told(standing.check_indices(engine))
    indices, articles = engine.client.indices, current_index(engine, "articles")
    indices.put_settings(index=articles, body={"index.blocks.write": True})
    indices.put_mapping(index=engine.alias("health"), body={"_meta": {"format": 99}})
    close_index(engine, current_index(engine, "saved"))
    delete_indices(engine, [current_index(engine, "versions")])
    said = told(standing.check_indices(engine))
    for words in (
        f"{articles} takes no writes",
        "newer Atalaia",
        "is closed",
        f"missing: {engine.prefix}-versions",
    ):
        assert words in said


def test_faults_of_the_engine(proxied, tmp_path):
    (proxy, engine), context = proxied, context_in(tmp_path)
    proxy.faults.append(("GET /$", (200, {"version": {"number": "7.17.0"}})))
    assert "not written for Elasticsearch 7.17.0" in told(standing.check_version(engine))

    disk = {"total": {"available_in_bytes": 8 * 2**30, "total_in_bytes": 100 * 2**30}}
    stats = 200, {"nodes": {"x": {"name": "es1", "timestamp": NOW.timestamp() * 1000 - 1e7, "fs": disk}}}
    proxy.faults += [("GET /$", (200, {"version": {"number": "9.5.7"}})), *[("GET /_nodes", stats)] * 2]
    said = told(standing.check_nodes(engine))
    assert "es1 is 92% full" in said and "failed: the clock of node es1" in said

    before = engine.client.indices.get(index=engine.alias("*")).body.keys()
    proxy.faults.append(("POST .*/_close", refusal(403, "security_exception")))
    assert told(run_trial(context, engine)).endswith(f"manage, read and write on {engine.prefix}-*")
    proxy.faults.append(("POST .*/_bulk|PUT .*_bulk", refusal(429, "cluster_block_exception")))
    proxy.faults *= 9
    said = told(run_trial(context, engine))
    assert "warning: the index has other synonyms" in said and "failed" in said
    assert engine.client.indices.get(index=engine.alias("*")).body.keys() == before


def test_a_crawler_that_stopped(engine, tmp_path):
    health = PortalHealth(portal="gazeta.example", url="", status="failing", cause="dns", checked_at=NOW)
    publish_health(engine, [replace(health, checked_at=NOW - timedelta(days=1))], [health.portal])
    said = told(services.check_crawler(context_in(tmp_path), engine))
    assert "failed: the portals are unreachable" in said and "no crawler has reported since" in said


def test_faults_of_kibana(tmp_path):
    with serving(KibanaStandIn()) as server:
        context = context_in(tmp_path, **kibana_settings(server))

        def said():
            return told(examine("kibana", services.check_kibana(context, False), "see its log"))

        assert "none of our dashboards -> run 'atalaia kibana import'" in said()
        with connect(context.settings.kibana) as kibana:
            install(kibana, our_objects(context))
        del server.objects["dashboard", "atalaia-coleta"]
        assert "missing: atalaia-coleta" in said()
        server.login = ("elastic", "changed")
        assert "kibana.password" in said()


def test_faults_of_channels(engine, tmp_path):
    with running_desk(engine, tmp_path), webhook_server() as webhook:
        from atalaia.doctor.channels import check_channels
        from tests.support.alerting import add_channel

        add_channel(webhook, name="Plantão")
        add_channel(webhook, name="Fechado", url=f"http://127.0.0.1:{free_port()}/segredo")
        add_channel(webhook, name="Torto", url="segredo")
        said = told(check_channels(send=False))
        assert "Plantão has never been tried" in said and "failed: Torto" in said and "nobody is told" in said
        assert not webhook.received
        for send in (True, False):
            said = told(check_channels(send))
            assert "Fechado did not take its last message" in said
            assert "Plantão" not in said and "segredo" not in said
        (tmp_path / "data/desk/encryption-key").unlink()
        assert "encryption-key does not open: 3" in told(check_channels(send=True))


def test_the_age_of_the_last_backup(tmp_path):
    context = context_in(tmp_path)
    assert "none is on record" in told(services.check_backup(context))
    note_backup(tmp_path, tmp_path / "cópia", NOW - timedelta(days=9))
    assert "cópia; days since: 9" in told(services.check_backup(context))
    note_backup(tmp_path, tmp_path / "cópia", NOW - timedelta(days=1))
    assert told(services.check_backup(context)) == ""
