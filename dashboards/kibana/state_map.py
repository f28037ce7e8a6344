"""The map of articles by municipality: a Vega chart that carries its coordinates and needs no tiles."""

from __future__ import annotations

from collections.abc import Sequence

from dashboards.kibana.objects import Json, packed, saved_object, search_source
from dashboards.kibana.outline import outline
from ir.enrich.municipalities import Municipality
from ir.search.filters import IN_TRENDS

MAP = "mapa"
_TITLE = "Mapa das notícias"
_NAMED_TOWNS = 8
_LAND, _SEAT, _BUBBLE = "#DDE5EC", "#9AA7B4", "#C4432B"
_PLACE = {"type": "geopoint", "projection": "state", "fields": ["lon", "lat"]}
_AT = {"x": {"field": "x"}, "y": {"field": "y"}}


def state_map(index: str, municipalities: Sequence[Municipality]) -> Json:
    spec = {
        "$schema": "https://vega.github.io/schema/vega/v5.json",
        "padding": 8,
        "background": "white",  # in Kibana's dark theme too, where the names would vanish
        "signals": [
            {"name": "margin", "update": "min(width, height) / 16"},
            {"name": "most", "update": "length(data('counts')) ? data('counts')[0].doc_count : 1"},
            {
                "name": "filterByTown",
                "on": [
                    {
                        "events": "@bubbles:click",
                        "update": "kibanaAddFilter({match_phrase: {municipalities: datum.name}})",
                    }
                ],
            },
        ],
        "data": _data(index, municipalities),
        "projections": [
            {
                "name": "state",
                "type": "mercator",
                "fit": {"type": "MultiPoint", "coordinates": _corners(municipalities)},
                "extent": {"signal": "[[margin, margin], [width - margin, height - margin]]"},
            }
        ],
        "scales": [
            {
                "name": "area",
                "type": "linear",
                "domain": {"signal": "[0, most]"},
                "range": {"signal": "[12, pow(margin * 1.7, 2)]"},
            }
        ],
        "marks": _marks(),
    }
    state = {"title": _TITLE, "type": "vega", "aggs": [], "params": {"spec": packed(spec)}}
    attributes = {
        "title": _TITLE,
        "description": "Notícias por município. O contorno é aproximado. Coordenadas: GeoNames (CC BY 4.0).",
        "visState": packed(state),
        "uiStateJSON": "{}",
        "kibanaSavedObjectMeta": search_source(),
        "version": 1,
    }
    return saved_object("visualization", MAP, attributes)


def _corners(municipalities: Sequence[Municipality]) -> list[list[float]]:
    return [[end(m.lon for m in municipalities), end(m.lat for m in municipalities)] for end in (min, max)]


def _data(index: str, municipalities: Sequence[Municipality]) -> list[Json]:
    towns = [{"code": m.code, "name": m.name, "lon": m.lon, "lat": m.lat} for m in municipalities]
    border = [{"lon": lon, "lat": lat} for lon, lat in outline([(m.lon, m.lat) for m in municipalities])]
    by_town = {"towns": {"terms": {"field": "municipality_codes", "size": len(towns)}}}
    # Kibana refuses a query beside %context%, so the aggregation does the filtering.
    request = {"index": index, "%context%": True, "%timefield%": "@timestamp"}
    columns = ["name", "x", "y"]
    return [
        {"name": "border", "values": border, "transform": [_PLACE]},
        {"name": "towns", "values": sorted(towns, key=lambda town: town["code"]), "transform": [_PLACE]},
        {
            "name": "counts",
            "url": request | {"body": {"size": 0, "aggs": {"dated": {"filter": IN_TRENDS, "aggs": by_town}}}},
            "format": {"property": "aggregations.dated.towns.buckets"},
        },
        {
            "name": "reported",
            "source": "counts",
            "transform": [
                {"type": "lookup", "from": "towns", "key": "code", "fields": ["key"], "values": columns},
                {"type": "filter", "expr": "datum.name"},
                {"type": "window", "ops": ["row_number"], "as": ["rank"]},
            ],
        },
    ]


def _marks() -> list[Json]:
    land = _values(fill=_LAND, stroke=_LAND, strokeJoin="round", interpolate="linear-closed")
    # The border lies beyond the outermost seats; a broad stroke stands for that strip.
    land["strokeWidth"] = {"signal": "margin"}
    seats = _values(fill=_SEAT, size=8) | {"tooltip": {"field": "name"}}
    bubbles = _values(fill=_BUBBLE, fillOpacity=0.6, stroke="white", strokeWidth=0.7, cursor="pointer") | {
        "size": {"scale": "area", "field": "doc_count"},
        "tooltip": {"signal": "{'Município': datum.name, 'Notícias': datum.doc_count}"},
        "description": {"signal": "datum.name + ': ' + datum.doc_count"},  # for screen readers
    }
    names = _values(fill="#1D2733", fontSize=11, fontWeight="bold") | {
        "text": {
            "signal": f"datum.datum.rank > {_NAMED_TOWNS} ? '' : "
            "datum.datum.name + ' (' + datum.datum.doc_count + ')'"
        }
    }
    # Moves each name clear of the others, and leaves out one that finds no room.
    spread = {
        "type": "label",
        "size": {"signal": "[width, height]"},
        "anchor": ["top", "bottom", "right", "left", "top-left", "bottom-left"],
        "avoidBaseMark": False,
    }
    return [
        _mark("line", "land", "border", _AT | land),
        _mark("symbol", "seats", "towns", _AT | seats),
        _mark("symbol", "bubbles", "reported", _AT | bubbles),
        _mark("text", "names", "bubbles", names) | {"interactive": False, "transform": [spread]},
    ]


def _mark(kind: str, name: str, source: str, look: Json) -> Json:
    return {"type": kind, "name": name, "from": {"data": source}, "encode": {"update": look}}


def _values(**fixed: object) -> Json:
    return {name: {"value": value} for name, value in fixed.items()}
