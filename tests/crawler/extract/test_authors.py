import json

import pytest

from tests.support.pages import SITE, P, read, story


@pytest.mark.parametrize(
    ("line", "names"),
    [
        (
            "Por Rita Almeida, Uiara Sá e Caio dos Santos Nunes",
            ["Rita Almeida", "Uiara Sá", "Caio dos Santos Nunes"],
        ),
        ("Por: RITA DE ALMEIDA | 05/12/2025", ["Rita de Almeida"]),
        ("05/12/2025 14h30 - por Rita Almeida", ["Rita Almeida"]),
        ("Publicado em 05/12/2025 por Rita Almeida", ["Rita Almeida"]),
        ("Por Rita Almeida Publicado em 05/12/2025", ["Rita Almeida"]),
        ("Por Rita Almeida há 2 horas", ["Rita Almeida"]),
        ("Por Rita Almeida, Pato Branco", ["Rita Almeida"]),
        ("Por Rita Almeida, com informações da Polícia Civil", ["Rita Almeida"]),
        (f"Por Rita Almeida/{SITE}", ["Rita Almeida"]),
        (f"Por Rita Almeida do {SITE}", ["Rita Almeida"]),
        ("Reportagem: Rita Almeida - Fotos: Caio Nunes", ["Rita Almeida"]),
        ("Por Redação com Rita Almeida", ["Rita Almeida"]),
        ("Por Marco D'Ávila Jr.", ["Marco D'Ávila Jr"]),
        ("Rita Almeida - 05/12/2025", ["Rita Almeida"]),
        ("Pato Branco - 05/12/2025", []),
        (f"Por {SITE}", []),
        ("Por Redação", []),
        ("Por admin", []),
        ("Por Assessoria de Imprensa", []),
        ("Foto por Caio Nunes", []),
    ],
)
def test_bylines_are_split_into_people(line, names):
    assert list(read(story(line)).authors) == names


def test_metadata_names_people_but_not_the_site():
    graph = [
        {"@type": "Article", "author": [{"@id": "#rita"}, {"@type": "Organization", "name": "Grupo Vale"}]},
        {"@type": "Person", "@id": "#rita", "name": "Rita Almeida"},
    ]
    linked = f'<script type="application/ld+json">{json.dumps({"@graph": graph})}</script>'
    assert read(story(head=linked)).authors == ("Rita Almeida",)
    assert read(story(head='<meta name="author" content="Caio Nunes">')).authors == ("Caio Nunes",)
    assert read(story(head='<meta name="author" content="Vale Agora">'), site_name="Vale Agora").authors == ()


@pytest.mark.parametrize(
    ("ending", "names"),
    [
        ("<p>Reportagem – Rita Almeida<br>Edição – Caio Nunes</p>", ("Rita Almeida",)),
        ("<p>Rita Almeida</p>", ("Rita Almeida",)),
        ("<p>Os feridos são:</p><p>Rita Almeida</p><p>Caio Nunes</p>", ()),
    ],
)
def test_signature_under_the_text(ending, names):
    assert read(story(text=P + ending)).authors == names
