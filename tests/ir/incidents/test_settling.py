from dataclasses import replace
from datetime import timedelta

import pytest
from elastic_transport import TransportError

from ir.forget import Selection, forget
from ir.incidents.selection import doubtful_pairs, gaps
from ir.incidents.settling import apply_regions, rebuild
from ir.indices import current_index, ensure_indices
from ir.regions import Region, Regions
from tests.support.incidents import (
    BULLETIN,
    DIED,
    FAIR,
    SEIZED,
    SHOT,
    STABBED,
    groups,
    ids,
    incidents,
    report,
    write,
)

# Neither says enough to be joined to the other; the third tells both what and who.
WHERE = report(
    "onde",
    11,
    "Motociclista morre em batida na PR-323",
    "Um motociclista morreu neste sábado (7) em uma batida no km 210 da PR-323, em Tapejara, às 8h.",
)
WHO = report(
    "quem",
    24 * 4,
    "Identificado professor morto em acidente",
    "Foi identificado como Lauro Wisniewski, de 52 anos, o professor que morreu em um acidente de trânsito.",
)
BOTH = report(
    "ambos",
    24 * 4 + 2,
    "Professor morto na PR-323 é sepultado",
    "Foi sepultado o professor Lauro Wisniewski, de 52 anos, que morreu no sábado (7) ao bater a moto "
    "no km 210 da PR-323, em Tapejara.",
)


@pytest.mark.parametrize("batch", [1, 10])
def test_each_event_is_one_incident_and_an_attempt_becomes_a_homicide(writer, batch):
    write(writer, SHOT, FAIR, STABBED, BULLETIN, SEIZED, DIED, batch=batch)
    assert groups(writer.engine) == {
        SHOT.id: ids(SHOT, BULLETIN, DIED),
        STABBED.id: ids(STABBED),
        SEIZED.id: ids(SEIZED),
    }
    found = incidents(writer.engine)[SHOT.id]
    expected = {
        "kind": "homicidio",
        "municipality": "Cianorte",
        "date": "2026-03-07",
        "dead": 1,
        "injured": 0,
    }
    assert found.items() >= expected.items()
    assert found["regions"] == ["Noroeste Paranaense"]
    assert found["sources"]["dead"] == DIED.url
    assert [side["value"] for side in found["disagreements"]["kind"]] == ["tentativa_homicidio", "homicidio"]


def test_a_follow_up_joins_for_thirty_days(writer):
    late = SHOT.date_publish + timedelta(days=31)
    text = DIED.maintext.replace("o dia 7", "7 de março")
    write(writer, SHOT, replace(DIED, maintext=text, date_publish=late, date_download=late))
    assert len(groups(writer.engine)) == 2


@pytest.mark.parametrize("is_stored", [True, False])
def test_a_report_that_ties_two_stories_merges_them(writer, is_stored):
    if is_stored:
        write(writer, WHERE, WHO)
        assert len(groups(writer.engine)) == 2
    write(writer, WHERE, WHO, BOTH, batch=3)
    assert groups(writer.engine) == {WHERE.id: ids(WHERE, WHO, BOTH)}
    assert incidents(writer.engine)[WHERE.id]["former_ids"] == [WHO.id]


def test_a_write_cut_short_before_its_incident_is_finished_by_repeating_it(writer, monkeypatch):
    def fail(*_):
        raise TransportError("the engine went away")

    write(writer, WHERE, WHO)
    with monkeypatch.context() as patch:
        patch.setattr("ir.writer.settle", fail)
        with pytest.raises(TransportError):
            write(writer, BOTH, SEIZED, batch=2)
    write(writer, BOTH, SEIZED, batch=2)
    assert groups(writer.engine) == {WHERE.id: ids(WHERE, WHO, BOTH), SEIZED.id: ids(SEIZED)}


def test_edits_change_the_incident_and_may_join_or_end_it(writer):
    stub = replace(BULLETIN, title="Movimentação no bairro", maintext="Mais informações em instantes.")
    write(writer, SHOT, stub, SEIZED)
    assert groups(writer.engine) == {SHOT.id: ids(SHOT), SEIZED.id: ids(SEIZED)}
    heavier = {name: getattr(SEIZED, name).replace("320", "480") for name in ("title", "maintext")}
    write(writer, BULLETIN, replace(SEIZED, **heavier))
    assert groups(writer.engine) == {SHOT.id: ids(SHOT, BULLETIN), SEIZED.id: ids(SEIZED)}
    assert incidents(writer.engine)[SEIZED.id]["drugs_kg"] == 480
    write(writer, replace(SEIZED, title=FAIR.title, maintext=FAIR.maintext))
    assert groups(writer.engine).keys() == {SHOT.id}


def test_in_doubt_reports_stay_apart_and_the_pair_is_offered(writer):
    first = report(
        "um", 9, "Homem é morto em Curitiba", "Um homem foi assassinado neste sábado (7) em Curitiba."
    )
    second = report(
        "dois", 20, "Capital tem homicídio", "A DHPP apura um homicídio ocorrido hoje em Curitiba."
    )
    write(writer, first, second, SEIZED)
    assert len(groups(writer.engine)) == 3
    assert [(a["id"], b["id"]) for a, b in doubtful_pairs(writer.engine, Regions())] == [
        (first.id, second.id)
    ]


def test_what_is_forgotten_leaves_its_incident(writer):
    write(writer, SHOT, BULLETIN, DIED, SEIZED, batch=4)
    forget(writer.engine, writer.lock, Selection(urls=(SHOT.url, DIED.url, SEIZED.url)))
    assert groups(writer.engine) == {SHOT.id: ids(BULLETIN)}
    (left,) = incidents(writer.engine).values()
    assert (left["kind"], left["dead"]) == ("tentativa_homicidio", 0)
    assert "padeiro" not in str(left).lower()


def test_the_index_is_derived_and_follows_an_edit_of_the_regions(writer):
    engine = writer.engine
    write(writer, SHOT, BULLETIN, SEIZED, batch=3)
    before = incidents(engine)
    engine.client.indices.delete(index=current_index(engine, "incidents"))
    ensure_indices(engine)
    assert "atalaia reindex" in gaps(engine)[0]
    engine.client.index(index=engine.alias("incidents"), id="x", body={"id": "x"}, refresh=True)
    assert rebuild(engine, writer.lock, writer.regions()) == 2
    assert (incidents(engine), gaps(engine)) == (before, [])

    apply_regions(engine, Regions((Region("5ª AISP", "Áreas", ("Cianorte", "Tapejara")),)))
    assert {key: i["regions"] for key, i in incidents(engine).items()} == {
        SHOT.id: ["5ª AISP"],
        SEIZED.id: [],
    }


def edited(article, hours, added="", **fields):
    when = SHOT.date_publish + timedelta(hours=hours)
    return replace(article, **{"maintext": f"{article.maintext} {added}"} | fields, date_modify=when)


def test_only_an_edit_of_its_toll_makes_a_report_the_latest(writer):
    def toll():
        return [incidents(writer.engine)[SHOT.id][name] for name in ("dead", "injured")]

    write(writer, SHOT, DIED)
    write(writer, edited(SHOT, 400, "Denúncias podem ser feitas pelo telefone 181, sem custo."))
    assert toll() == [1, 0]
    write(
        writer,
        edited(
            SHOT,
            401,
            maintext=SHOT.maintext.replace(
                "Um padeiro de 41 anos foi baleado", "Dois padeiros foram mortos a tiros"
            ).partition(" A vítima")[0],
            title="Dois padeiros são mortos",
        ),
    )
    assert toll() == [2, 0]


def test_a_copy_that_is_updated_gets_a_vote(writer):
    copy = replace(SHOT, url="https://copia.example/1", id="")
    write(writer, SHOT, copy)
    write(writer, edited(copy, 5, "Ele não resistiu e morreu no hospital."))
    assert incidents(writer.engine)[SHOT.id]["dead"] == 1


@pytest.mark.parametrize("reused", [SHOT, BULLETIN])
def test_a_page_that_is_used_for_another_event_leaves_its_story(writer, reused):
    write(writer, SHOT, BULLETIN)
    write(writer, edited(reused, 50, title=SEIZED.title, maintext=SEIZED.maintext))
    assert groups(writer.engine) == {
        SHOT.id: ids(SHOT, BULLETIN) - {reused.id},
        f"{reused.id}-2": {reused.id},
    }


_FORM = (
    "O Corpo de Bombeiros informa que atendeu {when} a um incêndio em residência no {place}, em Toledo. "
    "Foram usados {litres} litros de água no combate às chamas, e o imóvel foi isolado pela Defesa Civil. "
    "Ninguém ficou ferido. As causas serão apuradas pela Polícia Científica. Ligue 193.{credit}"
)
_FILLED = {"when": "hoje", "place": "Jardim Coopagro", "litres": 3000, "credit": ""}


@pytest.mark.parametrize(
    ("hours", "changes", "stories"),
    [
        (58, {"litres": 5000}, 2),
        (14, {"place": "Jardim Panorama"}, 2),
        (34, {"credit": " Fonte: Rádio 104."}, 1),
        (11, {"litres": 5000}, 1),
    ],
)
def test_a_bulletin_filled_in_for_another_event_is_no_copy(writer, hours, changes, stories):
    first = report("um", 10, "Incêndio em residência", _FORM.format(**_FILLED))
    second = report("dois", hours, "Incêndio em residência", _FORM.format(**_FILLED | changes))
    write(writer, first, second)
    assert len(list(writer.engine.scan("incidents"))) == stories
