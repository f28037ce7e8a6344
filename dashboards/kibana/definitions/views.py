"""Data views: which index each search reads, and how its fields are named and shown."""

from __future__ import annotations

from collections.abc import Mapping

from dashboards.kibana.objects import Json, packed, saved_object

NEWS, DOWNLOADS, VERSIONS, HEALTH = "noticias", "noticias-por-coleta", "versoes", "portais"

_ARTICLE_LABELS = {
    "@timestamp": "Data",
    "title": "Título",
    "description": "Linha fina",
    "summary": "Resumo",
    "maintext": "Texto",
    "url": "Link",
    "image_url": "Imagem",
    "authors": "Autores",
    "language": "Idioma",
    "portal": "Portal",
    "portal_city": "Cidade do portal",
    "portal_tags": "Etiquetas do portal",
    "source_domain": "Domínio",
    "date_publish": "Publicada em",
    "date_download": "Coletada em",
    "date_modify": "Alterada em",
    "date_indexed": "Gravada em",
    "date_removed": "Retirada do ar em",
    "date_source": "Origem da data",
    "date_precision": "Precisão da data",
    "delay_seconds": "Atraso da coleta",
    "backfill": "Carga inicial",
    "version": "Versão",
    "security": "Segurança pública",
    "security_score": "Pontuação de segurança",
    "topics": "Temas",
    "municipalities": "Municípios",
    "municipality_codes": "Códigos IBGE",
    "location": "Coordenadas",
    "story_id": "Ocorrência",
    "story_key": "Ocorrência (para contar)",
    "copy_of": "Cópia de",
}
_HEALTH_LABELS = {
    "portal": "Portal",
    "url": "Link",
    "status_label": "Situação",
    "cause_label": "Causa",
    "advice_label": "O que fazer",
    "checked_at": "Verificado em",
    "last_article_at": "Última notícia",
    "articles_24h": "Notícias em 24 h",
    "usual_24h": "Habitual em 24 h",
    "dated_share": "Com data",
    "median_delay_seconds": "Atraso mediano",
}
# No urlTemplate: with one, Kibana would percent-encode the whole address.
_LINK = {"id": "url", "params": {"type": "a", "labelTemplate": "Abrir"}}
_MINUTES = {
    "id": "duration",
    "params": {
        "inputFormat": "seconds",
        "outputFormat": "asMinutes",
        "outputPrecision": 1,
        "showSuffix": True,
        "useShortSuffix": True,
    },
}


def data_views(prefix: str, topic_labels: Mapping[str, str]) -> list[Json]:
    yes_or_no = lookup({"true": "Sim", "false": "Não"})
    formats = {
        "url": _LINK,
        "image_url": _LINK,
        "topics": lookup(topic_labels),
        "security": yes_or_no,
        "backfill": yes_or_no,
        "date_precision": lookup({"minute": "Minuto", "hour": "Hora", "day": "Dia"}),
        "delay_seconds": _MINUTES,
    }
    hidden = ("link_keys", "topic_evidence", "rules_version")
    articles = _fields(_ARTICLE_LABELS | {"title.keyword": "Título inteiro"}, formats, hidden)
    versions = _fields(_ARTICLE_LABELS, formats, hidden) | {"timeFieldName": "@timestamp"}
    health_formats = {
        "url": _LINK,
        "dated_share": {"id": "percent", "params": {"pattern": "0%"}},
        "usual_24h": {"id": "number", "params": {"pattern": "0"}},
        "median_delay_seconds": _MINUTES,
    }
    # Health has no time field: it is the present state, whatever period is chosen.
    health = _fields(_HEALTH_LABELS, health_formats, hidden=("detail", "advice"))
    by_date, by_download = (articles | {"timeFieldName": field} for field in ("@timestamp", "date_download"))
    return [
        _view(NEWS, "Notícias", f"{prefix}-articles", by_date),
        _view(DOWNLOADS, "Notícias por data de coleta", f"{prefix}-articles", by_download),
        _view(VERSIONS, "Versões anteriores das notícias", f"{prefix}-versions", versions),
        _view(HEALTH, "Situação dos portais", f"{prefix}-health", health),
    ]


def lookup(labels: Mapping[str, str]) -> Json:
    entries = [{"key": key, "value": label} for key, label in sorted(labels.items())]
    return {"id": "static_lookup", "params": {"lookupEntries": entries}}


def _fields(labels: Mapping[str, str], formats: Mapping[str, object], hidden: tuple[str, ...]) -> Json:
    return {
        "fields": "[]",
        "fieldAttrs": packed({field: {"customLabel": label} for field, label in labels.items()}),
        "fieldFormatMap": packed(formats),
        "runtimeFieldMap": "{}",
        "sourceFilters": packed([{"value": field} for field in hidden]),
    }


def _view(name: str, label: str, alias: str, fields: Json) -> Json:
    return saved_object("index-pattern", name, fields | {"name": label, "title": alias, "allowNoIndex": True})
