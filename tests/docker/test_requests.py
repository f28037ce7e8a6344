"""Tests run on OpenSearch without security, and Compose runs Elasticsearch with it. This covers the gap.

The real commands run through a proxy that records their requests. Each request must then fit Elastic's own
types, and the role that Compose gives to our services.
"""

import ast
import json
import subprocess
import threading
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from fnmatch import fnmatchcase

import pytest

from atalaia.demo.news import PORTALS, demo_articles
from atalaia.demo.site import Site, make_server
from atalaia.setup.cluster import prepare_cluster, service_role
from atalaia.setup.vault import Vault
from dashboards.kibana.analysts import add_analyst, analyst_role
from ir.engine import KINDS, EngineOptions, IndexOptions, connect
from ir.indices import index_name
from ir.lease import Lease
from ir.save_queue import SaveQueue
from tests.support.articles import make_article
from tests.support.collections import Collector
from tests.support.desk import running_desk
from tests.support.elastic_stand_ins import Request, SecurityStandIn, serving
from tests.support.engine_requests import APIS, Recorder, describe, shape
from tests.support.installation import installation
from tests.support.kibana_objects import vega_spec
from tests.support.receivers import webhook_server
from tests.support.searching import store
from tests.support.system import require
from tests.support.tools import ROOT, elastic_types

QUERY = '(drogas OR "arma de fogo" OR homic*) -futebol titulo:polícia seguranca:sim desde:30d'


@contextmanager
def demo_portal():
    with make_server(Site(PORTALS[0], datetime.now(UTC)), 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield {"name": PORTALS[0], "url": f"http://127.0.0.1:{server.server_port}/", "delay": "1ms"}
        finally:
            server.shutdown()


def use_the_commands(atalaia):
    def run(*arguments):
        done = atalaia.run(*arguments)
        assert done.returncode == 0, f"{arguments}: {done.stderr}"

    articles = demo_articles(60, datetime.now(UTC))
    lines = [json.dumps(article.to_document()) for article in articles]
    (atalaia.folder / "news.jsonl").write_text("\n".join(lines))
    first, second, third = (article.url for article in articles[:3])
    run("import", "news.jsonl")
    with demo_portal() as portal, (atalaia.config / "synonyms.txt").open("a") as synonyms:
        print("\nbagulho, muamba", file=synonyms, flush=True)
        atalaia.list_portals(portal)
        run("crawl")
    with Lease(atalaia.engine).hold():  # as a crawler with --shard does
        pass
    run("search", QUERY, "--relevant", first, "--irrelevant", second, "--collapse", "--portal", PORTALS[0])
    run("export", "polícia", "--format", "jsonl")
    run("map", "--json")
    run("reindex")
    run("forget", third, "--yes")
    run("backup", "copy")
    run("restore", "copy", "--overwrite")
    run("status", "--json")
    run("doctor")


def use_the_desk(atalaia):
    article = atalaia.articles()[-1]
    with running_desk(atalaia.engine, atalaia.folder) as desk:
        client = desk.client()
        for path, query in (
            ("/", {}),
            ("/busca/", {"q": QUERY}),
            ("/busca/clipping/", {"q": "polícia"}),
            (f"/noticia/{article.id}/", {}),
            ("/portais/", {}),
        ):
            assert client.get(path, query).status_code == 200, path
        use_collections(Collector(desk, desk.analyst), article)
        use_alerts(desk)


def use_collections(collector, article):
    key = collector.create(articles=[article])
    request = collector.receive(key, [make_article(url="https://blog.example/1")])
    assert len(collector.listed(key)) == 2
    for page in ("pedidos/", "fontes/", "mapa/dados/"):
        collector.read(f"{key}/{page}")
    assert SaveQueue(collector.engine).due(datetime.now(UTC)) == []
    collector.post(f"{key}/pedidos/{request}/", action="withdraw")
    collector.post(f"{key}/excluir/")


def use_alerts(desk):
    # Their models need an open desk.
    from dashboards.desk.alerts.loop import AlertLoop
    from tests.support.alerting import add_alert

    with webhook_server() as webhook:
        add_alert(desk.analyst, "q=tiroteio", webhook)
        store(desk.engine, [make_article(id="new", title="Tiroteio no centro")])
        with closing(AlertLoop(desk.engine, threading.Event())) as loop:
            loop.round(datetime.now(UTC))
        assert webhook.received


@pytest.fixture(scope="module")
def recorded(engine_url, tmp_path_factory):
    """The index prefix, and the calls that our services made."""
    with (
        serving(Recorder(upstream=engine_url)) as proxy,
        installation(proxy.url, tmp_path_factory.mktemp("recorded")) as atalaia,
    ):
        use_the_commands(atalaia)
        use_the_desk(atalaia)
        return atalaia.engine.prefix, [describe(request) for request in proxy.requests]


@pytest.fixture
def set_up_calls(tmp_path):
    (vault := Vault(tmp_path / "secrets")).fill()
    with serving(SecurityStandIn()) as server:
        options = EngineOptions(url=server.url, username="elastic", password=server.password)
        with closing(connect(options, IndexOptions())) as engine:
            prepare_cluster(engine, vault, 0)
            add_analyst(engine, "ana", "a-password", "Ana", reset=False)
            add_analyst(engine, "bia", "a-password", None, reset=False)
        return [describe(request) for request in server.requests]


def allows(role, privilege, index=None):
    if privilege is None or privilege.startswith("cluster:"):
        return privilege is None or privilege.removeprefix("cluster:") in role["cluster"]
    return any(
        privilege in grant["privileges"] and any(fnmatchcase(index, name) for name in grant["names"])
        for grant in role["indices"]
    )


def search_call(body):
    return describe(Request("POST", "/atalaia-articles/_search", {}, json.dumps(body).encode()))


def test_every_request_fits_the_types_of_elastics_own_client(recorded, set_up_calls, tmp_path):
    (map_request,) = (data["url"] for data in vega_spec()["data"] if "url" in data)
    # The last is for OpenSearch alone: it shows that the check can fail.
    last = [search_call(map_request["body"]), search_call({"query": {"neural": {}}})]
    calls = [*recorded[1], *set_up_calls, *last]
    literals = list(
        {(kind, shape(value)): (kind, value) for c in calls for kind, value in c.literals}.values()
    )
    lines = [f"const _{n}: estypes.{kind} = {json.dumps(value)};" for n, (kind, value) in enumerate(literals)]
    source = tmp_path / "requests.ts"
    source.write_text("\n".join([*lines, 'import type { estypes } from "@elastic/elasticsearch";']))
    (tmp_path / "node_modules").symlink_to(elastic_types() / "node_modules")

    options = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--pretty", "false"]
    command = [require("node", "nodejs"), "node_modules/typescript/bin/tsc", *options, source.name]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    errors = [line[:400] for line in output.splitlines() if not line.startswith(" ")]
    assert errors and errors[-1].startswith(f"requests.ts({len(lines)},"), output
    assert errors[:-1] == [], f"see {source}"


def test_the_service_role_allows_every_recorded_request(recorded):
    prefix, calls = recorded
    assert {"Bulk", "IndicesCreate", "IndicesClose", "IndicesUpdateAliases", "Mtermvectors", "Scroll"} <= {
        call.api for call in calls
    }
    for call in calls:
        # A request about indices that names none is about all of them.
        assert all(allows(service_role(prefix), call.privilege, i) for i in call.indices or ["*"]), call


def test_the_service_role_allows_the_calls_that_only_a_rare_path_makes():
    """Reads the source, for what the recording did not reach."""
    role = service_role("atalaia")
    allowed = {api for _, _, api, privilege in APIS if allows(role, privilege, "atalaia-articles")}
    as_admin = {ROOT / "atalaia/setup/cluster.py", ROOT / "dashboards/kibana/analysts.py"}
    sources = {
        path
        for package in ("atalaia", "crawler", "dashboards", "ir")
        for path in (ROOT / package).rglob("*.py")
    }
    called = {api: path for path in sources - as_admin for api in client_calls(path)}
    assert {"Search", "IndicesPutMapping"} <= called.keys()
    assert {api: path for api, path in called.items() if api not in allowed} == {}


def client_calls(path):
    """`engine.client.options(...).indices.put_mapping(...)` gives IndicesPutMapping."""
    for call in (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Call)):
        names, node = [], call.func
        while isinstance(node, ast.Attribute | ast.Call):
            names[:0] = [node.attr] if isinstance(node, ast.Attribute) else []
            node = node.value if isinstance(node, ast.Attribute) else node.func
        names = [name for name in (getattr(node, "id", ""), *names) if name != "options"]
        if names[0] == "indices":
            names.insert(0, "client")
        api = names[names.index("client") + 1 :] if "client" in names else []
        if api and api != ["close"] and "body" not in api:
            yield "_".join(api).title().replace("_", "")


def test_the_roles_reach_no_further_than_they_should(engine):
    service, analyst = service_role(engine.prefix), analyst_role(engine.prefix)
    assert not any(
        allows(service, "read", name) for name in ("other-articles", ".kibana", f"{engine.prefix}x")
    )
    assert not allows(service, "cluster:manage") and not allows(service, "cluster:manage_security")
    assert analyst["cluster"] == []
    for kind in KINDS:
        for name in (engine.alias(kind), index_name(engine, kind, 12)):
            assert allows(analyst, "read", name) == (kind in ("articles", "versions", "health", "incidents"))
    assert {p for grant in analyst["indices"] for p in grant["privileges"]} == {"read", "view_index_metadata"}
