import json
import re
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atalaia.config.folder import default_config_dir
from atalaia.config.portals import load_portals, parse_portals, parse_saved_portals
from atalaia.config.reloading import Reloading
from ir.errors import InputError

LIST = "portals:\n  - name: Diário do Iguaçu\n    url: https://diario.example/\n  - https://outro.example\n"
EXPECTED = [("Diário do Iguaçu", "https://diario.example/"), ("outro.example", "https://outro.example/")]


def listed(portals):
    return [(portal.name, portal.url) for portal in portals]


@pytest.mark.parametrize(
    "data",
    [
        LIST.encode("utf-8-sig"),
        LIST.encode("cp1252"),
        LIST.replace("\n", "\r\n").encode("utf-16"),
        LIST.encode("utf-16-le"),
        LIST.encode("utf-16-be"),
        LIST.replace("\n", "\r").encode(),
        LIST.replace(" ", "\u00a0").encode(),
        LIST.replace(" ", "\u00a0").encode("cp1252"),
        LIST.replace("\n", "  \t\n\n").encode(),
        LIST.replace("name:", "Name :  ").replace("url", "URL").replace("portals", "Portals").encode(),
        LIST.replace("https://", "").encode(),
        LIST.replace("https://outro.example", "“https://outro.example”\u200b").encode(),
        LIST.replace("https://outro", "HTTPS://Outro").encode(),
        (LIST + "  -\n  - name:\n    url:\n\t# fim\n").encode(),
        LIST.removeprefix("portals:\n").encode(),
        LIST.replace("https://outro.example", "\u202ahttps://outro.example\u202c").encode(),
        LIST.replace(" ", "\u2004").encode(),
        LIST.encode() + "# Maringá\r\n".encode("cp1252"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "portals.yaml").write_bytes(data)
    assert listed(load_portals(tmp_path / "portals.yaml")) == EXPECTED


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("\t- https://b.example", 3, "tab"),
        ("    url: https://b.example", 3, "repeated.*dash"),
        ("    nmae: B", 3, "did you mean 'name'"),
        ("  url: https://b.example", 3, "dash"),
        ("  https://b.example", 3, "dash"),
        ("  - https://b.example\n    https://c.example", 4, "dash"),
        ("  -https://b.example\n", 3, "space after the dash"),
        ("  – https://b.example\n", 3, "plain '-'"),
        ("  - name:B\n    url: https://b.example", 3, "space after the colon"),
        ("  - url:https://b.example", 3, "space after the colon"),
        ("    name: Rádio: FM", 3, "single quotes"),
        ('    name: "Rádio\n  - https://b.example', 3, "never closed"),
        ("  - name: B\n  - url: https://b.example", 3, "no 'url'"),
        ("  - htps://b.example", 3, "bad scheme.*https://"),
        ("  - ftp://b.example", 3, "bad scheme"),
        ("  - https//b.example", 3, "bad scheme"),
        ("  - https:/b.example", 3, "bad scheme"),
        ("  - Gazeta", 3, "not a web address"),
        ("  - https://b.example:port", 3, "not a web address"),
        ("  - http://www.a.example/", 3, "also on line 2"),
        ("    timezone: America/Sao Paolo", 3, "did you mean America/Sao_Paulo"),
        ("    enabled: talvez", 3, "neither true nor false"),
        ("    delay: devagar", 3, "duration"),
        ("    exclude: ['*.pdf']", 3, "regular expression"),
        ("    selectors:\n      title: 'h1['", 4, "selector"),
        ("    name: A\x00", 3, "control character"),
        ("  - 192.168.1.300", 3, "not a web address"),
        ("  - https://b.example/,", 3, "stray ,"),
        ("  - https://b.example/,https://c.example", 3, "stray ,"),
        ("  - https://b.example/a\\b", 3, "stray"),
        ("  - https: //b.example", 3, "remove the space"),
        ("  * b.example", 3, "plain '-'"),
        ("    name = B", 3, "colon"),
        ("    cidade: Irati", 3, "did you mean 'city'"),
        ("    name: !Alerta", 3, "single quotes"),
        ("    name: &Cia Jornal", 3, "single quotes"),
        ("    name: [PR] Notícias", 3, "single quotes"),
        ("    name: 'Folha d'Oeste'", 3, "apostrophe"),
        ('    name: "Folha\n  - url: b.example\n    name: Sul"', 3, "not closed"),
        ('    name: "\\U99999999"', 3, "backslash"),
        ('    name: "\\ud800"', 3, "backslash"),
        ("    tags:\n    - polícia\n    - https://b.example", 5, "read as a tag"),
        ("    exclude: /esporte/, /video/", 3, "one pattern"),
        ("    selectors:\n      title: #titulo", 4, "starts a comment"),
        ("    delay: 9999999d", 3, "limit"),
        ("  - " + "[" * 5000, 3, "nested"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_mend(lines, line, words):
    with pytest.raises(InputError, match=rf"^portals\.yaml:{line}: .*{words}"):
        parse_portals(f"portals:\n  - url: https://a.example\n{lines}\n", "portals.yaml")


def test_every_optional_key_is_read():
    (portal,) = parse_portals(
        """portals:
  - url: gazeta.example/norte
    enabled: não
    city: Maringá
    tags: polícia, regional
    feeds: /rss.xml
    include: [/norte/]
    exclude: [/esporte/, /video/]
    timezone: america/manaus
    delay: 2,5
    verify_tls: no
    selectors: {Title: h1.manchete, body: div.texto}
""",
        "portals.yaml",
    )
    assert (portal.enabled, portal.verify_tls, portal.city) == (False, False, "Maringá")
    assert (portal.tags, portal.feeds) == (("polícia", "regional"), ("https://gazeta.example/rss.xml",))
    assert (portal.include, portal.exclude) == (("/norte/",), ("/esporte/", "/video/"))
    assert (portal.timezone, portal.delay) == (ZoneInfo("America/Manaus"), timedelta(seconds=2.5))
    assert portal.selectors == {"title": "h1.manchete", "maintext": "div.texto"}


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("rss.xml", "https://a.example/rss.xml"),
        ("feed/", "https://a.example/feed/"),
        ("'?feed=rss2'", "https://a.example/?feed=rss2"),
        ("feeds.example/a.xml", "https://feeds.example/a.xml"),
    ],
)
def test_a_feed_may_be_named_from_the_portal(written, address):
    assert parse_portals(f"- url: a.example\n  feeds: {written}", "portals.yaml")[0].feeds == (address,)


def test_unnamed_portals_on_one_host_get_distinct_names():
    portals = parse_portals("- g.example/norte\n- g.example/sul\n- 127.0.0.1:81", "portals.yaml")
    assert [portal.name for portal in portals] == ["g.example/norte", "g.example/sul", "127.0.0.1"]
    assert portals[2].url == "http://127.0.0.1:81/"


@given(
    st.integers(0, len(LIST)), st.integers(0, 6), st.text(" \t\n-:#'\"[]{}&*!|>%@?,./\\aé\x85", max_size=6)
)
def test_any_slip_gives_portals_or_a_located_error(position, dropped, typed):
    try:
        portals = parse_portals(LIST[:position] + typed + LIST[position + dropped :], "portals.yaml")
    except InputError as error:
        assert re.match(r"portals\.yaml:\d+: ", str(error))
    else:
        assert all(portal.name and portal.url.startswith("http") for portal in portals)


def test_an_empty_file_is_a_mistake_and_an_empty_list_is_not():
    assert parse_saved_portals("portals:\n", "portals.yaml") == []
    with pytest.raises(InputError, match="empty"):
        parse_saved_portals("\n", "portals.yaml")


def test_the_shipped_list_is_valid():
    assert len(load_portals(default_config_dir() / "portals.yaml")) == 72


def test_a_bad_edit_keeps_the_last_good_list(tmp_path, caplog):
    path, spare = tmp_path / "portals.yaml", tmp_path / "spare"
    path.write_text(LIST)
    portals = Reloading(path, parse_portals, spare, use_spare=False)
    assert listed(portals()) == EXPECTED

    path.write_text(LIST + "\t- https://novo.example\n")
    assert listed(portals()) == EXPECTED
    assert "portals.yaml:5" in caplog.text and "last good" in caplog.text
    assert listed(Reloading(path, parse_portals, spare, use_spare=True)()) == EXPECTED
    with pytest.raises(InputError):
        Reloading(path, parse_portals, spare, use_spare=False)()

    path.write_text(LIST + "  - https://novo.example\n")
    assert len(portals()) == 3


def test_check_prints_the_portals_or_exits_2(atalaia):
    (atalaia.config / "portals.yaml").write_text(LIST)
    portals = json.loads(atalaia.run("check", "--json").stdout)["portals"]
    assert portals == [{"name": name, "url": url} for name, url in EXPECTED]

    (atalaia.config / "portals.yaml").write_text(LIST.replace("url", "ulr"))
    done = atalaia.run("check")
    assert done.returncode == 2
    assert "portals.yaml:3" in done.stderr and "Traceback" not in done.stderr
