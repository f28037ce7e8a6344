import pytest

from atalaia.config.portals import parse_portals
from tests.support.portals import redirect, serving


@pytest.fixture
def portal(atalaia):
    atalaia.env["ATALAIA_CRAWL_DELAY"] = "0s"
    with serving() as portal:
        yield portal


def test_shows_three_samples_and_the_lines_to_paste_and_stores_nothing(atalaia, portal):
    recent, portal.has_feed = portal.fill(8), True
    done = atalaia.run("probe", portal.url.removeprefix("http://"))
    assert done.returncode == 0, done.stderr
    assert sum(story.title in done.stdout for story in recent) == 3
    assert "novidades.rss: 8 entries" in done.stdout
    (entry,) = parse_portals("portals:" + done.stdout.rpartition("'portals:'")[2], "pasted")
    assert entry.url == portal.url
    assert (atalaia.articles(), list(atalaia.data.glob("crawl*"))) == ([], [])


def test_says_why_a_portal_cannot_be_followed(atalaia, portal):
    with serving("127.0.0.2") as new_home:
        portal.routes["/"] = redirect(new_home.url)
        done = atalaia.run("probe", portal.url)
    assert (done.returncode, f"moved to {new_home.url}" in done.stdout, new_home.hits) == (1, True, [])
    assert atalaia.run("probe", "ftp://127.0.0.1/").returncode == 2


def test_names_the_wider_address_when_given_a_landing_page(atalaia, portal):
    portal.routes["/site/capa/"] = portal.listing(portal.fill(3))
    done = atalaia.run("probe", f"{portal.url}site/capa/")
    assert (done.returncode, f"atalaia probe {portal.url}\n" in done.stdout) == (1, True)
