import random

import pytest

from ir.enrich.facts.cue import TABLES, load_cues
from ir.enrich.facts.report import plain
from ir.enrich.facts.scan import scan

OWN_TABLES = (
    "asides",
    "denials",
    "drugs",
    "fates",
    "follow_up",
    "furniture",
    "hints",
    "kinds",
    "people",
    "single",
)


@pytest.mark.parametrize("table", OWN_TABLES)
def test_one_pass_finds_what_a_search_for_each_cue_finds(table):
    notes = (TABLES.parents[3] / "tests/ir/enrich/facts/training-notes.txt").read_text(encoding="utf-8")
    cues = load_cues(table)
    pieces = notes.splitlines()[::4] + [example for cue in cues.values() for example in cue.examples]
    random.Random(1).shuffle(pieces)
    text = plain("\n".join(pieces))
    searched = {(name, *match.span()) for name, cue in cues.items() for match in cue.regex.finditer(text)}
    assert searched
    assert {(hit.name, hit.start, hit.end) for hit in scan(text, table)} == searched
