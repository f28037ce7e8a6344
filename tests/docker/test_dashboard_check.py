"""The smoke test's browser, on a page with Kibana's markup. It proves nothing about Kibana.

The numbers on that page come from running the shipped panels on the engine, and the API is the real desk's.
"""

import importlib
import os
import subprocess
import sys
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

import pytest

from atalaia.context import Context
from atalaia.demo.news import demo_articles
from dashboards.kibana.bundle import load_bundle
from ir.enrich.municipalities import load_municipalities
from ir.health import PortalHealth, publish_health
from ir.writer import Arrival
from tests.support.browser import chromium
from tests.support.desk import running_desk
from tests.support.elastic_stand_ins import Server, serving
from tests.support.kibana_objects import chart_rows, charts
from tests.support.system import require
from tests.support.tools import ROOT

SMOKE = ROOT / "docker" / "smoke"
HTML = {"content-type": "text/html; charset=utf-8"}
LOGIN = b"""<form action="/app/home"><input data-test-subj="loginUsername" name="user">
<input data-test-subj="loginPassword" name="password"><button data-test-subj="loginSubmit">Log in</button>"""
APP = b"""<body><script>
const id = location.hash.match(/view.([^?]+)/)[1];
fetch("/internal/controls/optionsList", {method: "POST"}).then(() => fetch(`/internal/dashboards/app/${id}`))
  .then(reply => reply.json()).then(read => document.body.innerHTML = read.html);
</script>"""


@dataclass
class Kibana(Server):
    reads: dict = field(default_factory=dict)

    def answer(self, request):
        if request.path.startswith("/internal/dashboards/app/"):
            return 200, self.reads[request.path.rpartition("/")[2]]
        return 200, {"/login": LOGIN, "/app/dashboards": APP}.get(request.path, b"home"), HTML


def drawn(board, inside):
    """`inside` has each panel's content, by its element's id."""
    controls = '<div data-test-subj="control-frame"></div>' * board.controls
    panels = "".join(
        f'<div data-test-subj="dashboardPanel" id="{key}"><div data-render-complete="true">{html}</div></div>'
        for key, html in (dict.fromkeys(board.names, "") | inside).items()
        if html is not None
    )
    return f'<div data-dashboard-controls-ready="true">{controls}</div>{panels}'


def number(value):
    written = f"{value or 0:,.1f}".translate(str.maketrans(",.", ".,")).removesuffix(",0")
    return f'<p class="echMetricText__value">{written}</p>'


@pytest.fixture
def check(monkeypatch):
    monkeypatch.syspath_prepend(SMOKE)
    return importlib.import_module("check_dashboards")


def test_the_shipped_panels_give_the_apis_totals(check, engine, writer, tmp_path):
    require("chromium")
    now = datetime.now(UTC)
    # Well inside both the panels' period and the check's.
    recent = [a for a in demo_articles(120, now) if (a.date_publish or now) > now - timedelta(days=4)]
    writer.write([Arrival(article) for article in recent])
    publish_health(
        engine, [PortalHealth(portal="Gazeta", url="", status="failing", checked_at=now)], ["Gazeta"]
    )
    engine.client.indices.refresh(index=engine.alias("*"))
    labels = Context({"ATALAIA_CONFIG": str(tmp_path), "ATALAIA_DATA": str(tmp_path)}).rules().topic_labels
    panels = {f"panel-{c.name}": c for c in charts(load_bundle(engine.prefix, labels, load_municipalities()))}
    boards, reads = list(check.shipped_boards()), {}
    for board in boards:
        shown = {key: number(chart_rows(engine, panels[key])[0][name]) for key, name in board.numbers.items()}
        reads[board.id] = {"html": drawn(board, shown)}

    with running_desk(engine, tmp_path) as desk, serving(Kibana(reads=reads)) as kibana:
        given = {"SMOKE_LOGIN": "ana:a:b", "SMOKE_TOKEN": desk.token(), "SMOKE_DASHBOARD_SECONDS": "20"}
        command = [sys.executable, SMOKE / "check_dashboards.py", kibana.url, desk.url, tmp_path / "shots"]
        done = subprocess.run(command, env=os.environ | given, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert {"user": "ana", "password": "a:b"} in [request.query for request in kibana.requests]
    assert {path.stem for path in (tmp_path / "shots").glob("*.png")} == reads.keys()


def test_each_kind_of_fault_is_named(check, tmp_path):
    inside = {
        "whole": number(1234.5),
        "wrong": number(1233),
        "blank": "",
        "unknown": number(1),
        "dropped": None,
        "stuck": "<p data-loading></p>",
        "failed": '<p data-test-subj="embeddableError">No field</p>',
        "map": '<li class="vgaVis__message--err">Error</li>',
        "partial": '<a data-test-subj="lens-message-list-trigger" title="1 error"></a>',
    }
    figures = {"whole": 1234.46, "wrong": 1234, "blank": 0}
    board = check.Board("x", {key: key for key in inside}, {key: key for key in [*figures, "unknown"]}, 1, 1)
    html = drawn(board, inside).replace("control-frame", "") + '<p data-test-subj="errorToastMessage">No</p>'
    kinds = ("dropped_panel", "dropped_property", "schema_warning")
    read = {"html": html, "warnings": [{"type": kind, "message": "why"} for kind in kinds]}
    refused = [("POST /internal/controls", (400, {}))]
    with serving(Kibana(reads={"x": read}, faults=refused)) as kibana, chromium() as browser:
        visit = check.Visit(kibana.url, date(2026, 3, 1), date(2026, 3, 7), tmp_path, 60)
        faults = visit.faults(page := browser.new_page(), board, figures)
        assert "from:'2026-03-01T00:00:00-03:00',to:'2026-03-07T23:59:59.999-03:00'" in page.url
    assert faults == [
        "failed: No field",
        "map: Error",
        "partial: 1 error",
        "the page: No",
        "its 1 drop-downs did not all load; 0 are shown",
        "wrong: Kibana shows '1.233', and the API gives 1234",
        "blank: Kibana shows None, and the API gives 0",
        "unknown: figures.py does not say what this number must be",
        "dropped: the panel is missing",
        "stuck: the panel was never drawn",
        "Kibana answered 400 to /internal/controls/optionsList",
        *(f"{kind}: why" for kind in kinds),
    ]
    assert (tmp_path / "x.png").exists()
    assert "unknown route" in next(check.faults_in_replies(board, []))
