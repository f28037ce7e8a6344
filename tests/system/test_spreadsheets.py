"""What the commands export, opened by a real spreadsheet program."""

import json

import pytest

from ir.export.incident_table import COLUMNS as INCIDENT_COLUMNS
from ir.export.table import COLUMNS
from tests.support.installation import installation
from tests.support.spreadsheets import opened

SEIZURE = {
    "url": "https://gazeta.example/maconha",
    "title": 'PRF apreende 12,5 kg de maconha em Guaíra; "é recorde", diz agente',
    "maintext": "A PRF apreendeu 12,5 kg de maconha na BR-163, em Guaíra, nesta quinta-feira (5).\n"
    "Dois homens foram presos por tráfico de drogas.",
    "date_publish": "2026-03-05T23:30:00-03:00",
}
# By default Calc leaves a CSV's day and time as text, which still sorts.
PUBLISHED = {
    "xlsx": ("date", "2026-03-05T23:30:00", "05/03/2026 23:30"),
    "csv": ("string", None, "2026-03-05 23:30:00"),
}
TITLES = ["Chuva, vento e granizo", "Saldo,=1+1", "Saldo\t=1+1", "Código _x0041_ <b>&amp; 🚓"]
FORMULAS = ["=1+1", "+55 41", "@SOMA(A1)"]


@pytest.fixture(scope="module")
def archive(engine_url, tmp_path_factory):
    with installation(engine_url, tmp_path_factory.mktemp("archive")) as atalaia:
        others = [
            {"url": f"https://gazeta.example/{number}", "title": title, "maintext": title}
            for number, title in enumerate(TITLES + FORMULAS)
        ]
        (atalaia.folder / "news.jsonl").write_text("\n".join(map(json.dumps, [SEIZURE, *others])))
        assert atalaia.run("import", "news.jsonl").returncode == 0
        yield atalaia


@pytest.fixture(scope="module", params=["xlsx", "csv"])
def sheets(request, archive):
    paths = [archive.folder / f"{name}.{request.param}" for name in ("articles", "incidents")]
    for command, path in zip((["export"], ["incidents", "list"]), paths, strict=True):
        done = archive.run(*command, "--output", path)
        assert done.returncode == 0, done.stderr
    return request.param, *opened(paths, archive.folder / "calc")


def test_articles_keep_their_columns_texts_dates_and_numbers(archive, sheets):
    extension, articles, _ = sheets
    rows = {row["url"].shown: row for row in articles}
    assert {tuple(row) for row in articles} == {COLUMNS}
    assert not [cell for row in articles for cell in row.values() if cell.kind == "formula"]
    for article in archive.articles():
        row = rows.pop(article.url)
        guard = "'" if extension == "csv" and article.title in FORMULAS else ""
        assert (row["title"].shown, row["maintext"].shown) == (
            guard + article.title,
            guard + article.maintext,
        )
        assert float(row["security_score"].value) == pytest.approx(article.security_score)
        assert row["security"].shown == ("VERDADEIRO" if article.security else "FALSO")
        assert row["story_key"].shown == str(article.to_document()["story_key"])
        if article.date_publish:
            assert row["date_publish"] == PUBLISHED[extension]
    assert rows == {}


def test_incidents_can_be_summed_and_sorted_by_day(sheets):
    extension, _, (row,) = sheets
    assert tuple(row) == INCIDENT_COLUMNS
    assert (row["drugs_kg"], row["arrested"]) == (("float", "12.5", "12,5"), ("float", "2", "2"))
    assert (row["date"][:2], row["first_reported"]) == (("date", "2026-03-05"), PUBLISHED[extension])
    assert [row[name].shown for name in ("municipality", "road", "title")] == [
        "Guaíra",
        "BR-163",
        SEIZURE["title"],
    ]
