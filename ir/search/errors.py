"""What can be wrong with a query, in English for the command line and in Portuguese for the desk."""

from __future__ import annotations

from ir.errors import InputError

_MESSAGES = {
    "too_long": ("the query is longer than {0} characters", "A busca passa de {0} caracteres."),
    "too_many": ("the query has more than {0} terms", "A busca tem mais de {0} termos."),
    "too_deep": ("the query nests more than {0} levels", "A busca tem mais de {0} níveis de parênteses."),
    "unclosed": ("this parenthesis is never closed", "Falta fechar este parêntese."),
    "unopened": ("this parenthesis was never opened", "Este parêntese não foi aberto."),
    "empty_group": ("these parentheses hold no word", "Não há nenhuma palavra entre estes parênteses."),
    "nothing_before": ("{0} needs a word before it", "Falta uma palavra antes de {0}."),
    "nothing_after": ("{0} needs a word after it", "Falta uma palavra depois de {0}."),
    "no_words": ("the query has no letter or digit", "A busca não tem nenhuma letra ou número."),
    "wildcard": (
        "* may only end a word of at least two letters, as in trafic*",
        "O * só vale no fim de uma palavra de pelo menos duas letras, como em trafic*.",
    ),
    "no_value": ("{0}: needs a value after it", "Falta um valor depois de {0}:."),
    "long_value": ("this value is longer than {0} characters", "Este valor passa de {0} caracteres."),
    "bad_date": (
        "{0!r} is not a date; write 25/12/2026, 2026-12-25, 12/2026, today, yesterday, 24h or 7d",
        "“{0}” não é uma data. Escreva 25/12/2026, 12/2026, hoje, ontem, 24h ou 7d.",
    ),
    "bad_flag": ("{0!r} is neither yes nor no", "Escreva sim ou não em vez de “{0}”."),
    "bad_source_kind": (
        "{0!r} is not a kind of source; write portal, feed, bluesky, mastodon, telegram or mail",
        "“{0}” não é um tipo de fonte. Escreva portal, feed, bluesky, mastodon, telegram ou e-mail.",
    ),
    "too_complex": (
        "with its synonyms the query is too large for the engine; use fewer words",
        "Com os sinônimos, a busca ficou grande demais. Use menos palavras.",
    ),
    "too_far": (
        "only the first {0} results can be listed; narrow the search, or export it",
        "Só os primeiros {0} resultados podem ser listados. Restrinja a busca ou exporte-a.",
    ),
}


class QueryError(InputError):
    """`position` is the index in the query of the character at fault, when there is one."""

    def __init__(self, cause: str, position: int | None = None, detail: object = "") -> None:
        super().__init__(cause, position, detail)
        english, portuguese = _MESSAGES[cause]
        self.cause = cause
        self.position = position
        self.english = english.format(detail)
        self.portuguese = portuguese.format(detail)

    def __str__(self) -> str:
        return self.english if self.position is None else f"{self.english} (character {self.position + 1})"
