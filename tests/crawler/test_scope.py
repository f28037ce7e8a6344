import pytest

from crawler.portal import Portal
from crawler.scope import PortalList, Scope


@pytest.mark.parametrize(
    ("listed", "url", "is_inside"),
    [
        ("http://gazeta.com.br/", "https://www.gazeta.com.br/a", True),
        ("https://www.gazeta.com.br/", "http://gazeta.com.br:80/a", True),
        ("https://gazeta.com.br/", "https://outro.com.br/a", False),
        ("https://gazeta.com.br/", "https://gazeta.com.br:9200/", False),
        ("https://gazeta.com.br/", "https://gazeta.com.br@outro.test/", False),
        ("https://norte.blogs.test/", "https://sul.blogs.test/a", False),
        ("https://notícias.test/", "https://xn--notcias-9ya.test/a", True),
        ("https://rede.test/pr/index.php", "https://rede.test/pr/a", True),
        ("https://rede.test/pr", "https://rede.test/praia/a", False),
        ("https://rede.test/pr/", "https://rede.test/pr/%2e%2e/sp/a", False),
    ],
)
def test_what_belongs_to_a_portal(listed, url, is_inside):
    assert Scope.of(Portal(name="p", url=listed)).contains(url) == is_inside


def test_an_edition_listed_inside_another_portal_keeps_its_own_articles():
    listed = [Portal(name="rede", url="https://rede.test/"), Portal(name="pr", url="https://rede.test/pr/")]
    assert [Scope.of(portal, listed).contains("https://rede.test/pr/a") for portal in listed] == [False, True]


def test_an_address_belongs_to_the_innermost_listed_portal_whatever_it_excludes():
    paper = Portal(name="Jornal", url="https://rede.example/Jornal/index.php", exclude=("esporte",))
    network = Portal(name="Rede", url="http://www.rede.example/")
    listed = PortalList([network, paper])
    paths = ("/jornal/noticia.php?id=3", "/jornal/esporte/1", "/jornalismo/1", "/")
    assert [listed.find(f"https://rede.example{path}") for path in paths] == [paper, paper, network, network]
    assert listed.find("https://outro.example/1") is listed.find("http://[") is None
    assert listed.portal_of("https://www.outro.example/1").name == "outro.example"


def test_the_repr_that_is_hashed_into_the_crawl_state_is_the_released_one():
    expected = "Scope(host='a.example', path='/pr', nested=(), include=(), exclude=(), feed_hosts=())"
    assert repr(Scope.of(Portal(name="A", url="https://a.example/pr/"))) == expected
