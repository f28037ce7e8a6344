from ir.enrich.copies import is_same_text, wording_of
from tests.support.articles import make_article

NOTE = "A prefeitura informa que a ponte do bairro ficará fechada para obras até o fim do mês que vem."


def is_copy(one, other):
    return is_same_text(*(wording_of(make_article(maintext=text)) for text in (one, other)), 0.7)


def test_case_accents_and_punctuation_do_not_hide_a_copy():
    assert is_copy(NOTE, NOTE.upper().replace("É", "E").replace(" PARA ", ",\nPARA "))


def test_a_report_that_quotes_a_note_is_no_copy_of_it():
    report = " ".join(f"O morador da casa {number} reclama do desvio." for number in range(20))
    assert not is_copy(NOTE, f"{report} {NOTE}")


def test_a_form_filled_in_anew_is_no_copy():
    form = f"{NOTE} Quem acertou pode retirar o prêmio em qualquer agência do banco. Os números: "
    assert not is_copy(form + "4 18 22 35 41", form + "7 11 29 50 58")


def test_placeholders_are_not_copies_of_each_other():
    assert not is_copy("Assista ao vídeo.", "Assista ao vídeo.")
