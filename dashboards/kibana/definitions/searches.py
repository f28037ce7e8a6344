"""Saved searches, which open in Discover and also serve as the dashboards' lists."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from dashboards.kibana.definitions.views import HEALTH, INCIDENTS, NEWS
from dashboards.kibana.objects import DATA_VIEW_REFERENCE, Json, reference, saved_object, search_source
from dashboards.kibana.stamp import TAG_REFERENCE

ALL_NEWS, SECURITY_NEWS, PORTAL_HEALTH = "busca-todas", "busca-seguranca", "busca-portais"
LATEST_NEWS, ALL_INCIDENTS, MISSED = "busca-ultimas", "busca-ocorrencias", "busca-faltas"
# An old article without a date stands at the moment it was loaded, where it would pass for this week's.
IN_TRENDS = "backfill: false or date_publish: *"

# Field -> width in pixels; those without one share what is left.
_NEWS_COLUMNS = {"title": 0, "summary": 0, "portal": 150, "municipalities": 150, "topics": 170, "url": 70}
_NEWS_COLUMNS["id"] = 100  # a mail has no page but the desk's
_INCIDENT_COLUMNS = {
    "id": 70,
    "kind": 170,
    "municipality": 160,
    "title": 0,
    **dict.fromkeys(("dead", "injured", "arrested", "drugs_kg"), 100),
}
_HEALTH_COLUMNS = {
    "portal": 180,
    "status_label": 100,
    "cause_label": 0,
    "advice_label": 0,
    "coverage": 110,
    "articles_24h": 130,
    "usual_24h": 130,
    "last_article_at": 140,
    "checked_at": 140,
    "url": 70,
}
_MISSED_COLUMNS = {
    "portal": 180,
    "coverage": 110,
    "listed": 150,
    "missed": 130,
    "missed_label": 0,
    "missed_examples": 260,
}


def saved_searches(topic_labels: Mapping[str, str]) -> list[Json]:
    return [
        _news(ALL_NEWS, "Todas as notícias", ""),
        _news(LATEST_NEWS, "Últimas notícias", IN_TRENDS),
        _news(SECURITY_NEWS, "Notícias de segurança pública", "security: true"),
        *(_news(f"tema-{slug}", f"Tema: {label}", f"topics: {slug}") for slug, label in topic_labels.items()),
        _search(
            ALL_INCIDENTS, "Lista de ocorrências", INCIDENTS, "", _INCIDENT_COLUMNS, ["@timestamp"], "desc"
        ),
        # A healthy portal has no cause and so sorts last.
        _search(
            PORTAL_HEALTH, "Situação dos portais", HEALTH, "", _HEALTH_COLUMNS, ["cause", "portal"], "asc"
        ),
        _search(
            MISSED, "O que falta de cada portal", HEALTH, "missed > 0", _MISSED_COLUMNS, ["coverage"], "asc"
        ),
    ]


def _news(name: str, title: str, query: str) -> Json:
    return _search(name, title, NEWS, query, _NEWS_COLUMNS, ["@timestamp"], "desc")


def _search(
    name: str, title: str, view: str, query: str, columns: Mapping[str, int], sort: Sequence[str], order: str
) -> Json:
    attributes = {
        "title": title,
        "description": "",
        "columns": list(columns),
        "sort": [[field, order] for field in sort],
        "grid": {"columns": {field: {"width": width} for field, width in columns.items() if width}},
        "hideChart": False,
        "isTextBasedQuery": False,
        "timeRestore": False,
        "rowHeight": 3,
        "kibanaSavedObjectMeta": search_source(query, indexRefName=DATA_VIEW_REFERENCE, highlightAll=True),
    }
    references = [reference(DATA_VIEW_REFERENCE, "index-pattern", view), TAG_REFERENCE]
    return saved_object("search", name, attributes, references)
