"""The script's own flow, with stubs in place of docker and curl. It proves nothing about the stack."""

import os
import subprocess

import pytest

from tests.support.tools import ROOT

DOCKER = """#!/bin/sh
echo "$*" >> "$CALLS"
case "$*" in
  info) exit "${NO_ENGINE:-0}" ;;
  *"setup logins") printf 'Kibana analyst: analista A1\\nKibana administrator: elastic E1\\n' ;;
  *DELETE* | *-saved/*) echo "${REFUSAL:- HTTP 403}" ;;
  *add-token) echo T1 ;;
  *check_dashboards.py*) [ "$SMOKE_LOGIN $SMOKE_TOKEN" = "analista:A1 T1" ] || exit 9; exit "${BROWSER:-0}" ;;
  *" doctor") exit "${DOCTOR:-0}" ;;
  inspect*) echo "/kibana restarts=${RESTARTS:-0}" ;;
  *" logs "*) echo "swept 6 of 6 portals ${LOG:-}" ;;
  *" exec "*) echo '{"count":12,"last_success":{}} HTTP 200' ;;
  *add-user*) echo P1 ;;
  *Health*) echo healthy ;;
esac
"""
CURL = """#!/bin/sh
case "$*" in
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
        env["SMOKE_RESULTS"] = str(tmp_path / "results")
        done = subprocess.run(
            [ROOT / "scripts/smoke-compose"], env=env | variables, capture_output=True, text=True
        )
        return done, calls.read_text().splitlines()

    return run


def test_it_checks_its_own_project_and_takes_it_down(smoke):
    done, calls = smoke()
    assert done.returncode == 0, done.stderr
    assert all("--project-name atalaia-smoke" in call for call in calls[2:] if call.startswith("compose"))
    assert any("--user analista:A1" in call for call in calls)
    assert " down --volumes" in calls[-1]


def test_a_failed_check_is_named_and_the_stack_still_comes_down(smoke):
    done, calls = smoke(REFUSAL=" HTTP 200")
    assert done.returncode == 1
    assert "FAILED: an analyst cannot delete" in done.stderr
    assert " down --volumes" in calls[-1]


@pytest.mark.parametrize(
    ("fault", "step"),
    [
        ({"BROWSER": "1"}, "every dashboard opens whole"),
        ({"DOCTOR": "1"}, "the doctor finds no fault"),
        ({"RESTARTS": "2"}, "no service has crashed"),
        ({"LOG": '{"type":"dropped_property"}'}, "Kibana's log"),
        ({"LOG": "[WARN] schema_warning"}, "Kibana's log"),
    ],
)
def test_each_late_fault_fails_it_and_the_evidence_is_kept(smoke, tmp_path, fault, step):
    done, calls = smoke(**fault)
    assert done.returncode == 1 and f"FAILED: {step}" in done.stderr
    assert any(" cp desk:/data/screenshots/. " in call for call in calls[:-1])
    assert "swept" in (tmp_path / "results/compose.log").read_text()


def test_without_an_engine_it_says_so_and_starts_nothing(smoke):
    done, calls = smoke(NO_ENGINE="1")
    assert (done.returncode, len(calls)) == (2, 2)
    assert "Docker engine" in done.stderr
