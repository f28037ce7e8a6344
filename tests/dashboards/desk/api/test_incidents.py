import pytest

from ir.incidents.editing import Editor
from tests.support.incidents import BULLETIN, DIED, FAIR, SEIZED, SHOT, STABBED, report, write

ELSEWHERE = report(
    "longe", 24 * 26, "Homem é morto a tiros em Joinville", "Um homem foi morto a tiros em Joinville (SC)."
)


@pytest.fixture
def api(desk, writer):
    write(writer, SHOT, FAIR, STABBED, BULLETIN, SEIZED, DIED, ELSEWHERE, batch=7)
    return desk.visitor(headers={"Authorization": f"Bearer {desk.token()}"})


def rows(api, query):
    found = api.get(f"/api/incidents/totals?{query}").json()
    return {row["key"]: (row["incidents"], row["dead"]) for row in found["rows"] if row["incidents"]}


def test_totals_add_up_and_say_what_they_could_not_place(api):
    assert rows(api, "by=kind") == {"homicidio": (3, 3), "apreensao_drogas": (1, 0)}
    assert rows(api, "by=municipality&kind=Homicídio") == {"Cianorte": (2, 2), None: (1, 1)}
    assert rows(api, "by=region&until=2026-03-31") == {
        "Noroeste Paranaense": (2, 2),
        "Oeste Paranaense": (1, 0),
    }
    assert rows(api, "by=month") == {"2026-03": (3, 2), "2026-04": (1, 1)}
    assert rows(api, "by=day&q=Celta OU maconha") == {"2026-03-07": (1, 1), "2026-03-08": (1, 0)}
    assert (rows(api, "q=cidade:Maringá"), rows(api, "q=cidade:4105508")) == ({}, {"homicidio": (2, 2)})
    assert rows(api, "by=road&region=oeste") == {"BR-163": (1, 0)}
    total = api.get("/api/incidents/totals").json()["total"]
    assert (total["incidents"], total["drugs_kg"], total["without_municipality"]) == (4, 320, 1)
    for query, cause in (
        ("municipality=Cianort", "did you mean Cianorte"),
        ("by=region&group=aisp", "groups of regions"),
        ("since=2026-03-09&until=2026-03-01", "before it starts"),
    ):
        refused = api.get(f"/api/incidents/totals?{query}")
        assert (refused.status_code, cause in refused.json()["detail"]) == (400, True)
    assert "no kind of incident" in api.get("/api/incidents/totals?q=tipo:xyz").json()["notices"][0]


def test_incidents_are_paged_and_an_id_that_was_merged_away_leads_on(api, writer):
    page = api.get("/api/incidents?limit=1&offset=1").json()
    assert (page["total"], page["has_more"], page["incidents"][0]["id"]) == (4, True, SEIZED.id)
    editor = Editor(writer.engine, writer.lock, writer.regions(), "plantão")
    editor.merge([SHOT.id, STABBED.id])
    editor.dismiss(SEIZED.id)
    found = api.get(f"/api/incidents/{STABBED.id}").json()
    assert (found["id"], len(found["reports"]), found["corrections"][0]["by"]) == (SHOT.id, 4, "plantão")
    assert api.get(f"/api/articles/{SHOT.id}").json()["facts"]["kind"] == "tentativa_homicidio"
    assert [api.get(f"/api/incidents/{key}").status_code for key in (SEIZED.id, FAIR.id, "x")] == [404] * 3
