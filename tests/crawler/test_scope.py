import pytest

from crawler.portal import Portal
from crawler.scope import Scope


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
