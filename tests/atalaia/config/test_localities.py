import random

import pytest

from atalaia.config.localities import parse_localities
from atalaia.context import Context
from ir.errors import InputError

EXPECTED = [("Jardim Ipê", "Ibaiti"), ("Campinhos", "Ibaiti"), ("Floresta", "Pérola d'Oeste")]


def parsed(text):
    return [(row.name, row.town) for row in parse_localities(text, "localities.csv", "PR")]


@pytest.mark.parametrize(
    "text",
    [
        "bairro;cidade\nJd. Ipê;Ibaiti\nCampinhos;ibaiti\nFloresta;Perola do Oeste\n",
        "Jardim Ipê,Ibaiti\nCampinhos,Ibaiti\nFloresta,Pérola d'Oeste",
        "Município\tLocalidade\nIbaiti - PR\tJardim Ipê\n\tCampinhos\nPÉROLA D'OESTE/PR\tFLORESTA\n",
        "Bairros do Paraná;\n;\nBairro;Código IBGE\nJardim Ipê;4109708\nCampinhos;410970\n"
        "Floresta;4.119.004\nFonte: IBGE;\n",
        "CD_BAIRRO,NM_BAIRRO,CD_MUN,NM_MUN,NM_UF\n1,Jardim Ipê,4109708,Ibaiti,Paraná\n"
        "2,Centro,4109708,Ibaiti,Paraná\n"
        "3,Campinhos,4109708,Ibaiti,Paraná\n4,Glória,4209102,Joinville,Santa Catarina\n"
        "5,Floresta,4119004,Pérola d'Oeste,Paraná\n",
        "district_code,district,ibge_code,municipality,is_seat\n1,Ibaiti,4109708,Ibaiti,1\n"
        "2,Jardim Ipê,4109708,Ibaiti,0\n"
        "3,Campinhos,4109708,Ibaiti,0\n4,Floresta,4119004,Pérola d'Oeste,0\n",
    ],
)
def test_a_table_is_read_as_people_save_it(text):
    assert parsed(text) == EXPECTED


@pytest.mark.parametrize("text", ["", "bairro;cidade\n"])
def test_an_empty_table_is_no_mistake(text):
    assert parsed(text) == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            "bairro;cidade\nA;Irati\nB;Londrna\n",
            "localities.csv:3: 'Londrna' is not a town of Paraná; did you mean 'Londrina'",
        ),
        ("bairro;cidade\nA;Irati\nB;4199999\n", "localities.csv:3: 4199999 is not the IBGE code"),
        ("bairro;cidade\nA;Irati\nGlória;\n", "localities.csv:3: 'Glória' has no town"),
        ("bairro;cidade\nA;Joinville\n", "localities.csv:2: 'Joinville' is not a town of Paraná but of SC"),
        ("Uvaranas\nOficinas\n", "which column has the localities"),
        ("PK\x03\x04", "is a workbook"),
    ],
)
def test_a_mistake_is_named(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parsed(text)


def test_garbage_is_read_or_refused_in_words():
    chance = random.Random(3)
    parts = [
        ";",
        ",",
        "\t",
        "\n",
        "\n",
        '"',
        "Irati",
        "bairro",
        "cidade",
        "UF",
        "4109708",
        "Total",
        "#",
        "-",
        "x y",
    ]
    for _ in range(400):
        try:
            rows = parsed("".join(chance.choices(parts, k=chance.randrange(25))))
        except InputError as error:
            assert str(error).startswith("localities.csv")
        else:
            assert {town for _, town in rows} <= {"Irati", "Ibaiti"}


def test_the_rules_follow_the_table_as_it_comes_changes_breaks_and_goes(tmp_path):
    context = Context({"ATALAIA_CONFIG": str(tmp_path), "ATALAIA_DATA": str(tmp_path / "data")})
    table, shipped = tmp_path / "localities.csv", context.rules()
    table.write_text("bairro;cidade\nSol Poente;Ibaiti\n", encoding="utf-8")
    edited = context.rules()
    assert edited.localities.named("Jardim Sol Poente")[0].town == "Ibaiti"
    assert edited.version != shipped.version
    table.write_text("bairro;cidade\nSol Poente;Ibaitti\n", encoding="utf-8")
    assert context.rules() is edited
    table.unlink()
    assert context.rules() is shipped
