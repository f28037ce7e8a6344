"""The three dashboards."""

from __future__ import annotations

from dashboards.kibana.charts import Charts
from dashboards.kibana.choices import choice_name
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
    total,
)
from dashboards.kibana.definitions.searches import (
    ALL_INCIDENTS,
    IN_TRENDS,
    LATEST_NEWS,
    MISSED,
    PORTAL_HEALTH,
)
from dashboards.kibana.definitions.views import DOWNLOADS, HEALTH, INCIDENTS, NEWS
from dashboards.kibana.layout import Row, dashboard, shown, text
from dashboards.kibana.objects import Json, object_id
from dashboards.kibana.state_map import INCIDENT_MAP, MAP, SUMS

_TITLES = {"panorama": "Panorama", "ocorrencias": "Ocorrências", "coleta": "Coleta"}
_CONTROLS = {
    "topics": "Tema",
    "municipalities": "Município",
    "portal": "Portal",
    "source_kind": "Tipo de fonte",
}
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
    reach = news.table(
        "Casos de maior repercussão",
        [top("Caso", "story_id", 50)],
        [
            distinct("Portais", "portal"),
            count("Notícias"),
            latest("Título mais recente", "title.keyword"),
            last_time("Última notícia", "@timestamp"),
            latest("Link", "url"),
        ],
        styles={
            "Caso": {"width": 130},
            "Portais": {"width": 90},
            "Notícias": {"width": 90},
            "Última notícia": {"width": 150},
            "Link": {"width": 70},
        },
    )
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
        Row(18, [reach]),
        Row(24, [shown("search", LATEST_NEWS, "Últimas notícias")]),
    ]
    return _board(
        "panorama", "O que os portais publicaram: quanto, onde e sobre o quê.", NEWS, _CONTROLS, rows
    )


def stories() -> Json:
    incidents, events = Charts(INCIDENTS), count("Ocorrências")
    figures = [events, *(total(label, field, 3 * (field == "drugs_kg")) for label, field in SUMS.items())]
    lacks = [count("Sem município", "not municipality: *"), count("Sem dia", "not date: *")]
    kinds = incidents.table("Por tipo", [top("Tipo", "kind", 30)], figures)
    regions = incidents.table("Por região (elas se sobrepõem)", [top("Região", "regions", 200)], figures)
    towns = incidents.table("Por município", [top("Município", "municipality", 1000)], figures)
    days = over_time("Dia", "@timestamp", "1d")
    rows = [
        _heading("ocorrencias", "Cada fato noticiado conta uma vez, no seu dia. Não é estatística oficial."),
        Row(5, [incidents.number(metric) for metric in figures + lacks], widths=(7, 6, 6, 6, 9, 7, 7)),
        Row(22, [shown("visualization", INCIDENT_MAP, "Mapa das ocorrências"), towns], widths=(26, 22)),
        Row(18, [kinds, regions]),
        Row(11, [incidents.bars("Ocorrências ao longo do tempo", days, events)]),
        Row(24, [shown("search", ALL_INCIDENTS, "Lista de ocorrências")]),
    ]
    description = "Os crimes e acidentes que a imprensa noticiou: quantos, onde e com que saldo."
    controls = {"regions": "Região", "kind": "Tipo", "municipality": "Município"}
    return _board("ocorrencias", description, INCIDENTS, controls, rows)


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
        Row(14, [shown("search", MISSED, "O que falta: notícias que o portal lista e não foram coletadas")]),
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
    choices = {choice_name(field): label for field, label in controls.items()}
    return dashboard(
        name,
        _TITLES[name],
        description,
        view=view,
        controls=choices,
        rows=rows,
        in_whole_days=view == INCIDENTS,
    )
