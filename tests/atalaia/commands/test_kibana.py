import json

import pytest

from tests.support.elastic_stand_ins import KibanaStandIn, serving
from tests.support.waiting import free_port

THEIRS = {"type": "search", "id": "5b55", "attributes": {"title": "Região\u00a0oeste"}, "references": []}


@pytest.fixture
def kibana(atalaia):
    with serving(KibanaStandIn()) as server:
        username, password = server.login
        atalaia.env |= {
            "ATALAIA_KIBANA_URL": server.url,
            "ATALAIA_KIBANA_USERNAME": username,
            "ATALAIA_KIBANA_PASSWORD": password,
        }
        yield server


def test_status_follows_the_import(atalaia, kibana):
    before = atalaia.run("kibana", "status")
    assert before.returncode == 1 and "not installed" in before.stdout

    assert "Imported" in atalaia.run("kibana", "import").stderr
    view = kibana.objects["index-pattern", "atalaia-noticias"]
    assert view["attributes"]["title"] == atalaia.engine.alias("articles")
    assert "up to date" in atalaia.run("kibana", "import").stderr
    (status,) = atalaia.json_lines("kibana", "status", "--json")
    assert status["current"] and status["installed"] == status["shipped"]


def test_an_export_saved_on_windows_goes_back_unchanged(atalaia, kibana):
    kibana.save(THEIRS)
    exported = atalaia.run("kibana", "export").stdout
    assert json.loads(exported) == THEIRS

    kibana.objects.clear()
    (atalaia.folder / "theirs.ndjson").write_text(exported, encoding="utf-16", newline="\r\n")
    assert atalaia.run("kibana", "import", "theirs.ndjson").returncode == 0
    assert atalaia.run("kibana", "export", "-o", "again.ndjson").returncode == 0
    assert (atalaia.folder / "again.ndjson").read_text(encoding="utf-8") == exported


def test_a_broken_file_is_refused_before_anything_is_sent(atalaia, kibana):
    (atalaia.folder / "cut.ndjson").write_text(json.dumps(THEIRS) + '\n{"type": "sea')
    done = atalaia.run("kibana", "import", "cut.ndjson")
    assert (done.returncode, kibana.requests) == (2, [])
    assert "cut.ndjson:2" in done.stderr


def test_a_kibana_that_is_away_fails_the_import_without_a_traceback(atalaia):
    atalaia.env |= {"ATALAIA_KIBANA_URL": f"http://127.0.0.1:{free_port()}", "ATALAIA_KIBANA_WAIT": "1s"}
    done = atalaia.run("kibana", "import")
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("error: Kibana does not answer")
