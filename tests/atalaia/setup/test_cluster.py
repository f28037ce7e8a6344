import copy
from contextlib import closing
from dataclasses import replace

import pytest

from atalaia.setup import cluster
from atalaia.setup.cluster import prepare_cluster
from atalaia.setup.vault import Vault
from dashboards.kibana.analysts import add_analyst
from ir.engine import EngineOptions, IndexOptions, connect
from ir.errors import AtalaiaError, InputError
from tests.support.elastic_stand_ins import SecurityStandIn, refusal, serving


@pytest.fixture
def vault(tmp_path):
    vault = Vault(tmp_path)
    vault.fill()
    return vault


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(cluster, "_POLL_SECONDS", 0.01)
    with serving(SecurityStandIn()) as server:
        yield server


@pytest.fixture
def admin(server):
    options = EngineOptions(url=server.url, username="elastic", password=server.password)
    with closing(connect(options, IndexOptions(prefix="sesp"))) as engine:
        yield engine


def state(server):
    return copy.deepcopy((server.users, server.roles, server.repositories, server.policies))


def test_it_creates_the_users_their_roles_and_the_nightly_snapshot(server, admin, vault):
    prepare_cluster(admin, vault, 0)
    assert server.users["kibana_system"]["password"] == vault.read("kibana/system")
    assert server.users["atalaia"] == {"password": vault.read("atalaia/engine"), "roles": ["sesp_service"]}
    assert server.users["analista"] == {"password": vault.read("admin/analyst"), "roles": ["atalaia_analyst"]}
    assert set(server.roles) == {"sesp_service", "atalaia_analyst"}
    policy = server.policies["sesp-nightly"]
    assert (policy["config"]["indices"], policy["retention"]["expire_after"]) == (["sesp-*"], "14d")


def test_running_it_again_changes_nothing_that_people_changed(server, admin, vault):
    prepare_cluster(admin, vault, 0)
    server.users["analista"]["password"] = "chosen by the analyst"
    server.policies["sesp-nightly"]["retention"]["expire_after"] = "90d"
    before = state(server)
    prepare_cluster(admin, vault, 0)
    assert state(server) == before


def test_analysts_follow_a_new_index_prefix(server, admin, vault):
    def readable(login):
        (role,) = server.users[login]["roles"]
        return {name.partition("-")[0] for name in server.roles[role]["indices"][0]["names"]}

    prepare_cluster(admin, vault, 0)
    add_analyst(admin, "ana.souza", "first-password", None, reset=False)
    prepare_cluster(replace(admin, index=IndexOptions(prefix="novo")), vault, 0)
    assert readable("analista") == readable("ana.souza") == {"novo"}
    add_analyst(admin, "ana.souza", "second-password", None, reset=True)
    assert readable("analista") == {"sesp"}


def test_it_waits_for_a_node_that_is_starting(server, admin, vault):
    server.faults += [("GET /$", refusal(401, "security_exception"))] * 2
    server.faults += [("PUT /_security/role", refusal(503, "unavailable_shards_exception"))] * 3
    prepare_cluster(admin, vault, 30)
    assert not server.faults
    assert server.policies


def test_a_wrong_password_is_named_once_the_wait_is_over(server, admin, vault):
    server.password = "changed in Kibana"
    with pytest.raises(AtalaiaError, match="refused the login"):
        prepare_cluster(admin, vault, 0.05)


@pytest.mark.parametrize(
    ("call", "reply"),
    [
        ("PUT /_security/role", refusal(403, "security_exception")),
        ("PUT /_snapshot", refusal(500, "repository_verification_exception")),
        ("PUT /_slm", refusal(400, "illegal_argument_exception")),
    ],
)
def test_a_refusal_fails_the_job_and_the_next_run_completes_it(server, admin, vault, call, reply):
    server.faults.append((call, reply))
    with pytest.raises(AtalaiaError, match=reply[1]["error"]["type"]):
        prepare_cluster(admin, vault, 0)
    prepare_cluster(admin, vault, 0)
    assert server.policies


def test_opensearch_is_refused_by_name(engine, vault):
    if engine.describe().startswith("Elasticsearch"):
        pytest.skip("the test engine is Elasticsearch")
    with pytest.raises(AtalaiaError, match=r"is OpenSearch.*need Elasticsearch"):
        prepare_cluster(engine, vault, 0)


def test_an_analyst_is_added_once_and_reset_only_on_request(server, admin):
    add_analyst(admin, "ana.souza", "first-password", "Ana Souza", reset=False)
    assert server.users["ana.souza"]["roles"] == list(server.roles) == ["atalaia_analyst"]
    with pytest.raises(InputError, match="--reset"):
        add_analyst(admin, "ana.souza", "second-password", None, reset=False)
    assert server.users["ana.souza"]["password"] == "first-password"
    add_analyst(admin, "ana.souza", "second-password", None, reset=True)
    assert server.users["ana.souza"]["password"] == "second-password"
    assert server.users["ana.souza"]["full_name"] == "Ana Souza"


@pytest.mark.parametrize(
    ("login", "message"),
    [
        ("elastic", "not an analyst"),
        ("nobody", "there is no user"),
        *((bad, "cannot be a login") for bad in ("", "joão", "a b", "a,b", "../role/x", "_password", "a\n")),
    ],
)
def test_other_logins_cannot_be_reset(server, admin, login, message):
    before = state(server)
    with pytest.raises(InputError, match=message):
        add_analyst(admin, login, "new-password", None, reset=True)
    assert state(server) == before
