"""Adds an uploaded table's rows to the synonyms."""

from __future__ import annotations

import re

from atalaia.administration.portuguese import in_portuguese
from dashboards.desk.administration.contract import Edit, Preview
from ir.analysis.synonyms import parse_synonyms
from ir.analysis.words import fold
from ir.enrich.words import word_set
from ir.errors import InputError

_NAME = "synonyms.txt"
_HEADINGS = word_set("""
    termo termos palavra palavras chave expressao principal sinonimo sinonimos equivalente equivalentes
    variacao variacoes giria girias significado de para term terms word synonym synonyms""")


def with_rules(text: str, table: str) -> Preview:
    """A row is a rule, whatever stands between its cells."""
    listed = set(parse_synonyms(text, _NAME))
    read, problems = dict[str, None](), []
    for number, line in enumerate(table.split("\n"), 1):
        words = re.findall("[a-z]+", fold(line.partition("#")[0]))
        if not read and words and _HEADINGS.issuperset(words):
            problems.append(f"Linha {number}: é o cabeçalho.")
            continue
        try:
            read |= dict.fromkeys(parse_synonyms(line, _NAME))
        except InputError as error:
            problems.append(f"Linha {number}: {in_portuguese(error, with_lines=False)}")
    new = [rule for rule in read if rule not in listed]
    after = "\n".join([text.rstrip("\n"), "", *new, ""]).lstrip("\n") if new else text
    parse_synonyms(after, _NAME)
    edit = Edit("synonyms", text, after)
    return Preview(
        edit, rows=[[rule] for rule in new], already_listed=len(read) - len(new), problems=problems
    )
