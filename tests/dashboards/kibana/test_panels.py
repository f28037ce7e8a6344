"""The shipped panels against the live mapping, and their searches on the real engine over demo articles."""

import io
import json
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import vl_convert
from PIL import Image

from atalaia.context import Context
from atalaia.demo.news import demo_articles
from dashboards.kibana.bundle import load_bundle
from dashboards.kibana.objects import DATA_VIEW_REFERENCE
from ir.article import Article
from ir.enrich.municipalities import load_municipalities
from ir.health import PortalHealth, publish_health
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
    referred,
    search_query,
    vega_spec,
)

NUMBERS = {"long", "integer", "float"}
FITTING_TYPES = {
    "terms": {"keyword"},
    "unique_count": {"keyword", "long"},
    "date_histogram": {"date"},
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
    def __init__(self, engine, topic_labels):
        self.engine = engine
        self.objects = load_bundle(engine.prefix, topic_labels, load_municipalities())
        self.charts = {chart.name: chart for chart in charts(self.objects)}
        self.news = self.charts["panorama-2"].view

    def field(self, view, name):
        """What Kibana learns about a field."""
        fields = self.engine.client.perform_request("GET", f"/{view['title']}/_field_caps?fields=*")["fields"]
        assert name in fields, f"{view['title']} has no field {name}"
        (field,) = fields[name].values()
        return field

    def articles(self, typed=""):
        hits = self.engine.scan("articles", in_context(self.news, typed))
        return [Article.from_document(hit["_source"]) for hit in hits]

    def dated(self, typed=""):
        return [article for article in self.articles(typed) if article.date_publish or not article.backfill]

    def map_spec(self, typed=""):
        """The spec as Kibana hands it to Vega: with the engine's reply in place of the request."""
        spec = vega_spec(self.objects)
        (data,) = (data for data in spec["data"] if "url" in data)
        request = data.pop("url")
        assert request["%context%"] is True and "query" not in request["body"]
        query = in_context({"timeFieldName": request["%timefield%"]}, typed)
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
        context.writer(engine).write([Arrival(article) for article in articles])
        reports = [
            PortalHealth(portal="A", url="https://a.example", status="ok", checked_at=now),
            PortalHealth(portal="B", url="https://b.example", status="failing", checked_at=now, cause="dns"),
        ]
        publish_health(engine, reports, ["A", "B"])
        yield Stack(engine, context.rules().topic_labels)


def test_the_data_views_label_and_format_fields_that_exist(stack):
    for view in (saved["attributes"] for saved in of_type("index-pattern", stack.objects)):
        assert all(stack.field(view, name) for name in json.loads(view["fieldAttrs"]))
        for name, shown in json.loads(view["fieldFormatMap"]).items():
            assert stack.field(view, name)["type"] in FITTING_TYPES[shown["id"]], name
        assert "timeFieldName" not in view or stack.field(view, view["timeFieldName"])["type"] == "date"


def test_every_control_lists_a_keyword_field(stack):
    for dashboard in of_type("dashboard", stack.objects):
        for name, control in controls(dashboard).items():
            view = referred(dashboard, f"controlGroup_{name}:optionsListDataView", stack.objects)[
                "attributes"
            ]
            field = stack.field(view, control["explicitInput"]["fieldName"])
            assert (field["type"], field["aggregatable"]) == ("keyword", True)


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


@pytest.mark.parametrize("typed", ["drogas", "text: drogas", "text: DROGA", 'municipalities: "Londrina"'])
def test_one_query_filters_every_chart_of_panorama(stack, typed):
    assert chart_rows(stack.engine, stack.charts["panorama-2"], typed) == [
        {"Notícias": len(stack.dated(typed))}
    ]
    assert 0 < len(stack.articles(typed)) < len(stack.articles())
    for name, chart in stack.charts.items():
        if name.startswith("panorama") and len(chart.columns) > 1:
            totals = [
                sum(r["Notícias"] for r in chart_rows(stack.engine, chart, query)) for query in (typed, "")
            ]
            assert 0 < totals[0] < totals[1], name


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
    for article in stack.dated("security: true"):
        stories.setdefault(article.story_id, []).append(article)
    first = chart_rows(stack.engine, stack.charts["ocorrencias-2"])[0]
    assert first["Portais"] == max(len({a.portal for a in story}) for story in stories.values()) > 1
    assert first["Título mais recente"] in {article.title for article in stories[first["Ocorrência"]]}


@pytest.mark.parametrize("typed", ["", "drogas", "palavrainexistente"])
def test_the_map_draws_the_state_and_a_bubble_for_each_town_in_the_reply(stack, typed, tmp_path):
    spec = stack.map_spec(typed)
    scene = vl_convert.vega_to_scenegraph(spec, allowed_base_urls=[])["scenegraph"]["items"][0]
    marks = {mark["name"]: mark["items"] for mark in scene["items"]}
    towns = Counter(town for article in stack.dated(typed) for town in article.municipalities)
    assert {b["description"] for b in marks["bubbles"]} == {f"{town}: {n}" for town, n in towns.items()}
    names = [town["name"] for data in spec["data"] if data["name"] == "towns" for town in data["values"]]
    seats = {name: (seat["x"], seat["y"]) for name, seat in zip(names, marks["seats"], strict=True)}
    assert len(seats) == 399
    assert seats["Foz do Iguaçu"][0] < seats["Londrina"][0] < seats["Paranaguá"][0]
    assert seats["Londrina"][1] < seats["Curitiba"][1]

    (tmp_path / "map.png").write_bytes(png := vl_convert.vega_to_png(spec, allowed_base_urls=[]))
    picture = Image.open(io.BytesIO(png)).convert("L")
    painted = 1 - picture.histogram()[255] / (picture.width * picture.height)
    assert 0.25 < painted < 0.7
