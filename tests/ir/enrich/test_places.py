import json
from pathlib import Path

import pytest

from ir.enrich.municipalities import load_municipalities
from tests.support.enrichment import enriched

LINES = (Path(__file__).parent / "places.jsonl").read_text(encoding="utf-8").splitlines()
CASES = (Path(__file__).parent / "place-cases.txt").read_text(encoding="utf-8").splitlines()[1:]


def places(text, title="", **fields):
    return list(enriched(title, text, **fields).municipalities)


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda case: case["title"])
def test_the_reference_cases(case):
    assert places(case["maintext"], case["title"]) == case["municipalities"]


@pytest.mark.parametrize(
    "sentence", ["O furto foi em {} (PR).", "A PM do Paraná prendeu um homem em {} nesta terça-feira."]
)
def test_every_municipality_can_be_tagged(sentence):
    names = [municipality.name for municipality in load_municipalities()]
    assert len(names) == 399
    assert [name for name in names if places(sentence.format(name)) != [name]] == []


@pytest.mark.parametrize("case", CASES)
def test_local_news_gets_its_places(case):
    expected, title, text = case.split(" | ")
    assert set(places(text, title)) == set(expected.split("; ")) - {"none"}


def test_a_place_has_its_code_and_coordinates():
    article = enriched("Furto em Curitiba")
    assert article.municipality_codes == ("4106902",)
    assert article.location[0] == pytest.approx({"lat": -25.43, "lon": -49.27}, abs=0.05)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("HOMEM É PRESO EM PONTA GROSSA APÓS FURTO", "Ponta Grossa"),
        ("Homem É Preso Em Toledo Após Furto", "Toledo"),
        ("POLÍCIA DE MARINGÁ PRENDE SUSPEITO", "Maringá"),
        ("Acidente em maringa deixa feridos", "Maringá"),
        ("Roubo em Itapejara do Oeste e em Pérola D’Oeste", "Itapejara d'Oeste; Pérola d'Oeste"),
        ("Roubo em Nova Londrina", "Nova Londrina"),
        ("Tiroteio em Foz assusta turistas no Paraná", "Foz do Iguaçu"),
        ("Choveu em Castro, Reserva e Tibagi.", "Castro; Reserva; Tibagi"),
        ("A batida foi entre Toledo e Palotina.", "Toledo; Palotina"),
        ("Morador de Cianorte morre em Umuarama", "Umuarama; Cianorte"),
        ("Ônibus tomba na Lapa, na Região Metropolitana de Curitiba.", "Lapa"),
        ("Tiros na Lapa, no Rio de Janeiro.", ""),
        ("Cascavel registra queda nos furtos", "Cascavel"),
        ("Cascavel pica agricultor em Goioerê", "Goioerê"),
        ("Homem é preso em Cascavel", "Cascavel"),
        ("Homem é preso em Cascavel, no Ceará.", ""),
        ("Homem é preso em Cascavel. Ele foi levado para Fortaleza, diz a polícia do Ceará.", ""),
        ("A carga saiu de Guaíra-SP e foi achada em Londrina.", "Londrina"),
        ("Preso em Toledo, paranaense ia para São Paulo.", "Toledo"),
        ("Furto na Avenida Curitiba, em Apucarana.", "Apucarana"),
        ("Furto na Av. Maringá e na Rua Visconde de Guarapuava.", ""),
        ("Furto no bairro Floresta, em Cascavel.", "Cascavel"),
        ("Chove na Grande Curitiba e na região de Maringá.", ""),
        ("Furto na região central de Maringá.", "Maringá"),
        ("Foi em Ivaiporã, a 380 km de Curitiba.", "Ivaiporã"),
        ("O corpo estava no Rio Ivaí, no Paraná.", ""),
        ("Uma Mercedes foi roubada em Paranavaí.", "Paranavaí"),
        ("Maria Helena, de 60 anos, sumiu em Paranavaí.", "Paranavaí"),
        ("João de Castro foi preso em Irati. A defesa de Castro nega.", "Irati"),
        ("Maringá vence Londrina com dois gols e lidera o campeonato.", ""),
        ("O Maringá FC joga em Ponta Grossa.", "Ponta Grossa"),
        ("Paranaense é preso na Flórida, nos Estados Unidos.", ""),
        ("Ele nasceu em São João del-Rei e mora no Paraná.", ""),
        ("Os senadores do Paraná e do Tocantins se reuniram em Palmas.", ""),
    ],
)
def test_a_name_counts_only_where_it_means_the_town(text, expected):
    assert "; ".join(places(text)) == expected


def test_the_portal_settles_a_shared_name():
    text = "Loja é assaltada em Palmas."
    assert places(text) == []
    assert places(text, portal_city="Pato Branco") == ["Palmas"]
    assert places(text, portal_city="palmas/pr") == ["Palmas"]
    assert places(text, url="https://portal.example/pr/noticia/1") == ["Palmas"]
    assert places("Loja é assaltada em Palmas (TO).", portal_city="Palmas") == []


def test_the_portals_city_is_not_a_tag_by_itself():
    assert places("O Senado votou o projeto.", portal_city="Toledo") == []
