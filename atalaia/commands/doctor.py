"""`atalaia doctor`: checks an installation end to end."""

from __future__ import annotations

import json
import os
from collections import Counter
from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from atalaia.console import console
from atalaia.doctor.examination import examination
from atalaia.doctor.findings import Finding
from atalaia.terminal import printable

_STYLES = {"ok": "green", "skipped": "dim", "warning": "yellow", "failed": "red"}


def doctor(
    send: Annotated[bool, typer.Option("--send", help="Send a test message to each alert channel.")] = False,
    kibana: Annotated[
        bool, typer.Option("--kibana", help="Check Kibana even at its default address.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Check the config, this host, the engine, the browser, Kibana, channels and backups, and say what to do.

    Atalaia may keep running: the trial article goes into indices of its own, which are then deleted.
    Exits 1 when a check fails; a warning does not change that.
    """
    findings = []
    for finding in examination(os.environ, send, kibana):
        findings.append(finding)
        if not as_json:
            _show(finding)
    counts = Counter(finding.state for finding in findings)
    if as_json:
        print(json.dumps({"ok": not counts["failed"], "checks": [asdict(finding) for finding in findings]}))
    else:
        console.print(f"\nFailed: {counts['failed']}. Warnings: {counts['warning']}.")
    if counts["failed"]:
        raise typer.Exit(1)


def _show(finding: Finding) -> None:
    state = (f"{finding.state:<8} ", _STYLES[finding.state])
    line = Text.assemble(state, f"{finding.check:<9} {printable(finding.detail)}")
    if finding.advice:
        line.append(f"\n{'':<19}-> {printable(finding.advice)}")
    Console(soft_wrap=True).print(line)
