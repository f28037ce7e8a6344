import json
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.reading import read_incident
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.resemblance import read_resemblance
from ir.enrich.pipeline import enrich
from ir.enrich.steps import all_steps, steps_version
from ir.facts import COUNTS, KIND_LABELS, Facts
from tests.support.enrichment import enriched, shipped_rules

KILLING = (
    "Homem é morto a tiros",
    "Ele morreu ontem à noite em Irati. Um vizinho foi baleado. O autor foi preso.",
)


def test_each_fact_comes_with_the_words_that_said_so():
    facts = enriched(*KILLING).facts
    assert (facts.kind, facts.dead, facts.injured, facts.arrested) == ("homicidio", 1, 1, 1)
    assert facts.evidence["kind"] == facts.evidence["dead"] == "Homem é morto a tiros"
    assert facts.evidence["injured"] == "Um vizinho foi baleado."
    assert facts.evidence["arrested"] == "O autor foi preso."


def test_a_denied_count_has_evidence_and_an_untold_one_has_none():
    facts = enriched(
        "Mercado é assaltado", "Dois homens armados levaram o caixa ontem. Ninguém ficou ferido."
    ).facts
    assert (facts.injured, facts.evidence["injured"]) == (0, "Ninguém ficou ferido.")
    assert not {"dead", "arrested", "drugs_kg"} & set(facts.evidence)


def test_a_plural_without_a_number_is_two_and_marked_as_a_guess():
    facts = enriched("Ladrões são presos após furto", "Eles arrombaram uma loja ontem.").facts
    assert (facts.arrested, "arrested" in facts.guessed) == (2, True)


def test_shots_that_hit_no_one_are_never_guessed_to_be_a_killing():
    facts = enriched(
        "Casa é alvo de tiros", "Dois homens de moto atiraram ontem à noite. Ninguém se feriu."
    ).facts
    assert (facts.kind, facts.dead, facts.injured) == ("outro", 0, 0)


def test_links_to_other_news_and_captions_are_not_read():
    text = (
        "Um carro capotou ontem em uma curva, e o motorista saiu ileso.\n"
        "Leia também:\n- Batida mata três na serra\n- PM prende dupla com 40 kg de maconha\n"
        "Em março, motociclista morreu no local — Foto: Arquivo\nA pista já foi liberada."
    )
    facts = enriched("Carro capota na rodovia", text).facts
    assert (facts.kind, facts.dead, facts.arrested, facts.drugs_kg) == ("acidente_transito", 0, 0, 0)


@pytest.mark.parametrize(
    ("title", "text", "is_follow_up"),
    [
        (*KILLING, False),
        ("Jovem assassinado é sepultado", "O velório do rapaz morto a tiros no sábado foi ontem.", True),
        ("Morre motociclista atropelado", "Ele estava internado desde o dia 3 e morreu ontem.", True),
        ("Preso suspeito de matar taxista", "Ele era procurado pelo homicídio ocorrido no dia 2.", True),
        ("Foragido é capturado", "Foi preso hoje o homem apontado como autor da morte de um pintor.", True),
        ("Jovem é morto nove dias depois do irmão", "Ele levou três tiros ontem à noite.", False),
        ("Nova execução", "Nove dias depois da morte do pai, um rapaz foi morto a tiros ontem.", False),
    ],
)
def test_what_comes_after_an_event_is_a_follow_up(title, text, is_follow_up):
    assert enriched(title, text).facts.follow_up is is_follow_up


def test_an_incident_is_security_news_with_its_topic_and_its_scene_first():
    article = enriched(
        "Morador de Castro não volta para casa",
        "Ele nadava ontem em uma represa de Tibagi quando afundou. O corpo foi levado a Ponta Grossa.",
    )
    assert (article.facts.kind, article.security, article.security_score >= 0.5) == ("afogamento", True, True)
    assert "incendio_desastre" in article.topics
    assert article.municipalities[0] == article.facts.municipality == "Tibagi"
    assert len(set(article.municipalities)) == len(article.municipality_codes) == len(article.location)


def test_enriching_again_replaces_the_facts_and_keeps_the_incident():
    first = enriched(*KILLING, incident=Facts(kind="roubo"), former_story_ids=("old",))
    again = enrich(replace(first, title="Feira de livros", maintext="Começa hoje."), shipped_rules())
    assert (again.facts, again.incident, again.former_story_ids) == (None, Facts(kind="roubo"), ("old",))


def test_yesterday_counts_from_the_day_in_brazil():
    late = datetime(2026, 3, 11, 1, 30, tzinfo=UTC)  # still the 10th in Paraná
    dated = enriched(*KILLING, date_publish=late, date_precision="minute").facts
    found = enriched(*KILLING, date_publish=None, date_download=late, backfill=False).facts
    imported = enriched(*KILLING, date_publish=None, date_download=late, backfill=True).facts
    assert (dated.date, "date" in dated.guessed) == (date(2026, 3, 9), False)
    assert (found.date, "date" in found.guessed) == (date(2026, 3, 9), True)
    assert imported.date is None


def test_every_step_has_its_own_place_and_a_part_in_the_version():
    steps = all_steps()
    assert [step.order for step in steps] == sorted({step.order for step in steps})
    assert all(f"{step.order}:{step.version}" in steps_version() for step in steps)


def test_cues_and_the_model_name_only_known_kinds():
    cues = [*load_cues("kinds").values(), *load_cues("hints").values()]
    named = {kind for cue in cues for kind in cue.extras["kind"].split()} | set(
        read_resemblance("", "").kinds
    )
    assert named - set(KIND_LABELS) == {"attack", "partner", "any"}


def test_capitals_and_missing_accents_change_no_count():
    lines = (Path(__file__).parent / "count-cases.txt").read_text(encoding="utf-8").splitlines()[1::3]
    for expected, title, text in (plain(line).upper().split(" | ") for line in lines):
        facts = enriched(title, text).facts
        assert f"{facts.dead} {facts.injured} {facts.arrested}" == expected, title


EXAMPLES = [
    example
    for table in ("fates", "kinds", "people", "drugs", "asides", "furniture")
    for cue in load_cues(table).values()
    for example in cue.examples
]
ODDITIES = [
    " e ",
    ", ",
    ". ",
    "\n",
    " de ",
    " 0 ",
    " 999999999999 ",
    " 1,5 mil ",
    " meio ",
    "İß",
    "🚨",
    "(",
    "_",
]
TEXTS = st.lists(st.sampled_from(EXAMPLES) | st.sampled_from(ODDITIES), max_size=25).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TEXTS, TEXTS)
def test_any_jumble_of_cues_gives_facts_that_can_be_stored(title, text):
    facts = enriched(title, text).facts
    if facts:
        assert facts.kind in KIND_LABELS
        assert all(getattr(facts, name) >= 0 for name in COUNTS)
        assert all(facts.evidence[name] for name in COUNTS if getattr(facts, name))
        assert Facts.from_document(json.loads(json.dumps(facts.to_document(), allow_nan=False))) == facts


@pytest.mark.parametrize("dead", [3, 0])
def test_a_count_that_the_weights_overrule_is_marked_as_a_guess_with_its_words(dead):
    report = Report("Batida na serra", "Um carro capotou ontem em Irati. Rui, Ana e Davi morreram no local.")

    def choose(question, options):
        wanted = {"incident": True, "dead": dead}.get(question, options[0].answer)
        return next(option.value for option in options if option.answer == wanted)

    facts = read_incident(report, [], shipped_rules(), 1.0, choose).facts
    assert (facts.dead, facts.guessed, facts.evidence["dead"]) == (
        dead,
        ("dead",),
        "Rui, Ana e Davi morreram no local.",
    )


def test_a_date_in_the_year_one_gives_facts_without_a_day():
    facts = enriched(*KILLING, date_publish=datetime(1, 1, 1, tzinfo=UTC), date_precision="day").facts
    assert (facts.dead, facts.date) == (1, None)


def test_shots_that_were_only_heard_are_no_attempt_on_a_life():
    facts = enriched(
        "Tiros são ouvidos no bairro", "Moradores ouviram vários disparos ontem à noite, em Irati."
    ).facts
    assert facts is None or (facts.kind, facts.dead) == ("outro", 0)
