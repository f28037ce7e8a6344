"""The briefing in a browser, and from the command line."""

import subprocess

from playwright.sync_api import expect

from tests.support.documents import Word
from tests.support.installation import COMMAND, clean_environment


def test_what_an_analyst_comments_is_in_the_download_the_print_page_and_the_command_s_file(
    desk, page, engine_url, tmp_path
):
    page.goto("/boletim/")
    page.get_by_label("De", exact=True).fill("2026-03-07")
    page.get_by_label("Até", exact=True).fill("2026-03-08")
    page.get_by_text("todo o estado").click()
    page.get_by_label("Oeste Paranaense", exact=True).check()
    page.get_by_label("Comentários da análise").fill("Atenção à fronteira.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Baixar DOCX").click()
    word = Word(download.value.path().read_bytes())
    assert "Atenção à fronteira." in word.text and word.figures["Drogas (kg)"][0] == "320"
    page.reload()
    page.get_by_role("button", name="Imprimir").click()
    expect(page.locator(".paper-page .paper")).to_contain_text("Atenção à fronteira.")

    settings = {
        "CONFIG": tmp_path / "config",
        "DATA": tmp_path / "data",
        "ENGINE_URL": engine_url,
        "INDEX_PREFIX": desk.engine.prefix,
    }
    environment = clean_environment() | {f"ATALAIA_{name}": str(value) for name, value in settings.items()}

    def run(region):
        days = ["--since", "07/03/2026", "--until", "2026-03-08"]
        command = [*COMMAND, "briefing", *days, "--region", region, "-o", tmp_path / "b.docx"]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    assert (done := run("oeste")).returncode == 0, done.stderr
    written = Word((tmp_path / "b.docx").read_bytes())
    assert (written.tables, written.styled("Normal")) == (word.tables, word.styled("Normal"))
    assert (refused := run("Oest")).returncode == 2 and "did you mean" in refused.stderr
