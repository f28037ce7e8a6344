from dashboards.desk.models import AuditEvent
from tests.support.articles import make_article
from tests.support.collections import ids

SECRET = make_article(url="https://blog.example/a", title="Rota de contrabando", maintext="Texto reservado.")


def test_a_collection_is_private_until_shared_and_then_only_read(ana, chief):
    pk = ana.create()
    request_id = ana.receive(pk, [SECRET])
    pages = ["", "fontes/", "pedidos/", "mapa/", "mapa/dados/?q=nada", f"paginas/{SECRET.id}/"]
    pages.append(f"mapa/cartao/?id={SECRET.id}")
    changes = ["renomear/", "compartilhar/", "excluir/", "paginas/", "fontes/remover/", "pedidos/"]
    changes.append(f"pedidos/{request_id}/")

    def statuses():
        read = {chief.client.get(f"/colecoes/{pk}/{path}").status_code for path in pages}
        read.add(chief.api.get(f"/api/collections/{pk}/requests/{request_id}").status_code)
        changed = {chief.client.post(f"/colecoes/{pk}/{path}").status_code for path in changes}
        changed |= {
            chief.post("adicionar/", collection=pk, ids=SECRET.id).status_code,
            chief.call("patch", f"/{pk}", name="Minha").status_code,
            chief.call("delete", f"/{pk}").status_code,
            chief.call("post", f"/{pk}/requests", url="https://blog.example/b").status_code,
        }
        return read, changed, list(chief.overview())

    assert statuses() == ({404}, {404}, [])
    ana.post(f"{pk}/compartilhar/", shared=1)
    assert statuses() == ({200}, {404}, ["Fronteira"])
    assert "Texto reservado." in chief.read(f"{pk}/paginas/{SECRET.id}/")
    ana.call("patch", f"/{pk}", shared=False)
    assert statuses() == ({404}, {404}, [])


def test_a_saved_page_is_out_of_reach_of_others_who_know_its_id(ana, chief):
    pk, other = ana.create(), chief.create()
    request_id = ana.receive(pk, [SECRET])
    assert ana.listed(pk, q="contrabando") == ids([SECRET])

    assert "Nada de novo" in chief.post("adicionar/", collection=other, ids=SECRET.id).text
    assert SECRET.title not in chief.client.get("/busca/", {"q": "rota"}).text
    for path in (f"{other}/paginas/{SECRET.id}/", f"{other}/mapa/cartao/?id={SECRET.id}"):
        assert chief.client.get(f"/colecoes/{path}").status_code == 404
    assert chief.client.get(f"/noticia/{SECRET.id}/").status_code == 404
    assert chief.api.get(f"/api/collections/{other}/requests/{request_id}").status_code == 404

    ana.post(f"{pk}/compartilhar/", shared=1)
    assert "1 notícia adicionada" in chief.post("adicionar/", collection=other, ids=SECRET.id).text


def test_the_api_needs_a_token_and_is_open_across_origins_only_to_extensions(desk, ana):
    assert ana.client.get("/api/collections").status_code == 401
    for origin, is_open in (("chrome-extension://abc", True), ("https://blog.example", False)):
        reply = desk.visitor().options("/api/collections", headers={"Origin": origin})
        assert ("Access-Control-Allow-Origin" in reply.headers) == is_open


def test_a_mistyped_portal_suggests_only_the_collections_own(ana, chief):
    chief.receive(chief.create(), [make_article(url="https://blog-b.example/a")])
    pk = ana.create()
    ana.receive(pk, [make_article(url="https://blog-a.example/a")])
    text = ana.read(f"{pk}/", q="portal:blog-c.example")
    assert ">blog-a.example</a>?" in text and "blog-b" not in text


def test_the_audit_log_shows_no_address_of_a_collection_even_in_older_entries(ana, chief):
    pk = ana.create()
    ana.ask(pk, "https://blog.example/a")
    assert not AuditEvent.objects.filter(detail__contains="blog.example").exists()
    older = "Pediu o site https://blog.example/b para a coleção “Rotas”"
    AuditEvent.objects.create(action="collection.requested", detail=older)
    log = chief.client.get("/auditoria/").text
    assert "Pediu uma página para a coleção “Fronteira”" in log and "“Rotas”" in log
    assert "blog.example" not in log
    assert "veem o nome dela na auditoria" in ana.read(f"{pk}/")
