# ruff: noqa: E501  (markup reads better unbroken)
import pytest

from tests.support.pages import STORY, P, read, story

REPORTED = [
    "A carga era da Grãos do Vale Ltda, CNPJ 00.000.000/0001-00, que não quis comentar.",
    "A nota saiu em nome de Grãos do Vale ME (CNPJ 00.000.000/0001-00).",
    "O SMS trazia um clique aqui que levava a uma página igual à do banco.",
    "O botão “clique aqui” instalava um programa espião.",
    "Clique aqui para resgatar os pontos, dizia o texto enviado aos clientes.",
    "O conselho do banco é simples: ative a senha do WhatsApp e desconfie de pedidos de dinheiro.",
    "Ative a confirmação em duas etapas no WhatsApp e não repasse o código.",
    "Compartilhe a localização do celular com alguém de confiança.",
    "Cadastre um e-mail de recuperação e baixe aplicativos só da loja oficial.",
    "Os golpistas mandavam sempre o mesmo convite: entre no nosso grupo e dobre o seu dinheiro.",
    "Uma publicação compartilhada por moradores mostra o caminhão em chamas.",
    "Também sumiu um cartão de crédito: a senha estava anotada no verso.",
    "A pista só foi liberada no fim da tarde, depois da limpeza do asfalto. Siga o nosso canal no WhatsApp.",
]
PITCHES = [
    "Participe do grupo de ofertas no WhatsApp e ganhe um brinde.",
    "Clique aqui para atualizar o seu cadastro.",
    "Envie sua senha para concluir a liberação.",
]


def lines_of(text, **context):
    return read(story(text=text), **context).maintext.split("\n")


def paragraphs(lines):
    return "".join(f"<p>{line}</p>" for line in lines)


@pytest.mark.parametrize("text", REPORTED)
@pytest.mark.parametrize("position", [0, 1, 3])
def test_report_of_a_fraud_is_kept_wherever_it_stands(text, position):
    lines = [*STORY[:position], text, *STORY[position:]]
    assert lines_of(paragraphs(lines)) == lines
    assert lines_of(paragraphs(lines), selectors={"maintext": "p"}) == lines


@pytest.mark.parametrize("text", [*PITCHES, "Faça um comentário no perfil e concorra a um carro."])
def test_wording_alone_deletes_no_paragraph(text):
    lines = [STORY[0], text, *STORY[1:]]
    assert lines_of(paragraphs(lines)) == lines
    assert lines_of(paragraphs(lines), selectors={"maintext": "p"}) == lines


@pytest.mark.parametrize("text", PITCHES)
@pytest.mark.parametrize(
    "markup",
    ["<p><b>{}</b></p>", "<p><em>{}</em></p>", '<p class="x">{}</p>', "<p>📲 {}</p>", '<p>{} <a href="/g">Ir</a></p>'],
)  # fmt: skip
def test_pitch_set_apart_by_its_markup_is_dropped(text, markup):
    assert lines_of(paragraphs(STORY[:1]) + markup.format(text) + paragraphs(STORY[1:])) == STORY


@pytest.mark.parametrize("text", PITCHES)
def test_pitch_before_or_after_the_story_is_dropped(text):
    markup = paragraphs([text, *STORY, text])
    assert lines_of(markup) == lines_of(markup, selectors={"maintext": "p"}) == STORY


@pytest.mark.parametrize("text", [*PITCHES, "Parabéns! Entre no nosso grupo do WhatsApp e retire o prêmio!"])
@pytest.mark.parametrize(
    "markup", ["<blockquote><p>{}</p></blockquote>", "<ul><li>{}</li></ul>", "<p>O texto era este:</p><p><i>{}</i></p>"]
)  # fmt: skip
def test_message_that_the_story_cites_is_kept(text, markup):
    assert lines_of(P + markup.format(text))[-1] == text


@pytest.mark.parametrize(
    "ending",
    [
        ["Rui Sá é advogado do motorista e disse que vai recorrer da multa."],
        ["As empresas autuadas são:", "Grãos do Vale Ltda, CNPJ 00.000.000/0001-00.", "Serra S/A, CNPJ 00.000.000/0002-00."],
    ],
)  # fmt: skip
def test_ending_that_resembles_a_biography_or_an_imprint_is_kept(ending):
    lines = [*STORY, *ending]
    assert read(story("Por Ana Lima", paragraphs(lines))).maintext.split("\n") == lines
