"""The columns of a Lens chart: buckets, which split the articles, and metrics, which measure each bucket."""

from __future__ import annotations

from collections.abc import Mapping

from dashboards.kibana.objects import Json, kql

_WHOLE_NUMBER = {"id": "number", "params": {"decimals": 0}}


def count(label: str, where: str | None = None) -> Json:
    return _metric(label, "count", "___records___", where, emptyAsNull=False, format=_WHOLE_NUMBER)


def distinct(label: str, field: str, where: str | None = None) -> Json:
    return _metric(label, "unique_count", field, where, emptyAsNull=False, format=_WHOLE_NUMBER)


def total(label: str, field: str, decimals: int = 0) -> Json:
    shown = {"id": "number", "params": {"decimals": decimals}}
    return _metric(label, "sum", field, None, emptyAsNull=False, format=shown)


def median(label: str, field: str) -> Json:
    return _metric(label, "median", field, None, emptyAsNull=True)


def percentile(label: str, field: str, rank: int) -> Json:
    return _metric(label, "percentile", field, None, percentile=rank)


def latest(label: str, field: str) -> Json:
    """A keyword field's value in the bucket's newest article."""
    column = _metric(label, "last_value", field, f"{field}: *", sortField="@timestamp", showArrayValues=False)
    return column | {"dataType": "string", "scale": "ordinal"}


def last_time(label: str, field: str) -> Json:
    column = _metric(label, "last_value", field, f"{field}: *", sortField=field, showArrayValues=False)
    return column | {"dataType": "date"}


def top(label: str, field: str, size: int) -> Json:
    """The values of a keyword field that rank highest by the chart's first metric."""
    params = {
        "size": size,
        "orderDirection": "desc",
        "otherBucket": False,
        "missingBucket": False,
        "parentFormat": {"id": "terms"},
    }
    return _bucket(label, "terms", "string", "ordinal", params) | {"sourceField": field}


def over_time(label: str, field: str, interval: str = "auto") -> Json:
    params = {"interval": interval, "includeEmptyRows": True, "dropPartials": False}
    return _bucket(label, "date_histogram", "date", "interval", params) | {"sourceField": field}


def groups(label: str, queries: Mapping[str, str]) -> Json:
    """One bucket for each named KQL query."""
    filters = [{"label": name, "input": kql(query)} for name, query in queries.items()]
    return _bucket(label, "filters", "string", "ordinal", {"filters": filters})


def _bucket(label: str, operation: str, data_type: str, scale: str, params: Json) -> Json:
    return _column(label, operation, params) | {"isBucketed": True, "dataType": data_type, "scale": scale}


def _metric(label: str, operation: str, field: str, where: str | None, **params: object) -> Json:
    column = _column(label, operation, params)
    column |= {"isBucketed": False, "dataType": "number", "scale": "ratio", "sourceField": field}
    return column | {"filter": kql(where)} if where else column


def _column(label: str, operation: str, params: Json) -> Json:
    return {"label": label, "customLabel": True, "operationType": operation, "params": params}
