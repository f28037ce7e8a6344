import subprocess
import sys
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from ir.enrich.particulars import particulars_of
from ir.enrich.pipeline import enrich
from tests.support.enrichment import ROOT, enriched, shipped_rules

PIECES = [
    "em ",
    "de ",
    "Castro",
    "Foz",
    " do Iguaçu",
    "(PR)",
    "morto a tiros",
    " Rua ",
    " 34 anos",
    "-",
    "\n",
]
TEXTS = st.lists(st.sampled_from([*PIECES, " domingo", "İ", "ß", "\ud800"]) | st.text(max_size=4)).map(
    "".join
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TEXTS, TEXTS)
def test_any_text_can_be_enriched(title, text):
    article = enriched(title, text, portal_city=title)
    assert 0 <= article.security_score <= 1
    assert len(article.municipalities) == len(article.municipality_codes) == len(article.location)
    assert particulars_of(article).scene or not article.municipalities


def test_enriching_again_replaces_tags_and_keeps_links():
    first = enriched("Incêndio em Londrina", story_id="story", copy_of="original")
    again = enrich(replace(first, title="Feira de livros"), shipped_rules())
    assert (again.security, again.topics, again.topic_evidence, again.municipalities) == (False, (), {}, ())
    assert (again.story_id, again.copy_of) == ("story", "original")
    assert again.rules_version == shipped_rules().version


def test_only_the_start_of_a_huge_text_is_read():
    assert enriched("Feira", "Palavra " * 1_000_000 + "em Londrina").municipalities == ()


def test_another_process_gives_the_same_keys_and_version_without_heavy_imports():
    code = (
        "import sys, ir.enrich.linking; from tests.support.enrichment import enriched;"
        "a = enriched('Furto de bezerros em Ibema'); print(a.link_keys, a.rules_version);"
        "assert not {'sklearn', 'scipy'} & set(sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    here = enriched("Furto de bezerros em Ibema")
    assert run.stdout.strip() == f"{here.link_keys} {here.rules_version}"
