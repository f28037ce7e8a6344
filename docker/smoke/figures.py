"""What each number on the dashboards must be, according to the desk's API."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import date, datetime, tzinfo
from typing import Any

Json = dict[str, Any]
Figures = dict[str, dict[str, float | None]]  # by dashboard and label; None when the API has no such figure

_PAGE = 500
_INCIDENT_TOTALS = {
    "Ocorrências": "incidents",
    "Mortos": "dead",
    "Feridos": "injured",
    "Presos": "arrested",
    "Drogas (kg)": "drugs_kg",
    "Sem município": "without_municipality",
    "Sem dia": "without_date",
}


def expected_figures(ask: Callable[..., Json], first: date, last: date, zone: tzinfo) -> Figures:
    """`ask(path, **parameters)` calls the API. The period is whole days, both included."""

    def within(article: Json, field: str) -> bool:
        return first <= datetime.fromisoformat(article[field]).astimezone(zone).date() <= last

    articles = list(_every_article(ask))
    news = [a for a in articles if within(a, "@timestamp") and (a["date_publish"] or not a["backfill"])]
    found = [a for a in articles if within(a, "date_download")]
    if not news:
        raise SystemExit("the API has no article in the period, so equal totals would prove nothing")
    portals = ask("health")["portals"]
    total = ask("incidents/totals", since=str(first), until=str(last))["total"]
    return {
        "atalaia-ocorrencias": {label: total[name] for label, name in _INCIDENT_TOTALS.items()},
        "atalaia-panorama": {
            "Notícias": len(news),
            "De segurança pública": sum(a["security"] for a in news),
            "Casos distintos": len({a["story_id"] for a in news}),
            "Municípios citados": len({town for a in news for town in a["municipalities"]}),
            "Republicações": sum(bool(a["copy_of"]) for a in news),
            "Portais": len({a["portal"] for a in news}),
        },
        "atalaia-coleta": {
            "Notícias coletadas": len(found),
            "Sem data de publicação": sum(not a["date_publish"] for a in found),
            "Atraso mediano": None,  # the engine's median is an estimate
            "Portais com problema": sum(p["status"] in ("failing", "warning") for p in portals),
        },
    }


def _every_article(ask: Callable[..., Json]) -> Iterator[Json]:
    page: Json = {"has_more": True, "offset": -_PAGE}
    while page["has_more"]:
        page = ask("articles", limit=_PAGE, offset=page["offset"] + _PAGE)
        yield from page["articles"]
