"""The admin's synonyms: reading the list, and putting it into the live indices without reindexing."""

from __future__ import annotations

import logging
import re
import unicodedata
from collections.abc import Sequence

from elasticsearch import BadRequestError

from ir.analysis.settings import SYNONYM_FILTER, analysis_settings
from ir.analysis.words import has_words
from ir.article import Document
from ir.engine import Engine
from ir.errors import InputError
from ir.snapshots import close_index

logger = logging.getLogger(__name__)

# Every term of a rule becomes clauses of a query, and the engine caps those.
MAX_RULES = 10_000
MAX_TERMS_PER_RULE = 50
MAX_WORDS_PER_TERM = 12
MAX_TERM_CHARS = 120

_SEARCHED_KINDS = ("articles", "saved")
_SETTING = f"index.analysis.filter.{SYNONYM_FILTER}.synonyms"
_CLOSE_ATTEMPTS = 3
# However a person sets two terms apart. The analyzer would drop the mark, and join them into one phrase.
_BETWEEN_TERMS = re.compile(
    r"""[,;\t()\[\]{}•·↔≈~]
    | (?<!\d): | :(?!\d)                        # but 14:30
    | [–—](?!\d) | \s(?:-+|[+.])\s              # but ex-marido, BR–277
    | \s/ | /\s | (?<=[^\W\d]{2})/(?=[^\W\d]{3})  # but km/h, Cambé/PR
    | ["”]\s+["“]""",
    re.VERBOSE,
)
_ARROW = re.compile("=>|[→⇒➔➜]")
_NUMBERING = re.compile(r"^\d+(?:[.)]|\s+-)\s+")
_COMMENT = re.compile(r"#|(?:^|\s)//")
_STRAY = re.compile(r"[\\|=<>*\x00-\x08\x0e-\x1f\ufffd]")


def parse_synonyms(text: str, source_name: str) -> list[str]:
    """One rule per line: `a, b, c` find each other, and `a => a, b` says what `a` alone finds."""
    rules: list[str] = []
    lines = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text))
    for number, line in enumerate(lines, start=1):
        content = _COMMENT.split(re.sub("[\ufeff\u200b\x1a]", "", line))[0].strip()
        if not content.strip(',; \t"'):
            continue
        if len(rules) == MAX_RULES:
            raise InputError(f"{source_name}:{number}: the list may hold at most {MAX_RULES} rules")
        try:
            rules.append(_rule(content))
        except ValueError as error:
            raise InputError(f"{source_name}:{number}: {error}, in {content[:80]!r}") from None
    return rules


def _rule(line: str) -> str:
    sides = [_terms(side) for side in _ARROW.split(_NUMBERING.sub("", line))]
    if len(sides) > 2:
        raise ValueError("a rule may hold only one '=>'")
    if len(sides) == 1 and len(sides[0]) == 1:
        raise ValueError("a rule needs at least two terms, with commas between them")
    return " => ".join(", ".join(side) for side in sides)


def _terms(side: str) -> list[str]:
    if stray := _STRAY.search(side):
        raise ValueError(f"{stray[0]!r} has no meaning here; separate terms with commas")
    terms = [term for part in _BETWEEN_TERMS.split(side) if (term := " ".join(part.split()).strip(' "“”'))]
    if not terms:
        raise ValueError("a term is missing beside '=>'")
    if len(terms) > MAX_TERMS_PER_RULE:
        raise ValueError(f"a rule may hold at most {MAX_TERMS_PER_RULE} terms")
    for term in terms:
        if not has_words(term):
            raise ValueError(f"the term {term!r} has no letter or digit")
        if len(term) > MAX_TERM_CHARS or len(term.split()) > MAX_WORDS_PER_TERM:
            raise ValueError(
                f"a term is limited to {MAX_WORDS_PER_TERM} words and {MAX_TERM_CHARS} characters"
            )
    return terms


def apply_synonyms(engine: Engine, rules: Sequence[str]) -> bool:
    """Whether anything changed. Hold the indexer lock: a changed index is closed for a moment."""
    analysis = analysis_settings(rules)
    wanted = analysis["filter"][SYNONYM_FILTER]["synonyms"]
    aliases = [engine.alias(kind) for kind in _SEARCHED_KINDS]
    reply = engine.client.indices.get_settings(
        index=aliases, flat_settings=True, ignore_unavailable=True, expand_wildcards="all"
    )
    stale = []
    for name, index in reply.body.items():
        if index["settings"].get("index.verified_before_close") == "true":
            engine.client.indices.open(index=name)
        if index["settings"].get(_SETTING) != wanted:
            stale.append(name)
    if not stale:
        return False
    _validate(engine, stale[0], rules)
    for name in stale:
        _replace(engine, name, wanted)
    logger.info("synonyms applied", extra={"rules": len(rules)})
    return True


def are_synonyms_applied(engine: Engine, rules: Sequence[str]) -> bool:
    wanted = analysis_settings(rules)["filter"][SYNONYM_FILTER]["synonyms"]
    reply = engine.client.indices.get_settings(index=engine.alias("articles"), flat_settings=True)
    return all(index["settings"].get(_SETTING) == wanted for index in reply.body.values())


def _validate(engine: Engine, index: str, rules: Sequence[str]) -> None:
    if _is_accepted(engine, index, rules):
        return
    suspects = list(rules)
    while len(suspects) > 1:
        half = len(suspects) // 2
        suspects = suspects[half:] if _is_accepted(engine, index, suspects[:half]) else suspects[:half]
    raise InputError(f"the engine cannot read the synonym rule {''.join(suspects)!r}; the old list stays")


def _is_accepted(engine: Engine, index: str, rules: Sequence[str]) -> bool:
    analysis = analysis_settings(rules)
    analyzer = analysis["analyzer"]["pt_search"]
    body: Document = {"text": "teste", "tokenizer": analyzer["tokenizer"]}
    for part in ("char_filter", "filter"):
        body[part] = [analysis[part].get(name, name) for name in analyzer[part]]
    try:
        engine.client.indices.analyze(index=index, body=body)
    except BadRequestError as error:
        if "synonym" not in str(error.body).lower():
            raise
        return False
    return True


def _replace(engine: Engine, index: str, rules: list[str]) -> None:
    indices = engine.client.options(request_timeout=120).indices
    try:
        for attempts_left in reversed(range(_CLOSE_ATTEMPTS)):
            close_index(engine, index)
            try:
                indices.put_settings(index=index, body={_SETTING: rules})
                return
            except BadRequestError as error:
                # A command that starts just now takes the closed index for a crash's work and reopens it.
                if not attempts_left or "open indices" not in str(error.body):
                    raise
    finally:
        indices.open(index=index)
