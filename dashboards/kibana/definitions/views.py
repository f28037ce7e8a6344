"""Data views: which index each search reads, and how its fields are named and shown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from dashboards.kibana.choices import Choice, of_names, of_open_names, of_slugs
from dashboards.kibana.objects import Json, packed, saved_object
from ir.enrich.municipalities import Municipality
from ir.facts import KIND_LABELS
from ir.regions import NO_REGIONS, Regions
from ir.source_kinds import SOURCE_KIND_LABELS

NEWS, DOWNLOADS, VERSIONS, HEALTH = "noticias", "noticias-por-coleta", "versoes", "portais"
INCIDENTS = "ocorrencias-por-dia"
DESK_URL = "http://127.0.0.1:8000"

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
    "story_id": "Caso",
    "story_key": "Caso (para contar)",
    "copy_of": "Cópia de",
    "source_kind": "Tipo de fonte",
    "id": "No Atalaia",
}
_INCIDENT_LABELS = {
    "@timestamp": "Dia",
    "id": "Caso",
    "title": "Título",
    "kind": "Tipo",
    "municipality": "Município",
    "regions": "Regiões",
    "locality": "Local",
    "road": "Rodovia",
    "elsewhere": "Fora do estado",
    "dead": "Mortos",
    "injured": "Feridos",
    "arrested": "Presos",
    "drugs_kg": "Drogas (kg)",
    "reports": "Notícias",
    "first_reported": "Primeira notícia",
    "last_reported": "Última notícia",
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
    "coverage": "Cobertura",
    "listed": "Notícias listadas",
    "missed": "Não coletadas",
    "missed_label": "Por que faltam",
    "missed_examples": "Exemplos do que falta",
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


def data_views(
    prefix: str,
    topic_labels: Mapping[str, str],
    municipalities: Sequence[Municipality] = (),
    regions: Regions = NO_REGIONS,
    desk_url: str = DESK_URL,
) -> list[Json]:
    towns, portals = [town.name for town in municipalities], of_open_names("portal", "Portal")
    yes_or_no = lookup({"true": "Sim", "false": "Não"})
    formats = {
        "url": _LINK,
        "image_url": _LINK,
        "topics": lookup(topic_labels),
        "security": yes_or_no,
        "backfill": yes_or_no,
        "date_precision": lookup({"minute": "Minuto", "hour": "Hora", "day": "Dia"}),
        "delay_seconds": _MINUTES,
        "source_kind": lookup(SOURCE_KIND_LABELS),
        "id": _desk_link(f"{desk_url}/noticia/", "Ler"),
    }
    hidden = ("link_keys", "topic_evidence", "rules_version")
    choices = [
        of_slugs("topics", "Tema", topic_labels),
        of_names("municipalities", "Município", towns),
        portals,
        of_slugs("source_kind", "Tipo de fonte", SOURCE_KIND_LABELS, default="portal"),  # 0.1.0 stored none
    ]
    articles = _fields(_ARTICLE_LABELS | {"title.keyword": "Título inteiro"}, formats, hidden, choices)
    versions = _fields(_ARTICLE_LABELS, formats, hidden) | {"timeFieldName": "@timestamp"}
    health_formats = {
        "url": _LINK,
        "missed_examples": _LINK,
        **{name: {"id": "percent", "params": {"pattern": "0%"}} for name in ("dated_share", "coverage")},
        "usual_24h": {"id": "number", "params": {"pattern": "0"}},
        "median_delay_seconds": _MINUTES,
    }
    # Health has no time field: it is the present state, whatever period is chosen.
    health = _fields(_HEALTH_LABELS, health_formats, ("detail", "advice", "missed_detail"), [portals])
    by_date, by_download = (articles | {"timeFieldName": field} for field in ("@timestamp", "date_download"))
    return [
        _view(NEWS, "Notícias", f"{prefix}-articles", by_date),
        _view(DOWNLOADS, "Notícias por data de coleta", f"{prefix}-articles", by_download),
        _view(VERSIONS, "Versões anteriores das notícias", f"{prefix}-versions", versions),
        _view(HEALTH, "Situação dos portais", f"{prefix}-health", health),
        _view(INCIDENTS, "Ocorrências", f"{prefix}-incidents", _incidents(towns, regions, desk_url)),
    ]


def _incidents(towns: Sequence[str], regions: Regions, desk_url: str) -> Json:
    formats = {
        "@timestamp": {"id": "date", "params": {"pattern": "DD/MM/YYYY"}},
        "id": _desk_link(f"{desk_url}/ocorrencias/", "Abrir"),
        "kind": lookup(KIND_LABELS),
        "reports": _LINK,
    }
    # Kibana would show a bare day as the evening before; @timestamp has it right.
    hidden = ("date", "counted_on", "evidence", "sources", "disagreements", "facts_key", "regions_version")
    choices = [
        of_names("regions", "Região", (region.name for region in regions.regions)),
        of_slugs("kind", "Tipo", KIND_LABELS),
        of_names("municipality", "Município", towns),
    ]
    return _fields(_INCIDENT_LABELS, formats, hidden, choices) | {"timeFieldName": "@timestamp"}


def _desk_link(folder: str, label: str) -> Json:
    return {
        "id": "url",
        "params": {"type": "a", "urlTemplate": folder + "{{value}}/", "labelTemplate": label},
    }


def lookup(labels: Mapping[str, str]) -> Json:
    entries = [{"key": key, "value": label} for key, label in sorted(labels.items())]
    return {"id": "static_lookup", "params": {"lookupEntries": entries}}


def _fields(
    labels: Mapping[str, str],
    formats: Mapping[str, object],
    hidden: Sequence[str],
    choices: Sequence[Choice] = (),
) -> Json:
    labels = {**labels, **{choice.name: f"{choice.label} (filtro)" for choice in choices}}
    formats = {**formats, **{choice.name: lookup(choice.shown) for choice in choices if choice.shown}}
    return {
        "fields": "[]",
        "fieldAttrs": packed({field: {"customLabel": label} for field, label in labels.items()}),
        "fieldFormatMap": packed(formats),
        "runtimeFieldMap": packed({choice.name: choice.runtime_field for choice in choices}),
        "sourceFilters": packed([{"value": field} for field in hidden]),
    }


def _view(name: str, label: str, alias: str, fields: Json) -> Json:
    return saved_object("index-pattern", name, fields | {"name": label, "title": alias, "allowNoIndex": True})
