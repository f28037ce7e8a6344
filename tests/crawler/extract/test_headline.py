import pytest

from tests.support.pages import MENU, SITE, TITLE, P, cards, document, read

TICKER = cards('<h2><a href="{href}">{title}</a></h2>')


@pytest.mark.parametrize(
    ("markup", "title"),
    [
        (f"<h1>{TITLE}</h1>", f"Acidente na serra: veja as fotos | {SITE}"),
        (f"<h1>Notícias</h1><h3>{TITLE}</h3>", f"Notícias - {SITE}"),
        (f"<h1>{SITE}</h1><h2>{TITLE}</h2>", SITE),
        (f"<h1>O portal de notícias da região serrana</h1><h2>{TITLE}</h2>", f"{SITE} » Geral » {TITLE}"),
        (f"<h2>Susto na estrada</h2><h1>{TITLE}</h1><h2>Motorista teve só ferimentos leves</h2>", SITE),
        (f"<h1><span>TRÂNSITO</span> {TITLE}</h1>", TITLE),
        (f"<h1>{TITLE}<br><small>Pista ficou fechada</small></h1>", SITE),
        ("<h1>Caminhão tomba e espalha<br>carga de <em>milho</em> na rodovia</h1>", SITE),
        (f"{TICKER}<div>{TITLE}</div>", f"{TITLE} - {SITE}"),
        (f'<div style="font-size:26px">{TITLE}</div>', ""),
        ("", f"{TITLE} | Geral | {SITE}"),
    ],
)
def test_headline_is_what_the_reader_sees(markup, title):
    found = read(document(f"<div>{markup}<p>05/12/2025</p>{P}</div>", title=title))
    assert (found.reason, found.title) == (None, TITLE)


@pytest.mark.parametrize(
    "headline",
    [
        "Acidente",
        "BR-277 - pista é liberada | Vídeo",
        "Sexta-feira, 5 de dezembro de 2025",
        "Veja mais: fotos do temporal",
    ],
)
def test_odd_headlines_are_kept_as_written(headline):
    page = document(
        f"<div><h1>{headline}</h1><p>Por Ana Reis, 06/12/2025</p>{P}</div>", title=f"{headline} – {SITE}"
    )
    found = read(page)
    assert (found.reason, found.title, found.date_publish.day) == (None, headline, 6)


@pytest.mark.parametrize("name", ["Gazeta do Vale", "Vale Agora", "O seu portal de notícias da serra"])
def test_masthead_that_nothing_names_is_not_the_headline(name):
    page = document(f"<div><h2>{TITLE}</h2>{P}</div>", title=name, top=f"<h1>{name}</h1><ul>{MENU}</ul>")
    assert read(page).title == TITLE


def test_unmarked_line_before_the_date_is_the_headline():
    found = read(
        document(f"<div><div>GERAL</div><div>{TITLE}</div><div>05/12/2025</div>{P}</div>", title=SITE)
    )
    assert (found.reason, found.title) == (None, TITLE)


@pytest.mark.parametrize("masthead", ["<div>{}</div>", "<h1>{}</h1>"])
def test_owners_name_as_every_pages_title_is_not_the_headline(masthead):
    name = "Sindicato dos Guardas Municipais do Vale do Rio Claro"
    content = f"<div><div>» Nota de pesar</div><div>Publicado em 05/12/2025</div>{P}</div>"
    found = read(document(content, title=name, top=f"{masthead.format(name)}<ul>{MENU}</ul>"))
    assert (found.reason, found.title) == (None, "Nota de pesar")


def test_kicker_in_capitals_is_left_out_with_no_metadata_to_tell():
    assert read(document(f"<div><h1><span>TRÂNSITO</span> {TITLE}</h1>{P}</div>", title=SITE)).title == TITLE
