"""The analysts' spreadsheets, opened by a real spreadsheet program."""

from datetime import datetime

import pytest

from dashboards.desk.spreadsheets import Column, articles_layout, incidents_layout
from ir.export.formats import FORMATS
from ir.facts import Facts
from ir.incidents.incident import incident_of
from ir.incidents.story import Story
from tests.support.articles import make_article
from tests.support.spreadsheets import opened

FACTS = Facts(
    kind="apreensao_drogas", municipality="Guaíra", arrested=2, drugs_kg=12.5, guessed=("municipality",)
)
SEIZURE = make_article(
    title="=1+1 maconha",
    date_publish=datetime.fromisoformat("2026-03-06T02:30:00+00:00"),
    date_precision="minute",
    topics=("drogas",),
    municipalities=("Guaíra", "Toledo"),
    security=True,
    facts=FACTS,
    incident=FACTS,
)
# At that midnight it was still the 4th in Paraná.
OF_A_DAY = make_article(
    date_publish=datetime.fromisoformat("2026-03-05T00:00:00+00:00"), date_precision="day"
)
SHOWN = {"xlsx": "05/03/2026", "csv": "2026-03-05"}
UNDATED = make_article(date_publish=None)


@pytest.mark.parametrize("extension", ["xlsx", "csv"])
def test_calc_shows_labels_and_takes_days_for_dates(newsroom, tmp_path, extension):
    incident = incident_of(Story(SEIZURE.id, {SEIZURE.id: SEIZURE}), newsroom.runtime.regions())
    files = {
        "articles": ([each.to_document() for each in (SEIZURE, OF_A_DAY, UNDATED)], articles_layout()),
        "incidents": ([incident], incidents_layout([Column("Situação", 9, lambda _: "Nova")])),
    }
    paths = [tmp_path / f"{name}.{extension}" for name in files]
    for path, (documents, layout) in zip(paths, files.values(), strict=True):
        path.write_bytes(b"".join(FORMATS[extension].laid_out(documents, layout)))
    (seizure, of_a_day, undated), (row,) = opened(paths, tmp_path / "calc")

    for cell in (seizure["Data"], of_a_day["Data"], row["Dia"], row["Primeira notícia"]):
        assert cell[:2] == ("date", "2026-03-05") and cell.shown == SHOWN[extension]
    assert [each["Hora"].shown for each in (seizure, of_a_day, undated)] == ["23:30", "", ""]
    assert seizure["Alterada em"].shown == ""
    assert (undated["Data"].shown, seizure["Título"].kind) == ("", "string")
    assert [
        seizure[name].shown for name in ("Temas", "Municípios", "Segurança pública", "Tipo da ocorrência")
    ] == [newsroom.runtime.topic_labels()["drogas"], "Guaíra, Toledo", "Sim", "Apreensão de drogas"]
    assert (row["Drogas (kg)"], row["Presos"]) == (("float", "12.5", "12,5"), ("float", "2", "2"))
    assert (row["Tipo"].shown, row["Situação"].shown) == ("Apreensão de drogas", "Nova")
    assert row["Ressalvas"].shown == "O dia é o da primeira notícia. Presumido: município."
