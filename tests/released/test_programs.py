"""Programs written against a release keep working. Keep what is reported here; never edit the record."""

import importlib
from pathlib import Path

import pytest

import tests.support.desk  # noqa: F401  (configures Django)
from tests.released import python_api
from tests.released.interface import interface
from tests.released.releases import RELEASES

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@each_release
def test_released_functions_classes_and_arguments_are_still_there(release):
    code = python_api.load(Path(__file__).parents[2])
    broken = list(python_api.breaks((release / "python.txt").read_text(), code))
    assert not broken, "\n".join(broken)


@each_release
def test_released_names_can_be_imported(release):
    """Reading the source cannot tell that a name is imported only for the type checker, or from nowhere."""
    gone = [
        f"{path}.{name}"
        for path, module in python_api.read_stubs((release / "python.txt").read_text()).items()
        for name in module.members
        if not hasattr(importlib.import_module(path), name)
    ]
    assert not gone, "\n".join(gone)


@each_release
def test_released_commands_flags_settings_fields_and_routes_are_still_there(release):
    gone = sorted(set((release / "interface.txt").read_text().splitlines()) - interface())
    assert not gone, "\n".join(gone)


BEFORE = """
from dataclasses import dataclass
def fetch(url, patience=1, *, tls=True): ...
def _helper(): ...
@dataclass
class Page:
    url: str
    def read(self): ...
"""


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ("tls=True", "tls=False, proxy=None", None),
        ("def _helper(): ...", "", None),
        (BEFORE, "from app.moved import Page, fetch", None),
        (BEFORE, "from app.moved import Page", "app.pages.fetch: Public object was removed"),
        (", *, tls=True", "", "app.pages.fetch: Parameter was removed (tls)"),
        ("patience=1", "patience", "app.pages.fetch: Parameter is now required (patience)"),
        ("def read", "def open", "app.pages.Page.read: Public object was removed"),
        (
            "url: str",
            "url: str; size: int",
            "app.pages.Page.__init__: Parameter was added as required (size)",
        ),
    ],
)
def test_the_guard_tells_a_break_from_a_move_or_an_addition(tmp_path, old, new, report):
    (package := tmp_path / "app").mkdir()
    for name, source in {"__init__": "", "pages": BEFORE}.items():
        (package / f"{name}.py").write_text(source)
    stubs = python_api.stubs_of(python_api.load(tmp_path, ["app"]))
    (package / "moved.py").write_text(BEFORE)
    (package / "pages.py").write_text(BEFORE.replace(old, new))
    assert list(python_api.breaks(stubs, python_api.load(tmp_path, ["app"]))) == ([report] if report else [])
