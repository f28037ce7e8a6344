import pytest
from hypothesis import example, given, provisional
from hypothesis import strategies as st

from ir.urls import article_id, ascii_host, clean_url, is_web_url, readable_host, url_key

PLAIN = "https://gazeta.example/policia/ação?id=7&p=2"


@pytest.mark.parametrize(
    "variant",
    [
        "http://www.Gazeta.example:80/policia/ação/?p=2&id=7#comentarios",
        "https://gazeta.example/policia/a%C3%A7%C3%A3o?id=7&p=2&utm_source=x&fbclid=y&pk_campaign=z&at_medium=w",
        "https://gazeta.example/policia/ação;jsessionid=AB12?PHPSESSID=1f&id=7&p=2",
    ],
)
def test_variants_of_an_address_share_an_id(variant):
    assert article_id(variant) == article_id(PLAIN)


@pytest.mark.parametrize("name", ["id", "p", "sid", "ref", "sessao", "secao", "cod", "pk_id", "pk_noticia"])
def test_a_parameter_that_numbers_the_article_is_kept(name):
    assert article_id(f"https://g.example/ler?{name}=1234") != article_id(
        f"https://g.example/ler?{name}=1235"
    )


@pytest.mark.parametrize("url", ["sms:190", "http://[x]/", "javascript:alert(1)", "http://a:b/", "http:///x"])
def test_what_is_not_a_web_address(url):
    assert not is_web_url(url)


@given(provisional.urls().filter(is_web_url))
def test_cleaning_is_stable_and_keeps_the_id(url):
    assert clean_url(clean_url(url)) == clean_url(url)
    assert article_id(clean_url(url)) == article_id(url)


@given(st.text("a1.-:/%<^[]@\\\x00é\ud800", max_size=10))
@example("192.168.1.300")
@example("a.1")
@example("g.example/\ud800")
def test_every_web_address_has_an_id(rest):
    url = f"http://{rest}"
    assert not is_web_url(url) or len(article_id(url)) == 24


def test_ref_is_kept_only_where_nothing_else_names_the_story():
    named = "https://g.example/ler.php?pg=noticia&ref=carro-cai-de-ponte"
    assert clean_url(f"{named}&utm_source=x") == named
    assert article_id(named) != article_id(named.replace("carro", "moto"))
    for story in ("https://g.example/n/481", "https://g.example/carro-cai-de-ponte"):
        assert clean_url(f"{story}?ref=mais-lidas-da-capa") == story
    assert clean_url("https://g.example/policia?ref=menu-topo") == "https://g.example/policia"


@pytest.mark.parametrize("host", ["notícias.example", "xn--notcias-9ya.example", "not%C3%ADcias.example"])
def test_an_international_name_has_one_id_and_one_readable_form(host):
    assert url_key(f"https://www.{host}/a") == "xn--notcias-9ya.example/a"
    assert (ascii_host(host), readable_host(host)) == ("xn--notcias-9ya.example", "notícias.example")
    assert readable_host("xn--.example") == "xn--.example"
