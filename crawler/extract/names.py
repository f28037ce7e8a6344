"""Splits a byline into people."""

from __future__ import annotations

import re
from collections.abc import Callable

from crawler.extract.given_names import is_a_town, looks_like_a_person, opens_with_given_name
from crawler.extract.wording import fold, plain

MAX_AUTHORS = 12
PREFIX = re.compile(
    r"(?:(?:(?:publicad|postad|escrit|enviad|produzid|redigid)[oa]|texto|reportagem|mat[eé]ria|posted"
    r"|written) )?(?:por|by)\b\s*:?\s*|(?:autor(?:ia|a|es|\(a\))?|textos?(?: e fotos?)?|reportagem"
    r"|rep[oó]rter|jornalista|reda[cç][aã]o)\s*(?:[:–—-]|de\b)\s*"
    r"|(?:rep[oó]rter|jornalista) (?=(?-i:[A-ZÀ-Ú]\S+ (?:d\w\w? )?[A-ZÀ-Ú]\S+)$)",
    re.IGNORECASE,
)
_PARTICLES = frozenset({"de", "da", "do", "das", "dos", "di", "del", "van", "von", "der", "la", "le", "du"})
_SEPARATOR = re.compile(r"\s*([,;|/&•·()\[\]–—]|\s(?:-|e|E|and|com)\s)\s*")
# "Costa e Silva" is one person's surname: a second author would have a given name too.
_JOINED_SURNAME = re.compile(r" e (?=(?:Silva|Souza|Sousa|Castro|Melo|Mello|Sá)\b(?! [A-ZÀ-Ú]))")
_DESK_FIRST = re.compile(r"(?:da )?(?:reda[cç][aã]o|assessoria) ?[/|] ?(?=\S+ \S)", re.IGNORECASE)
_AND = frozenset({"e", "&", "and", ";"})
_END = re.compile(
    r"\d|\b(?:fotos?|imagens|edi[cç][aã]o|fonte|publicad[oa]|postad[oa]|atualizad[oa]|[uú]ltima|em|h[aá]|on"
    r"|categorias?|hoje|ontem|data|segunda|ter[cç]a|quarta|quinta|sexta|s[aá]bado|domingo|informa[cç][oõ]es"
    r"|supervis[aã]o)\b|\b(?:janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro"
    r"|novembro|dezembro|jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez)\.? \d|\s[-–—|•·]\s|\S+@\S+|@\w+",
    re.IGNORECASE,
)
_NOT_A_PERSON = re.compile(
    r"\b(?:redacao|redator\w*|assessori\w+|assessor\w?|ascom|secom|comunicacao|imprensa|agencia|admin\w*"
    r"|adm|editor\w*|equipe|portal|jornal\w*|radio|tv|fm|revista|blog|site|news|noticias?|online|web\w*"
    r"|gazeta|folha\w*|tribuna|diario|correio|estadao|conteudo|reuters|afp|efe|ansa|prefeitura|secretaria"
    r"|governo|policia|camara|ministerio|tribunal|assembleia|departamento|reporter\w*|reportagem|colunista"
    r"|colaborador\w*|colaboracao|especial|correspondente|estagiari\w|usuario|user|unknown|anonimo|autor\w*"
    r"|author|staff|divulgacao|reproducao|arquivo|comentarios?|compartilh\w+|seguir|siga|ver|todos|posts"
    r"|leia|mais|sobre|perfil|facebook|twitter|instagram|whatsapp|email|grupo|ltda|null|none|geral|policial"
    r"|politica|economia|esportes?|cidades?|regiao|destaques?|home|inicio|publicidade|local|press|favor"
    r"|corpo|bombeiros|batalhao|delegacia|guarda|defesa|estado|universidade|sindicato|associacao"
    r"|isso|enquanto|fim|exemplo|que|joomla|wordpress)\b|^(?:sao|santa|rio|porto|ponta|campo|foz|nova"
    r"|belo|vila|jardim|bairro|rua|avenida|parque|colegio|escola|hospital) |\.com\b|www\.|https?:"
)
_JOB = re.compile(
    r"reporter|editor|jornalista|colunista|redator|correspondente|promotor|advogad|professor|enviad"
)
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’.-]|_e_)*")


def people(byline: object, is_site: Callable[[str], bool], is_stated: bool = False) -> list[str]:
    """`is_stated` says that the text is known to be an author, so that one word or lower case will do."""
    text = plain(byline, 300).strip(" -–—|•·*(")
    if prefix := PREFIX.match(text):
        text = text[prefix.end() :]
    if is_site(text):
        return []
    if (desk := _DESK_FIRST.match(text)) and looks_like_a_person(text[desk.end() :]):
        text = text[desk.end() :]
    if end := _END.search(text):
        text = text[: end.start()]
    names: list[str] = []
    parts = _SEPARATOR.split(_JOINED_SURNAME.sub("_e_", text))
    joins = [separator.strip().lower() for separator in parts[1::2]]
    for position, part in enumerate(parts[::2]):
        name = _name(part, is_site, allows_one_word=position == 0 and (is_stated or prefix is not None))
        if name is None and is_stated and position == 0 and part.islower() and " " in part:
            name = _name(part.title(), is_site, allows_one_word=False)
        # In "Ana Lima, Ponta Grossa" the rest is a place or an employer; in "Ana Lima e Uiara Sá", a person.
        is_listed = position == 0 or (
            len(names) == position and not _AND.isdisjoint(joins[position - 1 :][:2])
        )
        if name and (is_listed or (opens_with_given_name(name) and not is_a_town(name))):
            names.append(name.replace("_e_", " e "))
    return names[:MAX_AUTHORS]


def _name(part: str, is_site: Callable[[str], bool], allows_one_word: bool) -> str | None:
    tokens = part.strip(" .:*-").split()
    for position, token in enumerate(tokens):
        if position >= 2 and _JOB.match(fold(token)):
            tokens = tokens[:position]
            break
        if position >= 2 and (
            (token.islower() and token not in _PARTICLES) or _NOT_A_PERSON.search(fold(token))
        ):
            tokens = tokens[:position] if token.islower() or tokens[position - 1] in _PARTICLES else tokens
            break
    while tokens and tokens[-1].lower() in _PARTICLES:
        tokens.pop()
    if not (1 if allows_one_word else 2) <= len(tokens) <= 7 or tokens[0].lower() in _PARTICLES:
        return None
    if not all(
        _NAME_WORD.fullmatch(t) and (t[0].isupper() or t in _PARTICLES or t[:2] in ("d'", "d’"))
        for t in tokens
    ):
        return None
    name = " ".join(tokens)
    is_acronym = len(tokens) == 1 and (name.isupper() or len(name) < 3)
    if is_acronym or _JOB.match(fold(name)) or _NOT_A_PERSON.search(fold(name)) or is_site(name):
        return None
    if name.isupper():
        return " ".join(t.lower() if t.lower() in _PARTICLES else t.title() for t in tokens)
    return name
