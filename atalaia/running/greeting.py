"""The lines that end `up`'s start: what to open, how to log in and what to type next."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Mapping

from atalaia.console import console

# What `desk serve` prints as it starts, in this order.
_LOGIN_HEADING = "Desk login"
_LOGIN_PART = re.compile(r"  (user|password): (\S+)")
_DESK_IS_READY = "The desk is at "


class Greeting:
    def __init__(self, opening: str, environment: Mapping[str, str]) -> None:
        self._opening, self._command = opening, _command_for(environment)
        self._login: dict[str, str] = {}
        self._is_said = False

    def takes(self, line: str) -> bool:
        """Reads a line of the desk's output. True when the greeting says it instead."""
        if self._is_said:
            return False
        if part := _LOGIN_PART.match(line):
            self._login[part[1]] = part[2]
        elif line.startswith(_DESK_IS_READY):
            self.say(line.removeprefix(_DESK_IS_READY).strip())
        elif not line.startswith(_LOGIN_HEADING):
            return False
        return True

    def say(self, desk_url: str | None = None) -> None:
        lines = ["", self._opening]
        if desk_url:
            lines.append(f"  Open    {desk_url}")
            if self._login:
                lines.append(f"  Log in  user: {self._login['user']}")
                lines.append(f"          password: {self._login['password']}   (shown only this once)")
            lines.append(f"  Lost the password?  {self._command} desk reset-password")
        lines += [f"  Search  {self._command} search drogas", "  Stop    Ctrl-C", ""]
        self._is_said = True
        console.print("\n".join(lines))


def _command_for(environment: Mapping[str, str]) -> str:
    """What to type, in the shell that started `up`, to reach the installation of this environment."""
    names = ["ATALAIA_CONFIG", *(n for n in ("ATALAIA_DATA", "ATALAIA_INDEX_PREFIX") if n in os.environ)]
    changed = [f"{n}={shlex.quote(environment[n])}" for n in names if environment.get(n) != os.environ.get(n)]
    program = [sys.executable, "-m", "atalaia"] if sys.argv[0].endswith(".py") else [sys.argv[0]]
    return " ".join([*changed, shlex.join(program)])
