"""Every figure opens exactly the rows that it counted."""

import io
import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from urllib.parse import urlsplit

import lxml.html
import openpyxl
import pytest
from django.http import QueryDict

from dashboards.desk.incidents import rows
from dashboards.desk.incidents.filters import Filters
from dashboards.desk.incidents.triage import Case, set_state
from ir.facts import COUNTS, Facts
from ir.incidents.selection import Selection, among
from ir.incidents.settling import settle, write
from ir.regions import Regions
from tests.support.desk import running_desk
from tests.support.incidents import report
from tests.support.installation import fresh_engine

TOWNS = ("Toledo", "Guaíra", "Maringá", "Curitiba", None)
PERIOD = "since=2026-02-20&until=2026-03-20"
MARCH = "since=2026-03-01&until=2026-03-31"


def invented(number, chance):
    day = date(2026, 1, 20) + timedelta(days=chance.randrange(65))
    facts = Facts(
        kind=chance.choice(("homicidio", "roubo", "apreensao_drogas")),
        municipality=chance.choice(TOWNS),
        road=chance.choice((None, "BR-277")),
        date=chance.choice((day, day, day, None)),
        drugs_kg=chance.choice((0, 0, 0.25, 1200.5)),
        **{name: chance.choice((0, 0, 1, 3)) for name in ("dead", "injured", "arrested")},
    )
    hours = 24 * (day - date(2026, 3, 7)).days + 12
    told = report(f"n{number}", hours, f"Caso <b>{number}</b>", chance.choice(("Em um bar.", "Na rua.")))
    if number == 0:  # an undated import, which belongs to no period
        told, facts = replace(told, date_publish=None, backfill=True), replace(facts, date=None)
    return replace(told, facts=facts, story_id=told.id)


@pytest.fixture(scope="module")
def stocked(engine_url, tmp_path_factory):
    chance = random.Random(7)
    reports = [invented(number, chance) for number in range(45)]
    with fresh_engine(engine_url) as engine, running_desk(engine, tmp_path_factory.mktemp("desk")) as desk:
        write(engine, "articles", [{"_id": r.id, "_source": r.to_document()} for r in reports])
        settle(engine, [r.id for r in reports], Regions())
        for case in (Case.load(r.id) for r in reports[::3]):
            set_state(case, desk.analyst, case.standing.seen, "confirmed")
        yield desk, reports


def opened(desk, url):
    filters = Filters.parse(QueryDict(urlsplit(url).query))
    return rows.page_of(desk.engine, filters.selection(datetime.now(UTC)), "")[0]


@pytest.mark.parametrize(
    "query",
    [
        f"{PERIOD}&by=region&region=Faixa de fronteira&figure=dead",
        f"{PERIOD}&by=region&group=Outras regiões&kind=roubo",
        f"{PERIOD}&by=municipality&q=bar",
        f"{PERIOD}&by=month&review=pending&road=br277",
        "period=all&by=month&having=drugs_kg",
        f"{PERIOD}&by=kind&review=confirmed",
    ],
)
def test_each_figure_is_the_sum_of_the_rows_that_it_opens(stocked, query):
    desk, _ = stocked
    page = desk.client().get(f"/ocorrencias/totais/?{query}")
    document = lxml.html.fromstring(page.text)
    figures = {}
    for cells in (document.find_class("stat"), *(row.find_class("number") for row in document.xpath("//tr"))):
        for name, cell in zip(("incidents", *COUNTS), cells, strict=False):
            links = cell.xpath("./a | ./*[not(@class='coverage')]/a")
            figures |= {(a.get("href"), name): a.text for a in links}
    figures |= {(a.get("href"), "incidents"): a.text for a in document.xpath("//*[@class='coverage']/a")}
    shaded = QueryDict(query).get("figure", "incidents")
    for town in document.xpath("//*[contains(@class, 'map-towns')]//a"):
        figures[town.get("href"), shaded] = town.get("aria-label").partition(": ")[2]
    assert len(figures) > 12
    for (url, name), text in figures.items():
        found = opened(desk, url)
        said = float(text.removeprefix("antes ").split()[0].replace(".", "").replace(",", "."))
        assert said == (len(found) if name == "incidents" else sum(i[name] for i in found)), url
        assert name == "incidents" or all(incident[name] for incident in found), url


def test_totals_are_those_of_the_reports_beside_the_days_before(stocked):
    desk, reports = stocked
    page = desk.client().get(f"/ocorrencias/totais/?{PERIOD}")

    def between(first, last):
        return [r for r in reports[1:] if first <= (r.facts.date or r.date_publish.date()) <= last]

    now, before = between(date(2026, 2, 20), date(2026, 3, 20)), between(date(2026, 1, 22), date(2026, 2, 19))
    dead = [r for r in now if r.facts.dead]
    assert " ".join(lxml.html.fromstring(page.text).get_element_by_id("figure-dead").itertext()).split()[
        :4
    ] == [*("Mortos", str(sum(r.facts.dead for r in now)), "antes", str(sum(r.facts.dead for r in before)))]
    for words in (
        f"Em {len(dead)} ocorrências",
        f"{sum(r in reports[::3] for r in dead)} confirmada",
        f"{sum(not r.facts.municipality for r in dead)} sem município",
        f"{sum(not r.facts.date for r in dead)} sem dia",
    ):
        assert words in lxml.html.fromstring(page.text).get_element_by_id("figure-dead").text_content()
    assert "1 ocorrência sem data alguma fica" in page.text
    assert "Não são estatística oficial" in page.text


@pytest.mark.parametrize(("query", "is_short"), [("since=2026-02-01&until=2026-02-28", True), (MARCH, False)])
def test_days_before_the_archive_do_not_pass_for_quiet_ones(stocked, query, is_short):
    desk, reports = stocked
    first = min(r.date_publish for r in reports[1:])
    page = desk.client().get(f"/ocorrencias/totais/?{query}")
    assert (f"O acervo começa em {first:%d/%m/%Y}, o que prejudica a comparação" in page.text) == is_short


def test_pages_hold_every_row_once_and_the_spreadsheet_holds_the_same(stocked, monkeypatch):
    desk, reports = stocked
    monkeypatch.setattr(rows, "PER_PAGE", 22)
    client, urls, listed = desk.client(), ["/ocorrencias/?period=all"], []
    while urls:
        document = lxml.html.fromstring(client.get(urls.pop()).text)
        listed += document.xpath("//ol[@data-triage]/li/@id")
        urls += document.xpath("//a[@rel='next']/@href")
        assert not document.xpath("//ol//b")
    assert sorted(listed) == sorted(f"row-{r.id}" for r in reports)
    sheet = b"".join(client.get("/ocorrencias/exportar/xlsx/?period=all&review=confirmed").streaming_content)
    heading, *lines = openpyxl.load_workbook(io.BytesIO(sheet)).worksheets[0].values
    assert [line[heading.index("Situação")] for line in lines] == ["Confirmada"] * 15


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("municipality=Toleda", "Não existe o município “Toleda”"),
        ("road=277", "não é uma rodovia"),
        ("since=2026-03-09&until=2026-03-01", "A data inicial vem depois da final"),
        ("changed=ontem", "não é uma data válida"),
        ("q=(bar", "parêntese"),
        ("after=x", "incompleto"),
    ],
)
def test_a_mistake_is_named_and_the_other_filters_are_kept(stocked, query, cause):
    page = stocked[0].client().get(f"/ocorrencias/?{query}&kind=roubo")
    assert (page.status_code, cause in page.text, "Remover o filtro Roubo" in page.text) == (400, True, True)


def test_filters_come_back_from_their_own_address(stocked):
    chance = random.Random(3)
    parts = (
        *("q=a%26b+%23c", "period=30d", "since=2026-01-05", "until=2026-02-01", "kind=Roubo", "kind=furto"),
        *("region=oeste", "municipality=maringa", "road=br 277", "within=Sudoeste", "outside=Mesorregiões"),
        *(
            "having=dead",
            "lacking=date",
            "review=back",
            "assignee=ana",
            "changed=2026-01-05T10:00:00.5-03:00",
        ),
    )
    for _ in range(60):
        filters = Filters.parse(QueryDict("&".join(chance.sample(parts, chance.randrange(8)))))
        assert Filters.parse(QueryDict(filters.query_string())) == filters


def test_more_ids_than_one_clause_takes(stocked):
    desk, reports = stocked
    selection = Selection(clauses=(among("id", [*map(str, range(70_000)), reports[5].id]),))
    assert [i["id"] for i in rows.page_of(desk.engine, selection, "")[0]] == [reports[5].id]


@pytest.mark.parametrize(
    ("period", "previous"),
    [
        ("2026-03-01 2026-03-31", "2026-02-01 2026-02-28"),
        ("2026-01-01 2026-03-31", "2025-10-01 2025-12-31"),
        ("2026-03-01 2026-03-07", "2026-02-22 2026-02-28"),
        ("2026-03-09 2026-03-09", "2026-03-08 2026-03-08"),
    ],
)
def test_the_previous_period_has_as_many_months_or_days(period, previous):
    since, until = map(date.fromisoformat, period.split())
    before = Selection(since=since, until=until).previous()
    assert f"{before.since} {before.until}" == previous
