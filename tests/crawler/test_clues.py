from datetime import date

import pytest

from crawler import clues

HOME = "https://gazeta.test"


@pytest.mark.parametrize(
    "path",
    ["/2026/12/05/incendio/", "/policia/homem-e-preso-no-centro.ghtml", "/ler.asp?codigo=48213", "/n/48213"],
)
def test_an_articles_address_is_likely_even_under_a_picture(path):
    assert clues.article_odds(HOME + path, "") >= 0.5


@pytest.mark.parametrize(
    "path",
    [
        "/2026/12/",
        "/?m=202612",
        "/tag/furto/",
        "/?cat=3",
        "/author/ana/",
        "/page/2/",
        "/?paged=2",
        "/?page_id=2",
    ],
)
def test_archives_and_static_pages_are_never_articles(path):
    assert clues.is_never_article(HOME + path)


@pytest.mark.parametrize(
    "path", ["/?p=12", "/index.php?page=1&id=88", "/2026/12/05/123456", "/tag-de-pedagio-muda/"]
)
def test_articles_that_resemble_them_are_not_ruled_out(path):
    assert not clues.is_never_article(HOME + path)


@pytest.mark.parametrize(
    "path", ["/a.PDF", "/wp-login.php", "/x/?replytocom=3", "/?attachment_id=4", "/x/feed/", "/a/b/a/b/a/b/"]
)
def test_files_machinery_and_self_repeating_paths_are_unwanted(path):
    assert clues.is_unwanted(HOME + path)


def test_a_date_in_the_address_is_not_its_number():
    assert clues.latest_date(f"{HOME}/2026/02/furto") == date(2026, 2, 28)
    assert clues.latest_date(f"{HOME}/crime-de-2019-05-vai-a-juri") is None
    assert clues.serial_numbers(f"{HOME}/2026/02/03/natal-2026-tem-12-blitze-48213.html") == {48213}


def test_addresses_of_one_kind_share_a_shape():
    assert clues.shape(f"{HOME}/n/1/homem-e-preso") == clues.shape(f"{HOME}/n/22/carro-cai-no-rio")
    assert clues.shape(f"{HOME}/ver.php?id=1") != clues.shape(f"{HOME}/lista.php?id=1")


def test_codes_share_a_shape_that_numbered_pages_do_not():
    codes = [
        "34640154",
        "ea4c796c",
        "8be8d5f3",
        "a2203876",
        "Zk3Tq9x",
        "1b9d6bcd-bbfd-4b2d-9b5d-ab8dfbbd4bed",
    ]
    assert {clues.shape(f"{HOME}/n/{code}") for code in codes} == {"/n/9?"}
    assert clues.shape(f"{HOME}/n/lista2") != "/n/9?"


@pytest.mark.parametrize("anchor", ["Leia mais", "LEIA MAIS »", "Continue lendo...", "Ler matéria completa"])
def test_an_invitation_to_read_on_makes_a_link_likely(anchor):
    assert (
        clues.article_odds(f"{HOME}/granizo", anchor) >= 0.5 > clues.article_odds(f"{HOME}/granizo", "Mais")
    )
