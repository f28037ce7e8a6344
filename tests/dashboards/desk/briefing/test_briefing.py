import re
from dataclasses import replace

import lxml.html
import pytest
from django.test import RequestFactory
from django.utils import timezone

import tests.support.desk  # noqa: F401  (configures Django)
from dashboards.desk.briefing.figures import change
from dashboards.desk.briefing.gathering import for_period
from dashboards.desk.briefing.responses import briefing_response
from dashboards.desk.briefing.word import as_docx
from dashboards.desk.incidents.filters import Filters
from dashboards.desk.incidents.reviews import standings
from ir.incidents.editing import Editor
from tests.support.desk import filled
from tests.support.documents import Word
from tests.support.incidents import BULLETIN, DIED, FAIR, SEIZED, SHOT, STABBED, incidents
from tests.support.newsroom import MARKUP

DAYS = "since=2026-03-07&until=2026-03-08"


@pytest.mark.parametrize(
    ("now", "before", "said"),
    [(3, 3, "igual"), (2, 0, "+2"), (1, 4, "−3"), (30, 20, "+10 (+50%)"), (0.3, 1200.5, "−1.200,2 (−100%)")],
)
def test_a_change_is_a_percentage_only_of_a_base_that_bears_one(now, before, said):
    assert change(now, before) == said


def test_the_file_and_the_page_say_the_same_and_count_as_the_api_does(desk):
    client = desk.client()
    reply = client.get(f"/boletim/docx/?{DAYS}")
    assert "boletim-2026-03-07-2026-03-08.docx" in reply["Content-Disposition"]
    word = Word(reply.content)
    api = desk.visitor(headers={"Authorization": f"Bearer {desk.token()}"})
    total = api.get(f"/api/incidents/totals?{DAYS}").json()["total"]
    counted = [total[name] for name in ("incidents", "dead", "injured", "arrested", "drugs_kg")]
    assert [float(value) for value, *_ in word.figures.values()] == counted == [4, 3, 0, 2, 320]
    assert word.figures["Mortos"] == ["3", "antes: 1", "+2"]
    for _, *rows, last in word.tables[1:]:
        assert [sum(int(row[n]) for row in rows) for n in (1, 2, 3)] == [*map(int, last[1:4])] == [4, 1, 3]
    assert word.styled("Heading 2")[:2] == ["Noroeste Paranaense", "Oeste Paranaense"]
    assert "Apreensão de drogas em Guaíra, BR-163, 08/03/2026: 1 preso, 320 kg de drogas" in word.text
    assert "O acervo começa em 06/03/2026" in word.text
    assert "1 fora do estado" in word.text and len(word.styled("Fato")) == 4
    assert {SHOT.url, BULLETIN.url, SEIZED.url} <= set(word.links) and len(word.document.inline_shapes) == 1

    page = lxml.html.fromstring(client.get(f"/boletim/imprimir/?{DAYS}").text).text_content()
    printed = " ".join(page.split())
    assert [line for line in word.text.splitlines() if line not in printed and "Emitido" not in line] == []

    both = Word(client.get(f"/boletim/docx/?{DAYS}&region=oeste&region=fronteira").content)
    assert both.tables[1][-1][1] == both.figures["Ocorrências"][0] == str(len(both.styled("Fato")))
    assert "mais de uma destas regiões" in both.text

    quiet = Word(client.get("/boletim/docx/?since=2026-05-01&until=2026-05-31").content)
    assert "Nenhuma ocorrência" in quiet.text and "01/04/2026 a 30/04/2026" in quiet.text
    year = Word(client.get("/boletim/docx/?since=2026-01-01&until=2026-12-31").content)
    assert year.figures["Ocorrências"] == ["5"] and "não há período anterior" in year.text

    cut = Word(as_docx(for_period(desk.engine, Filters(period="all"), timezone.now(), limit=2)))
    assert "as 2 mais graves, de 5" in cut.text and all("1 morto" in line for line in cut.styled("Fato"))
    for mistake in ("region=Atlântida", "since=2026-03-09&until=2026-03-01", "since=ontem"):
        assert client.get(f"/boletim/docx/?{mistake}").status_code == 400
    for edge in ("since=0001-01-01&until=9999-12-31", "until=2026-03-07", "period=all&q=maconha&kind=roubo"):
        assert client.get(f"/boletim/?{edge}").status_code in (200, 400)


def test_it_counts_as_the_totals_page_does_after_a_dismissal_a_correction_and_a_confirmation(desk, writer):
    client, editor = desk.client(), Editor(desk.engine, writer.lock, writer.regions(), "ana")
    editor.dismiss(STABBED.url)
    editor.set(SEIZED.url, {"drugs_kg": 1320.25})
    (shooting,) = (
        incident for incident in incidents(desk.engine).values() if SHOT.url in incident["reports"]
    )
    seen = standings([shooting])[shooting["id"]].seen
    client.post(f"/ocorrencias/{shooting['id']}/revisar/", {"step": "confirmed", "seen": seen})
    for narrowed in ("&region=oeste", "&q=padeiro", "&review=confirmed", ""):
        word = Word(client.get(f"/boletim/docx/?{DAYS}{narrowed}").content)
        page = lxml.html.fromstring(client.get(f"/ocorrencias/totais/?{DAYS}{narrowed}").text)
        shown = {
            tile.findtext("span"): [tile.xpath(f"normalize-space({part})") for part in ("strong", "p[1]")]
            for tile in page.xpath("//*[starts-with(@id, 'figure-')]")
        }
        assert {label: [now, f"antes: {then.split()[1]}"] for label, (now, then) in shown.items()} == {
            label: said[:2] for label, said in word.figures.items()
        }
    assert "3 ocorrências: 1 confirmada por analista" in word.text and "1.320,25 kg" in word.text
    assert STABBED.url not in word.links
    # Of its three reports, the only one that tells of the death.
    assert (word.styled("Manchete")[0], word.links[0]) == (DIED.title, DIED.url)


def test_comments_are_shared_stay_text_and_are_never_replaced_unseen(desk):
    ana, chefe, address = desk.client(), desk.client(desk.admin), f"/boletim/?{DAYS}"
    his, typed = chefe.get(address), f"Alta no Noroeste.\x0b\uffff\r\n\r\n{MARKUP}"
    page = ana.post(address, filled(ana.get(address), None, comments=typed, download=""), follow=True)
    word = Word(ana.get(re.search('url=([^"]+)', page.text)[1].replace("&amp;", "&")).content)
    assert MARKUP in word.styled("Normal") and MARKUP not in page.text
    assert "url=" not in ana.get(address).text  # a reload downloads nothing

    assert chefe.post(address, filled(his, None)).status_code == 302  # untouched, so hers stay
    refused = chefe.post(address, filled(his, None, comments="Sem novidades."))
    assert (
        refused.status_code == 409 and "Alta no Noroeste" in refused.text and "Sem novidades" in refused.text
    )
    chefe.post(address, filled(refused, None, comments="Alta e só."))
    assert "Alta e só." in ana.get(f"/boletim/imprimir/?{DAYS}").text
    assert "Alta e só." not in ana.get(f"{address}&region=oeste").text

    mistaken = ana.post(address, filled(ana.get(address), None, comments="Não perca", until="2026-01-01"))
    assert mistaken.status_code == 400 and "Não perca" in mistaken.text


def test_a_collection_s_briefing_holds_just_its_cases_and_pages(desk):
    (seizure,) = [key for key, incident in incidents(desk.engine).items() if incident["drugs_kg"]]
    unsafe = replace(FAIR, url="javascript:alert(1)", title="Sem\x00link")

    def made(*contents):
        return Word(briefing_response(RequestFactory().get("/"), "docx", "Fronteira", *contents).content)

    word = made([seizure, "gone"], [FAIR, unsafe])
    assert word.figures["Ocorrências"] == ["1"] and word.links == [SEIZED.url, FAIR.url]
    assert word.styled("Fato")[1:] == [FAIR.title, "Sem link"]
    assert made([], [FAIR]).styled("Fato") == [FAIR.title]
