from dataclasses import replace

import pytest

from ir.errors import InputError
from ir.forget import Selection, forget
from ir.incidents.corrections import history
from ir.incidents.editing import Editor
from ir.incidents.lookup import find_story
from ir.incidents.selection import gaps
from ir.incidents.settling import rebuild
from ir.regroup import regroup
from ir.writer import Arrival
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


@pytest.fixture
def editor(writer):
    write(writer, SHOT, FAIR, STABBED, BULLETIN, SEIZED, batch=5)
    return Editor(writer.engine, writer.lock, writer.regions(), "plantão")


def regrouped(writer):
    regroup(writer.engine, writer.options, writer.lock)
    rebuild(writer.engine, writer.lock, writer.regions())
    return groups(writer.engine)


def test_a_corrected_fact_outlasts_new_reports_until_it_is_undone(writer, editor):
    first = editor.set(BULLETIN.url, {"dead": 5, "locality": None})
    second = editor.set(SHOT.id, {"dead": 2})
    write(writer, DIED)
    assert regrouped(writer)[SHOT.id] == ids(SHOT, BULLETIN, DIED)
    found = incidents(writer.engine)[SHOT.id]
    assert (found["kind"], found["dead"], found["locality"]) == ("homicidio", 2, None)
    assert found["corrected"] == ["locality", "dead"]
    assert "dead" not in found["evidence"]

    for undone, dead in ((second, 5), (first, 1)):
        editor.undo(undone.id)
        assert incidents(writer.engine)[SHOT.id]["dead"] == dead
    assert [(c.by, c.undone_by) for c in history(writer.engine)] == [("plantão", "plantão")] * 2
    with pytest.raises(InputError, match="undone already"):
        editor.undo(first.id)


def test_a_dismissed_story_stays_so_and_a_missed_one_can_be_counted(writer, editor):
    dismissal = editor.dismiss(SHOT.id)
    with pytest.raises(InputError, match="give kind="):
        editor.set(FAIR.url, {"dead": 1})
    editor.set(FAIR.url, {"kind": "furto", "municipality": "Cianorte"})
    write(writer, DIED)
    assert regrouped(writer).keys() == ids(FAIR, STABBED, SEIZED)
    with pytest.raises(InputError, match=f"first undo {dismissal.id}"):
        editor.merge([STABBED.id, SHOT.id])
    editor.undo(dismissal.id)
    assert groups(writer.engine)[SHOT.id] == ids(SHOT, BULLETIN, DIED)


def test_a_merge_holds_and_its_undo_gives_each_its_own_corrections_back(writer, editor):
    editor.set(SHOT.id, {"arrested": 7})
    before = incidents(writer.engine)
    merge = editor.merge([STABBED.id, SHOT.id])
    assert regrouped(writer) == {STABBED.id: ids(SHOT, BULLETIN, STABBED), SEIZED.id: ids(SEIZED)}
    assert incidents(writer.engine)[STABBED.id]["arrested"] == 7
    assert find_story(writer.engine, SHOT.id).id == STABBED.id
    with pytest.raises(InputError, match="one story already"):
        editor.merge([STABBED.id, SHOT.id])
    editor.undo(merge.id)
    assert incidents(writer.engine) == before


@pytest.mark.parametrize("leaving", [BULLETIN, SHOT])
def test_a_split_holds_against_a_report_that_ties_both_and_can_be_undone(writer, editor, leaving):
    copy = replace(leaving, url="https://copia.example/1", id="", portal="Cópia")
    write(writer, copy)
    split = editor.split([leaving.url])
    stays, new = split.story_ids
    assert stays == SHOT.id
    assert groups(writer.engine)[new] == ids(leaving, copy)
    write(writer, DIED)
    after = groups(writer.engine)
    assert len(after) == 4
    assert regrouped(writer) == after
    editor.undo(split.id)
    assert groups(writer.engine)[SHOT.id] == ids(SHOT, BULLETIN, DIED, copy)


def test_mistakes_are_refused_and_change_nothing(writer, editor):
    before = incidents(writer.engine)
    for attempt, message in (
        (lambda: editor.split([SHOT.url, BULLETIN.url]), "nothing would stay"),
        (lambda: editor.split([SHOT.url, SEIZED.url]), "different stories"),
        (lambda: editor.merge([SHOT.id, "nope"]), "no incident or article"),
        (lambda: editor.keep_apart(SHOT.url, BULLETIN.url), "one story"),
        (lambda: editor.dismiss(FAIR.url), "no incident as it is"),
        (lambda: editor.undo("nope"), "no correction"),
    ):
        with pytest.raises(InputError, match=message):
            attempt()
    assert (incidents(writer.engine), history(writer.engine)) == (before, [])


def test_corrections_go_with_the_last_report_of_their_story(writer, editor):
    editor.set(SEIZED.id, {"arrested": 2})
    kept = editor.set(SHOT.id, {"arrested": 2})
    forget(writer.engine, writer.lock, Selection(urls=(SEIZED.url, SHOT.url)))
    assert history(writer.engine) == [kept]
    assert incidents(writer.engine)[SHOT.id]["arrested"] == 2


def test_regrouping_joins_and_parts_old_stories_and_every_old_id_still_leads_somewhere(writer):
    other = report("outra", 13, FAIR.title, FAIR.maintext + " A entrada é gratuita.")
    old = [(SHOT, SHOT.id), (STABBED, SHOT.id), (DIED, "gone"), *((a, a.id) for a in (BULLETIN, FAIR, other))]
    writer.write(
        [Arrival(replace(article, story_id=story_id, rules_version="2-old")) for article, story_id in old]
    )
    written = {hit["_id"]: hit["_source"]["date_indexed"] for hit in writer.engine.scan("articles")}

    assert "--regroup" in gaps(writer.engine)[0]
    assert regrouped(writer) == {SHOT.id: ids(SHOT, BULLETIN, DIED), STABBED.id: ids(STABBED)}
    assert gaps(writer.engine) == []
    assert {find_story(writer.engine, key).id for key in ("gone", BULLETIN.id)} == {SHOT.id}
    assert find_story(writer.engine, other.id).id == FAIR.id
    assert {hit["_id"]: hit["_source"]["date_indexed"] for hit in writer.engine.scan("articles")} == written
    assert regroup(writer.engine, writer.options, writer.lock) == 0
    assert not writer.engine.client.indices.exists_alias(name=writer.engine.alias("regroup"))


def test_moves_are_undone_in_turn_and_a_repeated_command_is_one_correction(writer, editor):
    before = groups(writer.engine)
    split = editor.split([BULLETIN.url])
    merge = editor.merge([STABBED.id, BULLETIN.id])
    with pytest.raises(InputError, match=f"first undo {merge.id}"):
        editor.undo(split.id)
    editor.undo(merge.id)
    editor.undo(split.id)
    assert groups(writer.engine) == before
    assert editor.set(SHOT.id, {"dead": 1}) == editor.set(SHOT.id, {"dead": 1})


def test_a_corrected_incident_stays_when_the_rules_no_longer_read_one(writer, editor):
    editor.set(SEIZED.id, {"arrested": 2})
    write(writer, replace(SEIZED, title="Conteúdo exclusivo", maintext="Assine para continuar a leitura."))
    found = incidents(writer.engine)[SEIZED.id]
    assert (found["kind"], found["arrested"]) == ("apreensao_drogas", 2)
    assert writer.engine.client.get(index=writer.engine.alias("articles"), id=SEIZED.id)["_source"][
        "security"
    ]
