"""Opens each shipped dashboard in a browser, as an analyst. scripts/smoke-compose runs it in our image.

    check_dashboards.py KIBANA_URL DESK_URL FOLDER

SMOKE_LOGIN holds Kibana's user:password, and SMOKE_TOKEN a token of the desk. Screenshots go into FOLDER.
The selectors are those that Kibana's own tests use, so another STACK_VERSION may have changed them.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import requests
from figures import Json, expected_figures
from playwright.sync_api import Error, Page, Response, sync_playwright

from dashboards.kibana.bundle import BUNDLE
from dashboards.kibana.objects import from_ndjson

ZONE = ZoneInfo("America/Sao_Paulo")
_ERRORS = ", ".join(
    [
        '[data-test-subj="embeddableError"]',
        '[data-test-subj="embeddableStackError"]',
        '[data-test-subj="embeddable-lens-failure"]',
        '[data-test-subj="lens-message-list-trigger"]',  # a chart that is drawn, but lacks a field or a shard
        '[data-test-subj="searchResponseWarningsBadgeToogleButton"]',  # the same for a search
        ".vgaVis__message--err",
        ".euiErrorBoundary",
        '[data-test-subj="errorBoundaryFatalHeader"]',
        '[data-test-subj="errorToastMessage"]',
    ]
)
_READ_PAGE = """errors => {
  const all = selector => [...document.querySelectorAll(selector)];
  const PANEL = '[data-test-subj="dashboardPanel"]';
  const read = panel => ({
    isDrawn: !!panel.querySelector('[data-render-complete="true"]') && !panel.querySelector("[data-loading]"),
    isEmpty: !!panel.querySelector('[data-test-subj="emptyPlaceholder"]'),
    number: panel.querySelector(".echMetricText__value")?.innerText ?? null,
  });
  return {
    areControlsReady: all('[data-dashboard-controls-ready="true"]').length > 0,
    controls: all('[data-test-subj="control-frame"]').length,
    errors: all(errors).map(e => [e.closest(PANEL)?.id ?? "", e.title || e.innerText || e.outerHTML]),
    panels: Object.fromEntries(all(PANEL).map(panel => [panel.id, read(panel)])),
  };
}"""
# What asks the engine: a panel's search, and a drop-down's list of choices.
_ASKS_THE_ENGINE = re.compile("/internal/search|/internal/controls/")
# Tall enough for every panel, as Kibana may put off those below the fold.
_ROW_PIXELS, _HEADER_PIXELS, _WIDTH_PIXELS = 28, 400, 1600


@dataclass(frozen=True)
class Board:
    id: str
    names: Mapping[str, str]  # by the id of each panel's element
    numbers: Mapping[str, str]  # the label of each that shows one number
    controls: int
    rows: int


def shipped_boards() -> Iterator[Board]:
    for saved in from_ndjson(BUNDLE.read_text(encoding="utf-8"), BUNDLE.name):
        if saved["type"] == "dashboard":
            panels = {f"panel-{p['panelIndex']}": p for p in json.loads(saved["attributes"]["panelsJSON"])}
            numbers = {key: label for key, panel in panels.items() if (label := _label_of_number(panel))}
            yield Board(
                saved["id"],
                {key: numbers.get(key) or panel["title"] or key for key, panel in panels.items()},
                numbers,
                len(json.loads(saved["attributes"]["controlGroupInput"]["panelsJSON"])),
                max(panel["gridData"]["y"] + panel["gridData"]["h"] for panel in panels.values()),
            )


def _label_of_number(panel: Json) -> str | None:
    chart = panel["embeddableConfig"].get("attributes", {})
    if chart.get("visualizationType") != "lnsMetric":
        return None
    (layer,) = chart["state"]["datasourceStates"]["formBased"]["layers"].values()
    return str(layer["columns"][chart["state"]["visualization"]["metricAccessor"]]["label"])


def faults_on_page(board: Board, seen: Json, figures: Mapping[str, float | None]) -> Iterator[str]:
    for key, text in seen["errors"]:
        yield f"{board.names.get(key, 'the page')}: {' '.join(text.split())[:300]}"
    if not seen["areControlsReady"] or seen["controls"] != board.controls:
        yield f"its {board.controls} drop-downs did not all load; {seen['controls']} are shown"
    for key, name in board.names.items():
        if (panel := seen["panels"].get(key)) is None:
            yield f"{name}: the panel is missing"
        elif not panel["isDrawn"]:
            yield f"{name}: the panel was never drawn"
        elif key in board.numbers and name not in figures:
            yield f"{name}: figures.py does not say what this number must be"
        elif key in board.numbers and not agrees(panel["number"] or "", figures[name]):
            yield f"{name}: Kibana shows {panel['number']!r}, and the API gives {figures[name]}"


def agrees(shown: str, wanted: float | None) -> bool:
    """Kibana writes 1.234,5 here, rounded to the digits that it shows."""
    found = re.fullmatch(r"(\d{1,3}(?:\.\d{3})*|\d+)(?:,(\d+))?", shown.strip())
    if wanted is None or not found:
        return wanted is None
    whole, decimals = found[1].replace(".", ""), found[2] or ""
    return abs(float(f"{whole}.{decimals}") - wanted) <= 0.5001 * 10 ** -len(decimals)


def faults_in_replies(board: Board, replies: list[Response]) -> Iterator[str]:
    """Kibana imports what it cannot convert, and drops it on reading the dashboard. It then lists warnings
    such as dropped_panel, dropped_property and schema_warning; one of any kind is a fault."""
    for reply in replies:
        is_refused = reply.request.method == "POST" and not reply.ok and _ASKS_THE_ENGINE.search(reply.url)
        if reply.status >= 500 or is_refused:
            yield f"Kibana answered {reply.status} to {urlsplit(reply.url).path}"
    reads = [reply for reply in replies if urlsplit(reply.url).path.endswith(f"/dashboards/app/{board.id}")]
    if not reads:
        yield "the page read the dashboard by an unknown route, so Kibana's warnings went unseen"
    for reply in reads[:1]:
        if not reply.ok:
            yield f"Kibana answered {reply.status} when the dashboard was read: {reply.text()[:300]}"
        else:
            yield from (f"{w.get('type')}: {w.get('message')}" for w in reply.json().get("warnings", []))


@dataclass(frozen=True)
class Visit:
    kibana_url: str
    first: date
    last: date
    folder: Path
    patience_seconds: float
    # Kibana may call a panel drawn before its search has begun, and shows errors a moment later.
    calm_seconds: float = 3

    def sign_in(self, page: Page, login: str) -> None:
        user, _, password = login.partition(":")
        page.goto(f"{self.kibana_url}/login")
        page.fill('[data-test-subj="loginUsername"]', user)
        page.fill('[data-test-subj="loginPassword"]', password)
        page.click('[data-test-subj="loginSubmit"]')
        page.wait_for_url(re.compile("/app/"))

    def faults(self, page: Page, board: Board, figures: Mapping[str, float | None]) -> list[str]:
        replies: list[Response] = []
        page.on("response", lambda reply: replies.append(reply))
        page.set_viewport_size({"width": _WIDTH_PIXELS, "height": _HEADER_PIXELS + board.rows * _ROW_PIXELS})
        try:
            page.goto(self._address(board))
            return [*self._watch(page, board, figures), *faults_in_replies(board, replies)]
        finally:
            page.screenshot(path=self.folder / f"{board.id}.png")

    def _address(self, board: Board) -> str:
        start, end = (datetime.combine(day, datetime.min.time(), ZONE) for day in (self.first, self.last))
        end += timedelta(days=1, milliseconds=-1)
        period = f"from:'{start.isoformat()}',to:'{end.isoformat(timespec='milliseconds')}'"
        state = f"(refreshInterval:(pause:!t,value:60000),time:({period}))"
        return f"{self.kibana_url}/app/dashboards#/view/{board.id}?_g={state}"

    def _watch(self, page: Page, board: Board, figures: Mapping[str, float | None]) -> list[str]:
        """Until it has been whole for a while, shows an error, or patience runs out."""
        started = faulty_at = time.monotonic()
        while True:
            seen, now = page.evaluate(_READ_PAGE, _ERRORS), time.monotonic()
            faults = list(faults_on_page(board, seen, figures))
            faulty_at = now if faults else faulty_at
            if (
                seen["errors"]
                or now - faulty_at >= self.calm_seconds
                or now - started > self.patience_seconds
            ):
                break
            page.wait_for_timeout(100)
        for key, name in board.names.items():
            if seen["panels"].get(key, {}).get("isEmpty"):
                print(f"note: {board.id}: {name}: no results")
        return faults


def main(kibana_url: str, desk_url: str, folder: str) -> int:
    desk = requests.Session()
    desk.trust_env = False
    desk.headers["Authorization"] = f"Bearer {os.environ['SMOKE_TOKEN']}"

    def ask(path: str, **parameters: str | int) -> Json:
        reply = desk.get(f"{desk_url}/api/{path}", params=parameters, timeout=60)
        reply.raise_for_status()
        return dict(reply.json())

    today, patience = datetime.now(ZONE).date(), float(os.environ.get("SMOKE_DASHBOARD_SECONDS", 180))
    visit = Visit(kibana_url, today - timedelta(days=6), today, Path(folder), patience)
    visit.folder.mkdir(parents=True, exist_ok=True)
    figures, failures = expected_figures(ask, visit.first, visit.last, ZONE), 0
    alone = [
        "--no-proxy-server",
        f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {urlsplit(kibana_url).hostname}",
    ]
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with (
        desk,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=alone) as browser,
    ):
        context = browser.new_context(locale="pt-BR", timezone_id=ZONE.key)
        context.set_default_timeout(max(patience, 60) * 1000)
        with context.new_page() as page:
            try:
                visit.sign_in(page, os.environ["SMOKE_LOGIN"])
            except Error as error:
                page.screenshot(path=visit.folder / "login.png")
                raise SystemExit(f"the analyst cannot sign in to Kibana: {error.message}") from None
        for board in shipped_boards():
            with context.new_page() as page:
                faults = visit.faults(page, board, figures.get(board.id, {}))
            failures += len(faults)
            whole = f"ok: {board.id}: {len(board.names)} panels drawn, with the API's totals"
            print("\n".join(f"FAULT: {board.id}: {fault}" for fault in faults) or whole, flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
