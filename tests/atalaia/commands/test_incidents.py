import csv
import io
import json
from datetime import datetime

from openpyxl import load_workbook

from tests.support.incidents import BULLETIN, DIED, FAIR, SEIZED, SHOT, STABBED
from tests.support.installation import installation


def load(atalaia, *articles):
    lines = "".join(json.dumps(article.to_document()) + "\n" for article in articles)
    assert atalaia.run("import", "-", input=lines).returncode == 0


def listed(atalaia, *arguments):
    return {incident["id"]: incident for incident in atalaia.json_lines("incidents", "list", *arguments)}


def test_incidents_are_listed_counted_and_exported(atalaia, tmp_path):
    load(atalaia, SHOT, FAIR, STABBED, BULLETIN, SEIZED, DIED)
    assert list(listed(atalaia)) == [SEIZED.id, *sorted([SHOT.id, STABBED.id])]
    assert listed(atalaia, "Celta mortos:>0", "--until", "07/03/2026").keys() == {SHOT.id}

    (totals,) = atalaia.json_lines("incidents", "totals", "--by", "region", "--json")
    assert totals["total"].items() >= {"incidents": 3, "dead": 2, "arrested": 2, "drugs_kg": 320}.items()
    assert [(row["key"], row["incidents"]) for row in totals["rows"][:2]] == [
        ("Noroeste Paranaense", 2),
        ("Oeste Paranaense", 1),
    ]
    text = atalaia.run("incidents", "list", "tipo:drogas", "--format", "csv").stdout.removeprefix("\ufeff")
    (row,) = csv.DictReader(io.StringIO(text), delimiter=";")
    assert row.items() >= {"date": "2026-03-08", "road": "BR-163", "drugs_kg": "320,0"}.items()
    assert atalaia.run("incidents", "list", "-o", tmp_path / "all.xlsx").returncode == 0
    _, first, *others = load_workbook(tmp_path / "all.xlsx")["Ocorrências"].values
    assert (first[1].date(), first[2], len(others)) == (
        datetime.fromisoformat("2026-03-08").date(),
        "apreensao_drogas",
        2,
    )


def test_corrections_outlast_reindexing_regrouping_and_a_restore(atalaia, engine_url, tmp_path):
    load(atalaia, SHOT, STABBED, BULLETIN, SEIZED)
    for command in (
        ("set", SEIZED.id, "cidade=terra roxa", "arrested=3", "--by", "plantão"),
        ("split", BULLETIN.url),
        ("merge", STABBED.id, SHOT.id),
    ):
        done = atalaia.run("incidents", *command)
        assert (done.returncode, "atalaia incidents undo" in done.stderr) == (0, True), done.stderr
    refused = atalaia.run("incidents", "set", SEIZED.id, "dead=many")
    assert (refused.returncode, "whole number" in refused.stderr) == (2, True)
    corrected = listed(atalaia)
    assert {key: incident["reports"] for key, incident in corrected.items()} == {
        SEIZED.id: [SEIZED.url],
        BULLETIN.id: [BULLETIN.url],
        STABBED.id: [SHOT.url, STABBED.url],
    }
    page = atalaia.run("incidents", "show", SEIZED.url).stdout
    assert "Terra Roxa (corrected)" in page
    assert "plantão: set" in page

    assert atalaia.run("reindex", "--regroup").returncode == 0
    assert atalaia.run("backup", tmp_path / "copy").returncode == 0
    with installation(engine_url, tmp_path / "other") as other:
        assert other.run("restore", tmp_path / "copy", "--keep-config").returncode == 0
        assert listed(other) == corrected
        first, *_ = other.json_lines("incidents", "history", "--json")
        assert other.run("incidents", "undo", first["id"]).returncode == 0
        assert listed(other)[SEIZED.id]["municipality"] == "Guaíra"
