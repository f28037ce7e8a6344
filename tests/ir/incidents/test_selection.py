"""Filters that are also asked of the reports select what the incidents alone would."""

from dataclasses import replace
from datetime import date

from ir.facts import Facts
from ir.incidents.editing import Editor
from ir.incidents.selection import Selection, select
from ir.incidents.settling import settle, write
from ir.locks import indexer_lock
from ir.regions import Regions
from tests.support.incidents import report

DAY = date(2026, 3, 7)


def test_words_find_the_same_incidents_whatever_else_narrows_them(engine, tmp_path):
    def told(slug, hours, text, story, day=None, **fields):
        facts = Facts(kind="roubo", municipality="Toledo", date=day)
        return report(slug, hours, "Roubo", text, facts=facts, story_id=story, **fields)

    reports = [
        told("dated", 900, "bar", "dated", DAY),
        told("corrected", 9, "bar", "corrected", date(2026, 1, 1)),
        told("other", 9, "rua", "other", DAY),
        told("midnight", 0, "bar", "midnight"),
        told("older", -1, "bar", "older"),
        *(told("first", 9, "rua", "followed"), told("later", 900, "bar", "followed")),
        told("with-date", 9, "rua", "imported"),
        told("without", -900, "bar", "imported", date_publish=None, backfill=True),
    ]
    write(engine, "articles", [{"_id": r.id, "_source": r.to_document()} for r in reports])
    settle(engine, [r.story_id for r in reports], Regions())
    editor = Editor(engine, indexer_lock(tmp_path), Regions(), "ana")
    editor.set("corrected", {"date": DAY.isoformat(), "kind": "furto", "municipality": None})
    asked = Selection(reports={"match": {"maintext": "bar"}}, since=DAY, until=DAY)

    def ids(**changes):
        return {incident["id"] for incident in select(engine, replace(asked, **changes), Regions())[1]}

    assert ids() == {"dated", "corrected", "midnight", "followed", "imported"}
    assert ids(kinds=("furto",)) == ids(lacking=("municipality",)) == {"corrected"}
    assert ids(lacking=("date",), municipalities=("Toledo",)) == {"midnight", "followed", "imported"}
    assert ids(reports={"match": {"maintext": "nada"}}) == set()
