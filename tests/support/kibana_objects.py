"""Reads saved objects as Kibana does, and turns their panels into the searches that Kibana would send."""

import json
from collections import Counter
from dataclasses import dataclass

from kibana_ql import KqlParser

from dashboards.kibana.bundle import BUNDLE
from dashboards.kibana.objects import from_ndjson

SHIPPED = from_ndjson(BUNDLE.read_text(encoding="utf-8"), BUNDLE.name)
_PARSER = KqlParser()
_RANGES = {"<": "lt", "<=": "lte", ">": "gt", ">=": "gte"}


def of_type(kind, objects=SHIPPED):
    return [saved for saved in objects if saved["type"] == kind]


def resolve(reference, objects=SHIPPED):
    (found,) = (o for o in objects if (o["type"], o["id"]) == (reference["type"], reference["id"]))
    return found


def referred(saved, name, objects=SHIPPED):
    (reference,) = (r for r in saved["references"] if r["name"] == name)
    return resolve(reference, objects)


def panels(dashboard):
    return json.loads(dashboard["attributes"]["panelsJSON"])


def controls(dashboard):
    return json.loads(dashboard["attributes"]["controlGroupInput"]["panelsJSON"])


def search_query(search):
    return json.loads(search["attributes"]["kibanaSavedObjectMeta"]["searchSourceJSON"])["query"]["query"]


def vega_spec(objects=SHIPPED, name="atalaia-mapa"):
    saved = resolve({"type": "visualization", "id": name}, objects)
    return json.loads(json.loads(saved["attributes"]["visState"])["params"]["spec"])


@dataclass
class Chart:
    name: str
    shape: dict
    columns: dict  # in their order
    query: str
    view: dict  # the data view's attributes

    @property
    def queries(self):
        columns = self.columns.values()
        groups = [group["input"] for column in columns for group in column["params"].get("filters", [])]
        return [self.query, *(q["query"] for q in groups + [c["filter"] for c in columns if "filter" in c])]


def charts(objects=SHIPPED):
    for dashboard in of_type("dashboard", objects):
        for panel in panels(dashboard):
            if panel["type"] == "lens":
                state = panel["embeddableConfig"]["attributes"]["state"]
                ((name, layer),) = state["datasourceStates"]["formBased"]["layers"].items()
                assert sorted(layer["columnOrder"]) == sorted(layer["columns"])
                columns = {key: layer["columns"][key] for key in layer["columnOrder"]}
                view = referred(
                    dashboard, f"{panel['panelIndex']}:indexpattern-datasource-layer-{name}", objects
                )
                query = state["query"]["query"]
                yield Chart(panel["panelIndex"], state["visualization"], columns, query, view["attributes"])


def kql_to_query(text, seen_fields=None):
    return _clause(_PARSER.ast(_PARSER.parse(text)), None, seen_fields) if text else {"match_all": {}}


def _clause(node, field, seen):
    if isinstance(node, dict) and node.get("op") in ("and", "or"):
        sides = [_clause(node[side], field, seen) for side in ("left", "right")]
        return {"bool": {"filter" if node["op"] == "and" else "should": sides}}
    if isinstance(node, dict) and node.get("op") == "not":
        return {"bool": {"must_not": _clause(node["expr"], field, seen)}}
    if isinstance(node, dict):
        field = node.get("field", field)
        if seen is not None and field:
            seen.add(field)
        if node.get("op") in _RANGES:
            return {"range": {field: {_RANGES[node["op"]]: node["value"][0]}}}
        return _clause(node["value"], field, seen)
    is_phrase, words = isinstance(node, str), node if isinstance(node, str) else " ".join(node)
    if field is None:
        return {
            "multi_match": {"query": words, "type": "phrase" if is_phrase else "best_fields", "lenient": True}
        }
    if words == "*":
        return {"exists": {"field": field}}
    return {"match_phrase" if is_phrase else "match": {field: words}}


def in_context(view, *queries):
    """The dashboards' seven days, and every given KQL query."""
    name = "atalaia-ocorrencias" if view["title"].endswith("-incidents") else "atalaia-panorama"
    board = resolve({"type": "dashboard", "id": name})["attributes"]
    days = {"gte": board["timeFrom"], "lte": board["timeTo"], "time_zone": "America/Sao_Paulo"}
    period = [{"range": {view["timeFieldName"]: days}}] if "timeFieldName" in view else []
    return {"bool": {"filter": period + [kql_to_query(query) for query in queries]}}


def offered(engine, view, field, typed=""):
    """What a drop-down shows for what was typed in it, with each count.

    OpenSearch runs the script of a runtime field as a derived field. The typed text is sought here, as
    Elasticsearch does it: anywhere in the value, ignoring the case of ASCII letters only.
    """
    script = json.loads(view["runtimeFieldMap"])[field]
    is_opensearch = engine.client.info()["version"].get("distribution") == "opensearch"
    body = {
        "derived" if is_opensearch else "runtime_mappings": {field: script},
        "fields": [field],
        "size": 9999,
    }
    hits = engine.client.search(index=view["title"], body=body | {"_source": False})["hits"]["hits"]
    entries = json.loads(view["fieldFormatMap"]).get(field, {}).get("params", {}).get("lookupEntries", [])
    shown = {entry["key"]: entry["value"] for entry in entries}
    values = (value for hit in hits for value in hit.get("fields", {}).get(field, []))
    return Counter(shown.get(v, v) for v in values if typed.encode().lower() in v.encode().lower())


def chart_rows(engine, chart, typed=""):
    """The table behind a chart: one dictionary a row, by column label."""
    buckets = [(key, column) for key, column in chart.columns.items() if column["isBucketed"]]
    metrics = {key: column for key, column in chart.columns.items() if not column["isBucketed"]}
    aggs = measures = {key: _measure(column) for key, column in metrics.items()}
    for key, column in reversed(buckets):
        aggs = {key: _split(column, metrics) | {"aggs": measures | aggs}}
    body = {"size": 0, "query": in_context(chart.view, chart.query, typed), "aggs": aggs}
    return list(
        _rows(engine.client.search(index=chart.view["title"], body=body)["aggregations"], buckets, metrics)
    )


def _measure(column):
    field, params = column["sourceField"], column["params"]
    where = {"filter": kql_to_query(column.get("filter", {}).get("query"))}
    inner = {
        "count": None,
        "unique_count": {"cardinality": {"field": field}},
        "sum": {"sum": {"field": field}},
        "median": {"percentiles": {"field": field, "percents": [50]}},
        "percentile": {"percentiles": {"field": field, "percents": [params.get("percentile")]}},
        # Kibana asks for top_metrics, which OpenSearch lacks; both read the newest article's doc values.
        "last_value": {
            "top_hits": {"size": 1, "sort": [{params.get("sortField"): "desc"}], "docvalue_fields": [field]}
        },
    }[column["operationType"]]
    return where | {"aggs": {"inner": inner}} if inner else where


def _split(column, metrics):
    params = column["params"]
    if column["operationType"] == "filters":
        return {
            "filters": {"filters": {f["label"]: kql_to_query(f["input"]["query"]) for f in params["filters"]}}
        }
    field = {"field": column["sourceField"]}
    if column["operationType"] == "date_histogram":
        interval = "3h" if params["interval"] == "auto" else params["interval"]
        return {"date_histogram": field | {"fixed_interval": interval, "time_zone": "America/Sao_Paulo"}}
    by = params["orderBy"]["columnId"]
    path = by if metrics[by]["operationType"] == "count" else f"{by}>inner"
    return {"terms": field | {"size": params["size"], "order": {path: params["orderDirection"]}}}


def _rows(reply, buckets, metrics):
    if not buckets:
        yield {column["label"]: _value(reply[key]) for key, column in metrics.items()}
        return
    (key, column), *rest = buckets
    found = reply[key]["buckets"]
    for name, bucket in found.items() if isinstance(found, dict) else ((b["key"], b) for b in found):
        yield from ({column["label"]: name} | row for row in _rows(bucket, rest, metrics))


def _value(measure):
    match measure.get("inner"):
        case {"value": value}:
            return value
        case {"values": values}:
            return next(iter(values.values()))
        case {"hits": {"hits": hits}}:
            return next(iter(hits[0]["fields"].values()))[0] if hits else None
    return measure["doc_count"]
