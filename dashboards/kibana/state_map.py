"""The maps of articles and of incidents: Vega charts that carry their boundaries and need no tiles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from dashboards.geography.boundaries import CREDIT, Ring, border, centre, rings_of
from dashboards.geography.shading import EMPTY, SHADES
from dashboards.kibana.objects import Json, packed, saved_object, search_source
from ir.enrich.municipalities import Municipality
from ir.regions import Region
from ir.search.filters import IN_TRENDS

MAP = "mapa"
INCIDENT_MAP = "mapa-ocorrencias"
SUMS = {"Mortos": "dead", "Feridos": "injured", "Presos": "arrested", "Drogas (kg)": "drugs_kg"}
_NAMED_TOWNS = 8
_LEGEND_HEIGHT = 46
_INK, _MUTED = "#17262b", "#566970"
_PLACE = {"type": "geopoint", "projection": "state", "fields": ["lon", "lat"]}
_SHAPE = {"type": "geoshape", "projection": "state"}


def state_map(
    index: str,
    municipalities: Sequence[Municipality],
    regions: Sequence[Region] = (),
    fields: Json | None = None,
) -> Json:
    """`fields` are the data view's runtime fields, by which the dashboard's drop-downs filter."""
    request = _request(index, "municipalities", IN_TRENDS, {}, fields)
    spec = _spec(request, "municipalities", ["Notícias"], municipalities, regions)
    return _saved(MAP, "Mapa das notícias", spec)


def incident_map(
    index: str, municipalities: Sequence[Municipality], regions: Sequence[Region], fields: Json
) -> Json:
    request = _request(index, "municipality", {"match_all": {}}, SUMS, fields)
    spec = _spec(request, "municipality", ["Ocorrências", *SUMS], municipalities, regions)
    return _saved(INCIDENT_MAP, "Mapa das ocorrências", spec)


def _request(index: str, field: str, counted: Json, sums: Mapping[str, str], fields: Json | None) -> Json:
    towns: Json = {"terms": {"field": field, "size": 1000}}  # more than any state has
    if sums:
        towns["aggs"] = {name: {"sum": {"field": name}} for name in sums.values()}
    # Kibana refuses a query beside %context%, so the aggregation does the filtering.
    body: Json = {"size": 0, "aggs": {"counted": {"filter": counted, "aggs": {"towns": towns}}}}
    if fields:
        body["runtime_mappings"] = fields
    return {"index": index, "%context%": True, "%timefield%": "@timestamp", "body": body}


def _spec(
    request: Json,
    field: str,
    figures: Sequence[str],
    towns: Sequence[Municipality],
    regions: Sequence[Region],
) -> Json:
    chosen: Json = {"name": "figure", "value": figures[0]}
    if len(figures) > 1:
        chosen["bind"] = {"input": "select", "options": list(figures), "name": "Colorir por "}
    click = f"kibanaAddFilter({{match_phrase: {{{field}: datum.name}}}})"
    return {
        "$schema": "https://vega.github.io/schema/vega/v5.json",
        "padding": 8,
        "background": "white",  # in Kibana's dark theme too, where the names would vanish
        # Or each refresh would reset the chosen figure. It restores every signal, so none is derived.
        "config": {"kibana": {"restoreSignalValuesOnRefresh": True}},
        "signals": [chosen, {"name": "filterByTown", "on": [{"events": "@areas:click", "update": click}]}],
        "data": _data(request, figures, towns, regions),
        "projections": [
            {
                "name": "state",
                "type": "mercator",
                "fit": {"type": "MultiPoint", "coordinates": _corners(towns)},
                "extent": {"signal": f"[[0, 0], [width, height - {_LEGEND_HEIGHT}]]"},
            }
        ],
        "scales": [
            {
                "name": "shade",
                "type": "sqrt",  # one city can hold a third of everything
                # A lone incident must not look like a crisis.
                "domain": {"fields": [{"data": "towns", "field": "value"}, [0, 5]]},
                "range": list(SHADES),
                "interpolate": "rgb",
            }
        ],
        "legends": [
            {
                "fill": "shade",
                "type": "gradient",
                "direction": "horizontal",
                "orient": "bottom-left",
                "offset": 0,
                "title": {"signal": "figure"},
                "format": "~f",
                "tickMinStep": 1,
                "tickCount": 3,
                "gradientThickness": 10,
            }
        ],
        "marks": _marks(),
    }


def _saved(name: str, title: str, spec: Json) -> Json:
    state = {"title": title, "type": "vega", "aggs": [], "params": {"spec": packed(spec)}}
    attributes = {
        "title": title,
        "description": f"Por município. {CREDIT}",
        "visState": packed(state),
        "uiStateJSON": "{}",
        "kibanaSavedObjectMeta": search_source(),
        "version": 1,
    }
    return saved_object("visualization", name, attributes)


def _corners(towns: Sequence[Municipality]) -> list[list[float]]:
    points = [point for town in towns for ring in rings_of(town) for point in ring]
    return [[end(point[axis] for point in points) for axis in (0, 1)] for end in (min, max)]


def _feature(name: str, rings: Sequence[Ring]) -> Json:
    lon, lat = (round(degrees, 3) for degrees in centre(rings))
    # Vega takes an anticlockwise ring for all the world around it.
    geometry = {"type": "Polygon", "coordinates": [ring[::-1] for ring in rings]}
    return {"type": "Feature", "geometry": geometry, "name": name, "lon": lon, "lat": lat}


def _data(
    request: Json, figures: Sequence[str], towns: Sequence[Municipality], regions: Sequence[Region]
) -> list[Json]:
    shapes = {town.name: rings_of(town) for town in sorted(towns, key=lambda town: town.code)}

    def joined(names: Iterable[str]) -> list[Ring]:
        return border(ring for name in names for ring in shapes.get(name, ()))

    outlines = [rings for names in (*(r.towns for r in regions), shapes) if (rings := joined(names))]
    lying_in = {town: f" ({region.name})" for region in regions for town in region.towns}
    sums = "".join(f"figure == '{f}' ? datum.found.{SUMS[f]}.value : " for f in figures if f in SUMS)
    return [
        {"name": "counts", "url": request, "format": {"property": "aggregations.counted.towns.buckets"}},
        {"name": "regions", "values": [_feature("", rings) for rings in outlines]},
        {
            "name": "towns",
            "values": [_feature(n, rings) | {"region": lying_in.get(n, "")} for n, rings in shapes.items()],
            "transform": [
                _PLACE,
                {"type": "lookup", "from": "counts", "key": "key", "fields": ["name"], "as": ["found"]},
                {"type": "formula", "as": "value", "expr": f"!datum.found ? 0 : {sums}datum.found.doc_count"},
                {
                    "type": "formula",
                    "as": "written",
                    "expr": "replace(format(datum.value, '.3~f'), '.', ',')",
                },
            ],
        },
        {
            "name": "leading",
            "source": "towns",
            "transform": [
                {"type": "window", "sort": {"field": "value", "order": "descending"}, "ops": ["row_number"]},
                {"type": "filter", "expr": f"datum.value > 0 && datum.row_number <= {_NAMED_TOWNS}"},
                {"type": "collect", "sort": {"field": "row_number"}},
            ],
        },
    ]


def _marks() -> list[Json]:
    at = {"x": {"field": "x"}, "y": {"field": "y"}}
    towns = _values(stroke="#c5d0cf", strokeWidth=0.5, cursor="pointer") | {
        "fill": [{"test": "datum.value > 0", "scale": "shade", "field": "value"}, {"value": EMPTY}],
        "tooltip": {"signal": "datum.name + datum.region + ': ' + datum.written"},
        "description": {"signal": "datum.name + ': ' + datum.written"},  # for screen readers
    }
    names = _values(fill=_INK, fontSize=11, fontWeight="bold") | {
        "text": {"signal": "datum.datum.name + ' (' + datum.datum.written + ')'"}
    }
    # Moves each name clear of the others, and leaves out one that finds no room.
    spread = {
        "type": "label",
        "size": {"signal": "[width, height]"},
        "anchor": ["top", "bottom", "right", "left", "top-left", "bottom-left"],
        "offset": [7],
        "avoidBaseMark": False,
    }
    # A white copy under each name, for the dark shades.
    halo = _values(stroke="white", strokeWidth=3, strokeJoin="round") | {
        key: {"field": key}
        for key in ("x", "y", "text", "align", "baseline", "opacity", "fontSize", "fontWeight")
    }
    credit = _values(text=CREDIT, fill=_MUTED, fontSize=9, align="right") | {
        "x": {"signal": "width"},
        "y": {"signal": "height"},
    }
    return [
        _mark("shape", "areas", "towns", towns) | {"interactive": True, "transform": [_SHAPE]},
        _mark("shape", "borders", "regions", _values(stroke=_MUTED, strokeWidth=1)) | {"transform": [_SHAPE]},
        _mark("symbol", "leaders", "leading", at | _values(size=1)),
        _mark("text", "names", "leaders", names) | {"transform": [spread], "zindex": 1},
        _mark("text", "halos", "names", halo),
        {"type": "text", "name": "credit", "encode": {"update": credit}},
    ]


def _mark(kind: str, name: str, source: str, look: Json) -> Json:
    return {
        "type": kind,
        "name": name,
        "from": {"data": source},
        "interactive": False,
        "encode": {"update": look},
    }


def _values(**fixed: object) -> Json:
    return {name: {"value": value} for name, value in fixed.items()}
