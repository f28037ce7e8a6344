from datetime import UTC, datetime, timedelta

import pytest

from atalaia.config.folder import default_config_dir
from ir.analysis.synonyms import parse_synonyms
from tests.support.articles import make_article
from tests.support.installation import fresh_engine
from tests.support.searching import store


@pytest.fixture(scope="session")
def now():
    return datetime(2026, 3, 20, 15, tzinfo=UTC)


@pytest.fixture(scope="module")
def library(engine_url, now):
    """A few articles under telling ids, searched with the shipped synonyms."""

    def article(key, title, text, hours, **fields):
        when = now - timedelta(hours=hours)
        fields = {"portal": "Gazeta do Norte", "date_publish": when} | fields
        return make_article(id=key, title=title, maintext=text, date_download=when, **fields)

    drugs = {"topics": ("drogas",), "security": True}
    bust = drugs | {"municipalities": ("Maringá",), "story_id": "bust"}
    report = "Duas prisões por tráfico de drogas ocorreram às 14:30 na BR-277. A porção custava R$ 5 cada."
    articles = [
        article("bust", "Prisões em Maringá", report, 3, **bust),
        article("copy", "Prisões em Maringá", report, 2, portal="Folha D'Oeste", copy_of="bust", **bust),
        article(
            "narco",
            "Narcotráfico avança",
            "A Polícia Militar achou entorpecentes perto da fronteira.",
            30,
            url="https://www.tribuna.example/n",
            portal="Tribuna",
            municipalities=("Foz do Iguaçu",),
            municipality_codes=("4108304",),
            **drugs,
        ),
        article(
            "theft",
            "Roubo assusta Londrina",
            "O carro do pai sumiu. A polícia ouviu um militar. Ficou na BR 369, km 277.",
            24 * 10,
            topics=("roubo_furto",),
            security=True,
            municipalities=("Londrina",),
        ),
        article("state", "Chuva no Pará", "O país acompanha a cheia.", 24 * 40),
        article("fair", "Feira 🎪 de <b>livros</b>", "Ingressos para os pais 🎪 & filhos.", 24 * 400),
        article("undated", "Cartilha antiga", "Tudo contra a droga.", 1, date_publish=None, backfill=True),
    ]
    synonyms = parse_synonyms((default_config_dir() / "synonyms.txt").read_text("utf-8"), "synonyms.txt")
    with fresh_engine(engine_url, synonyms=synonyms) as engine:
        store(engine, articles)
        yield engine
