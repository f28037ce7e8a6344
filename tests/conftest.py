import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import settings

from atalaia.context import Context
from atalaia.engine.node import LocalNode
from ir.options import EngineOptions
from tests.support.installation import fresh_engine, installation, tidied

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ENGINE_VARIABLE = "ATALAIA_TEST_ENGINE_URL"
MEMORY = Path("/dev/shm")


@contextmanager
def private_node():
    # Most of the engine's time here goes in making indices, each file of which it syncs to disk.
    is_roomy = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 8 * 2**30
    folder = Path(tempfile.mkdtemp(prefix="atalaia-test-engine-", dir=MEMORY if is_roomy else None))
    folder.chmod(0o755)
    try:
        with LocalNode(folder, EngineOptions(heap="2g")).use() as url:
            yield url
    finally:
        shutil.rmtree(folder)


def pytest_configure(config):
    """With several workers, the controller starts the one node that they all share."""
    if getattr(config.option, "numprocesses", None) and not os.environ.get(ENGINE_VARIABLE):
        node = private_node()
        os.environ[ENGINE_VARIABLE] = node.__enter__()
        config.add_cleanup(lambda: node.__exit__(None, None, None))


@pytest.fixture(scope="session")
def engine_url():
    if url := os.environ.get(ENGINE_VARIABLE):
        yield url
    else:
        with private_node() as url:
            yield url


@pytest.fixture(scope="session")
def reused_prefix(engine_url):
    with fresh_engine(engine_url, create=False) as engine:
        yield engine.prefix


@pytest.fixture
def engine(engine_url, reused_prefix):
    with tidied(engine_url, reused_prefix) as engine:
        yield engine


@pytest.fixture
def writer(engine, tmp_path):
    folders = {"ATALAIA_CONFIG": str(tmp_path / "no-config"), "ATALAIA_DATA": str(tmp_path / "writer")}
    return Context(folders).writer(engine)


@pytest.fixture
def atalaia(engine_url, tmp_path):
    with installation(engine_url, tmp_path) as atalaia:
        yield atalaia
