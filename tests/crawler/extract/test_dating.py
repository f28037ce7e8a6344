# ruff: noqa: E501  (markup reads better unbroken)
import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.extract.date_text import read_dates, read_instant, read_stamp
from crawler.portal import DEFAULT_TIMEZONE
from tests.support.pages import NOW, PUBLISHED, TITLE, P, cards, document, read, story

SEEDED = settings(derandomize=True, deadline=None, max_examples=150, database=None)
MONTHS = "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro"


def meta(value, name="article:published_time"):
    return f'<meta property="{name}" content="{value}">'


@pytest.mark.parametrize(
    "line",
    [
        "05/12/2025 14:30", "5/12/25 às 14h30", "05-12-2025 14:30:00", "05.12.2025 | 14h30min", "2025-12-05 14:30",
        "05/12/2025 - 14:30hs", "05/12/2025, às 14:30 horas", "14:30 05/12/2025", "às 14h30 de 05/12/2025",
        "Sexta-feira, 5 de Dezembro de 2025 - 14:30", "5 DE DEZEMBRO DE 2025 ÀS 14H30", "05 dez 2025 - 14h30",
        "5.dez.2025 às 14h30", "05/dez/25 14:30", "5 de dez. de 2025, 14:30", "5 dezembro, 2025 2:30 PM",
        "dezembro 5, 2025 at 2:30 pm", "Dec 5th, 2025 14:30", "05/12/2025 (sexta-feira) 14h30", "05/12 às 14h30",
        "5 de dezembro às 14:30", "Curitiba, 05/12/2025 14:30", "Data: 05/12/2025 Hora: 14:30", "05 | 12 | 2025 14:30",
        "Publicado em: 05/12/2025 14:30 | Atualizado em: 06/12/2025 08:00", "05/12/2025 14h30 • atualizado há 3 dias",
        "Última atualização 06/12/2025 08:00 - Postado em 05/12/2025 14:30", "Publicado em 05/12/2025 às 14:30.",
        "<span>05/12/2025</span><span>14:30</span>", "<p>Atualizado em</p><p>06/12/2025</p><p>Publicado em</p><p>05/12/2025 14:30</p>",
        "Por Rita Almeida em 05/12/2025 14:30", "05/12/2025 14:30 - 3 min de leitura - 120 visualizações",
        "Notícia publicada na sexta-feira, dia 5 de dezembro de 2025, às 14h30", "05/12/2025 ás 14:30",
        "05/12/2025 14:30 (horário de Brasília)", "Fonte: assessoria de imprensa da prefeitura municipal | 05/12/2025 14:30",
        "05 de 12 de 2025 às 14:30", "05/12/2025 às 14h:30m", "05/12/2025 - 14.30h", "05/12/2025 @ 14:30",
    ],
)  # fmt: skip
def test_spellings_of_one_minute(line):
    found = read(story(line))
    assert (found.date_publish, found.date_precision, found.date_source) == (PUBLISHED, "minute", "text")
    assert found.maintext.count("\n") == 2


@pytest.mark.parametrize(
    ("line", "when", "precision"),
    [
        ("1º de dezembro de 2025", "2025-12-01T00:00", "day"),
        ("05/12/25", "2025-12-05T00:00", "day"),
        ("05/12/2025 às 14h", "2025-12-05T14:00", "hour"),
        ("há 25 minutos", "2025-12-20T09:35", "minute"),
        ("Publicado há uma hora", "2025-12-20T09:00", "hour"),
        ("há 2 horas e 10 minutos", "2025-12-20T07:50", "minute"),
        ("3 dias atrás", "2025-12-17T10:00", "day"),
        ("Há 2h", "2025-12-20T08:00", "hour"),
        ("há 1 semana", "2025-12-13T10:00", "day"),
        ("Ontem às 22h15", "2025-12-19T22:15", "minute"),
        ("Hoje, 08:05", "2025-12-20T08:05", "minute"),
        ("28/12 às 09h00", "2024-12-28T09:00", "minute"),
        ("Atualizado em 05/12/2025 14:30", "2025-12-05T14:30", "minute"),
        ("Publicado há 2 dias - Atualizado em 19/12/2025 14:30", "2025-12-18T10:00", "day"),
        ("20/12/2025 12:55", "2025-12-20T00:00", "day"),
    ],
)
def test_coarse_and_relative_dates(line, when, precision):
    found = read(story(line))
    assert (found.date_publish.isoformat(), found.date_precision) == (f"{when}:00-03:00", precision)


@pytest.mark.parametrize(
    "page",
    [
        story(),
        story(top="<div>Curitiba, 19 de dezembro de 2025</div>"),
        story(top="<header><time datetime='2025-12-19T10:00'>19/12/2025</time></header>"),
        story(above="<div>Sábado, 20 de dezembro de 2025</div>"),
        story("<h2>Obras vão até 18 de dezembro de 2025</h2>"),
        story("Feira acontece em 18/12/2025"),
        story(text=f"{P}<p>Data: 18/12/2025</p>"),
        story(after="<h3>Comentários</h3><div>Ana <time datetime='2025-12-19T10:00'>19/12/2025</time></div>"),
        story(
            after=cards(
                '<div><a href="{href}">{title}</a><time datetime="2025-12-19">19/12/2025</time></div>'
            )
        ),
        story(after=cards('<p>19/12/2025</p><p><a href="{href}">{title}</a></p>')),
        story(cards('<div><a href="{href}">{title}</a><p>Publicado em 19/12/2025</p></div>')),
        story(head=meta("0000-00-00 00:00:00") + meta("1970-01-01T00:00:00Z", "datePublished")),
        story(head=meta("2031-01-01T10:00:00Z")),
        story(head=meta(NOW.isoformat(), "date")),
        story("31/02/2025"),
    ],
)
def test_other_dates_on_the_page_are_never_taken(page):
    assert read(page).date_publish is None


@pytest.mark.parametrize(
    ("stamp", "line"),
    [
        ("2025-12-05T17:30:00Z", ""), ("2025-12-05T17:30:00.000+0000", ""), ("2025-12-05 14:30:00", ""),
        ("2025-12-05T14:30:00-0300", ""), ("Fri, 05 Dec 2025 17:30:00 GMT", ""), ("1764955800", ""),
        ("Fri, 05 Dec 2025 14:30:00 -0300", ""), ("05/12/2025 14:30", ""), ("2025-12-05BRT14:30:00", ""),
        ("2025-12-05T14:30:00+00:00", "05/12/2025 14h30"), ("2025-12-05T17:30:00Z", "05/12/2025"),
        ("2025-12-05T17:30:00Z", "Atualizado em 06/12/2025 09h00"), ("2025-12-05T17:30:00Z", "há 2 semanas"),
        ("2025-12-05T13:30:00-04:00", "05/12/2025 13h30"), ("2025-12-05", "05/12/2025 14h30"),
        ("2025-12-08T09:00:00-03:00", "Publicado em 05/12/2025 14h30"), ("2025-05-12T14:30:00", "05/12/2025 14h30"),
        ("2025-12-05T11:30:00Z", "05/12/2025 14h30"),
    ],
)  # fmt: skip
def test_metadata_is_weighed_against_the_visible_line(stamp, line):
    assert read(story(line, head=meta(stamp))).date_publish == PUBLISHED


MIDNIGHT_UTC = "2025-12-06T00:00:00Z"
NINE_PM = datetime.fromisoformat(MIDNIGHT_UTC)


@pytest.mark.parametrize(
    ("line", "head", "context"),
    [
        ("05/12/2025 21:00", "", {}),
        ("5 de dezembro de 2025", "", {}),
        ("05/12/2025 às 21h", "", {}),
        ("5 de dezembro às 21:00", "", {}),
        ("05/12/2025 20:00", "", {}),
        ("há 5 horas", "", {"fetched_at": NINE_PM + timedelta(minutes=320)}),
        ("Ontem", "", {"fetched_at": NINE_PM + timedelta(hours=12)}),
        ("", "", {"fetched_at": NINE_PM + timedelta(minutes=5)}),
        ("", "", {"feed_date": NINE_PM}),
        ("há 2 semanas", "", {"feed_date": NINE_PM}),
        ("", "", {"url": "https://serra.example/2025/12/05/caminhao/"}),
        ("", meta("2025-12-05T21:00:00-03:00", "pubdate"), {}),
        ("", meta("2025-12-06T00:41:07Z", "article:modified_time"), {}),
    ],
)
def test_midnight_utc_is_nine_at_night_when_anything_bears_that_out(line, head, context):
    found = read(story(line, head=meta(MIDNIGHT_UTC) + head), **context)
    assert (found.date_publish, found.date_precision) == (NINE_PM, "minute")


@pytest.mark.parametrize(
    ("line", "head", "context"),
    [
        ("", "", {}),
        ("06/12/2025", "", {}),
        ("06/12/2025", "", {"feed_date": NINE_PM}),
        ("", "", {"feed_date": NINE_PM, "url": "https://serra.example/2025/12/06/caminhao/"}),
        ("há 15 dias", "", {}),
        ("", meta(MIDNIGHT_UTC, "pubdate") + meta(MIDNIGHT_UTC, "article:modified_time"), {}),
        ("", meta("2025-12-06T15:00:00Z", "article:modified_time"), {}),
    ],
)
def test_midnight_utc_is_otherwise_only_a_day(line, head, context):
    found = read(story(line, head=meta(MIDNIGHT_UTC) + head), **context)
    assert (found.date_publish.isoformat(), found.date_precision) == ("2025-12-06T00:00:00-03:00", "day")


def test_a_feeds_midnight_utc_gives_way_to_that_day_in_the_address():
    found = read(story(), feed_date=NINE_PM, url="https://serra.example/2025/12/06/caminhao/")
    assert (found.date_publish.isoformat(), found.date_precision) == ("2025-12-06T00:00:00-03:00", "day")


@pytest.mark.parametrize(("line", "precision"), [("05/12/2025", "minute"), ("", "day")])
def test_a_selected_midnight_is_weighed_like_any_other(line, precision):
    found = read(story(line, head=meta(MIDNIGHT_UTC)), selectors={"date_publish": "meta[property$=_time]"})
    assert (found.date_precision, found.date_source) == (precision, "selector")
    assert (found.date_publish == NINE_PM) == (precision == "minute")


def test_json_ld_is_read_from_a_graph_and_even_when_broken():
    graph = {
        "@graph": [
            {"@type": ["NewsArticle"], "datePublished": PUBLISHED.isoformat(), "dateModified": "2025-12-09"}
        ]
    }
    broken = (
        f'{{"@type": "NewsArticle", "headline": "Diz "não"", "datePublished": "{PUBLISHED.isoformat()}"}}'
    )
    for data in (json.dumps(graph), broken):
        found = read(story(head=f'<script type="application/ld+json">{data}</script>'))
        assert (found.date_publish, found.date_source) == (PUBLISHED, "json_ld")


def test_feed_fills_in_and_sharpens_but_does_not_overrule():
    for line in ("", "05/12/2025", "há 2 semanas"):
        found = read(story(line), feed_date=PUBLISHED)
        assert (found.date_publish, found.date_source) == (PUBLISHED, "feed")
    assert read(story("05/12/2025 14:30"), feed_date=NOW).date_publish == PUBLISHED


def test_address_gives_a_day_only_when_it_holds_a_whole_one():
    found = read(story(), url="https://serra.example/2025/12/05/caminhao/")
    assert (found.date_publish.date(), found.date_source, found.date_precision) == (
        PUBLISHED.date(),
        "url",
        "day",
    )
    assert read(story(), url="https://serra.example/2025/12/caminhao/").date_publish is None


def test_visible_time_is_in_the_portals_zone():
    assert read(story("05/12/2025 13:30"), timezone=ZoneInfo("America/Manaus")).date_publish == PUBLISHED


def test_date_above_the_headline_or_below_the_text_counts():
    assert read(story(above="<span>Polícia - 05/12/2025 14:30</span>")).date_publish == PUBLISHED
    assert read(story(after="<div>05/12/2025 14:30</div>")).date_publish == PUBLISHED
    today = read(story(above="<span>20/12/2025 08:10</span>"))
    assert today.date_publish == NOW - timedelta(minutes=110)
    bare = read(document(f"<h1>{TITLE}</h1><p>05/12/2025 14:30</p>{P}", top=""))
    assert bare.date_publish == PUBLISHED


@SEEDED
@given(
    st.datetimes(datetime.fromisoformat("2019-03-01"), datetime.fromisoformat("2025-12-01")),
    st.sampled_from(
        ["%d/%m/%Y %H:%M", "%d.%m.%y às %Hh%M", "%d de {long} de %Y, %Hh%M", "%H:%M - %d {short} %Y"]
    ),
)
def test_any_written_minute_is_read_back(when, spelling):
    month = MONTHS.split()[when.month - 1]
    [moment] = read_dates(when.strftime(spelling).format(long=month, short=month[:3]), DEFAULT_TIMEZONE, NOW)
    assert moment.when == when.replace(second=0, microsecond=0, tzinfo=DEFAULT_TIMEZONE)


PARTS = [
    "0",
    "05",
    "31",
    "99",
    "2025",
    "9999",
    "/",
    "-",
    ":",
    "h",
    " ",
    "T",
    "Z",
    "+",
    " de ",
    "dez",
    "há ",
    "anos",
    "º",
    "٣",
]


@SEEDED
@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join) | st.text(max_size=40))
def test_garbage_gives_nothing_or_an_aware_date(text):
    moments = [*read_dates(text, DEFAULT_TIMEZONE, NOW), read_stamp(text, DEFAULT_TIMEZONE, NOW)]
    assert all(moment is None or moment.when.utcoffset() is not None for moment in moments)


@pytest.mark.parametrize(
    ("text", "instant"),
    [
        ("\n 2026-12-05T17:30:00Z ", "2026-12-05T17:30:00+00:00"),
        ("20261205T173000Z", "2026-12-05T17:30:00+00:00"),
        ("2026-12-05", "2026-12-05T00:00:00-03:00"),
        ("Sat, 05 Dec 2026 00:00:00 GMT", "2026-12-05T00:00:00+00:00"),
        ("2026-12-05 00:00:00 +0000", "2026-12-05T00:00:00+00:00"),
        ("Sat, 5 Dec 26 12:30:00 EST", "2026-12-05T12:30:00-05:00"),
        ("Sáb, 05 Dez 2026 14:30:00 BRT", "2026-12-05T14:30:00-03:00"),
        ("05/12/2026 2:30 PM", "2026-12-05T14:30:00-03:00"),
        ("05/12/2026 17:30:10 +0000", "2026-12-05T17:30:10+00:00"),
        ("5 de março de 2026, às 14h30", "2026-03-05T14:30:00-03:00"),
        ("Sat Dec  5 14:30:00 2026", "2026-12-05T14:30:00-03:00"),
        ("Sat Dec 05 14:30:00 BRT 2026", "2026-12-05T14:30:00-03:00"),
        ("Sat Dec 05 13:30:00 -04 2026", "2026-12-05T13:30:00-04:00"),
        ("Sat Dec 05 17:30:00 +0000 2026", "2026-12-05T17:30:00+00:00"),
        ("2026-12-05T17:30:00Z[UTC]", "2026-12-05T17:30:00+00:00"),
        ("2026-12-05T13:30-04:00[America/Manaus]", "2026-12-05T13:30:00-04:00"),
        ("Sat, 05 Dec 2026 17:30:00 Etc/UTC", "2026-12-05T17:30:00+00:00"),
        ("2026-12-05 12:30:00 AM", "2026-12-05T00:30:00-03:00"),
        ("2026-12-05 12:30:00 PM", "2026-12-05T12:30:00-03:00"),
        ("2026-12-05 02:30:00 p.m.", "2026-12-05T14:30:00-03:00"),
        ("1970-01-01T00:00:00Z", None),
        ("há 2 horas", None),
        ("5 de dezembro", None),
        (None, None),
    ],
)
def test_a_feeds_date_is_read_as_a_pages_is(text, instant):
    found = read_instant(text, DEFAULT_TIMEZONE)
    assert (found and found.isoformat()) == instant


@pytest.mark.parametrize("is_edit", [False, True])
def test_the_shown_date_and_the_feeds_outweigh_a_stamp_left_in_the_theme(is_edit):
    old = "2019-03-01T10:00:00-03:00"
    head = meta(old) + (meta(PUBLISHED.isoformat(), "article:modified_time") if is_edit else "")
    found = read(story("05/12/2025 14:30", head=head), feed_date=PUBLISHED)
    assert found.date_publish == (datetime.fromisoformat(old) if is_edit else PUBLISHED)
