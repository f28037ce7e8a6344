"""The config readers' complaints, as the desk shows them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from dashboards.desk.administration.contract import Refusal
from ir.errors import InputError

_QUOTED = r"""('.*?'|".*?")"""
_LIKE = "Escreva como https://portal.example/."
# What a complaint says, and its translation. The first that is found in it counts.
_COMPLAINTS = (
    (r"^(O Atalaia não|Este endereço) .*", r"\g<0>"),  # the desk's own objection to a row
    # Tables
    (r"is a workbook", "Não foi possível ler esta planilha. Salve-a como XLSX ou CSV."),
    (r"has several sheets \((.*)\)", r"A planilha tem várias abas (\1). Deixe só uma, ou salve-a como CSV."),
    (
        r"larger than the limit|past its limit|and the limit is|too large",
        "O arquivo passa do limite de tamanho.",
    ),
    (r"has no web address|lists no portal", "Não há nenhum endereço de portal neste arquivo."),
    (r"lists no town", "Não há nenhum município neste arquivo."),
    (r"has no column", "Escolha uma das colunas do arquivo."),
    (r"this is not CSV|a quote is opened", "Há aspas abertas e não fechadas."),
    (r"OPML|Hjson|base_urls", "O arquivo está incompleto, ou não é uma lista de portais."),
    # Portals
    (r"it has no address", "Falta o endereço."),
    (rf"{_QUOTED} is not the address of a feed", r"\1 não é o endereço de um feed."),
    (r"holds a bot's token|may not hold a login", "O endereço não pode conter usuário, senha nem token."),
    (rf"the address {_QUOTED} has a s", rf"O endereço \1 tem um espaço ou um sinal a mais. {_LIKE}"),
    (rf"{_QUOTED} is not a web address", rf"\1 não é um endereço. {_LIKE}"),
    (r"bad scheme", "Comece o endereço com https:// ou http://."),
    (r"not the address of a (\w+) account.*?(https://[^, ]+)", r"Uma conta do \1 se escreve como \2."),
    (r"mail folder|kind: mail", "Uma caixa de e-mail usa senha: quem a cadastra é quem opera o Atalaia."),
    (r"is for the kind portal", "Feeds, filtros e seletores só valem para sites."),
    (r"the address (\S+) is also on line", r"O endereço \1 já está na lista."),
    (r"the name (.*) is also on line", r"Outro portal já se chama “\1”."),
    (r"name is longer than (\d+)", r"Use até \1 caracteres."),
    (r"address is read as a tag", "Um endereço não serve de etiqueta."),
    (r"unknown time zone", "Fuso desconhecido. Escreva como America/Sao_Paulo."),
    (r"is not a duration|is longer than the limit of \d+d", "Escreva a pausa como 3s ou 1m."),
    (r"is read as one pattern", "Escreva um padrão por linha."),
    (rf"{_QUOTED} is not a regular exp", r"\1 não é uma expressão regular. Antes de ? ( [ ou +, ponha \\."),
    (rf"{_QUOTED} is not a usable CSS", r"\1 não é um seletor CSS válido."),
    (rf"{_QUOTED} is neither true nor false", r"Em lugar de \1, escreva sim ou não."),
    # Regions
    (rf"{_QUOTED} is not a town of.*did you mean {_QUOTED}", r"\1 não é um município do estado. Seria \2?"),
    (rf"{_QUOTED} is not a town of", r"\1 não é um município do estado."),
    (r"(\S+) is not the IBGE code", r"\1 não é o código IBGE de um município do estado."),
    (r"(.*) has no region beside it", r"\1 está sem região."),
    (rf"{_QUOTED} has no towns?\b", r"\1 está sem municípios."),
    (rf"{_QUOTED} already names the region", r"Outra região já se chama \1."),
    (r"region has no name", "O nome precisa ter letras ou números."),
    (
        r"is for (\w+), and enrich.state",
        r"O arquivo de regiões é de outro estado (\1), e precisa ser esvaziado.",
    ),
    (r"^and (\d+) more", r"E mais \1."),
    # Synonyms
    (r"needs at least two terms", "Uma regra precisa de dois termos ou mais, separados por vírgula."),
    (r"only one '=>'|missing beside '=>'", "Use um só '=>', com termos dos dois lados."),
    (rf"{_QUOTED} has no meaning here", r"O sinal \1 não vale aqui. Separe os termos com vírgulas."),
    (rf"the term {_QUOTED} has no letter", r"O termo \1 não tem letras nem números."),
    (r"may hold at most (\d+) rules", r"A lista pode ter até \1 regras."),
    (r"may hold at most (\d+) terms", r"Uma regra pode ter até \1 termos."),
    # Topics
    (r"a term (is limited to|may have at most)", "Há um termo longo demais."),
    (r"needs terms under", "O tema precisa de ao menos um termo forte, médio ou fraco."),
    (rf"in {_QUOTED}: there is no list named {_QUOTED}", r"Em \1: não existe a lista \2."),
    (rf"in {_QUOTED}: {_QUOTED} goes between two", r"Em \1: \2 só vale entre duas palavras."),
    (rf"in {_QUOTED}: write one term a line", r"Em \1: escreva um termo por linha, sem vírgulas."),
    (rf"in {_QUOTED}: {_QUOTED} is not a word", r"Em \1: \2 não é uma palavra. O * só vale no fim."),
    (rf"in {_QUOTED}: .* needs at least (\d+) letters", r"Em \1: use ao menos \2 letras antes do *."),
    (
        rf"in {_QUOTED}: {_QUOTED} counts as several",
        r"Em \1: \2 conta como várias palavras, e pede linha própria.",
    ),
    # Any file
    (rf"unknown key {_QUOTED}", r"A chave \1 não existe."),
    (rf"{_QUOTED} (appears twice|is repeated)", r"A chave \1 está repetida."),
    (rf"(?:has no|needs a) {_QUOTED}", r"Falta a chave \1."),
    (r"the file is empty|section is missing", "O arquivo está vazio ou incompleto."),
    (r"between (single|double) quotes|use single quotes", "Ponha este valor entre aspas."),
    (r"not tabs|has a tab", "Troque a tabulação por espaços."),
    (r"copied along with the text", "Apague as linhas com ```."),
    (r"put a (space|colon)", "Falta um espaço ou os dois-pontos."),
    (r"not valid YAML|does not fit with those above|runs on from|\bdash\b", "Confira o recuo e a pontuação."),
    (r"is unchanged", "Não foi possível gravar isto como foi escrito. Nada mudou."),
)
_PLACE = re.compile(r"[^:]*:(\d+): |[^:]*: site (\d+): ")


def in_portuguese(complaint: object, with_lines: bool = True) -> str:
    """One that has no translation is passed on, as it may still tell the admin what to mend."""
    sentences = []
    for line in str(complaint).splitlines():
        place = _PLACE.match(line)
        cause = line[place.end() :] if place else line
        found = (match.expand(meaning) for said, meaning in _COMPLAINTS if (match := re.search(said, cause)))
        where = f"{'Linha' if place[1] else 'Site'} {place[1] or place[2]}: " if place and with_lines else ""
        sentences.append(where + next(found, f"Há um erro (detalhe técnico: {cause})."))
    return " ".join(sentences)


@contextmanager
def refusing(field: str | None = None, with_lines: bool = False) -> Iterator[None]:
    try:
        yield
    except (InputError, ValueError) as error:
        raise Refusal(in_portuguese(error, with_lines), field) from error
