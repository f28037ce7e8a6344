"""Lens charts, as panels that live inside their dashboard."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dashboards.kibana.layout import Panel
from dashboards.kibana.objects import Json, kql, reference

_LAYER = {"layerId": "main", "layerType": "data"}


@dataclass(frozen=True)
class Charts:
    """Makes charts of the articles in a data view that match a KQL query."""

    view: str
    query: str = ""

    def number(self, metric: Json) -> Panel:
        return self._panel("", "lnsMetric", _LAYER | {"metricAccessor": "m0"}, [], [metric])

    def bars(
        self, title: str, axis: Json, metric: Json, split: Json | None = None, series: str | None = None
    ) -> Panel:
        """Upright over time; otherwise lying down, where long names fit."""
        is_timeline = axis["operationType"] == "date_histogram"
        series = series or ("bar_stacked" if is_timeline else "bar_horizontal_stacked")
        layer = _LAYER | {"seriesType": series, "xAccessor": "b0", "accessors": ["m0"]}
        shape = {
            "preferredSeriesType": series,
            "layers": [layer | {"splitAccessor": "b1"} if split else layer],
            "legend": {"isVisible": split is not None, "position": "bottom"},
            "valueLabels": "hide" if is_timeline or split else "show",
            "axisTitlesVisibilitySettings": {"x": False, "yLeft": False, "yRight": False},
        }
        return self._panel(title, "lnsXY", shape, [axis, split] if split else [axis], [metric])

    def heat_map(self, title: str, rows: Json, columns: Json, metric: Json) -> Panel:
        shape = _LAYER | {
            "shape": "heatmap",
            "yAccessor": "b0",
            "xAccessor": "b1",
            "valueAccessor": "m0",
            "legend": {"type": "heatmap_legend", "isVisible": True, "position": "right"},
            "gridConfig": {
                "type": "heatmap_grid",
                "isCellLabelVisible": True,
                "isXAxisLabelVisible": True,
                "isYAxisLabelVisible": True,
                "isXAxisTitleVisible": False,
                "isYAxisTitleVisible": False,
            },
        }
        # An empty cell stays blank, so that the eye goes to the others.
        blank_when_zero = metric | {"params": metric["params"] | {"emptyAsNull": True}}
        return self._panel(title, "lnsHeatmap", shape, [rows, columns], [blank_when_zero])

    def table(
        self, title: str, rows: Sequence[Json], metrics: Sequence[Json], styles: Mapping[str, Json] = {}
    ) -> Panel:
        """`styles` holds Lens's column settings, such as `width` and `hidden`, by the column's label."""
        shown = [
            {"columnId": name, "isTransposed": False, "isMetric": not column["isBucketed"]}
            | styles.get(column["label"], {})
            for name, column in _named(rows, metrics).items()
        ]
        return self._panel(title, "lnsDatatable", _LAYER | {"columns": shown}, rows, metrics)

    def _panel(
        self,
        title: str,
        kind: str,
        shape: Mapping[str, object],
        buckets: Sequence[Json],
        metrics: Sequence[Json],
    ) -> Panel:
        columns = _named(buckets, metrics)
        layer = {"columns": columns, "columnOrder": list(columns), "incompleteColumns": {}}
        view = reference("indexpattern-datasource-layer-main", "index-pattern", self.view)
        attributes = {
            "title": title,
            "type": "lens",
            "visualizationType": kind,
            "references": [view],
            "state": {
                "visualization": shape,
                "query": kql(self.query),
                "filters": [],
                "datasourceStates": {"formBased": {"layers": {"main": layer}}},
                "internalReferences": [],
                "adHocDataViews": {},
            },
        }
        return Panel("lens", title, {"attributes": attributes}, references=(view,))


def _named(buckets: Sequence[Json], metrics: Sequence[Json]) -> dict[str, Json]:
    """Buckets come first, as Lens requires."""
    ranking = {"orderBy": {"type": "column", "columnId": "m0"}}
    ranked = [b | {"params": b["params"] | ranking} if b["operationType"] == "terms" else b for b in buckets]
    return {f"b{i}": c for i, c in enumerate(ranked)} | {f"m{i}": c for i, c in enumerate(metrics)}
