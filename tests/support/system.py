"""System packages that some tests need. `scripts/test` installs them where it can."""

import os
import shutil
from pathlib import Path

import pytest


def unavailable(reason):
    """Skips the test; in CI, where nothing may go untested, fails it."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def require(program, package=None):
    """The path of a program on PATH, or of an absolute path, that Debian's `package` provides."""
    path = f"{os.environ.get('PATH', '')}:/usr/sbin"
    found = program if Path(program).is_absolute() else shutil.which(program, path=path)
    if not found or not Path(found).exists():
        unavailable(f"needs {program}: apt-get install {package or program}")
    return found
