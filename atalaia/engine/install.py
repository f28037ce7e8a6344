"""Installs OpenSearch and its Java from conda-forge, once per user."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from atalaia.console import console
from atalaia.engine.account import open_folder, programs_folder
from ir.errors import AtalaiaError

VERSION = "3.5.0"
_MARKER = "installed"
_SECONDS_ALLOWED = 3600


def installed_prefix() -> Path:
    prefix = programs_folder() / f"opensearch-{VERSION}"
    if (prefix / _MARKER).exists():
        return prefix
    with FileLock(open_folder(prefix.parent) / "install.lock"):
        if not (prefix / _MARKER).exists():
            _install(prefix)
    return prefix


def _install(prefix: Path) -> None:
    console.print(f"Installing OpenSearch {VERSION} into {prefix} (once; about 750 MB on disk)...")
    shutil.rmtree(prefix, ignore_errors=True)
    # In a process of its own, so that the solver's memory and threads do not stay with a long-lived command.
    command = [sys.executable, "-P", "-m", __name__, str(prefix)]
    try:
        done = subprocess.run(
            command, stdout=subprocess.PIPE, text=True, umask=0o022, timeout=_SECONDS_ALLOWED
        )
        cause = done.stdout.strip() if done.returncode else None
    except subprocess.TimeoutExpired:
        cause = "it took more than an hour"
    if cause is not None:
        raise AtalaiaError(
            f"could not download OpenSearch from conda-forge: {cause}\n"
            "Check the network, HTTPS_PROXY and the free disk space, then run the command again; "
            "or name an engine of your own in ATALAIA_ENGINE_URL."
        )
    # The package lacks this folder, and the node does not start without it.
    open_folder(prefix / "libexec" / "opensearch" / "plugins")
    (prefix / _MARKER).touch()
    console.print("OpenSearch is installed.")


async def _download(prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    cache = prefix.parent / "downloads"
    records = await solve(
        ["conda-forge"],
        [f"opensearch={VERSION}"],
        gateway=Gateway(cache_dir=cache),
        virtual_packages=VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) // 2**20
    console.print(f"Downloading {len(records)} packages, {megabytes} MB...")
    await install(records, target_prefix=prefix, cache_dir=cache, show_progress=sys.stderr.isatty())
    shutil.rmtree(cache, ignore_errors=True)


if __name__ == "__main__":
    import asyncio

    status = 0
    try:
        asyncio.run(_download(Path(sys.argv[1])))
    except Exception as error:  # rattler's errors share no base class
        print(" ".join(str(error).split()), flush=True)
        status = 1
    os._exit(status)  # rattler's threads can crash an interpreter that is shutting down
