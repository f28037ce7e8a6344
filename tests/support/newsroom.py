"""A small archive whose tags and stories are given, so that the desk's tests do not depend on enrichment."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import lxml.html
from elasticsearch import helpers

from tests.support.articles import make_article

NOW = datetime.now(UTC).replace(microsecond=0)
MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>'


def report(title, text, hours_ago, **fields):
    when = NOW - timedelta(hours=hours_ago)
    given = {"portal": "Gazeta", "date_publish": when, "date_download": when + timedelta(minutes=2)}
    article = make_article(title=title, maintext=text, **given | fields)
    return replace(article, story_id=article.story_id or article.id, security=bool(article.topics))


_ON_THE_RIVER = "Agentes abordaram a embarcação no lago durante patrulhamento náutico, perto do porto."
BOAT = report(
    "Lancha com maconha é apreendida no lago",
    f"{_ON_THE_RIVER}\nHavia 300 quilos de maconha a bordo.",
    hours_ago=50,
    topics=("drogas",),
    topic_evidence={"drogas": ["maconha"]},
    municipalities=("Guaíra",),
    date_source="json_ld",
    version=2,
    date_modify=NOW,
)
BOAT_AT_FIRST = replace(BOAT, maintext=BOAT.maintext.replace("300", "200"), version=1, date_modify=None)
BOAT_COPY = report(
    "Apreensão no lago é destaque",
    BOAT.maintext,
    hours_ago=49,
    portal="Diário",
    topics=("drogas",),
    municipalities=("Guaíra",),
    story_id=BOAT.id,
    copy_of=BOAT.id,
)
BARGE = report(
    "Barco com cigarros é retido",
    f"{_ON_THE_RIVER} Havia caixas de cigarros a bordo.",
    hours_ago=3,
    portal="Diário",
    topics=("contrabando",),
    municipalities=("Foz do Iguaçu",),
)
GREENHOUSE = report(
    "Estufa de maconha é achada em sítio",
    "Vizinhos denunciaram o cultivo de maconha em uma chácara.",
    hours_ago=24 * 20,
    topics=("drogas",),
    municipalities=("Londrina",),
)
HOSTILE = report(
    f"=1+1 Zebra {MARKUP}",
    f"Uma zebra {MARKUP} fugiu.",
    hours_ago=5,
    id="an/imported id?",
    url="javascript:alert(3)",
    portal=f"Portal {MARKUP}",
    authors=(MARKUP,),
    description=MARKUP,
    topics=(MARKUP,),
    topic_evidence={MARKUP: [MARKUP]},
)
UNDATED = report("Biblioteca reabre", "A biblioteca reabriu.", hours_ago=1, date_publish=None, backfill=True)
FAIRS = [report(f"Feira chega à edição {n}", "A feira tem entrada gratuita.", 30 + n) for n in range(25)]
ARTICLES = [BOAT, BOAT_COPY, BARGE, GREENHOUSE, HOSTILE, UNDATED, *FAIRS]


def stock(engine):
    kinds = [("articles", article) for article in ARTICLES] + [("versions", BOAT_AT_FIRST)]
    actions = [{"_index": engine.alias(kind), "_id": a.id, "_source": a.to_document()} for kind, a in kinds]
    helpers.bulk(engine.client, actions, refresh=True)


def select(response, selector):
    return lxml.html.fromstring(response.text).cssselect(selector)


def texts(response, selector):
    return [" ".join(element.text_content().split()) for element in select(response, selector)]


def href(response, selector, text=""):
    return next(link.get("href") for link in select(response, selector) if text in link.text_content())
