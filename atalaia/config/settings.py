"""Reads settings.yaml and the environment into each package's options."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import timedelta
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from platformdirs import user_data_path
from pydantic import TypeAdapter, ValidationError
from yaml.nodes import Node, ScalarNode, SequenceNode

from atalaia.config.durations import parse_duration
from atalaia.config.folder import expand_home
from atalaia.config.text import read_text
from atalaia.config.yaml_source import YamlSource, parse_flag
from atalaia.options import LogOptions, MonitorOptions, ScheduleOptions
from crawler.options import CrawlOptions, WatchOptions
from crawler.saving.options import SavingOptions
from dashboards.desk.alerts.options import AlertOptions
from dashboards.desk.options import DeskOptions
from dashboards.kibana.options import KibanaOptions
from ir.enrich.options import EnrichOptions
from ir.errors import InputError
from ir.map.options import MapOptions
from ir.options import EngineOptions, IndexOptions
from ir.search.options import SearchOptions


@dataclass(frozen=True)
class Settings:
    data: Path
    engine: EngineOptions
    index: IndexOptions
    schedule: ScheduleOptions
    crawl: CrawlOptions
    watch: WatchOptions
    saving: SavingOptions
    enrich: EnrichOptions
    search: SearchOptions
    map: MapOptions
    desk: DeskOptions
    alerts: AlertOptions
    kibana: KibanaOptions
    monitor: MonitorOptions
    log: LogOptions


SECTIONS: dict[str, Any] = {name: kind for name, kind in get_type_hints(Settings).items() if name != "data"}
KEYS = ("data", *(f"{name}_{field.name}" for name, kind in SECTIONS.items() for field in fields(kind)))
_SCHEDULE, _CRON, _INTERVAL = "schedule", "schedule_cron", "schedule_interval"


@dataclass(frozen=True)
class _Written:
    """A setting's value as someone wrote it, and where."""

    value: str | list[str]
    place: str
    folder: Path  # what a relative path starts from


def load_settings(config_dir: Path, environment: Mapping[str, str]) -> Settings:
    path = config_dir / "settings.yaml"
    return parse_settings(read_text(path) if path.exists() else "", path, environment)


def parse_settings(text: str, path: Path, environment: Mapping[str, str]) -> Settings:
    """`desk: {port: 1}` and `desk_port: 1` are the same key, and ATALAIA_DESK_PORT wins over both."""
    written = _read_file(text, path)
    variables = {}
    for key in (*KEYS, _SCHEDULE):
        variable = f"ATALAIA_{key.upper()}"
        if value := environment.get(variable, "").strip():
            variables[key] = _Written(value, variable, Path.cwd())
    in_file, in_environment = _take_schedule(written), _take_schedule(variables)
    written |= variables | (in_environment or in_file)
    data = _convert("data", written["data"], Path) if "data" in written else user_data_path("atalaia")
    return Settings(data=data, **{name: _section(name, kind, written) for name, kind in SECTIONS.items()})


def _take_schedule(written: dict[str, _Written]) -> dict[str, _Written]:
    """Removes and returns the one way in which these give the schedule. A bare `schedule` may be either."""
    given = {key: written.pop(key) for key in (_SCHEDULE, _CRON, _INTERVAL) if key in written}
    if len(given) > 1:
        first, second, *_ = given.values()
        raise InputError(f"{second.place}: the schedule is also set in {first.place}; remove one")
    if bare := given.get(_SCHEDULE):
        return {_INTERVAL if re.fullmatch(r"[\d.,]+ *[A-Za-z]*", str(bare.value)) else _CRON: bare}
    return given


def _read_file(text: str, path: Path) -> dict[str, _Written]:
    source = YamlSource(str(path))
    root = source.parse(text)
    nodes: dict[str, Node] = {}
    for name, node in (source.mapping(root, [*SECTIONS, *KEYS]) if root else {}).items():
        found = {name: node}
        if name in SECTIONS and not (name == _SCHEDULE and isinstance(node, ScalarNode)):
            inner = source.mapping(node, [field.name for field in fields(SECTIONS[name])])
            found = {f"{name}_{key}": value for key, value in inner.items()}
        for key in found.keys() & nodes.keys():
            raise source.error(found[key], f"'{key}' is set twice; remove one")
        nodes |= found

    def value(node: Node) -> str | list[str]:
        is_list = isinstance(node, SequenceNode)
        return [source.text(item) for item in source.items(node)] if is_list else source.text(node)

    return {
        key: _Written(value(n), f"{path}:{n.start_mark.line + 1}", path.parent) for key, n in nodes.items()
    }


def _section(name: str, kind: Any, written: Mapping[str, _Written]) -> Any:
    given = {f.name: written[key] for f in fields(kind) if (key := f"{name}_{f.name}") in written}
    types = get_type_hints(kind) if given else {}
    values = {key: _convert(f"{name}.{key}", entry, types[key]) for key, entry in given.items()}
    try:
        return kind(**values)
    except (ValueError, InputError) as error:
        blamed = next((entry for key, entry in given.items() if key in str(error)), [*given.values()][0])  # noqa: RUF015
        raise InputError(f"{blamed.place}: {name}: {error}") from error


def _convert(name: str, entry: _Written, kind: Any) -> Any:
    try:
        return _parse(entry.value, kind, entry.folder)
    except ValidationError as error:
        raise InputError(f"{entry.place}: {name}: {error.errors()[0]['msg']}") from error
    except (ValueError, InputError) as error:
        raise InputError(f"{entry.place}: {name}: {error}") from error


def _parse(value: str | list[str], kind: Any, folder: Path) -> Any:
    if get_origin(kind) in (Union, UnionType):
        kind = next(member for member in get_args(kind) if member is not NoneType)
    if get_origin(kind) is tuple:
        items = value if isinstance(value, list) else value.split(",")
        return tuple(_parse(item.strip(), get_args(kind)[0], folder) for item in items if item.strip())
    text = ",".join(value) if isinstance(value, list) else value
    if kind is timedelta:
        return parse_duration(text)
    if kind is bool:
        return parse_flag(text)
    if kind is Path:
        return folder / expand_home(text)
    if get_origin(kind) is Literal:
        text = text.lower()
    return text if kind is str else TypeAdapter(kind).validate_python(text)
