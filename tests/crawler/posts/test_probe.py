import pytest
import typer

from atalaia.commands.probe import probe
from atalaia.config.portals import parse_portals
from crawler import networks
from tests.support.networks import TOKEN, Mastodon, Telegram


@pytest.fixture(autouse=True)
def no_list(monkeypatch, tmp_path):
    monkeypatch.setenv("ATALAIA_CONFIG", str(tmp_path))
    monkeypatch.setenv("ATALAIA_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("ATALAIA_CRAWL_DELAY", "0s")


def test_an_account_shows_its_posts_and_the_lines_to_paste(serve, capsys):
    service = Mastodon(serve())
    probe(service.url(), "mastodon")
    assert "It has no post within" in capsys.readouterr().out
    service.post("Incêndio em Toledo")
    probe(service.url(), "mastodon")
    shown, _, lines = capsys.readouterr().out.rpartition("'portals:'")
    (entry,) = parse_portals(f"portals:{lines}", "pasted")
    assert ("Incêndio em Toledo" in shown, entry.url, entry.kind) == (True, service.url(), "mastodon")


def test_a_probe_confirms_nothing_to_telegram(serve, capsys, monkeypatch):
    monkeypatch.setenv("ATALAIA_SECRET_TELEGRAM", TOKEN)
    service = Telegram(serve())
    service.post("Pista liberada")
    probe(service.url(), "telegram")
    assert ("Pista liberada" in capsys.readouterr().out, len(service.updates)) == (True, 1)


@pytest.mark.parametrize("kind", [None, "feed"])
def test_a_network_that_is_left_out_is_asked_nothing(portal, capsys, monkeypatch, kind):
    monkeypatch.setitem(networks._BY_DOMAINS, ("127.0.0.1",), networks.why_left_out("https://instagram.com/"))
    with pytest.raises(typer.Exit):
        probe(portal.url, kind)
    assert ("Meta's terms" in capsys.readouterr().out, portal.hits) == (True, [])
