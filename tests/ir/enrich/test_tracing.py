from datetime import UTC, datetime

import pytest

from ir.enrich.tracing import with_traced_towns
from ir.indices import ensure_indices
from tests.support.enrichment import enriched, shipped_rules

PUBLISHED = datetime(2026, 11, 18, 15, tzinfo=UTC)


def works(where, **fields):
    return enriched("Prefeitura asfalta ruas", f"As obras começam na segunda no {where}.", **fields)


def shooting(where="bairro Vento Sul", **fields):
    text = f"Um homem de 30 anos foi morto a tiros na noite de ontem no {where}."
    return enriched("Homem é morto a tiros", text, date_publish=PUBLISHED, **fields)


def traced(engine, *batch):
    return with_traced_towns(engine, batch, shipped_rules())[0]


def store(engine, *articles):
    for article in articles:
        engine.client.index(index=engine.alias("articles"), id=article.id, body=article.to_document())
    engine.client.indices.refresh(index=engine.alias("articles"))


@pytest.fixture
def engine(engine):
    ensure_indices(engine, [])
    return engine


@pytest.mark.parametrize(
    ("where", "pairs"),
    [
        ("bairro Vento Sul, em Ibaiti", ("vento sul|Ibaiti",)),
        ("Jd. Vento Sul, zona norte de Ibaiti", ("vento sul|Ibaiti",)),
        ("distrito de Campinhos, no interior de Ibaiti", ("campinhos|Ibaiti",)),
        ("bairro Vento Sul, e depois em Ibaiti", ()),
        ("Centro, em Ibaiti", ()),
        ("bairro Vento Sul, em Joinville (SC), disse o prefeito de Ibaiti", ()),
    ],
)
def test_any_article_may_say_where_a_locality_is(where, pairs):
    assert works(where).localities == pairs


def test_the_archive_gives_the_town_as_a_guess(engine):
    assert traced(engine, shooting()).facts.municipality is None
    store(engine, works("Jardim Vento Sul, em Ibaiti"), works("bairro Vento Sul II, em Irati"))
    article = traced(engine, shooting())
    assert (article.facts.municipality, article.facts.guessed) == ("Ibaiti", ("municipality",))
    assert "outras notícias" in article.facts.evidence["municipality"]
    assert (article.municipalities, article.municipality_codes) == (("Ibaiti",), ("4109708",))
    assert len(article.location) == 1


def test_the_same_batch_counts_too(engine):
    assert traced(engine, shooting(), works("bairro Vento Sul, em Ibaiti")).facts.municipality == "Ibaiti"


def test_a_name_that_several_towns_have_is_not_traced(engine):
    names = (
        "Vento Sul, em Ibaiti",
        "Vento Sul, em Irati",
        "Primavera, em Ibaiti",
        "São Zeferino, em Ibaiti",
    )
    store(engine, *(works(f"bairro {name}") for name in names))
    for name in ("Vento Sul", "Primavera", "São Zeferino"):
        assert traced(engine, shooting(f"bairro {name}")).facts.municipality is None


def test_a_stated_town_stands_and_a_guessed_one_needs_two_articles_against_it(engine):
    stated, guessed = shooting("bairro Vento Sul, em Irati"), shooting(portal_city="Toledo")
    store(engine, first := works("bairro Vento Sul, em Ibaiti"))
    store(engine, works("bairro Vento Sul, em Ibaiti", copy_of=first.id))
    assert traced(engine, guessed) == guessed
    store(engine, works("bairro Vento Sul, em Ibaiti"))
    assert traced(engine, guessed).municipalities == ("Ibaiti",)
    assert traced(engine, stated) == stated
