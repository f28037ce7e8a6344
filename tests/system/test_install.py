"""Atalaia installed outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.demo_portals import demo_portals
from tests.support.system import require

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own, so that uncommitted work is tested too."""
    git, folder = require("git"), tmp_path_factory.mktemp("source")
    for name in run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run(git, *identity, *step, cwd=folder)
    return folder


def from_wheel(repository, folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


def from_git(repository, _folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_init_and_crawl_work(source, repository, atalaia, tmp_path):
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    python, command = environment / "bin" / "python", environment / "bin" / "atalaia"
    # The pinned dependencies are borrowed. A .pth file adds their folder but not its link to the checkout.
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *options, source(repository, tmp_path), cwd=tmp_path)
    assert str(packages) in run(python, "-c", "import crawler; print(crawler.__file__)", cwd=tmp_path)

    shutil.rmtree(atalaia.config)
    run(command, "init", atalaia.config, env=atalaia.env, cwd=tmp_path)
    assert run(command, "--version", cwd=tmp_path).startswith("atalaia ")
    assert len(list(atalaia.config.iterdir())) == 5
    atalaia.list_portals()
    with demo_portals(atalaia):
        run(command, "crawl", env=atalaia.env, cwd=tmp_path)
    assert any(article.topics and article.municipalities for article in atalaia.articles())
