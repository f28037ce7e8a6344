"""An incident's facts as an analyst reads them, each beside what one article says of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from dashboards.desk.wording import number
from dashboards.geography import shading
from ir.article import Article
from ir.facts import COUNTS, FIELDS, KIND_LABELS, Facts

FIELD_LABELS = {
    "kind": "Tipo",
    "municipality": "Município",
    "locality": "Local",
    "road": "Rodovia",
    "date": "Dia",
    "dead": "Mortos",
    "injured": "Feridos",
    "arrested": "Presos",
    "drugs_kg": "Drogas",
}
_ALWAYS_SHOWN = ("municipality", "date")


class FactLine(NamedTuple):
    label: str
    value: str  # empty when nothing tells
    is_guessed: bool
    is_from_article: bool  # or else from the story's other reports, or from a correction
    own_value: str  # what this article says, where that differs
    words: str  # the article's words for what it says
    quoted_under: str = ""  # the label of an earlier line that shows those same words


def fact_lines(article: Article) -> list[FactLine]:
    """Empty unless the article's story is an incident: a correction may have ruled that it is not."""
    incident, own = article.incident, article.facts
    if incident is None:
        return []
    lines = []
    for name in FIELDS:
        value, told = written(incident, name), written(own, name) if own else ""
        if not value and told and name in COUNTS:
            value = "0"
        if value or told or name in _ALWAYS_SHOWN:
            # Against the incident's own value, this article's guess is not something that it says.
            is_silent = own is None or (told != value and name in own.guessed)
            lines.append(
                FactLine(
                    label=FIELD_LABELS[name],
                    value=value,
                    is_guessed=bool(value) and name in incident.guessed,
                    is_from_article=told == value,
                    own_value="" if is_silent or told == value else told,
                    words=own.evidence.get(name, "") if own and not is_silent else "",
                )
            )
    return _quoting_once(lines)


def _quoting_once(lines: list[FactLine]) -> list[FactLine]:
    """A report's first sentence often tells every fact."""
    first: dict[str, str] = {}
    for line in lines:
        if line.words and (line.own_value or line.is_from_article):
            first.setdefault(line.words, line.label)
    return [
        line
        if first.get(line.words, line.label) == line.label
        else line._replace(quoted_under=first[line.words])
        for line in lines
    ]


def written_value(name: str, value: Any) -> str:
    """One value as it is stored. A count of 0 is written out."""
    facts = Facts.from_document({"kind": "outro", name: value})
    return written(facts, name) or ("0" if name in COUNTS else "sem informação")


def changes(before: Mapping[str, Any], after: Mapping[str, Any], names: Iterable[str] = FIELDS) -> list[str]:
    """Such as "Mortos: de 0 para 1", between two stored sets of facts."""

    def told(facts: Mapping[str, Any], name: str) -> str:
        if name == "municipality" and not facts.get(name) and facts.get("elsewhere"):
            return written(Facts.from_document(facts), name)
        return written_value(name, facts.get(name))

    pairs = ((name, told(before, name), told(after, name)) for name in names)
    return [f"{FIELD_LABELS[name]}: de {old} para {new}" for name, old, new in pairs if old != new]


def written(facts: Facts, name: str) -> str:
    """Empty when it is not known."""
    value = getattr(facts, name)
    if name == "municipality" and not value and facts.elsewhere:
        return f"{facts.elsewhere} (fora do estado)"
    if not value:
        return "0" if name in COUNTS and name in facts.evidence else ""
    if name == "drugs_kg":
        return f"{shading.figure(value)} kg"
    if name in COUNTS:
        return number(value)
    if name == "date":
        return f"{value:%d/%m/%Y}"
    return KIND_LABELS.get(value, value) if name == "kind" else str(value)
