"""The facts of its one incident, and what follows from them for the other tags."""

from __future__ import annotations

from dataclasses import replace

from ir.enrich.choosing import weights_digest
from ir.enrich.facts.cue import tables_digest
from ir.enrich.facts.reading import read_incident
from ir.enrich.facts.report import Report
from ir.enrich.gazetteer import name_key
from ir.enrich.rules import Rules
from ir.enrich.steps import Source, Step, Tags
from ir.enrich.topics import SECURITY_SCORE
from ir.facts import Facts

_TOPIC_OF_KIND = {
    "homicidio": "homicidio",
    "tentativa_homicidio": "homicidio",
    "feminicidio": "violencia_mulher",
    "confronto_policial": "acao_policial",
    "roubo": "roubo_furto",
    "furto": "roubo_furto",
    "apreensao_drogas": "drogas",
    "contrabando": "contrabando",
    "apreensao_armas": "armas",
    "acidente_transito": "transito",
    "incendio": "incendio_desastre",
    "afogamento": "incendio_desastre",
    "violencia_domestica": "violencia_mulher",
    "crime_sexual": "crime_sexual",
    "golpe": "golpe_fraude",
    "desaparecimento": "desaparecimento",
}


def _read(source: Source, tags: Tags, rules: Rules) -> Tags:
    report = Report(source.title, source.text, source.published, source.url, source.portal_city)
    reading = read_incident(report, tags.places, rules, tags.security_score)
    if reading is None:
        return tags
    facts, topics = reading.facts, tags.topic_evidence
    if facts.date and source.is_published_guessed and "date" not in facts.guessed:
        facts = replace(facts, guessed=(*facts.guessed, "date"))
    topic = _TOPIC_OF_KIND.get(facts.kind)
    if topic in rules.topic_labels and topic not in topics and not (topics and "kind" in facts.guessed):
        topics = topics | {topic: [reading.kind_words]}
    if reading.scene and reading.scene not in tags.places and _is_better_known_elsewhere(facts, rules):
        facts = replace(facts, guessed=tuple(dict.fromkeys((*facts.guessed, "municipality"))))
        reading = replace(reading, scene=None)
    scene = (reading.scene,) if reading.scene else ()
    return replace(
        tags,
        facts=facts,
        security_score=max(tags.security_score, SECURITY_SCORE),
        topic_evidence=topics,
        places=(*scene, *(place for place in tags.places if place not in scene)),
    )


def _is_better_known_elsewhere(facts: Facts, rules: Rules) -> bool:
    """Palmas, with no sign of the state and no locality to bear it out, is a guess and tags no article."""
    entry = rules.gazetteer.entries[name_key(facts.municipality or "")]
    return "famous" in entry.traits and not (facts.locality or facts.road)


STEP = Step(order=30, version=f"2-{tables_digest()}-{weights_digest()}", apply=_read)
