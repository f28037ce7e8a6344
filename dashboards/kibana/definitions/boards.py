"""The three dashboards."""

from __future__ import annotations

from dashboards.kibana.charts import Charts
from dashboards.kibana.columns import (
    count,
    distinct,
    groups,
    last_time,
    latest,
    median,
    over_time,
    percentile,
    top,
)
from dashboards.kibana.definitions.searches import IN_TRENDS, LATEST_NEWS, PORTAL_HEALTH, SECURITY_NEWS
from dashboards.kibana.definitions.views import DOWNLOADS, HEALTH, NEWS
from dashboards.kibana.layout import Row, dashboard, shown, text
from dashboards.kibana.objects import Json, object_id
from dashboards.kibana.state_map import MAP

_TITLES = {"panorama": "Panorama", "ocorrencias": "Ocorrências", "coleta": "Coleta"}
_CONTROLS = {"topics": "Tema", "municipalities": "Município", "portal": "Portal"}
_SECURITY, _DATED, _UNDATED = "security: true", "date_publish: *", "not date_publish: *"


def panorama() -> Json:
    news, articles = Charts(NEWS, IN_TRENDS), count("Notícias")
    subject = groups("Assunto", {"Segurança pública": _SECURITY, "Outras": f"not {_SECURITY}"})
    numbers = [
        articles,
        count("De segurança pública", _SECURITY),
        distinct("Casos distintos", "story_key"),
        distinct("Municípios citados", "municipalities"),
        count("Republicações", "copy_of: *"),
        distinct("Portais", "portal"),
    ]
    timeline = news.bars("Notícias ao longo do tempo", over_time("Data", "@timestamp"), articles, subject)
    towns = news.bars("Municípios mais citados", top("Município", "municipalities", 15), articles)
    topics = news.bars("Notícias por tema", top("Tema", "topics", 20), articles)
    portals = news.bars("Notícias por portal", top("Portal", "portal", 15), articles)
    days = over_time("Dia", "@timestamp", "1d")
    rows = [
        _heading(
            "panorama",
            "Busque `drogas` e todos os quadros respondem. Notícias antigas sem data não contam.",
        ),
        Row(5, [news.number(metric) for metric in numbers]),
        Row(11, [timeline]),
        Row(19, [shown("visualization", MAP, "Mapa das notícias"), towns], widths=(30, 18)),
        Row(16, [topics, portals]),
        Row(17, [news.heat_map("Temas por dia", top("Tema", "topics", 20), days, articles)]),
        Row(24, [shown("search", LATEST_NEWS, "Últimas notícias")]),
    ]
    return _board(
        "panorama", "O que os portais publicaram: quanto, onde e sobre o quê.", NEWS, _CONTROLS, rows
    )


def stories() -> Json:
    security, events = Charts(NEWS, f"{_SECURITY} and ({IN_TRENDS})"), distinct("Ocorrências", "story_key")
    reach = security.table(
        "Ocorrências por alcance",
        [top("Ocorrência", "story_id", 50)],
        [
            distinct("Portais", "portal"),
            count("Notícias"),
            latest("Título mais recente", "title.keyword"),
            last_time("Última notícia", "@timestamp"),
            latest("Link", "url"),
        ],
        styles={
            "Ocorrência": {"width": 130},
            "Portais": {"width": 90},
            "Notícias": {"width": 90},
            "Última notícia": {"width": 150},
            "Link": {"width": 70},
        },
    )
    towns, topics = top("Município", "municipalities", 20), top("Tema", "topics", 20)
    by_day = over_time("Dia", "@timestamp", "1d")
    rows = [
        _heading(
            "ocorrencias", "Uma ocorrência reúne as notícias sobre um mesmo fato, com as republicações."
        ),
        Row(20, [reach]),
        Row(22, [security.heat_map("Ocorrências por tema e município", towns, topics, events)]),
        Row(12, [security.bars("Ocorrências noticiadas por dia", by_day, events)]),
        Row(22, [shown("search", SECURITY_NEWS, "Notícias de segurança pública")]),
    ]
    return _board("ocorrencias", "Os fatos de maior repercussão, e onde acontecem.", NEWS, _CONTROLS, rows)


def collection() -> Json:
    found, articles = Charts(DOWNLOADS), count("Notícias")
    timed, delay = Charts(DOWNLOADS, "delay_seconds: *"), median("Atraso mediano", "delay_seconds")
    when, portals = over_time("Coleta", "date_download"), top("Portal", "portal", 25)
    kinds = groups("Tipo", {"Notícias novas": "backfill: false", "Carga inicial": "backfill: true"})
    dated = groups("Data de publicação", {"Com data": _DATED, "Sem data": _UNDATED})
    waits = {
        "Até 1 min": "delay_seconds <= 60",
        "1 a 5 min": "delay_seconds > 60 and delay_seconds <= 300",
        "5 a 30 min": "delay_seconds > 300 and delay_seconds <= 1800",
        "30 min a 2 h": "delay_seconds > 1800 and delay_seconds <= 7200",
        "Mais de 2 h": "delay_seconds > 7200",
    }
    numbers = [
        found.number(count("Notícias coletadas")),
        found.number(count("Sem data de publicação", _UNDATED)),
        timed.number(delay),
        Charts(HEALTH).number(count("Portais com problema", "status: (failing or warning)")),
    ]
    shares = "bar_horizontal_percentage_stacked"
    per_portal = [
        found.bars("Notícias por portal", portals, articles),
        found.bars("Notícias com data de publicação, por portal", portals, articles, dated, shares),
    ]
    delays = [
        timed.bars("Atraso entre a publicação e a coleta", groups("Atraso", waits), articles),
        timed.bars("Atraso mediano ao longo do tempo", when, delay, series="line"),
    ]
    details = [
        articles,
        count("Com data", _DATED),
        count("Sem data", _UNDATED),
        delay,
        percentile("Atraso de 90% das notícias", "delay_seconds", 90),
    ]
    rows = [
        _heading(
            "coleta", "Se “Verificado em” tem mais de alguns minutos, a coleta parou: avise o operador."
        ),
        Row(5, numbers),
        Row(11, [found.bars("Notícias coletadas ao longo do tempo", when, articles, kinds)]),
        Row(18, [shown("search", PORTAL_HEALTH, "Situação dos portais")]),
        Row(20, per_portal),
        Row(12, delays),
        Row(18, [found.table("Todos os portais", [top("Portal", "portal", 1000)], details)]),
    ]
    description = "Se cada portal está sendo acompanhado, com data certa e sem atraso."
    return _board("coleta", description, DOWNLOADS, {"portal": "Portal"}, rows)


def _heading(here: str, hint: str) -> Row:
    links = [
        f"**{title}**" if name == here else f"[{title}](#/view/{object_id(name)})"
        for name, title in _TITLES.items()
    ]
    return Row(3, [text(f"{' · '.join(links)} — {hint}")])


def _board(name: str, description: str, view: str, controls: dict[str, str], rows: list[Row]) -> Json:
    return dashboard(name, _TITLES[name], description, view=view, controls=controls, rows=rows)
