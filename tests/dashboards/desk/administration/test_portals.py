import os
from datetime import UTC, datetime

import pytest

from atalaia.config.portals import parse_portals
from atalaia.sweep_request import take_request
from ir.health import PortalHealth
from tests.support.administration import PORTALS, Admin, workbook
from tests.support.desk import running_desk

GAZETA = "portais/editar/?chave=Gazeta"


def listed(admin):
    return {portal.name: portal for portal in parse_portals(admin.read(), "")}


def test_only_admins_get_in(desk, admin):
    from dashboards.desk.administration.urls import urlpatterns

    client = desk.client()
    for route in urlpatterns:
        path = "/administracao/" + str(route.pattern).replace("<slug:name>", "a").replace("<int:pk>", "1")
        assert (client.get(path).status_code, client.post(path).status_code) == (403, 403), path
    assert "administracao" not in client.get("/portais/").text


def test_each_edit_touches_only_its_own_lines_and_is_audited(admin):
    from dashboards.desk.models import AuditEvent

    admin.send(admin.open("portais/editar/"), "Adicionar", url="novo.example", name="Novo: #1", tags="a, b")
    new = "  - name: 'Novo: #1'\n    url: https://novo.example/\n    tags: [a, b]\n    public_only: true\n"
    assert admin.read() == PORTALS + new
    admin.send(admin.open("portais/"), "Remover Novo: #1")
    assert admin.read() == PORTALS

    admin.send(admin.open("portais/"), "Pausar Gazeta")
    assert admin.read() == PORTALS.replace("Londrina\n", "Londrina\n    enabled: false\n")
    admin.send(admin.open("portais/"), "Retomar Gazeta")
    assert "Nada mudou" in admin.send(admin.open(GAZETA), "Salvar").words
    assert admin.read() == PORTALS

    admin.send(admin.open("portais/editar/?chave=folha.example"), "Salvar", name="Folha", maintext="#texto")
    assert (listed(admin)["Folha"].selectors, listed(admin)["Folha"].public_only) == (
        {"maintext": "#texto"},
        False,
    )
    assert "# sem nome" in admin.read()
    details = [event.detail for event in AuditEvent.objects.filter(action="config.portals")]
    assert (len(details), details[0]) == (5, "Alterou o portal “folha.example” (nome, texto)")


def test_a_mistake_is_told_in_portuguese_and_nothing_is_written(admin):
    for typed, words in [
        ({"url": "gazeta.example"}, "já está na lista, como “Gazeta”"),
        ({"name": "gazeta"}, "Outro portal já se chama"),
        ({"url": "htp://a.example"}, "Comece o endereço"),
        ({"url": "https://www.instagram.com/pm"}, "termos da Meta"),
        ({"url": "https://t.me/s/canal"}, "prévia do Telegram"),
        ({"feeds": "https://youtube.com/feeds/videos.xml"}, "não acompanha o YouTube"),
        ({"url": "imaps://imap.example/INBOX"}, "quem a cadastra é quem opera"),
        ({"url": "https://bsky.app/"}, "Uma conta do Bluesky se escreve"),
        ({"url": "https://social.example/@pm", "kind": "mastodon", "title": "h1"}, "só valem para sites"),
        ({"timezone": "Marte"}, "Fuso desconhecido"),
        ({"delay": "logo"}, "como 3s"),
        ({"exclude": "(a"}, "não é uma expressão regular"),
        ({"title": "h1["}, "não é um seletor"),
        ({"url": "localhost"}, "rede interna"),
        ({"url": "http://127.1/"}, "rede interna"),
        ({"feeds": "http://[::1]/rss"}, "rede interna"),
    ]:
        page = admin.send(admin.open("portais/editar/"), "Adicionar", **{"url": "a.example"} | typed)
        assert (words in page.words, admin.read()) == (True, PORTALS), typed


def test_a_new_address_keeps_the_name_and_loses_the_right_to_be_private(admin):
    folha = "portais/editar/?chave=folha.example"
    assert "Troque primeiro" in admin.send(admin.open(folha), "Salvar", url="b.example", name="B").words
    admin.send(admin.open(folha), "Salvar", url="b.example")
    moved = listed(admin)["folha.example"]
    assert (moved.url, moved.public_only) == ("https://b.example/", True)


def test_a_secret_cannot_be_sent_elsewhere(admin):
    mail = (
        "name: M, url: 'imaps://imap.example/INBOX', user: u, senders: [pm.example], verified_by: mx.example"
    )
    admin.write(f"portals:\n  - {{{mail}}}\n")
    admin.send(admin.open("portais/editar/?chave=M"), "Salvar", url="imaps://outro.example/", city="Lapa")
    box = listed(admin)["M"]
    assert (box.url, box.verify_tls, box.city) == ("imaps://imap.example/INBOX", True, "Lapa")


def test_two_admins_and_a_hand_edit_lose_nothing(desk, admin):
    other = Admin(desk, desk.add_user("outra", role="admin"))
    form, listing = admin.open(GAZETA), admin.open("portais/")
    admin.write(f"{PORTALS}  - mao.example\n")
    other.send(other.open(GAZETA), "Salvar", city="Cambé")

    assert "Confira antes de remover" in admin.send(listing, "Remover Gazeta").words
    warned = admin.send(form, "Salvar", tags="norte")
    assert ("Cidade: Cambé" in warned.words, listed(admin)["Gazeta"].tags) == (True, ())
    admin.send(warned, "Salvar")
    gazeta = listed(admin)["Gazeta"]
    assert (gazeta.city, gazeta.tags, "mao.example" in listed(admin)) == ("Cambé", ("norte",), True)

    admin.write("portals:\n  - ulr: a.example\n")
    assert "Linha 2: A chave 'ulr' não existe" in admin.send(form, "Salvar", city="X").words


def test_an_edit_is_taken_back_without_those_made_since(admin):
    admin.send(admin.open("portais/"), "Remover Gazeta")
    admin.send(admin.open("portais/editar/"), "Adicionar", url="b.example", name="B")
    admin.send(admin.open("portais/"), "Pausar B")
    admin.write(f"{admin.read()}# à mão\n")
    history = admin.open("historico/")
    assert "alterado depois" in admin.send(history, "Desfazer: Adicionou o portal “B”").words
    for summary in ("Removeu o portal “Gazeta”", "Pausou o portal “B”", "Adicionou o portal “B”"):
        admin.send(admin.open("historico/"), f"Desfazer: {summary}")
    assert admin.read() == f"{PORTALS}# à mão\n"
    assert "já foi desfeita" in admin.send(history, "Desfazer: Pausou o portal “B”").words


@pytest.mark.parametrize("fails", ["access", "replace"])
def test_where_it_cannot_write_it_shows_the_lines(admin, monkeypatch, fails):
    from dashboards.desk.administration.models import Change

    def read_only(*_):
        raise OSError(30, "Read-only file system")

    # Root may write anywhere, so a mode would prove nothing.
    monkeypatch.setattr(os, fails, read_only if fails == "replace" else lambda *_: False)
    page = admin.send(admin.open("portais/"), "Pausar Gazeta")
    assert "Depois da linha 6, entra: enabled: false" in page.words
    assert (admin.read(), Change.objects.count()) == (PORTALS, 0)


def test_a_spreadsheet_is_previewed_and_a_doubt_is_asked(admin):
    rows = [
        ["Nome do contato", "Veículo", "Link do Facebook", "Site", "Link", "Tem RSS?"],
        ["Ana", "Diário", "facebook.com/d", "diario.example", "outro.example", "Sim"],
        ["Rui", "Gazeta", "", "gazeta.example", "", "Não"],
        ["Eva", "Interno", "", "http://127.0.0.1:1/", "", ""],
    ]
    asked = admin.upload("portais", workbook(rows), "lista.xlsx")
    assert "Qual coluna vale como “Endereço”?" in asked.words
    preview = admin.send(asked, "Atualizar a prévia", url="#4")
    assert "Não usadas: Nome do contato, Link do Facebook, Link, Tem RSS?" in preview.words
    assert ("Linha 4: Este endereço é da rede interna" in preview.words, admin.read()) == (True, PORTALS)
    assert "Confira de novo" in admin.send(preview, "Gravar", name="#1").words
    assert "Importou 1 portal" in admin.send(preview, "Gravar").words
    assert "Não resta nada a gravar" in admin.send(preview, "Gravar", form_stamp="another tab").words
    assert (
        admin.read()
        == f"{PORTALS}  - name: Diário\n    url: https://diario.example/\n    public_only: true\n"
    )


def test_a_sweep_is_asked_for_and_one_that_nobody_takes_is_reported(desk, admin):
    admin.send(admin.open("portais/"), "Varrer agora")
    assert "não começou" not in admin.open("portais/").words
    os.utime(desk.runtime.data_dir / "sweep-request", (then := datetime.now(UTC).timestamp() - 60, then))
    assert "não começou" in admin.open("portais/").words
    assert (take_request(desk.runtime.data_dir), take_request(desk.runtime.data_dir)) == (True, False)


def test_the_portals_page_shows_coverage_and_offers_admins_the_way_on(engine, tmp_path):
    from ir.health import publish_health

    missed = {
        "missed": 9,
        "missed_label": "Só para assinantes",
        "missed_examples": ("https://gazeta.example/<a>",),
    }
    report = PortalHealth(
        portal="Gazeta",
        url="https://gazeta.example/",
        status="warning",
        checked_at=datetime.now(UTC),
        coverage=0.82,
        listed=50,
        **missed,
    )
    publish_health(engine, [report], ["Gazeta"])
    with running_desk(engine, tmp_path) as desk:
        Admin(desk).write(f"{PORTALS}  - {{url: b.example, feeds: ['https://youtube.com/feeds/a.xml']}}\n")
        page = desk.client(desk.admin).get("/portais/").text
        Admin(desk).write("portals:\n  - name: Sem endereço\n")
        assert "Linha 2: Falta a chave" in desk.client(desk.admin).get("/portais/").text
        assert "Linha 2" not in desk.client().get("/portais/").text
    assert "primeira verificação: b.example, folha.example." in page
    assert "feeds/a.xml está na lista, mas não é lido.</strong> O Atalaia não acompanha o YouTube" in page
    assert all(words in page for words in ("82%", "Só para assinantes", "/&lt;a&gt;", "Examinar Gazeta"))
