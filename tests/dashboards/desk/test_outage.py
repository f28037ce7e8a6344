from dataclasses import replace

from dashboards.desk import runtime
from dashboards.desk.collections.models import Collection
from ir.engine import EngineOptions, connect
from tests.support.alerting import add_alert
from tests.support.routes import every_path
from tests.support.waiting import free_port


def test_no_page_or_api_route_breaks_while_the_engine_is_away(desk):
    add_alert(desk.admin, "q=roubo&relevant=a")
    Collection.objects.create(owner=desk.admin, name="Fronteira")
    away = connect(EngineOptions(url=f"http://127.0.0.1:{free_port()}"), desk.engine.index)
    runtime.install(replace(desk.runtime, engine=away))
    client = desk.client(desk.admin, headers={"Authorization": f"Bearer {desk.token(desk.admin)}"})
    # Last come those that would take away what the others need.
    paths = sorted(every_path(), key=lambda path: ("sair" in path, "revogar" in path, "excluir" in path))
    statuses = {path: client.get(f"{path}?q=roubo").status_code for path in paths}
    assert {statuses[path] for path in ("/", "/busca/", "/colecoes/1/", "/api/articles")} == {503}
    assert {statuses[path] for path in ("/salvas/", "/alertas/", "/alertas/1/", "/conta/")} == {200}
    posted = {client.post(f"{path}?q=roubo", {"name": "Outro nome"}).status_code for path in paths}
    assert 500 not in posted | set(statuses.values())
