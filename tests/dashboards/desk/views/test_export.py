import csv
import io
import json

import openpyxl

from dashboards.desk.models import AuditEvent
from tests.support.newsroom import BOAT, BOAT_COPY, GREENHOUSE, HOSTILE, texts


def download(desk, extension, query):
    response = desk.client().get(f"/busca/exportar/{extension}/?{query}")
    assert response.streaming
    assert response["Content-Disposition"].endswith(f'.{extension}"')
    return b"".join(response.streaming_content)


def test_an_export_holds_every_match_with_its_copies_and_is_audited(newsroom):
    lines = download(newsroom, "jsonl", "q=maconha&period=7d").splitlines()
    assert [json.loads(line)["id"] for line in lines] == [BOAT_COPY.id, BOAT.id]
    assert AuditEvent.objects.get().detail == "Exportou em JSONL: “maconha” · últimos 7 dias"


def test_a_title_like_a_formula_stays_text_in_spreadsheets(newsroom):
    (row,) = csv.DictReader(
        io.StringIO(download(newsroom, "csv", "q=zebra").decode("utf-8-sig")), delimiter=";"
    )
    assert row["title"] == f"'{HOSTILE.title}"
    sheet = openpyxl.load_workbook(io.BytesIO(download(newsroom, "xlsx", "q=zebra"))).active
    assert [cell.data_type for cell in sheet[2] if cell.value == HOSTILE.title] == ["s"]


def test_an_unknown_format_is_not_found(newsroom):
    assert newsroom.client().get("/busca/exportar/pdf/").status_code == 404


def test_the_clipping_groups_one_article_of_each_story(newsroom):
    page = newsroom.client().get("/busca/clipping/?q=maconha&group=municipality&title=Plantão")
    assert texts(page, "h1") == ["Plantão"]
    assert sorted(texts(page, ".clipping h2")) == ["Guaíra (1)", "Londrina (1)"]
    assert set(texts(page, ".clip h3")) == {BOAT.title, GREENHOUSE.title}
    assert AuditEvent.objects.get().action == "export.clipping"


def test_exports_leave_half_of_the_threads_for_pages(newsroom):
    client = newsroom.client()
    downloads = [client.get("/busca/exportar/jsonl/") for _ in range(newsroom.runtime.options.threads // 2)]
    for response in downloads:
        next(response.streaming_content)
    assert client.get("/busca/exportar/csv/").status_code == 429
    for response in downloads:
        response.close()
    assert download(newsroom, "csv", "")


def test_the_bare_address_keeps_the_released_columns_and_analysts_get_theirs(newsroom):
    def headings(query):
        return download(newsroom, "csv", query).decode("utf-8-sig").splitlines()[0].split(";")

    released = headings("q=zebra")[:36]
    assert released[:2] + released[-3:] == [
        "date_publish",
        "portal",
        "timestamp",
        "delay_seconds",
        "story_key",
    ]
    assert headings("colunas=pt&q=zebra")[:4] == ["Data", "Hora", "Portal", "Título"]
