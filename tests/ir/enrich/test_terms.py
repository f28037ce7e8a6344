import pytest

from ir.enrich.terms import TermFinder, parse_term
from ir.enrich.words import tokenize


def found(term, text):
    tokens = tokenize(text)
    finder = TermFinder([parse_term(term, {"veiculo": frozenset({"carro", "moto"})})])
    return [" ".join(tokens[start:end]) for _, start, end in finder.find(tokens)]


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        ("arma de fogo", "Duas ARMAS de fogo e uma arma branca", ["ARMAS de fogo"]),
        ("prisão", "prisoes", ["prisoes"]),
        ("policial civil", "policiais civis", ["policiais civis"]),
        ("cadáver", "cadáveres", ["cadáveres"]),
        ("arma", "armação do armário", []),
        ("assalt*", "assaltantes no asfalto", ["assaltantes"]),
        ("morto | morta a tiros", "morta a tiro", ["morta a tiro"]),
        ("ex-marido", "o ex marido, ex-marido", ["ex marido", "ex marido"]),
        ("BR-277", "na BR 277 e na BR277", ["BR 277", "BR 277"]),
        ("NUM tiros", "levou 12 tiros", ["12 tiros"]),
        ("$veiculo ... capotou", "a moto azul capotou", ["moto azul capotou"]),
        ("carro…capotou", "o carro capotou", ["carro capotou"]),
        ("carro ... capotou", "Viu o carro. Outro capotou", []),
        ("carro ... capotou", "carro um dois três quatro cinco seis capotou", []),
        ("carro ... de fogo", "carro de som e de fogo", ["carro de som e de fogo"]),
    ],
)
def test_a_term_matches_what_it_says(term, text, expected):
    assert found(term, text) == expected
