"""The config files and the environment."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from difflib import get_close_matches

from atalaia.commands.check import check
from atalaia.config.folder import find_config_dir
from atalaia.config.portals import load_portals
from atalaia.config.settings import KEYS
from atalaia.console import console
from atalaia.doctor.findings import Finding, ok, warning

_SETTINGS = [key.upper() for key in (*KEYS, "config", "schedule")]
# Not every unknown variable is a mistake: secrets have names of their own, and so has Compose.
_ALIKE = 0.85


def check_config(environment: Mapping[str, str]) -> Iterator[Finding]:
    yield from _misspelt(environment)
    with console.capture() as said, redirect_stdout(io.StringIO()):
        check(as_json=False)
    for line in said.get().splitlines():
        if line.startswith("warning: "):
            yield warning(line.removeprefix("warning: "), "mend it where the crawler runs")
    folder = find_config_dir(environment)
    if count := sum(portal.enabled for portal in load_portals(folder / "portals.yaml")):
        yield ok(f"{folder} is valid; enabled portals: {count}")
    else:
        yield warning(f"{folder / 'portals.yaml'} has no enabled portal", "add one there, or in the desk")


def _misspelt(environment: Mapping[str, str]) -> Iterator[Finding]:
    for variable in sorted(name for name in environment if name.startswith("ATALAIA_")):
        name = variable.removeprefix("ATALAIA_")
        if name not in _SETTINGS and (meant := get_close_matches(name, _SETTINGS, 1, _ALIKE)):
            yield warning(f"{variable} is no setting, and is ignored", f"did you mean ATALAIA_{meant[0]}?")
