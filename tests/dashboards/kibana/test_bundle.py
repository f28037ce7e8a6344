"""What Kibana checks only when someone opens a panel, if at all."""

import itertools
import json
import re

import pytest
import yaml

from dashboards.kibana.bundle import BUNDLE, generate, load_bundle
from dashboards.kibana.objects import DATA_VIEW_REFERENCE, is_ours, to_ndjson
from dashboards.kibana.stamp import find_stamp, is_stamp, stamp_of
from ir.enrich.municipalities import load_municipalities
from tests.support.kibana_objects import (
    SHIPPED,
    charts,
    controls,
    of_type,
    panels,
    referred,
    resolve,
    vega_spec,
)
from tests.support.tools import ROOT

DASHBOARDS = pytest.mark.parametrize("dashboard", of_type("dashboard"), ids=lambda saved: saved["id"])


def test_the_file_is_what_the_definitions_give():
    fresh = generate(ROOT / "config" / "topics.yaml")
    is_current = BUNDLE.read_text(encoding="utf-8") == fresh
    assert is_current, "the file is stale; run: .venv/bin/python scripts/build-dashboards"


def test_every_object_has_a_fixed_id_of_its_own_and_the_file_a_version():
    assert all(map(is_ours, SHIPPED))
    assert len({saved["id"] for saved in SHIPPED}) == len(SHIPPED)
    assert find_stamp(SHIPPED) == stamp_of(saved for saved in SHIPPED if not is_stamp(saved))


def test_every_reference_resolves():
    for saved in SHIPPED:
        names = [reference["name"] for reference in saved["references"]]
        assert len(set(names)) == len(names)
        assert all(resolve(reference) for reference in saved["references"])
    assert all(referred(search, DATA_VIEW_REFERENCE) for search in of_type("search"))


@DASHBOARDS
def test_every_panel_and_control_finds_its_reference_by_the_name_kibana_looks_for(dashboard):
    for panel in panels(dashboard):
        index = panel["panelIndex"]
        if "panelRefName" in panel:
            assert referred(dashboard, f"{index}:{panel['panelRefName']}")["type"] == panel["type"]
        for inner in panel["embeddableConfig"].get("attributes", {}).get("references", []):
            assert referred(dashboard, f"{index}:{inner['name']}") == resolve(inner)
    for name, control in controls(dashboard).items():
        assert control["explicitInput"]["id"] == name
        assert referred(dashboard, f"controlGroup_{name}:optionsListDataView")["type"] == "index-pattern"


@DASHBOARDS
def test_panels_fill_the_grid_without_overlapping(dashboard):
    boxes = [panel["gridData"] for panel in panels(dashboard)]
    assert [box["i"] for box in boxes] == [panel["panelIndex"] for panel in panels(dashboard)]
    cells = [
        cell
        for b in boxes
        for cell in itertools.product(range(b["x"], b["x"] + b["w"]), range(b["y"], b["y"] + b["h"]))
    ]
    height = max(box["y"] + box["h"] for box in boxes)
    assert sorted(cells) == list(itertools.product(range(48), range(height)))


@DASHBOARDS
def test_each_dashboard_links_to_the_others(dashboard):
    linked = re.findall(r"#/view/([\w-]+)", dashboard["attributes"]["panelsJSON"])
    assert {*linked, dashboard["id"]} == {other["id"] for other in of_type("dashboard")}


@pytest.mark.parametrize("chart", list(charts()), ids=lambda chart: chart.name)
def test_accessors_name_columns_of_the_right_kind_and_use_them_all(chart):
    (layer,) = chart.shape.get("layers", [chart.shape])
    buckets = [key for key, column in chart.columns.items() if column["isBucketed"]]
    metrics = [key for key in chart.columns if key not in buckets]
    assert list(chart.columns) == buckets + metrics
    if "columns" in layer:
        assert [column["columnId"] for column in layer["columns"]] == buckets + metrics
    else:
        assert sorted(layer[k] for k in ("xAccessor", "yAccessor", "splitAccessor") if k in layer) == buckets
        assert layer.get("accessors", [layer.get("metricAccessor", layer.get("valueAccessor"))]) == metrics
    for column in chart.columns.values():
        if column["operationType"] == "terms":
            assert column["params"]["orderBy"]["columnId"] in metrics


def test_data_views_hold_only_the_keys_that_kibana_accepts():
    accepted = {"title", "name", "timeFieldName", "allowNoIndex", "fields", "fieldAttrs", "fieldFormatMap"}
    for view in of_type("index-pattern"):
        assert set(view["attributes"]) <= accepted | {"runtimeFieldMap", "sourceFilters"}
        formats = json.loads(view["attributes"]["fieldFormatMap"])
        link = formats.get("url") or formats["reports"]
        assert link == {"id": "url", "params": {"type": "a", "labelTemplate": "Abrir"}}


def test_kibana_opens_on_panorama_in_sao_paulo_time():
    settings = yaml.safe_load((ROOT / "docker" / "kibana.yml").read_text())["uiSettings.overrides"]
    landing = resolve(
        {"type": "dashboard", "id": settings["defaultRoute"].removeprefix("/app/dashboards#/view/")}
    )
    assert landing["attributes"]["title"] == "Panorama"
    assert [
        c["explicitInput"]["title"] for c in sorted(controls(landing).values(), key=lambda c: c["order"])
    ] == [
        "Tema",
        "Município",
        "Portal",
        "Tipo de fonte",
    ]
    assert (
        resolve({"type": "index-pattern", "id": settings["defaultIndex"]})["attributes"]["name"] == "Notícias"
    )
    assert settings["dateFormat:tz"] == "America/Sao_Paulo"
    assert all(json.loads(settings[key]) for key in ("dateFormat:scaled", "timepicker:timeDefaults"))


def test_another_prefix_reaches_every_index_name_and_no_id():
    fitted = load_bundle("sesp.pr", {}, load_municipalities())
    assert {view["attributes"]["title"] for view in of_type("index-pattern", fitted)} == {
        "sesp.pr-articles",
        "sesp.pr-versions",
        "sesp.pr-health",
        "sesp.pr-incidents",
    }
    assert [data["url"]["index"] for data in vega_spec(fitted)["data"] if "url" in data] == [
        "sesp.pr-articles"
    ]
    assert not re.search("atalaia-(articles|versions|health|incidents)", to_ndjson(fitted))
    assert {saved["id"] for saved in fitted} == {saved["id"] for saved in SHIPPED if not is_stamp(saved)}


def test_an_incident_links_to_its_case_in_this_installation_s_desk():
    fitted = load_bundle("atalaia", {}, load_municipalities(), desk_url="https://atalaia.example")
    view = resolve({"type": "index-pattern", "id": "atalaia-ocorrencias-por-dia"}, fitted)
    link = json.loads(view["attributes"]["fieldFormatMap"])["id"]["params"]["urlTemplate"]
    assert link == "https://atalaia.example/ocorrencias/{{value}}/"
    assert "127.0.0.1" not in to_ndjson(fitted)


def test_a_topic_that_an_admin_added_gets_its_label():
    fitted = load_bundle("atalaia", {"caca": 'Caça "ilegal"'}, load_municipalities())
    view = resolve({"type": "index-pattern", "id": "atalaia-noticias"}, fitted)
    entries = json.loads(view["attributes"]["fieldFormatMap"])["topics"]["params"]["lookupEntries"]
    assert entries == [{"key": "caca", "value": 'Caça "ilegal"'}]
