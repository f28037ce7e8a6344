import csv
import random
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ir.analysis.settings import analysis_settings
from ir.analysis.words import fold
from tests.support.installation import fresh_engine

PAIRS = [
    (row["a"], row["b"], row["expected"] == "match")
    for table in sorted(Path(__file__).parent.glob("*.tsv"))
    for row in csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t")
]

ALIKE = """
projétil/projéteis míssil/mísseis lei/leis mês/meses país/países mãe/mães árvore/árvores van/vans gás/gases
freguês/fregueses juiz/juízes táxi/táxis júri/júris herói/heróis farol/faróis hotel/hotéis cidadão/cidadãos
capitão/capitães órgão/órgãos rapaz/rapazes motor/motores azul/azuis gol/gols item/itens irmã/irmãs UPA/UPAs
base/bases crise/crises classe/classes hipótese/hipóteses UTI/UTIs BO/BOs coronel/coronéis canil/canis
morto/mortas ferido/feridas detento/detenta agressor/agressora idoso/idosas menino/menina
d'Oeste/d’oeste 1º/1°
"""
APART = """
porto/porta bolso/bolsa ponto/ponte tiro/tira mato/mata mãe/mão mal/mais caos/cão civil/cível UTI/útil
polícia/policial pai/país preso/preço deus/deu dose/dos Paulo/Paula
"""


@pytest.fixture(scope="module")
def stems(engine_url):
    with fresh_engine(engine_url) as engine:

        def analyze(text, analyzer="pt"):
            body = {"analyzer": analyzer, "text": text}
            reply = engine.client.indices.analyze(index=engine.alias("articles"), body=body)
            return [token["token"] for token in reply["tokens"]]

        yield analyze


def test_words_match_or_differ_as_listed(stems):
    more = [(*pair.split("/"), words is ALIKE) for words in (ALIKE, APART) for pair in words.split()]
    assert [(a, b) for a, b, alike in PAIRS + more if (stems(a) == stems(b)) != alike] == []


def test_decomposed_accents_and_soft_hyphens_change_nothing(stems):
    text = "PARÁ Pará país prisões Iguaçu homicídio"
    assert stems(unicodedata.normalize("NFD", text).replace("homi", "homi\u00ad")) == stems(text)


def test_the_exact_analyzer_ignores_only_accents_and_case(stems):
    assert stems("PRISÕES de Maringá", "pt_exact") == ["prisoes", "de", "maringa"]


PLURALS = {"a": "as", "e": "es", "o": "os", "ão": "ões", "al": "ais", "ol": "óis", "em": "ens", "or": "ores"}


@settings(max_examples=30)
@given(st.from_regex(r"([bdfglnrtv][aeiou]){2,3}[bdfglnrtv]", fullmatch=True))
def test_any_regular_plural_meets_its_singular(stems, root):
    endings = PLURALS | {"il": "is", "az": "azes", "ês": "eses", "i": "is"}
    assert stems(" ".join(root + e for e in endings)) == stems(" ".join(root + e for e in endings.values()))


def test_words_are_stemmed_alike_when_indexed_and_when_searched(stems):
    chance = random.Random(1)
    listed = [word for a, b, _ in PAIRS for word in (a, b)] + (ALIKE + APART).replace("/", " ").split()
    invented = ["".join(chance.choices("aeiousslnrzt", k=chance.randint(1, 7))) for _ in range(5000)]
    text = " ".join(word for word in listed + invented if fold(word) not in ("pai", "pais", "paises"))
    assert stems(text, "pt_search") == stems(text)


def test_the_search_analyzer_does_not_reverse_words():
    """Elasticsearch would apply its patterns, and not the reversal, to a prefix such as sequest*."""
    assert "reverse" not in analysis_settings(())["analyzer"]["pt_search"]["filter"]
