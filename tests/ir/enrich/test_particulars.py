import pytest

from ir.enrich.particulars import agreement, disagreement, particulars_of
from tests.support.enrichment import enriched


def pair(one, other):
    return [particulars_of(enriched("Ocorrência", text)) for text in (one, other)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Foi na Rua Ipê.", "Foi na Avenida Brasil."),
        ("Foi no bairro Neva.", "Foi no Jardim Itália."),
        ("Foi na BR-277.", "Foi na PR 323."),
        ("Um homem de 34 anos.", "Um homem, 52 anos."),
        ("Foi nesta terça-feira.", "Foi no domingo."),
        ("Eram 820 kg.", "Eram 35 quilos."),
        ("Foi em Palotina. O corpo está no IML de Toledo.", "Foi em Toledo."),
    ],
)
def test_these_count_against_one_story(one, other):
    assert 0 < disagreement(*pair(one, other)) < 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Foi na Rua Ipê.", "Foi no bairro Neva."),
        ("Um homem de 34 anos.", "Um homem de 35 anos."),
        ("Foi na noite de domingo.", "Foi na madrugada desta segunda-feira."),
        ("Eram 1.180,5 kg.", "Era 1,2 tonelada."),
        ("Foi em Ibema. Ele morava em Corbélia.", "Ele vivia em Corbélia e morreu em Ibema."),
        ("Foi em Chapecó. O carro era de Curitiba.", "Foi em Chapecó."),
    ],
)
def test_these_do_not(one, other):
    assert disagreement(*pair(one, other)) == 1


def test_naming_the_same_morgue_does_not_join_two_towns():
    texts = (f"Foi em {town}. O corpo está no IML de Toledo." for town in ("Palotina", "Maripá"))
    assert disagreement(*pair(*texts)) == 0


def test_an_address_counts_in_favour_only_within_a_known_town():
    assert agreement(*pair("Foi na Rua Ipê, em Ibema.", "Foi em Ibema, na Rua Ipê.")) > 1
    assert agreement(*pair("Foi na Rua Ipê.", "Foi na Rua Ipê.")) == 1
