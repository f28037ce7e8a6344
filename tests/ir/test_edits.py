import pytest
from hypothesis import given
from hypothesis import strategies as st

from ir.edits import may_change_meaning

OPENING = "A reportagem ouviu os moradores do bairro. "


def is_material(before, after):
    """The same answer for a headline and for a sentence in a text."""
    (answer,) = {may_change_meaning(start + before, start + after) for start in ("", OPENING)}
    return answer


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Desvio de 2 milhões", "Desvio de 2 bilhões"),
        ("Desvio de 2 mil reais", "Desvio de 2 milhões de reais"),
        ("Desvio de R$ 1.500", "Desvio de R$ 1,500"),
        ("Desvio de R$ 300", "Desvio de US$ 300"),
        ("Roubos sobem 15", "Roubos sobem 15%"),
        ("Fez 3 graus", "Fez -3 graus"),
        ("Levava 20 g de cocaína", "Levava 20 kg de cocaína"),
        ("A busca foi legal", "A busca foi ilegal"),
        ("A carga era regular", "A carga era irregular"),
        ("O motorista estava armado", "O motorista estava desarmado"),
        ("Houve vinte feridos", "Houve trinta feridos"),
        ("Houve sessenta feridos", "Houve setenta feridos"),
        ("Foram três presos", "Foram treze presos"),
        ("O réu foi condenado", "O réu foi absolvido"),
        ("O pedido foi deferido", "O pedido foi indeferido"),
        ("O delegado foi indicado", "O delegado foi indiciado"),
        ("A juíza ratificou a prisão", "A juíza retificou a prisão"),
        ("Ele delatou o crime", "Ele relatou o crime"),
        ("Tentou furar o pneu", "Tentou furtar o pneu"),
        ("Eles voaram ontem", "Eles votaram ontem"),
        ("O vereador é casado", "O vereador é cassado"),
        ("O jovem aprendeu a lição", "O jovem apreendeu a lição"),
        ("Tereza foi presa", "Teresa foi presa"),
        ("Prefeito desviou a verba?", "Prefeito desviou a verba"),
        ("Saiu com ferimentos", "Saiu sem ferimentos"),
        ("Ele confessou", "Ele teria confessado"),
        ("Ele é o suposto autor", "Ele é o autor"),
        ("Ele reagiu", "Ele não reagiu"),
        ("O motorista fugiu", "A motorista fugiu"),
        ("Polícia prende suspeito", "Polícia prende suspeitos"),
        ("Ele foi preso", "Ele será preso"),
        ("Policial mata suspeito", "Suspeito mata policial"),
        ("Ação da PM em Toledo", "Ação da PF em Toledo"),
        ("A vítima é Mário Souza", "A vítima é Mário Sousa"),
        ("A criança estava com a avó", "A criança estava com o avô"),
        ("Avó é presa", "Avô é presa"),
        ("João morreu. Pedro fugiu.", "Pedro morreu. João fugiu."),
    ],
)
def test_an_edit_that_may_change_the_meaning_counts_in_either_direction(before, after):
    assert is_material(before, after) and is_material(after, before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("A policia chegou, e saiu", "A POLÍCIA chegou e saiu!"),
        ("Foi em maringa", "Foi em Maringá"),
        ("Fugiu da abordajem", "Fugiu da abordagem"),
        ("Foi para a prizão", "Foi para a prisão"),
        ("Policia prende o suspieto", "Polícia prende o suspeito"),
        ("Houve uma operassão", "Houve uma operação"),
        ("Saiu da da delegacia", "Saiu da delegacia"),
        ("Segundo polícia, ele fugiu", "Segundo a polícia, ele fugiu"),
        ("Polícia chegou", "A polícia chegou"),
        ("Chamou apolícia", "Chamou a polícia"),
        ("Um morreu. Dois fugiram.", "Dois fugiram.\n\nUm morreu."),
    ],
)
def test_copy_editing_does_not_count(before, after):
    assert not is_material(before, after)


def test_a_long_text_is_compared_only_where_it_changed():
    text = " ".join(f"A equipe {number} chegou ao local da abordagem." for number in range(5000))
    assert not may_change_meaning(f"{text} Foi para a prizão.", f"{text} Foi para a prisão.")
    assert may_change_meaning(text, text.replace("chegou", "voltou"))


@given(st.text(), st.text(), st.integers(0, 999))
def test_whatever_the_text_a_new_figure_counts_and_spacing_does_not(before, after, figure):
    assert may_change_meaning(f"{before} {figure} {after}", f"{before} {figure + 1} {after}")
    assert not may_change_meaning(f"{before} {after}", f" {before}  {after}\n")
