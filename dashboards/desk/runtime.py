"""What the entry point hands to the desk. Views read it through `current()`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dashboards.desk.administration.contract import Administration
from dashboards.desk.alerts.options import AlertOptions
from dashboards.desk.options import DeskOptions
from ir.engine import Engine
from ir.enrich.options import EnrichOptions
from ir.map.options import MapOptions
from ir.regions import Regions
from ir.search.options import SearchOptions


@dataclass(frozen=True, kw_only=True)
class Runtime:
    data_dir: Path
    # None for commands that touch only the desk's database.
    engine: Engine | None = None
    options: DeskOptions = field(default_factory=DeskOptions)
    search: SearchOptions = field(default_factory=SearchOptions)
    alerts: AlertOptions = field(default_factory=AlertOptions)
    map: MapOptions = field(default_factory=MapOptions)
    # Slug -> label. A function, because admins edit the topics while the desk runs.
    topic_labels: Callable[[], Mapping[str, str]] = dict
    regions: Callable[[], Regions] = Regions  # likewise
    state: str = EnrichOptions().state  # whose municipalities are tagged
    # Called when the engine answers but lacks our indices: it started after the desk, or was wiped.
    create_indices: Callable[[], object] = lambda: None
    # The config files and the probe. Without it the administration pages do not exist.
    administration: Administration | None = None

    @property
    def folder(self) -> Path:
        """The desk's own part of the data folder."""
        return self.data_dir / "desk"


_current: Runtime | None = None


def current() -> Runtime:
    if _current is None:
        raise RuntimeError("the desk is not configured; call dashboards.desk.startup.open_desk first")
    return _current


def install(runtime: Runtime) -> None:
    global _current
    _current = runtime
