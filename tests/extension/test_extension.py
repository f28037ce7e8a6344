import io
import json
import zipfile

from playwright.sync_api import expect

from tests.support.collections import Collector
from tests.support.desk import running_desk
from tests.support.extension import installed_extension
from tests.support.outside_site import outside_site, post_path


def connect(options, address, token):
    options.get_by_label("Endereço do Atalaia").fill(address)
    options.get_by_label("Token").fill(token)
    options.get_by_role("button", name="Conectar", exact=True).click()
    return options.get_by_role("status")


def unpack_from(ana, folder):
    download = ana.client.get("/colecoes/extensao/atalaia-extensao.zip")
    zipfile.ZipFile(io.BytesIO(download.getvalue())).extractall(folder)
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    assert manifest["permissions"] == ["activeTab", "storage"]
    assert not {"host_permissions", "content_scripts", "background"} & manifest.keys()
    return folder


def test_the_extension_from_the_desk_saves_a_page_and_a_site(atalaia, tmp_path):
    atalaia.env |= {"ATALAIA_SAVING_ALLOW_PRIVATE_ADDRESSES": "true", "ATALAIA_CRAWL_DELAY": "0s"}
    with outside_site() as site, running_desk(atalaia.engine, atalaia.folder) as desk:
        site.publish([1, 2, 3])
        ana, story = Collector(desk, desk.analyst), site.url + post_path(1)
        ana.create("Acidentes")
        with installed_extension(unpack_from(ana, tmp_path / "extension"), tmp_path / "profile") as extension:
            options = extension.options()
            expect(connect(options, site.url, "errado")).to_contain_text("não respondeu")
            expect(connect(options, desk.url, "errado")).to_contain_text("não aceitou o token")
            pasted = f" {desk.url.removeprefix('http://')}/colecoes/ "
            expect(connect(options, pasted, f"{desk.token()} ")).to_contain_text("Conectado")

            with extension.popup(f"{site.url}/") as popup:
                popup.get_by_role("combobox").select_option("Nova coleção…")
                popup.get_by_label("Nome da nova coleção").fill("Fronteira")
                popup.get_by_role("button", name="Salvar esta página").click()
                expect(popup.get_by_role("status")).to_contain_text("Na fila de “Fronteira”")
                atalaia.start("saver")
                expect(popup.get_by_role("status")).to_contain_text("só uma lista de links", timeout=120_000)

            # The collection is remembered, so this is the second of two clicks.
            with extension.popup(story) as popup:
                popup.get_by_role("button", name="Salvar esta página").click()
                expect(popup.get_by_role("status")).to_have_text(
                    "Página salva em “Fronteira”.", timeout=120_000
                )
                popup.get_by_label("acompanhar as novidades").check()
                popup.get_by_role("button", name="Salvar este site").click()
                expect(popup.get_by_role("status")).to_contain_text(
                    "“Fronteira”: 3 páginas.", timeout=120_000
                )

            with extension.popup("about:blank") as popup:
                expect(popup.get_by_role("status")).to_contain_text("não é uma página da web")

        pk = ana.overview()["Fronteira"]["id"]
        assert len(ana.listed(pk, q="cigarros")) == 3
        assert [(each["scope"], each["watched"], each["status"]) for each in ana.requests(pk)] == [
            ("site", True, "done"),
            ("page", False, "done"),
            ("page", False, "failed"),
        ]
