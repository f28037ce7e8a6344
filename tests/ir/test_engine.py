import base64
import ssl
import warnings
from contextlib import closing

import pytest
import trustme

from ir.engine import ENGINE_ERRORS, EngineOptions, IndexOptions, connect, explain
from tests.support.elastic_stand_ins import Server, serving
from tests.support.gateway import gateway
from tests.support.waiting import free_port


def describe(**options):
    with closing(connect(EngineOptions(**options), IndexOptions())) as engine:
        assert "nha" not in engine.address
        try:
            return engine.describe()
        except ENGINE_ERRORS as error:
            return explain(error)


@pytest.fixture
def guarded(engine_url, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with gateway(engine_url, context) as server:
        server.authorization = f"Basic {base64.b64encode(b'atalaia:se@nha').decode()}"
        yield server.url, tmp_path / "ca.pem"


def test_a_login_and_a_private_authority(guarded, tmp_path):
    url, ca_file = guarded
    (tmp_path / "secret").write_text("se@nha\n")
    in_url = describe(url=url.replace("//", "//atalaia:se%40nha@"), ca_file=ca_file)
    from_file = describe(url=url, ca_file=ca_file, username="atalaia", password_file=tmp_path / "secret")
    assert in_url == from_file and from_file.startswith(("OpenSearch ", "Elasticsearch "))
    assert "refused the login" in describe(url=url, ca_file=ca_file, username="atalaia", password="x")
    assert "refused the login" in describe(url=url, ca_file=ca_file, username="joão", password="açaí")
    assert "engine.ca_file" in describe(url=url)
    assert "holds no certificate" in describe(url=url, ca_file=tmp_path / "secret")


def test_elasticsearchs_notices_are_no_python_warnings():
    notice = {"warning": '299 Elasticsearch-9.5.7 "this setting is deprecated"'}
    with (
        serving(Server(faults=[("GET", (200, {"version": {"number": "9.5.7"}}, notice))])) as server,
        closing(connect(EngineOptions(url=server.url), IndexOptions())) as engine,
        warnings.catch_warnings(action="error"),
    ):
        assert engine.describe() == "Elasticsearch 9.5.7"


def test_a_dead_node_among_several_is_passed_over(engine_url):
    options = EngineOptions(url=f"http://127.0.0.1:{free_port()}, {engine_url}")
    with closing(connect(options, IndexOptions())) as engine:
        assert all(engine.is_available() for _ in range(4))


def test_an_absent_engine_is_a_plain_error(atalaia):
    atalaia.env["ATALAIA_ENGINE_URL"] = f"http://127.0.0.1:{free_port()}"
    done = atalaia.run("search", "drogas")
    assert done.returncode == 1
    assert "does not answer" in done.stderr and "Traceback" not in done.stderr
