"""Lays panels out in rows, and makes a dashboard of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from dashboards.kibana.objects import Json, kql, packed, reference, saved_object, search_source
from dashboards.kibana.stamp import TAG_REFERENCE

GRID_COLUMNS = 48
_REFRESH_MILLISECONDS = 60_000


@dataclass(frozen=True)
class Panel:
    kind: str
    title: str
    config: Json
    references: tuple[Json, ...] = ()
    shows: str | None = None  # the saved object that it shows, when it holds no content of its own


@dataclass(frozen=True)
class Row:
    height: int
    panels: Sequence[Panel]
    widths: Sequence[int] = ()  # equal unless given


def text(markdown: str) -> Panel:
    content = {
        "id": "",
        "title": "",
        "description": "",
        "type": "markdown",
        "params": {"fontSize": 12, "openLinksInNewTab": False, "markdown": markdown},
        "uiState": {},
        "data": {"aggs": [], "searchSource": {"query": kql(), "filter": []}},
    }
    return Panel("visualization", "", {"savedVis": content})


def shown(kind: str, name: str, title: str) -> Panel:
    return Panel(kind, title, {}, shows=name)


def dashboard(
    name: str,
    title: str,
    description: str,
    *,
    view: str,
    controls: Mapping[str, str],
    rows: Sequence[Row],
    in_whole_days: bool = False,
) -> Json:
    """It opens on the last seven days. `controls` maps a field of the data view to its drop-down's label."""
    panels, references = [], [TAG_REFERENCE]
    for number, (panel, box) in enumerate(_placed(rows), 1):
        index = f"{name}-{number}"
        stored = {
            "type": panel.kind,
            "panelIndex": index,
            "gridData": box | {"i": index},
            "title": panel.title,
            "embeddableConfig": panel.config | {"enhancements": {}, "hidePanelTitles": not panel.title},
        }
        references += [inner | {"name": f"{index}:{inner['name']}"} for inner in panel.references]
        if panel.shows:
            stored["panelRefName"] = f"panel_{index}"
            references.append(reference(f"{index}:panel_{index}", panel.kind, panel.shows))
        panels.append(stored)
    references += [
        reference(f"controlGroup_{f}:optionsListDataView", "index-pattern", view) for f in controls
    ]
    options = dict.fromkeys(("syncColors", "syncTooltips", "hidePanelTitles"), False)
    attributes = {
        "title": title,
        "description": description,
        "panelsJSON": packed(panels),
        "optionsJSON": packed(options | {"useMargins": True, "syncCursor": True}),
        "controlGroupInput": _control_group(controls),
        "kibanaSavedObjectMeta": search_source(),
        "timeRestore": True,
        # The desk's "7 dias": of articles, 7 × 24 hours; of incidents, today and the six days before.
        "timeFrom": "now-6d/d" if in_whole_days else "now-7d",
        "timeTo": "now/d" if in_whole_days else "now",
        "refreshInterval": {"pause": False, "value": _REFRESH_MILLISECONDS},
        "version": 1,
    }
    return saved_object("dashboard", name, attributes, references)


def _placed(rows: Sequence[Row]) -> Iterator[tuple[Panel, Json]]:
    y = 0
    for row in rows:
        x = 0
        widths = row.widths or [GRID_COLUMNS // len(row.panels)] * len(row.panels)
        for panel, width in zip(row.panels, widths, strict=True):
            yield panel, {"x": x, "y": y, "w": width, "h": row.height}
            x += width
        y += row.height


def _control_group(controls: Mapping[str, str]) -> Json:
    drop_downs = {
        field: {
            "type": "optionsListControl",
            "order": order,
            "width": "medium",
            "grow": True,
            # "wildcard" finds "Pinhais" inside "São José dos Pinhais"; the default matches only the start.
            "explicitInput": {"id": field, "fieldName": field, "title": label, "searchTechnique": "wildcard"},
        }
        for order, (field, label) in enumerate(controls.items())
    }
    ignored = ("ignoreFilters", "ignoreQuery", "ignoreTimerange", "ignoreValidations")
    return {
        "chainingSystem": "HIERARCHICAL",
        "controlStyle": "oneLine",
        "ignoreParentSettingsJSON": packed(dict.fromkeys(ignored, False)),
        "panelsJSON": packed(drop_downs),
    }
