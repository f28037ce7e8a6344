import json
import ssl

import pytest
import trustme
from hypothesis import given
from hypothesis import strategies as st

from dashboards.kibana import client
from dashboards.kibana.client import KibanaError, connect
from dashboards.kibana.importer import analysts_objects, install, survey
from dashboards.kibana.objects import from_ndjson, to_ndjson
from dashboards.kibana.options import KibanaOptions
from dashboards.kibana.stamp import FORMAT, Stamp, is_stamp
from ir.errors import InputError
from tests.support.elastic_stand_ins import KibanaStandIn, serving
from tests.support.kibana_objects import SHIPPED
from tests.support.waiting import free_port

OURS = [saved for saved in SHIPPED if not is_stamp(saved)]
IMPORT = "POST .*_import"
THEIRS = {
    "type": "dashboard",
    "id": "5b553450",
    "attributes": {"title": "Fronteira\u2028oeste"},
    "references": [
        {"name": "view", "type": "index-pattern", "id": "atalaia-noticias"},
        {"name": "panel", "type": "map", "id": "77aa"},
    ],
}
THEIR_MAP = {"type": "map", "id": "77aa", "attributes": {"title": "Apreensões"}, "references": []}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(client, "_POLL_SECONDS", 0.01)
    with serving(KibanaStandIn()) as server:
        yield server


@pytest.fixture
def kibana(server):
    with connect(KibanaOptions(url=server.url + "/", username="elastic", password="senha-çã")) as kibana:
        yield kibana


def test_it_waits_through_every_stage_of_a_start(server, kibana):
    stages = [
        (503, b"Kibana server is not ready yet"),
        (200, b"<html>"),
        (503, {"status": {"overall": {"level": "unavailable"}}}),
        (200, {"status": {"overall": {"level": "degraded"}}}),
        (200, {"status": {"overall": {"level": "degraded"}}}),
    ]
    server.faults += [("GET /api/status", stage) for stage in stages]
    told = []
    kibana.wait_until_available(30, told.append)
    assert len(server.requests) == len(stages) + 1
    assert sum("is degraded" in message for message in told) == 1


def test_it_gives_up_on_a_kibana_that_never_answers_and_shows_no_password():
    options = KibanaOptions(url=f"http://ana:segredo@127.0.0.1:{free_port()}")
    with connect(options) as kibana, pytest.raises(KibanaError, match="does not answer") as raised:
        kibana.wait_until_available(0.05, lambda _: None)
    assert "segredo" not in str(raised.value)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {}), "kibana.password"),
        ((404, {}), "base path"),
        ((302, b"", {"location": "/kibana/api/status"}), "redirects to /kibana"),
    ],
)
def test_it_does_not_wait_for_what_waiting_cannot_mend(server, kibana, reply, message):
    server.faults.append(("GET", reply))
    with pytest.raises(KibanaError, match=message):
        kibana.wait_until_available(30, pytest.fail)


def test_a_private_certificate_is_trusted_only_when_named(tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with serving(KibanaStandIn(), tls) as server:
        with connect(KibanaOptions(url=server.url)) as kibana, pytest.raises(KibanaError, match="ca_file"):
            kibana.wait_until_available(30, pytest.fail)
        with connect(KibanaOptions(url=server.url, ca_file=tmp_path / "ca.pem")) as kibana:
            kibana.wait_until_available(30, pytest.fail)


def test_it_imports_once_and_again_only_for_a_new_version(server, kibana):
    assert install(kibana, OURS)
    assert set(server.objects) == {(saved["type"], saved["id"]) for saved in SHIPPED}
    server.requests.clear()
    assert not install(kibana, OURS)
    assert not server.imports

    changed = [OURS[0] | {"attributes": OURS[0]["attributes"] | {"title": "Novo"}}, *OURS[1:]]
    assert install(kibana, changed)
    assert server.objects[OURS[0]["type"], OURS[0]["id"]]["attributes"]["title"] == "Novo"
    assert install(kibana, changed, force=True)


def test_a_deleted_object_comes_back(server, kibana):
    install(kibana, OURS)
    del server.objects["dashboard", "atalaia-panorama"]
    assert survey(kibana, OURS).missing == ("atalaia-panorama",)
    assert install(kibana, OURS)
    assert survey(kibana, OURS).is_current


def test_what_analysts_saved_is_left_alone(server, kibana):
    server.save(THEIRS)
    before = dict(server.objects["dashboard", THEIRS["id"]])
    install(kibana, OURS, force=True)
    assert server.objects["dashboard", THEIRS["id"]] == before


def test_a_200_without_success_is_a_failure_that_names_its_cause(kibana):
    without_view = [saved for saved in OURS if saved["id"] != "atalaia-portais"]
    with pytest.raises(
        KibanaError, match=r"atalaia-coleta: missing_references \(index-pattern atalaia-portais"
    ):
        install(kibana, without_view)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((200, {"success": True, "successCount": 3}), "accepted 3 of"),
        (
            (200, {"success": False, "errors": [{"error": {"type": "unknown", "message": "mapper"}}]}),
            "mapper",
        ),
        ((200, b"<html>login</html>"), "not Kibana"),
        ((403, {"message": "Unable to bulk_create"}), "allowed to manage saved objects"),
        ((422, {"message": "belongs to a more recent version of Kibana"}), "more recent version"),
        ((502, b"<html>"), "502: Bad Gateway"),
    ],
)
@pytest.mark.parametrize("good_imports", [0, 1])
def test_a_failed_import_is_reported_and_tried_again_next_time(server, kibana, reply, message, good_imports):
    server.faults += [(IMPORT, None)] * good_imports + [(IMPORT, reply)]
    with pytest.raises(KibanaError, match=message):
        install(kibana, OURS)
    assert install(kibana, OURS)


def test_a_later_releases_dashboards_are_not_replaced(server, kibana):
    server.save(Stamp(FORMAT + 1, "abc").to_tag())
    with pytest.raises(KibanaError, match="upgrade Atalaia"):
        install(kibana, OURS)
    assert not server.imports


def test_the_export_holds_only_their_objects_and_does_not_change_by_itself(server, kibana):
    install(kibana, OURS)
    server.save(THEIR_MAP)
    server.save(THEIRS)
    first = to_ndjson(analysts_objects(kibana))
    assert from_ndjson(first, "export") == [THEIRS, THEIR_MAP]
    server.save(dict(reversed(THEIRS.items())))
    server.save(THEIR_MAP)
    assert to_ndjson(analysts_objects(kibana)) == first


@given(
    st.lists(
        st.text() | st.dictionaries(st.sampled_from(["type", "id"]), st.text() | st.none()).map(json.dumps)
    )
)
def test_any_file_is_read_or_refused_with_its_line(lines):
    try:
        objects = from_ndjson("\n".join(lines), "file")
    except InputError as error:
        assert str(error).split(":")[1].isdigit()
    else:
        assert len(from_ndjson(to_ndjson(objects), "file")) == len(objects)
