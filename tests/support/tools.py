"""Programs that tests install for themselves, once, into the checkout's .cache folder."""

import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from tests.support.system import require, unavailable

ROOT = Path(__file__).resolve().parents[2]
COMPOSE = "docker-compose=5.5.1"
ACTIONLINT = "actionlint=1.7.12"
ELASTIC_TYPES = ("@elastic/elasticsearch@9.5.1", "typescript@5.9.3")

_CONDA_INSTALL = """
import asyncio, os, sys
from rattler import Gateway, VirtualPackage, install, solve

async def main(package, folder):
    cache = os.path.join(folder, "downloads")
    records = await solve(
        ["conda-forge"], [package], gateway=Gateway(cache_dir=cache), virtual_packages=VirtualPackage.detect()
    )
    await install(records, target_prefix=folder, cache_dir=cache, show_progress=False)

asyncio.run(main(*sys.argv[1:]))
os._exit(0)  # rattler's threads can crash an interpreter that is shutting down
"""


def docker_compose():
    return _conda_program(COMPOSE)


def actionlint():
    return _conda_program(ACTIONLINT)


def _conda_program(package):
    folder = _installed(package, lambda folder: [sys.executable, "-c", _CONDA_INSTALL, package, folder])
    return next(path for path in sorted(folder.glob(f"**/{package.partition('=')[0]}")) if path.is_file())


def elastic_types():
    """A folder whose node_modules holds the TypeScript compiler and Elastic's own client."""
    options = ["--no-save", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    npm = require("npm")
    return _installed(
        "+".join(ELASTIC_TYPES), lambda folder: [npm, "install", "--prefix", folder, *options, *ELASTIC_TYPES]
    )


def _installed(name, command):
    folder = ROOT / ".cache" / "".join(c if c.isalnum() or c == "." else "-" for c in name).strip("-")
    folder.parent.mkdir(exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "installed").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            done = subprocess.run(command(folder), capture_output=True, text=True, timeout=480)
            if done.returncode:
                unavailable(f"could not install {name}: {done.stderr[-500:]}")
            shutil.rmtree(folder / "downloads", ignore_errors=True)
            (folder / "installed").touch()
    return folder
