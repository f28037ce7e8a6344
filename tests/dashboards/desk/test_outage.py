import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

import requests

from dashboards.desk import runtime
from dashboards.desk.collections.models import Collection
from ir.engine import EngineOptions, connect
from tests.support.alerting import add_alert
from tests.support.elastic_stand_ins import serving
from tests.support.engine_requests import Recorder
from tests.support.routes import every_path
from tests.support.waiting import free_port, wait_until


@dataclass
class Freezer(Recorder):
    stuck: list = field(default_factory=list)
    thaw: threading.Event = field(default_factory=threading.Event)

    def answer(self, request):
        if request.path.endswith("search"):
            self.stuck.append(request)
            self.thaw.wait(60)
        return super().answer(request)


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


def test_searches_stuck_on_a_frozen_engine_hold_up_neither_the_health_check_nor_the_login(desk):
    cookies = {"atalaia_session": desk.cookie()["value"]}
    get = partial(requests.get, cookies=cookies, allow_redirects=False)
    with (
        serving(Freezer(upstream=desk.engine.address)) as freezer,
        closing(connect(EngineOptions(url=freezer.url), desk.engine.index)) as frozen,
        ThreadPoolExecutor(crowd := desk.runtime.options.threads + 4) as pool,
    ):
        runtime.install(replace(desk.runtime, engine=frozen))
        asked = [pool.submit(get, f"{desk.url}/busca/?q=carga") for _ in range(crowd)]
        try:
            wait_until(lambda: len(freezer.stuck) >= desk.runtime.options.threads)
            for path in ("/healthz", "/entrar/", "/static/desk/desk.css", "/conta/"):
                assert get(desk.url + path, timeout=20).ok
            assert not any(search.done() for search in asked)
        finally:
            freezer.thaw.set()
        assert {search.result().status_code for search in asked} == {200}
