import unicodedata
from pathlib import Path

import pytest

from ir.enrich.options import EnrichOptions
from ir.enrich.rules import load_rules
from tests.support.enrichment import enriched, shipped_rules

LINES = (Path(__file__).parent / "topic-cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if not line.startswith("#")]
SLUGS = """homicidio drogas roubo_furto armas violencia_mulher crime_sexual crime_organizado sistema_prisional
acao_policial transito incendio_desastre golpe_fraude corrupcao contrabando desaparecimento protesto"""


@pytest.mark.parametrize(("labels", "title", "text"), CASES, ids=[case[1] for case in CASES])
def test_local_news_gets_its_topics(labels, title, text):
    article = enriched(title, text)
    assert (article.security, set(article.topics)) == (
        labels != "none",
        set(labels.split()) - {"none", "security"},
    )
    assert article.security == (article.security_score >= 0.5)


def test_the_shipped_topics_have_labels():
    labels = shipped_rules().topic_labels
    assert list(labels) == SLUGS.split()
    assert labels["homicidio"] == "Homicídio"


def test_a_tag_keeps_the_words_that_explain_it():
    article = enriched("Homem é morto a tiros", "A polícia investiga o homicídio.")
    assert article.topic_evidence["homicidio"][0] == "morto a tiros"
    assert "homicídio" in article.topic_evidence["homicidio"]


@pytest.mark.parametrize(
    "title",
    ["INCÊNDIOS NO CENTRO", "incendio no centro", unicodedata.normalize("NFD", "Incêndio"), "In\u00adcêndio"],
)
def test_spelling_does_not_matter(title):
    assert enriched(title).topics == ("incendio_desastre",)


def test_a_mention_far_down_a_long_text_is_not_its_subject():
    text = "A feira reúne expositores de toda a região na praça. " * 40 + "Em 2010, houve ali um incêndio."
    assert not enriched("Feira chega à décima edição", text).security


def test_the_description_stands_in_for_a_missing_body():
    article = enriched("Veja o vídeo", description="Ladrões assaltam farmácia e são presos em Cambé.")
    assert (article.topics, article.municipalities) == (("roubo_furto",), ("Cambé",))


@pytest.mark.parametrize("is_security", [True, False])
def test_an_admin_adds_a_topic(is_security):
    text = f"topics:\n  pesca:\n    label: Pesca\n    security: {is_security}\n    strong: [pesca predatória]"
    article = enriched("Pesca predatória cresce no rio", rules=load_rules(text, "t", EnrichOptions()))
    assert (article.topics, article.security) == (("pesca",), is_security)
