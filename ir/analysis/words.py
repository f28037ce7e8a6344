"""Words as the engine roughly sees them, for decisions that are taken before a request is sent."""

from __future__ import annotations

import re
import unicodedata

# Articles, prepositions and conjunctions. They are indexed, so that phrases and multi-word synonyms
# work, but a query does not require them.
_CONNECTIVES = """
a ao aos as com d da das de do dos e em entre na nas no nos num numa o os ou para pela pelas pelo pelos
por pra que se sobre um uma
"""
CONNECTIVES = frozenset(_CONNECTIVES.split())

# Words that say nothing of a text's subject, and so are never suggested or reported as rising.
_VAGUE = """
agora ainda alem algum alguma algumas alguns ano anos antes apenas apos aqui assim ate bem cada caso como
contra cujo cuja dela dele deles depois desde dessa desse desta deste deve devem dia dias disse diz dois
duas durante ela elas ele eles enquanto entao era eram essa essas esse esses esta estao estas estava
estavam este estes fazer faz feira fez foi fora foram havia hoje isso isto lhe mais mas mesma mesmo meu
minha muito nao nem nessa nesse nesta neste onde ontem outra outras outro outros pode podem pois porque
qual quais qualquer quando quanto quem sao segundo seja sejam sem sendo ser sera serao seria seu seus sido
sob sua suas tal tambem tem tendo ter teria teve tinha toda todas todo todos tres vai vao veja vez voce
segunda terca quarta quinta sexta sabado domingo manha tarde noite madrugada janeiro fevereiro marco abril
maio junho julho agosto setembro outubro novembro dezembro
"""
_UNINFORMATIVE = CONNECTIVES | frozenset(_VAGUE.split())

_WORD = re.compile(r"[^\W_]+")
_MARKS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Lower case and without accents."""
    text = text.casefold()
    return text if text.isascii() else _MARKS.sub("", unicodedata.normalize("NFKD", text))


def has_words(text: str) -> bool:
    return _WORD.search(re.sub("[ºª]", "", text)) is not None


def is_connective(word: str) -> bool:
    # Accents count here: "Pará", "nós" and "Sé" are not "para", "nos" and "se".
    return word.casefold() in CONNECTIVES or word.casefold() in ("à", "às")


def is_informative(word: str) -> bool:
    """Whether the word is worth showing to an analyst as a term in its own right."""
    folded = fold(word)
    is_long_enough = len(folded) > 2 or word.isupper()
    return folded.isalpha() and len(folded) > 1 and is_long_enough and folded not in _UNINFORMATIVE
