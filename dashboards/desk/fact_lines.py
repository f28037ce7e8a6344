"""An incident's facts as an analyst reads them, each beside what one article says of it."""

from __future__ import annotations

from typing import NamedTuple

from dashboards.desk.wording import number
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


def written(facts: Facts, name: str) -> str:
    """Empty when it is not known."""
    value = getattr(facts, name)
    if name == "municipality" and not value and facts.elsewhere:
        return f"{facts.elsewhere} (fora do estado)"
    if not value:
        return "0" if name in COUNTS and name in facts.evidence else ""
    if name == "drugs_kg":
        whole, _, grams = f"{value:.3f}".partition(".")
        return f"{number(int(whole))},{grams}".rstrip("0").removesuffix(",") + " kg"
    if name in COUNTS:
        return number(value)
    if name == "date":
        return f"{value:%d/%m/%Y}"
    return KIND_LABELS.get(value, value) if name == "kind" else str(value)
