import codecs
import csv
import io
import json
from datetime import UTC, datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ir.export.formats import FORMATS
from ir.export.table import COLUMNS, CUT_MARK, MAX_CELL_UNITS
from ir.export.workbook import xlsx_chunks
from tests.support.articles import make_article

FORMULAS = ["=1+1", "+55 41", "-2+3", "@SOMA(A1)", " =1", "\t=1", "{=1}", "<r><t>a</t></r>"]


def exported(name, *articles):
    return b"".join(FORMATS[name].chunks(article.to_document() for article in articles))


def csv_rows(*articles):
    return list(
        csv.DictReader(io.StringIO(exported("csv", *articles).decode("utf-8-sig"), ""), delimiter=";")
    )


def sheet_rows(*articles):
    header, *rows = openpyxl.load_workbook(io.BytesIO(exported("xlsx", *articles))).active.rows
    return [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]


@pytest.fixture
def report():
    return make_article(
        title='Operação "Fênix"; dois presos',
        maintext="Primeira linha.\nSegunda linha.",
        date_publish=datetime(2026, 12, 5, 17, 30, tzinfo=UTC),
        authors=("Ana", "João"),
        security=True,
        security_score=0.75,
        location=({"lat": -23.4, "lon": -51.9},),
        topic_evidence={"drogas": ["tráfico", "crack"]},
    )


def test_spreadsheets_have_a_column_for_every_field(report):
    assert {name.lstrip("@") for name in report.to_document()} == set(COLUMNS)


def test_csv_is_written_for_excel_in_brazil(report):
    assert exported("csv", report).startswith(codecs.BOM_UTF8 + b"date_publish;portal;title;")
    (row,) = csv_rows(report)
    assert (row["title"], row["maintext"]) == (report.title, report.maintext)
    assert row["date_publish"] == row["timestamp"] == "2026-12-05 14:30:00"
    assert (row["security"], row["security_score"], row["description"]) == ("VERDADEIRO", "0,75", "")
    assert (row["authors"], row["location"]) == ("Ana | João", "(-23.4, -51.9)")
    assert row["topic_evidence"] == "drogas: tráfico, crack"


def test_a_workbook_has_typed_cells(report):
    (row,) = sheet_rows(report)
    assert row["date_publish"].value == datetime.fromisoformat("2026-12-05 14:30")
    assert (row["title"].value, row["security"].value, row["security_score"].value) == (
        report.title,
        True,
        0.75,
    )


def test_no_cell_is_a_formula():
    articles = [make_article(title=text, authors=(text,)) for text in FORMULAS]
    assert [row["title"] for row in csv_rows(*articles)][:6] == [f"'{text}" for text in FORMULAS[:6]]
    assert not any(
        cell.startswith(tuple("=+-@")) for row in csv_rows(*articles) for cell in [*row, *row.values()]
    )
    cells = [row["title"] for row in sheet_rows(*articles)]
    assert [(cell.data_type, cell.value.rstrip()) for cell in cells] == [("s", text) for text in FORMULAS]


def test_text_too_long_for_excel_is_cut_visibly():
    article = make_article(maintext="🚓 " * 20_000)
    for text in (csv_rows(article)[0]["maintext"], sheet_rows(article)[0]["maintext"].value):
        assert text.endswith(CUT_MARK)
        assert MAX_CELL_UNITS - 5 < len(text.encode("utf-16-le")) // 2 <= MAX_CELL_UNITS


def test_rows_past_a_full_sheet_go_to_the_next():
    documents = [make_article().to_document() for _ in range(5)]
    book = openpyxl.load_workbook(io.BytesIO(b"".join(xlsx_chunks(documents, rows_per_sheet=2))))
    assert [sheet.max_row for sheet in book] == [3, 3, 2]


def test_nothing_found_still_gives_the_headings():
    assert (exported("jsonl"), csv_rows(), sheet_rows()) == (b"", [], [])
    assert exported("csv").decode("utf-8-sig") == ";".join(COLUMNS) + "\r\n"


@settings(max_examples=25)
@given(st.text(st.characters() | st.sampled_from('";\r\n\x85\u2028\ud800\x00')))
def test_any_text_stays_one_record(text):
    article = make_article(title=f"a{text}a", maintext=text)
    (line,) = exported("jsonl", article).decode().splitlines()
    assert json.loads(line)["url"] == article.url
    assert [row["url"] for row in csv_rows(article)] == [article.url]
    assert [row["url"].value for row in sheet_rows(article)] == [article.url]
