"""The script's own flow, with stubs in place of docker and curl. It proves nothing about the stack."""

import os
import subprocess

import pytest

from dashboards.kibana.bundle import BUNDLE
from dashboards.kibana.objects import from_ndjson
from tests.support.tools import ROOT

DOCKER = """#!/bin/sh
echo "$*" >> "$CALLS"
case "$*" in
  info) exit "${NO_ENGINE:-0}" ;;
  *"setup logins") printf 'Kibana analyst: analista A1\\nKibana administrator: elastic E1\\n' ;;
  *DELETE* | *-saved/*) echo "${REFUSAL:- HTTP 403}" ;;
  *" exec "*) echo '{"count":12,"last_success":{}} HTTP 200' ;;
  *add-user*) echo P1 ;;
  *Health*) echo healthy ;;
esac
"""
CURL = """#!/bin/sh
case "$*" in
  *dashboards/app/"${BROKEN:-none}")
    echo '{"data":{"panels":[]},"warnings":[{"type":"dropped_panel"}]} HTTP 200' ;;
  *dashboards/app/*) echo '{"data":{"panels":[]}} HTTP 200' ;;
  *--user* | *--location*) echo 'atalaia-noticias type="password" HTTP 200' ;;
  *) echo ' HTTP 401' ;;
esac
"""


@pytest.fixture
def smoke(tmp_path):
    for name, script in (("docker", DOCKER), ("curl", CURL)):
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)

    def run(**variables):
        calls = tmp_path / "calls"
        env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "CALLS": str(calls), "SMOKE_SECONDS": "0"}
        done = subprocess.run(
            [ROOT / "scripts/smoke-compose"], env=env | variables, capture_output=True, text=True
        )
        return done, calls.read_text().splitlines()

    return run


def test_it_checks_its_own_project_and_takes_it_down(smoke):
    done, calls = smoke()
    assert done.returncode == 0, done.stderr
    assert all("--project-name atalaia-smoke" in call for call in calls[2:])
    assert any("--user analista:A1" in call for call in calls)
    assert " down --volumes" in calls[-1]


def test_a_failed_check_is_named_and_the_stack_still_comes_down(smoke):
    done, calls = smoke(REFUSAL=" HTTP 200")
    assert done.returncode == 1
    assert "FAILED: an analyst cannot delete" in done.stderr
    assert " down --volumes" in calls[-1]


def test_a_panel_dropped_from_any_shipped_dashboard_fails_it(smoke):
    shipped = from_ndjson(BUNDLE.read_text(encoding="utf-8"), BUNDLE.name)
    boards = [saved["id"] for saved in shipped if saved["type"] == "dashboard"]
    assert boards
    for board in boards:
        done, _ = smoke(BROKEN=board)
        assert done.returncode == 1
        assert f"FAILED: Kibana keeps every panel of {board.removeprefix('atalaia-')}" in done.stderr


def test_without_an_engine_it_says_so_and_starts_nothing(smoke):
    done, calls = smoke(NO_ENGINE="1")
    assert (done.returncode, len(calls)) == (2, 2)
    assert "Docker engine" in done.stderr
