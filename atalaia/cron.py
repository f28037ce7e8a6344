"""The sweep's entry in a crontab."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from tempfile import NamedTemporaryFile

from atalaia.config.folder import expand_home
from atalaia.context import UNATTENDED
from crawler.shard import Shard
from ir.errors import AtalaiaError, InputError

_MARK = "atalaia sweep"
_CARRIED = re.compile(r"ATALAIA_\w+|(?i:(https?|no|all)_proxy)|SSL_CERT_(FILE|DIR)|XDG_CACHE_HOME")


def schedule_for(interval: timedelta) -> str:
    minutes = interval / timedelta(minutes=1)
    if minutes < 60 and minutes.is_integer() and 60 % minutes == 0:
        return f"*/{minutes:.0f} * * * *"
    if minutes % 60 == 0 and 1440 % minutes == 0:
        return "0 0 * * *" if minutes == 1440 else f"0 */{minutes / 60:.0f} * * *"
    raise InputError(
        "cron needs a schedule.interval that divides an hour, or whole hours that divide a day; "
        "or replace it with schedule.cron"
    )


def prepare_command(config_dir: Path, data_dir: Path, environment: Mapping[str, str], shard: Shard) -> str:
    """The line that cron runs. Cron starts with a bare environment, so today's settings are kept in a file.

    They are not on the line itself, where any user of the machine could read a password with `ps`.
    """
    if re.search(r"[\n\\]", f"{config_dir}{data_dir}"):  # daemons differ in what they make of a backslash
        raise InputError("cron cannot use a folder whose name has a line break or a backslash")
    saved = data_dir / "cron.env"
    carried = {name: value for name, value in environment.items() if _CARRIED.fullmatch(name)}
    for name in [name for name in carried if name.endswith("_FILE") and carried[name]]:
        carried[name] = str(expand_home(carried[name]).absolute())
    with os.fdopen(os.open(saved, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.writelines(f"export {name}={shlex.quote(value)}\n" for name, value in sorted(carried.items()))
    log = data_dir / "logs" / "cron-last.log"
    log.parent.mkdir(exist_ok=True)
    variables = {"ATALAIA_CONFIG": config_dir, "ATALAIA_DATA": data_dir, UNATTENDED: 1, "PYTHONUTF8": 1}
    assignments = " ".join(f"{name}={shlex.quote(str(value))}" for name, value in variables.items())
    sweep = shlex.join([sys.executable, "-P", "-m", "atalaia", "crawl", *shard.arguments])
    return f". {shlex.quote(str(saved))}; {assignments} {sweep} >{shlex.quote(str(log))} 2>&1"


def entries(table: str) -> list[str]:
    return [line for line in table.split("\n") if _is_ours(line)]


def without_entry(table: str) -> str:
    return "".join(f"{line}\n" for line in table.rstrip("\n").split("\n") if table and not _is_ours(line))


def with_entry(table: str, schedule: str, command: str) -> str:
    escaped = command.replace("%", r"\%")  # a bare one would end the command
    return f"{without_entry(table)}{schedule} {escaped} # {_MARK}\n"


def read_table() -> str:
    done = _crontab("-l")
    # Any other failure must not pass for an empty table, which would then be written over the real one.
    if done.returncode and done.stderr and not re.search(rb"no crontab|No such file", done.stderr):
        raise AtalaiaError(f"cannot read your crontab: {os.fsdecode(done.stderr).strip()}")
    return os.fsdecode(done.stdout)


def write_table(table: str) -> None:
    with NamedTemporaryFile() as file:
        file.write(os.fsencode(table))
        file.flush()
        done = _crontab(file.name)
    if done.returncode:
        raise AtalaiaError(f"cannot write your crontab: {os.fsdecode(done.stderr).strip()}")


def _crontab(argument: str) -> subprocess.CompletedProcess[bytes]:
    if not shutil.which("crontab"):
        raise AtalaiaError("there is no crontab program here; install cron, or use 'atalaia up' instead")
    return subprocess.run(["crontab", argument], capture_output=True, env={**os.environ, "LC_ALL": "C"})


def _is_ours(line: str) -> bool:
    return line.rstrip().endswith(f" # {_MARK}")
