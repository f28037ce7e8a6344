import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atalaia.archive.sitelists.additions import plan_additions
from atalaia.archive.sitelists.editing import with_entries
from atalaia.archive.sitelists.reading import parse_sites, read_sites
from atalaia.archive.sitelists.site import Site
from atalaia.config.delimited import UnclearColumnError
from atalaia.config.portals import parse_portals
from ir.errors import InputError
from tests.support.administration import workbook

DIARIO = {"name": "Diário, o Jornal", "url": "https://diario.example/", "city": "Maringá"}


def plan(folder, data, name="list", listed=""):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return plan_additions(read_sites(folder / name), parse_portals(listed, "portals.yaml"))


@pytest.mark.parametrize(
    "data",
    [
        'name,url,city\n"Diário, o Jornal",https://diario.example,Maringá\n'.encode("utf-8-sig"),
        "Nome;Endereço;Município\r\nDiário, o Jornal;diario.example;Maringá\r\n;;\r\n".encode("cp1252"),
        "CIDADE\tPortal\tSite\r\nMaringá\tDiário, o Jornal\tdiario.example\r\n".encode("utf-16"),
        "sep=;\nLista de portais;;\n\nVeículo;URL do site;Cidade\nDiário, o Jornal; diario.example ;Maringá",
        "Nº;Nome do portal;Link;Cidade;Obs\n1;Diário, o Jornal;diario.example;Maringá;ver outro.example",
    ],
)
def test_a_csv_is_read_however_excel_saved_it(tmp_path, data):
    additions = plan(tmp_path, data)
    assert (additions.entries, additions.problems) == ([DIARIO], [])


def test_a_csv_needs_no_headings(tmp_path):
    bare = plan(tmp_path, "a.example\n# comentário\nhttps://b.example/x\n")
    assert bare.entries == [{"url": "https://a.example/"}, {"url": "https://b.example/x"}]
    named = plan(tmp_path, "Portal da Cidade;a.example\nB;b.example\n")
    assert [entry["name"] for entry in named.entries] == ["Portal da Cidade", "B"]


def test_bad_rows_are_reported_by_line_and_listed_portals_are_skipped(tmp_path):
    rows = ["url;fuso;ativo", "htp://a.example", "b.example;Marte", "c.example;;não", "http://www.d.example"]
    additions = plan(tmp_path, "\n".join(rows), listed="- url: d.example\n  enabled: no")
    assert (additions.entries, additions.already_listed) == (
        [{"url": "https://c.example/", "enabled": False}],
        1,
    )
    assert [re.search(r"list:(\d): (\w+ \w+)", p).groups() for p in additions.problems] == [
        ("2", "bad scheme"),
        ("3", "unknown time"),
    ]


def test_opml_gathers_a_sites_feeds_and_takes_folders_as_tags(tmp_path):
    opml = """<?xml version="1.0" encoding="ISO-8859-1"?><opml><body><outline text="Norte">
      <outline title="Ação & Fato" htmlUrl="https://a.example" xmlUrl="https://a.example/?feed=rss&cat=1"/>
      <outline text="Polícia" htmlUrl="http://a.example/" xmlUrl="https://a.example/policia/feed"/>
      </outline><outline text="B" xmlUrl="http://b.example/rss"/></body></opml>"""
    feeds = ["https://a.example/?feed=rss&cat=1", "https://a.example/policia/feed"]
    assert plan(tmp_path, opml.encode("latin-1")).entries == [
        {"name": "Ação & Fato", "url": "https://a.example/", "tags": ["Norte"], "feeds": feeds},
        {"name": "B", "url": "http://b.example/", "feeds": ["http://b.example/rss"]},
    ]


def test_a_site_list_keeps_the_meaning_of_ignore_regex(tmp_path):
    sitelist = """# portais
    { base_urls: [
        { url: "http://a.example/", crawler: "RecursiveCrawler", ignore_regex: "(tel)|(.*/loja/)|" }
        { url: "http://a.example/", crawler: "RssCrawler" }
        { url: ["http://a.example/1"], crawler: "Download" }
    ] }"""
    additions = plan(tmp_path, sitelist)
    ((pattern,),) = [entry["exclude"] for entry in additions.entries]
    assert re.search(pattern, "http://a.example/loja/1")
    assert not re.search(pattern, "http://a.example/hotel")
    assert "site 3: the Download crawler" in additions.problems[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04", "is a workbook"),
        ("<rss/>", "not OPML"),
        ("<opml>\n<body>", ":2: this is not valid OPML"),
        ("{base_urls: [", "not Hjson"),
        ("{base_urls: " + "[" * 5_000, "nested too deeply"),
        ("nome;cidade\nA;B", "no web address"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        plan(tmp_path, data)


@pytest.mark.parametrize(
    "text",
    [
        "# nota",
        "# nota\nportals:\n",
        "# nota\nportals:  # nota\n  # nota\n",
        "# nota\nPortals: []  # nota\n",
        "portals:\n- a.example # nota\n# nota",
        "portals:\n    -   url: a.example\n        tags: [x]  # nota\n\n...\n",
        "# nota\nportals: [a.example,  # nota\n  b.example]\n",
        "# nota\n- a.example\n",
    ],
)
def test_any_layout_is_added_to_and_keeps_its_comments(text):
    edited = with_entries(text, "portals.yaml", [DIARIO, {"url": "https://z.example/"}])
    *earlier, diario, bare = parse_portals(edited, "portals.yaml")
    assert earlier == parse_portals(text, "portals.yaml")
    assert (diario.name, diario.city, bare.url) == (DIARIO["name"], "Maringá", "https://z.example/")
    assert edited.count("# nota") == text.count("# nota")


def test_names_stay_distinct_and_listed_portals_keep_theirs(tmp_path):
    listed = "- a.example\n- name: Folha\n  url: b.example\n"
    additions = plan(tmp_path, "nome;url\n;a.example/norte\nfolha;c.example", listed=listed)
    names = [portal.name for portal in parse_portals(with_entries(listed, "", additions.entries), "")]
    assert names == ["a.example", "Folha", "a.example/norte", "folha (c.example)"]


@given(st.text(st.characters() | st.sampled_from("#:'\"-[ \n"), max_size=30))
def test_any_name_stays_a_name(name):
    additions = plan_additions([Site("", {"name": name, "url": "a.example"})], [])
    (portal,) = parse_portals(with_entries("portals:\n", "", additions.entries), "")
    assert portal.url == "https://a.example/"


_PIECES = [
    "<opml>",
    "</opml>",
    "<outline ",
    "xmlUrl=",
    "/>",
    "base_urls:",
    "url",
    "feed",
    "a.example",
    "http://",
]


@given(st.lists(st.sampled_from([*_PIECES, *"{}[]:;,\"'\n&\0"]) | st.text(max_size=2), max_size=25))
def test_any_file_is_read_or_refused(tmp_path_factory, pieces):
    with suppress(InputError):
        additions = plan(tmp_path_factory.getbasetemp(), "".join(pieces))
        assert all(entry["url"].startswith("http") for entry in additions.entries)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Link do Facebook", "https://facebook.com/diario"),
        ("Link", "https://instagram.com/diario"),
        ("Link de exemplo", "https://diario.example/materia/1"),
        ("Endereço", "Rua Um, 10"),
        ("Nome do contato", "Ana"),
        ("Nome do editor-chefe", "Ana"),
        ("Cidade do responsável", "Lapa"),
        ("Tem RSS?", "Sim"),
        ("Feed", "Não tem"),
        ("Fonte", "lista antiga"),
    ],
)
def test_a_column_about_something_else_is_left_out(tmp_path, heading, cell):
    additions = plan(tmp_path, f"{heading};Nome;Site;Cidade\n{cell};Diário, o Jornal;diario.example;Maringá")
    assert (additions.entries, additions.problems) == ([DIARIO], [])


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Site;Link\na.example;b.example", "url"),
        ("a.example;b.example;A", "url"),
        ("Nome;Veículo;Site\nAna;A;a.example", "name"),
        ("Site;Não ativo\na.example;Sim", "enabled"),
        ("Site;Ativo desde\na.example;1", "enabled"),
    ],
)
def test_a_doubt_about_a_column_is_asked_and_the_answer_is_reported(text, role):
    with pytest.raises(UnclearColumnError, match=f"--column {role}="):
        parse_sites(text, "list", {})
    columns, _ = parse_sites(text, "list", {role: "2"})
    assert f"{role} from {columns.label(1)}" in str(columns)


def test_words_are_no_feed_and_a_network_that_is_left_out_is_not_added(tmp_path):
    additions = plan(tmp_path, "url;rss\na.example;/feed\nb.example;sim\nc.example;ver depois\nx.com/pm;")
    assert [entry.get("feeds") for entry in additions.entries] == [["https://a.example/feed"], None]
    assert ["not the address of a feed" in additions.problems[0], "follow X" in additions.problems[1]] == [
        True
    ] * 2


def test_a_workbook_is_read_when_it_has_one_sheet(tmp_path):
    rows = [["Nome", None, "Site", "Cidade"], [], ["Diário, o Jornal", 1, "diario.example", "Maringá"]]
    assert plan(tmp_path, workbook(rows)).entries == [DIARIO]
    with pytest.raises(InputError, match="several sheets"):
        plan(tmp_path, workbook(rows, rows))
