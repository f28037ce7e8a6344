"""The shipped panels against the live mapping, and their searches on the real engine over demo articles."""

import io
import json
from collections import Counter
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta

import pytest
import vl_convert
from PIL import Image

from atalaia.context import Context
from atalaia.demo.news import demo_articles
from dashboards.geography.shading import EMPTY
from dashboards.kibana.bundle import load_bundle
from dashboards.kibana.choices import of_slugs
from dashboards.kibana.objects import DATA_VIEW_REFERENCE
from dashboards.kibana.state_map import SUMS
from ir.article import Article
from ir.enrich.municipalities import load_municipalities
from ir.facts import local_day
from ir.health import PortalHealth, publish_health
from ir.incidents.selection import Selection
from ir.incidents.totals import totals
from ir.search.options import SearchOptions
from ir.search.overview import overview
from ir.search.request import SearchRequest
from ir.writer import Arrival
from tests.support.installation import fresh_engine
from tests.support.kibana_objects import (
    chart_rows,
    charts,
    controls,
    in_context,
    kql_to_query,
    of_type,
    offered,
    referred,
    search_query,
    vega_spec,
)

NUMBERS = {"long", "integer", "float", "double"}
FITTING_TYPES = {
    "terms": {"keyword"},
    "unique_count": {"keyword", "long"},
    "date_histogram": {"date"},
    "sum": NUMBERS,
    "date": {"date"},
    "median": NUMBERS,
    "percentile": NUMBERS,
    "last_value": {"keyword", "date"},
    "url": {"keyword"},
    "static_lookup": {"keyword", "boolean"},
    "duration": NUMBERS,
    "percent": NUMBERS,
    "number": NUMBERS,
}
EACH_CHART = pytest.mark.parametrize("name", [chart.name for chart in charts()])


class Stack:
    def __init__(self, engine, topic_labels, regions):
        self.engine, self.regions = engine, regions
        self.objects = load_bundle(engine.prefix, topic_labels, load_municipalities(), regions)
        self.charts = {chart.name: chart for chart in charts(self.objects)}
        self.news = self.charts["panorama-2"].view
        self.incidents = self.charts["ocorrencias-2"].view

    def field(self, view, name):
        """What Kibana learns about a field."""
        if computed := json.loads(view["runtimeFieldMap"]).get(name):
            return computed | {"aggregatable": True}
        fields = self.engine.client.perform_request("GET", f"/{view['title']}/_field_caps?fields=*")["fields"]
        assert name in fields, f"{view['title']} has no field {name}"
        (field,) = fields[name].values()
        return field

    def articles(self, typed=""):
        hits = self.engine.scan("articles", in_context(self.news, typed))
        return [Article.from_document(hit["_source"]) for hit in hits]

    def dated(self, typed=""):
        return [article for article in self.articles(typed) if article.date_publish or not article.backfill]

    def map_spec(self, name, typed=""):
        """The spec as Kibana hands it to Vega: with the engine's reply in place of the request."""
        spec = vega_spec(self.objects, name)
        (data,) = (data for data in spec["data"] if "url" in data)
        request = data.pop("url")
        assert request["%context%"] is True and "query" not in request["body"]
        (view,) = (view for view in (self.news, self.incidents) if view["title"] == request["index"])
        assert request["body"].pop("runtime_mappings") == json.loads(view["runtimeFieldMap"])
        assert request["%timefield%"] == view["timeFieldName"]
        query = in_context(view, typed)
        data["values"] = self.engine.client.search(
            index=request["index"], body=request["body"] | {"query": query}
        ).body
        # Only Kibana has the function that turns a click into a filter.
        spec["signals"] = [
            signal for signal in spec["signals"] if "kibanaAddFilter" not in json.dumps(signal)
        ]
        return spec | {"width": 860, "height": 480, "autosize": {"type": "fit", "contains": "padding"}}


@pytest.fixture(scope="module")
def stack(engine_url, tmp_path_factory):
    folder, now = tmp_path_factory.mktemp("panels"), datetime.now(UTC)
    context = Context({"ATALAIA_CONFIG": str(folder), "ATALAIA_DATA": str(folder)})
    with fresh_engine(engine_url, synonyms=context.synonyms()) as engine:
        articles = [replace(article, backfill=False) for article in demo_articles(300, now, 1)]
        articles[0] = replace(
            articles[0],
            title="Polícia prende suspeito de homicídio em Londrina",
            date_publish=None,
            date_download=now - timedelta(hours=1),
            backfill=True,
        )
        vague = Article(
            url="https://vago.example/1",
            title="Pescador morre afogado",
            maintext="Um pescador de 83 anos morreu afogado depois que sua canoa virou.",
            date_publish=now,
            date_download=now,
        )
        context.writer(engine).write([Arrival(article) for article in (*articles, vague)])
        # As 0.1.0 stored it.
        script = "ctx._source.remove('source_kind')"
        engine.client.update(index=engine.alias("articles"), id=vague.id, script=script, refresh=True)
        reports = [
            PortalHealth(portal="A", url="https://a.example", status="ok", checked_at=now),
            PortalHealth(portal="B", url="https://b.example", status="failing", checked_at=now, cause="dns"),
        ]
        reports[0] = replace(reports[0], coverage=0.9, listed=10, missed=1, missed_examples=(vague.url,))
        publish_health(engine, reports, ["A", "B"])
        yield Stack(engine, context.rules().topic_labels, context.regions())


def test_the_data_views_label_and_format_fields_that_exist(stack):
    for view in (saved["attributes"] for saved in of_type("index-pattern", stack.objects)):
        assert all(stack.field(view, name) for name in json.loads(view["fieldAttrs"]))
        for name, shown in json.loads(view["fieldFormatMap"]).items():
            assert stack.field(view, name)["type"] in FITTING_TYPES[shown["id"]], name
        assert "timeFieldName" not in view or stack.field(view, view["timeFieldName"])["type"] == "date"


def test_a_drop_down_shows_names_and_finds_them_however_they_are_typed(stack):
    for dashboard in of_type("dashboard", stack.objects):
        for name in controls(dashboard):
            view = referred(dashboard, f"controlGroup_{name}:optionsListDataView", stack.objects)
            assert offered(stack.engine, view["attributes"], name), name
    articles = [hit["_source"] for hit in stack.engine.scan("articles")]
    incidents = [hit["_source"] for hit in stack.engine.scan("incidents")]
    towns = Counter(town for article in articles for town in article["municipalities"])
    assert offered(stack.engine, stack.news, "choice_municipalities") == towns
    assert offered(stack.engine, stack.news, "choice_source_kind")["Portal"] == sum(
        article.get("source_kind", "portal") == "portal" for article in articles
    )
    regions = Counter(region for incident in incidents for region in incident["regions"])
    assert offered(stack.engine, stack.incidents, "choice_regions") == regions
    for view, field, name, spellings in (
        (stack.news, "municipalities", "Maringá", ("maringa", "Maringá", "MARINGÁ", "MARINGA")),
        (stack.news, "topics", "Homicídio", ("Homicídio", "homicidio")),
        (stack.incidents, "kind", "Homicídio", ("Homicídio", "homicidio")),
        (stack.incidents, "kind", "Apreensão de drogas", ("apreensão de d", "apreensao de d")),
    ):
        for typed in spellings:
            assert name in offered(stack.engine, view, f"choice_{field}", typed), typed
    awkward = of_slugs("kind", "Tipo", {"roubo": 'D\'água \\ "x"'})
    view = stack.incidents | {"runtimeFieldMap": json.dumps({"odd": awkward.runtime_field})}
    assert offered(stack.engine, view, "odd", "d'agua").keys() == awkward.shown.keys()


@EACH_CHART
def test_a_chart_uses_fields_of_a_fitting_type_and_returns_data(stack, name):
    chart, queried = stack.charts[name], set()
    for query in chart.queries:
        kql_to_query(query, queried)
    assert all(stack.field(chart.view, field)["searchable"] for field in queried)
    for column in chart.columns.values():
        if column["operationType"] not in ("count", "filters"):
            field = stack.field(chart.view, column["sourceField"])
            assert field["aggregatable"] and field["type"] in FITTING_TYPES[column["operationType"]]
    rows = chart_rows(stack.engine, chart)
    for column in chart.columns.values():
        assert any(row[column["label"]] for row in rows), f"{column['label']} is empty"


def test_every_saved_search_parses_and_runs(stack):
    found = {}
    for search in of_type("search", stack.objects):
        view, attributes = (
            referred(search, DATA_VIEW_REFERENCE, stack.objects)["attributes"],
            search["attributes"],
        )
        fields = set(attributes["columns"])
        kql_to_query(search_query(search), fields)
        assert all(stack.field(view, name) for name in fields)
        body = {
            "query": in_context(view, search_query(search)),
            "sort": [dict([s]) for s in attributes["sort"]],
        }
        found[search["id"]] = stack.engine.client.search(index=view["title"], body=body)["hits"]
    by_topic = Counter(topic for article in stack.articles() for topic in article.topics)
    assert {topic: found[f"atalaia-tema-{topic}"]["total"]["value"] for topic in by_topic} == by_topic
    assert (
        found["atalaia-busca-todas"]["total"]["value"]
        > found["atalaia-busca-seguranca"]["total"]["value"]
        > 0
    )
    assert [hit["_source"]["portal"] for hit in found["atalaia-busca-portais"]["hits"]] == ["B", "A"]
    assert [hit["_source"]["portal"] for hit in found["atalaia-busca-faltas"]["hits"]] == ["A"]


@pytest.mark.parametrize("typed", ["drogas", "text: drogas", "text: DROGA", 'municipalities: "Londrina"'])
def test_one_query_filters_every_chart_of_panorama(stack, typed):
    assert chart_rows(stack.engine, stack.charts["panorama-2"], typed) == [
        {"Notícias": len(stack.dated(typed))}
    ]
    assert 0 < len(stack.articles(typed)) < len(stack.articles())
    for name, chart in stack.charts.items():
        if name.startswith("panorama") and len(chart.columns) > 1:
            sums = [
                sum(r["Notícias"] for r in chart_rows(stack.engine, chart, query)) for query in (typed, "")
            ]
            assert 0 < sums[0] < sums[1], name


def test_panorama_agrees_with_the_desks_and_counts_no_undated_old_article(stack):
    now = datetime.now(UTC)
    desk = overview(stack.engine, SearchRequest(since=now - timedelta(days=7)), SearchOptions(), now)
    tables = [chart_rows(stack.engine, c) for name, c in stack.charts.items() if name.startswith("panorama")]
    numbers = {label: n for rows in tables if len(rows[0]) == 1 for label, n in rows[0].items()}
    assert desk.undated == 1
    assert numbers == numbers | {
        "Notícias": desk.articles,
        "De segurança pública": desk.security,
        "Casos distintos": desk.stories,
        "Municípios citados": len(desk.municipalities),
        "Portais": len(desk.portals),
    }
    for label, counts in (
        ("Município", desk.municipalities),
        ("Tema", desk.topics),
        ("Portal", desk.portals),
    ):
        (rows,) = (rows for rows in tables if set(rows[0]) == {label, "Notícias"})
        assert {(row[label], row["Notícias"]) for row in rows} <= {(c.value, c.count) for c in counts}
    (timeline,) = (rows for rows in tables if "Assunto" in rows[0])
    assert sum(row["Notícias"] for row in timeline) == desk.articles
    (board,) = (saved for saved in stack.objects if saved["id"] == "atalaia-panorama")
    assert board["attributes"]["timeFrom"] == "now-7d"


def test_the_story_with_the_most_portals_comes_first_with_a_headline_of_its_own(stack):
    stories = {}
    for article in stack.dated():
        stories.setdefault(article.story_id, []).append(article)
    first = chart_rows(stack.engine, stack.charts["panorama-14"])[0]
    assert first["Portais"] == max(len({a.portal for a in story}) for story in stories.values()) > 1
    assert first["Título mais recente"] in {article.title for article in stories[first["Caso"]]}


def last_seven_days(stack, by):
    today = local_day(datetime.now(UTC))
    return totals(stack.engine, Selection(since=today - timedelta(days=6), until=today), by, stack.regions)


def test_ocorrencias_has_the_desk_s_figures_and_each_on_its_own_day(stack):
    names = {"Ocorrências": "incidents", **SUMS}
    tables = [chart_rows(stack.engine, c) for name, c in stack.charts.items() if name.startswith("ocorr")]
    tiles = {label: n for rows in tables if len(rows[0]) == 1 for label, n in rows[0].items()}
    whole = asdict(last_seven_days(stack, "kind").total)
    lacks = {"Sem município": "without_municipality", "Sem dia": "without_date"}
    assert tiles == pytest.approx({label: whole[name] for label, name in (names | lacks).items()})
    for heading, by in (("Tipo", "kind"), ("Município", "municipality"), ("Região", "region")):
        (rows,) = ({row.pop(heading): row for row in rows} for rows in tables if heading in rows[0])
        for key, total in last_seven_days(stack, by).rows.items():
            if key and total.incidents:
                assert rows[key] == pytest.approx({label: getattr(total, n) for label, n in names.items()})
    (days,) = (rows for rows in tables if "Dia" in rows[0])
    counts = {str(local_day(datetime.fromtimestamp(d["Dia"] / 1000, UTC))): d["Ocorrências"] for d in days}
    assert +Counter(counts) == {day: row.incidents for day, row in last_seven_days(stack, "day").rows.items()}
    assert chart_rows(stack.engine, stack.charts["ocorrencias-2"], "tiro")[0]["Ocorrências"] > 0


def drawn(spec):
    """By town, the figure that the map gives it."""
    scene = vl_convert.vega_to_scenegraph(spec, allowed_base_urls=[])["scenegraph"]["items"][0]
    areas = next(mark["items"] for mark in scene["items"] if mark.get("name") == "areas")
    figures = {town: float(n.replace(",", ".")) for town, n in (a["description"].split(": ") for a in areas)}
    assert len(figures) == 399 and [a["fill"] != EMPTY for a in areas] == [n > 0 for n in figures.values()]
    return {town: figure for town, figure in figures.items() if figure}


@pytest.mark.parametrize("typed", ["", "drogas", "palavrainexistente"])
def test_the_map_of_articles_shades_each_town_in_the_reply(stack, typed):
    towns = Counter(town for article in stack.dated(typed) for town in article.municipalities)
    assert drawn(stack.map_spec("atalaia-mapa", typed)) == towns


@pytest.mark.parametrize(("figure", "name"), [("Ocorrências", "incidents"), ("Drogas (kg)", "drugs_kg")])
def test_the_map_of_incidents_is_shaded_by_the_chosen_figure(stack, figure, name, tmp_path):
    spec, rows = stack.map_spec("atalaia-mapa-ocorrencias"), last_seven_days(stack, "municipality").rows
    assert figure in spec["signals"][0]["bind"]["options"]
    spec["signals"][0]["value"] = figure
    assert drawn(spec) == {town: n for town, row in rows.items() if town and (n := getattr(row, name))} != {}

    (tmp_path / "map.png").write_bytes(png := vl_convert.vega_to_png(spec, allowed_base_urls=[]))
    picture = Image.open(io.BytesIO(png)).convert("L")
    painted = 1 - picture.histogram()[255] / (picture.width * picture.height)
    assert 0.25 < painted < 0.7
