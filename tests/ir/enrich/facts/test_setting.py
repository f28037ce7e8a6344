import random
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest

from ir.enrich.facts.follow_up import read_follow_up
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.setting import read_setting
from ir.enrich.localities import Locality
from ir.enrich.municipalities import load_municipalities
from ir.enrich.places import find_places
from ir.enrich.rules import with_localities
from tests.support.enrichment import shipped_rules

BRASILIA = timezone(timedelta(hours=-3))
NOW = datetime(2026, 11, 18, 10, tzinfo=BRASILIA)
WEEKDAYS = (
    "segunda-feira",
    "terça-feira",
    "quarta-feira",
    "quinta-feira",
    "sexta-feira",
    "sábado",
    "domingo",
)


def cases(name):
    return (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()[1:]


def setting_of(text, title="Ocorrência", published=NOW, url="", portal_city=None, rules=None):
    rules = rules or shipped_rules()
    report = Report(title, text, published, url, portal_city)
    places = find_places(title, text, url, portal_city, rules.gazetteer)
    return read_setting(report, places, rules, read_follow_up(report) is not None)


def scene_of(*arguments, **fields):
    setting = setting_of(*arguments, **fields)
    assert not (setting.municipality and setting.elsewhere)
    if setting.elsewhere:
        return f"!{setting.elsewhere.value}"
    town = setting.municipality
    return town.value.name + "?" * town.is_guessed if town else "-"


@pytest.mark.parametrize("case", cases("scene-cases.txt"))
def test_the_scene_is_told_from_the_other_places(case):
    expected, title, text = case.split(" | ")
    assert scene_of(text, title) == expected


@pytest.mark.parametrize("case", cases("day-cases.txt"))
def test_the_events_day_is_told_from_the_other_days(case):
    expected, published, text = case.split(" | ")
    day = setting_of(text, published=datetime.fromisoformat(published).replace(tzinfo=BRASILIA)).date
    assert (f"{day.value}{'?' * day.is_guessed}" if day else "-") == expected


@pytest.mark.parametrize("written", [str, str.upper, plain])
def test_every_town_can_be_the_scene_however_it_is_typed(written):
    names = [town.name for town in load_municipalities()]
    text = "Um homem foi baleado aqui em {} e levado para Joinville."
    assert [name for name in names if scene_of(written(text.format(name)), written("Tiros")) != name] == []


@pytest.mark.parametrize(
    "passing",
    [
        "A vítima, moradora de {}, foi socorrida.",
        "O Samu de {} atendeu.",
        "O corpo foi levado ao IML de {}.",
        "Ele está no Hospital Regional, em {}.",
        "O atirador fugiu no sentido de {}.",
        "O carro tinha placas de {}.",
        "Ele vinha de {}.",
    ],
)
def test_a_town_that_the_story_passes_through_is_never_the_scene(passing):
    chance, names = random.Random(passing), [town.name for town in load_municipalities()]
    for scene, other in (chance.sample(names, 2) for _ in range(25)):
        sentences = [passing.format(other), f"Um homem foi baleado em {scene}."]
        chance.shuffle(sentences)
        assert scene_of(" ".join(sentences)) == scene, sentences
        assert scene_of(f"Um homem foi baleado. {passing.format(other)}") == "-", other


def test_a_recent_day_is_read_back_however_it_is_written():
    chance = random.Random(1)
    for _ in range(300):
        published = NOW + timedelta(days=chance.randrange(1500), hours=chance.randrange(12))
        day = published.date() - timedelta(days=chance.randint(1, 6))
        weekday = WEEKDAYS[day.weekday()]
        forms = (f"na tarde de {weekday}", f"neste {weekday} ({day.day})", f"no dia {day.day}")
        written = chance.choice(
            (*forms, f"em {day:%d/%m}", f"em {day:%d/%m/%Y}", f"em {day.day}/{day:%m/%y}")
        )
        assert setting_of(f"O roubo aconteceu {written}.", published=published).date.value == day, written


def test_any_jumble_gives_a_past_day_and_evidence_from_the_text():
    chance = random.Random(2)
    words = " ".join(cases("scene-cases.txt") + cases("day-cases.txt")).split()
    words += [
        "31/02",
        "dia 0",
        "(99)",
        "00/00/00",
        "2026-13-45",
        "\n",
        "-",
        "bairro",
        "Jd.",
        "de",
        "Sta.",
        "ß",
    ] * 30
    for _ in range(400):
        title, text = (" ".join(chance.choices(words, k=chance.randrange(size))) for size in (6, 40))
        setting = setting_of(text, title)
        assert setting.date is None or setting.date.value <= NOW.date()
        for found in filter(None, (setting.locality, setting.road)):
            assert found.value and found.evidence in f"{title}\n{text}"


def test_without_a_publication_date_there_is_no_day():
    assert setting_of("Um homem foi morto ontem à noite.", published=None).date is None


def test_the_portals_town_is_a_guess_for_a_note_that_names_no_place():
    town = setting_of("Uma loja da Rua Goiás foi assaltada.", portal_city="Toledo (PR)").municipality
    assert (town.value.name, town.is_guessed) == ("Toledo", True)
    assert "portal" in town.evidence
    assert scene_of("Uma loja foi assaltada em Irati.", portal_city="Toledo") == "Irati"
    assert scene_of("Um caminhoneiro paulista bateu na Avenida Colombo.", portal_city="Toledo") == "Toledo?"
    assert scene_of("A PRF apreendeu cigarros que iriam para São Paulo.", portal_city="Toledo") == "Toledo?"
    assert scene_of("Um morador de Toledo morreu em acidente.", portal_city="Toledo") == "-"
    assert scene_of("Uma loja foi assaltada no Paraguai.", portal_city="Toledo") == "!Paraguai"


def test_a_namesake_in_a_section_of_another_state_is_not_ours():
    url = "https://portal.example/ce/ceara/noticia"
    assert scene_of("Um homem foi morto em Cascavel.", url=url) == "!Cascavel (CE)"
    assert scene_of("Um homem foi morto no bairro Pilarzinho, na capital.", url=url) == "!Ceará"


@pytest.mark.parametrize(
    ("text", "locality"),
    [
        ("O roubo foi no Jd. São Jorge, em Paranavaí.", "Jardim São Jorge"),
        ("O roubo foi no bairro São Jorge, em Paranavaí.", "Jardim São Jorge"),
        ("ROUBO NO JARDIM SAO JORGE ASSUSTA MORADORES EM PARANAVAI", "Jardim São Jorge"),
        ("roubaram a loja no jd sao jorge ontem, em paranavai", "Jardim São Jorge"),
        ("O roubo foi na CIC.", "Cidade Industrial"),
        ("O roubo foi na Linha Água Fria, interior de Realeza.", "Linha Água Fria"),
        ("O roubo foi no Pé de Serra, em Ibaiti.", "Pé de Serra"),
        ("O roubo foi no centro de Irati.", "Centro"),
        ("O roubo foi no Centro de Saúde, em Irati.", None),
        ("O roubo foi na Rua Vila Rica, em Irati.", None),
        ("O roubo foi em um distrito de Irati.", None),
        ("O roubo foi em Irati. A vítima mora no bairro Rio Bonito.", None),
        ("O homem foi baleado em Pinhais e levado ao Hospital Cajuru, em Curitiba.", None),
    ],
)
def test_a_locality_has_one_written_form(text, locality):
    found = setting_of(text).locality
    assert (found and found.value) == locality


def test_an_admins_locality_is_traced_to_its_town_and_changes_the_version():
    text = "Um homem foi baleado no Jd. Primavera."
    rules = with_localities(shipped_rules(), [Locality("Jardim Primavera", "Ibaiti")])
    town = setting_of(text, rules=rules).municipality
    assert town.value.name == "Ibaiti"
    assert town.evidence == f"Jardim Primavera fica em Ibaiti: {text}"
    assert scene_of("Um homem foi baleado no Jardim Primavera, em Irati.", rules=rules) == "Irati"
    assert rules.version != shipped_rules().version


@pytest.mark.parametrize(
    ("text", "road"),
    [
        ("A batida foi na BR 277, km 12.", "BR-277"),
        ("batida na 277 agr", "BR-277"),
        ("A batida foi na 323.", "PR-323"),
        ("A batida foi na PRC-280.", "PR-280"),
        ("A batida foi na Rodovia do Café.", "BR-376"),
        ("A batida foi na SC-283.", "SC-283"),
        ("A loja foi assaltada e o ladrão fugiu pela BR-369.", None),
        ("Denúncias pelo 190 ou na 197.", None),
    ],
)
def test_a_road_has_one_written_form(text, road):
    found = setting_of(text).road
    assert (found and found.value) == road
