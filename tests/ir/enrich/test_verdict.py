"""Pairs of reports, each with the feature that decides it."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from ir.enrich.clues import clues_of
from ir.enrich.gist import shipped_gists
from ir.enrich.grouping import Grouper
from ir.enrich.likeness import Account
from ir.enrich.pipeline import enrich
from ir.enrich.profile import KeyCounts, profile_of
from ir.enrich.verdict import SAME_EVENT, judge
from ir.incidents.story import Story
from tests.support.enrichment import shipped_rules
from tests.support.incidents import report

KILLING = "Um homem{} foi morto {} neste sábado (7){}, em Toledo, no Paraná."
DOUBLE = "Dois homens foram mortos a tiros neste sábado (7) {}, em Toledo, no Paraná."
FIRE = "Um incêndio atinge hoje um depósito em {}. Os bombeiros combatem as chamas."
CRASH = "Uma batida entre {} deixou dois feridos neste sábado (7) no km {} da {}, em Toledo, no Paraná."
DISASTER = "Um ônibus tombou neste sábado (7) em Toledo (PR) e deixou {} mortos. O motorista tem {} anos."
BEATING = "Uma mulher{} foi agredida pelo marido neste sábado (7), em Toledo (PR). {} foi preso."
MISSING = "Um estudante desapareceu neste sábado (7), em Toledo (PR). {}, e a família o procura."
SEIZURE = "A PRF apreendeu {} neste sábado (7) em Toledo, no Paraná. O motorista foi preso."
ROBBERY = "Ladrões armados assaltaram {} neste sábado (7) em Toledo, no Paraná, e levaram R$ {}."


def killing(age="", how="a tiros", where=""):
    return KILLING.format(age and f" de {age} anos", how, where)


def account(slug, text, hours=23, title="Ocorrência policial"):
    article = enrich(report(slug, hours, title, text), shipped_rules())
    vector = profile_of(article).vector(KeyCounts(0, {}))
    return [Account(article, article.facts, clues_of(article), vector, shipped_gists().of(vector))]


@pytest.mark.parametrize(
    ("one", "other", "feature"),
    [
        (killing(25), killing(52), "other ages"),
        (killing("vinte e cinco"), killing(52), "other ages"),
        (killing(where=", de madrugada"), killing(where=", à noite"), "other hour"),
        (killing(where=", no início da tarde"), killing(where=", no fim da tarde"), "other hour"),
        (
            killing(),
            killing().replace("Um homem foi morto", "Uma mulher foi morta"),
            "other victim, the only one",
        ),
        (killing(), killing(how="a facadas"), "other weapon"),
        (killing(where=" em um bar"), killing(where=" dentro de casa"), "other setting"),
        (killing(where=" num ponto de ônibus"), killing(where=" em uma barbearia"), "other setting"),
        (killing(where=", às 2h30"), killing(where=", às 21h45"), "other hour"),
        (killing(where=" no Jardim Europa"), killing(where=" no Jardim Panorama"), "other locality"),
        (killing(where=" na Rua Guarani"), killing(where=" na Avenida Parigot"), "other street"),
        (killing(25), killing(25).replace("Toledo", "Palotina"), "other town"),
        *(
            (killing().replace("Toledo", town), killing().replace("Toledo", longer), "other town")
            for town, longer in (("Pinhais", "São José dos Pinhais"), ("Londrina", "Nova Londrina"))
        ),
        (FIRE.format("Tibagi"), FIRE.format("Palmas"), "other town"),
        (DOUBLE.format("no Jardim Europa"), DOUBLE.format("no Jardim Panorama"), "other locality"),
        (killing(), killing().replace("neste sábado (7)", "na quarta-feira (4)"), "other day"),
        (CRASH.format("carros", 10, "BR-163"), CRASH.format("carros", 10, "PR-317"), "other road"),
        (CRASH.format("carros", 10, "BR-163"), CRASH.format("carros", 31, "BR-163"), "other kilometre"),
        (
            CRASH.format("um Gol e um Uno", 9, "BR-163"),
            CRASH.format("um Onix e um Ka", 40, "BR-163"),
            "other vehicle",
        ),
        (SEIZURE.format("80 kg de maconha"), SEIZURE.format("1,2 tonelada de maconha"), "other weight"),
        (SEIZURE.format("maconha"), SEIZURE.format("cocaína"), "other goods"),
        (ROBBERY.format("uma farmácia", 300), ROBBERY.format("uma padaria", 900), "other venue"),
    ],
)
def test_one_particular_that_differs_keeps_look_alikes_apart(one, other, feature):
    verdict = judge(account("um", one), account("dois", other))
    assert (feature in verdict.features, verdict.points < SAME_EVENT) == (True, True), verdict


@pytest.mark.parametrize(
    ("one", "other", "feature"),
    [
        (killing(), "Toledo (PR) registrou um assassinato hoje. A vítima levou três tiros.", "same town"),
        (DISASTER.format(7, 19), DISASTER.format(9, 64), "same large toll"),
        (killing(25), killing(26), "age off by one"),
        (
            DISASTER.format(3, 44).replace("O motorista", "Um deles"),
            DISASTER.format(3, 8),
            "ages of others, perhaps",
        ),
        (
            BEATING.format(" de 37 anos", "Ele"),
            BEATING.format("", "O homem, de 42 anos,"),
            "ages of others, perhaps",
        ),
        (MISSING.format("Saiu de casa às 7h"), MISSING.format("Mandou uma foto às 13h"), "same day"),
        (killing(25), f"{killing()} O autor, de 47 anos, fugiu.", "ages of others, perhaps"),
        (
            killing(25),
            f"{killing()} A polícia cumpriu mandado contra um homem de 47 anos. Ele é investigado.",
            "ages of others, perhaps",
        ),
        (
            CRASH.format("uma moto e uma S10", 9, "BR-163"),
            CRASH.format("uma moto Fazer e uma caminhonete", 9, "BR-163"),
            "same traffic",
        ),
        (killing(where=", às 21h45"), killing(where=", por volta das 22h"), "same hour"),
        (
            SEIZURE.format("870 kg de maconha"),
            SEIZURE.format("quase uma tonelada de maconha"),
            "rounded weight",
        ),
    ],
)
def test_reports_of_one_event_may_differ_a_little(one, other, feature):
    verdict = judge(account("um", one), account("dois", other))
    assert (feature in verdict.features, verdict.points >= SAME_EVENT) == (True, True), verdict


@pytest.mark.parametrize(
    "title", ["Mais um homem é morto", "Outro jovem é executado", "Toledo tem mais um homicídio"]
)
def test_a_headline_that_announces_one_more_needs_a_particular_to_join(title):
    first = account("um", killing(25), hours=20)
    assert judge(account("dois", killing(), title=title), first).points < SAME_EVENT
    assert judge(account("dois", killing(25), title=title), first).points >= SAME_EVENT


def test_first_reports_that_come_late_are_told_apart_by_their_ages():
    one, other = (account(str(age), killing(age).replace("neste", "no"), hours=60) for age in (19, 58))
    assert judge(one, other).points < SAME_EVENT


@pytest.mark.parametrize(
    ("text", "ages"),
    [
        ("Um homem foi morto no sábado, 14, em Toledo.", set()),
        ("Um homem foi morto na Rua Ipê Roxo, 45, no Centro.", set()),
        ("Um homem foi morto. Foram vários disparos, 12 no total.", set()),
        ("Maicon Stelmach, 27, foi morto por um rapaz de 19 em Toledo.", {19, 27}),
    ],
)
def test_a_bare_number_is_an_age_only_beside_a_person(text, ages):
    assert clues_of(report("um", 23, "Homicídio", text)).ages == ages


def test_unrelated_deaths_of_one_day_stay_apart_where_the_town_is_unknown():
    fire = account("um", "Um incêndio em um mercado matou nove pessoas e feriu 25 neste sábado (7).")
    other = account("dois", "Uma casa pegou fogo hoje em São Paulo, e dois idosos morreram queimados.")
    verdict = judge(fire, other)
    assert ("a town unknown" in verdict.features, verdict.points < SAME_EVENT) == (True, True), verdict


def test_a_report_is_not_of_an_event_that_came_after_it():
    early, late = account("um", killing(), hours=4), account("dois", killing(where=", às 21h45"))
    assert judge(late, early).points < SAME_EVENT


@pytest.mark.parametrize(
    "aside",
    [
        "O velório começa às 20h.",
        "Ontem, às 19h, um jovem de 40 anos foi morto a facadas no Jardim Europa.",
        "Uma mulher de 60 anos já havia morrido no Jardim Europa.",
        "Ele era primo de um pintor de 40 anos, assassinado no Jardim Europa.",
        "No mesmo bairro, outro homem, de 40 anos, morreu às 15h.",
        "A delegacia, que pela manhã havia autuado um homem de 40 anos no Jardim Europa, assumiu o caso.",
        "Não é aquele caso das 9h no Jardim Europa.",
        "O trabalho no local seguiu até as 9h.",
        "A rua foi liberada por volta das 11h.",
    ],
)
def test_what_is_told_of_the_sequel_or_of_another_event_is_no_clue(aside):
    (told,) = account("um", f"{killing(25, where=', às 2h')} {aside}")
    assert (told.clues.hours, told.clues.ages) == (((2, 2),), {25})
    assert "europa" not in told.clues.words


def test_a_locality_that_a_report_names_beside_its_own_meets_no_doubt():
    other = f"{killing(52, where=' no Jardim Panorama')} O atirador fugiu para os lados do Jardim Europa."
    verdict = judge(account("um", killing(25, where=" no Jardim Europa")), account("dois", other))
    assert ("locality named in passing" in verdict.features, verdict.points < SAME_EVENT) == (True, True)


@pytest.mark.parametrize("where", ["", ", em Curitiba"])
def test_the_kind_and_the_day_do_not_suffice_in_a_crowd(where):
    one = account("um", f"Um homem foi morto a tiros hoje{where}. O atirador fugiu de bicicleta.")
    other = account("dois", f"Comerciante é assassinado neste sábado (7){where}, diante da própria loja.")
    verdict = judge(one, other)
    assert ("same day" in verdict.features, verdict.points < SAME_EVENT) == (True, True), verdict


def test_first_reports_that_state_days_far_apart_are_two_events_however_alike():
    text = killing(25, where=", às 22h, na Rua Guarani")
    later = account("dois", text.replace("(7)", "(14)"), hours=23 + 7 * 24)
    verdict = judge(account("um", text), later)
    assert ("other day" in verdict.features, verdict.points < SAME_EVENT) == (True, True), verdict


@pytest.mark.parametrize(
    ("text", "joins"), [(killing(), False), (killing(25), True), (SEIZURE.format("maconha"), True)]
)
def test_a_death_that_no_particular_ties_needs_more_points(text, joins):
    verdict = judge(account("um", text), account("dois", text), weights={"any": 0.25})
    assert (verdict.points >= SAME_EVENT) == joins


@pytest.mark.parametrize(
    ("other", "points", "joins"),
    [
        (killing(where=" no Jardim Europa"), 1, False),
        (killing(where=" no Jardim Europa"), 3, True),
        (killing(how="a facadas", where=" no Jardim Europa"), 3, False),
        (killing(25, where=" no Jardim Europa"), 1, True),
    ],
)
def test_a_shared_locality_alone_does_not_tie_two_deaths_in_a_city(other, points, joins):
    texts = {"um": killing(25, where=" no Jardim Europa"), "dois": other}
    sides = (account(slug, text.replace("Toledo", "Londrina")) for slug, text in texts.items())
    assert (judge(*sides, weights={"any": points}).points >= SAME_EVENT) == joins


def test_each_story_of_that_kind_in_the_town_makes_a_match_less_sure():
    one, other = account("um", killing()), account("dois", killing(25))
    assert judge(one, other, rivals=3).points < judge(one, other).points


@pytest.mark.parametrize("published", [datetime(1, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)])
def test_a_date_at_the_calendars_edge_gives_clues_without_days(published):
    article = replace(account("um", killing(25))[0].article, date_publish=published)
    clues = clues_of(replace(article, maintext="Um homem de 25 anos foi morto ontem."))
    assert (clues.ages, clues.days) == ({25}, set())


@pytest.mark.parametrize(
    "other",
    [
        "A PM apreendeu um fuzil e 400 munições neste sábado (7) na Rua Guarani, em Toledo, no Paraná.",
        "Um foragido da Justiça foi preso pela PM neste sábado (7) em Toledo, no Paraná, por maus-tratos.",
    ],
)
def test_the_town_and_the_day_do_not_join_events_of_unlike_kinds(other):
    scam = "Uma moradora da Rua Guarani, em Toledo (PR), caiu no golpe do Pix hoje e transferiu R$ 9 mil."
    assert judge(account("um", scam), account("dois", other)).points < SAME_EVENT


@pytest.mark.parametrize(("later", "joins"), [(killing(), True), (killing(52), False)])
def test_later_reports_keep_out_what_fits_the_first_only_if_they_differ(monkeypatch, later, joins):
    monkeypatch.setattr("ir.enrich.verdict.weights_of", lambda _: {"any": 1, "reports from 3": -2})
    texts = {"um": killing(), "dois": later, "tres": killing(25)}
    accounts = [account(slug, text, 21 + n)[0] for n, (slug, text) in enumerate(texts.items())]
    *told, new = (each.article for each in accounts)
    story = Story(told[0].id, {article.id: article for article in told})
    vectors = {each.article.id: each.vector for each in accounts}
    choice = Grouper(story.reports, lambda article: vectors[article.id]).choose(new, new.facts, [story])
    assert (choice.story, choice.doubts) == ((story, ()) if joins else (None, (story,)))
