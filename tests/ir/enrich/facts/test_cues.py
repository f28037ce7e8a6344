import pytest

from ir.enrich.facts.cue import TABLES, load_cues
from ir.enrich.facts.report import plain


@pytest.mark.parametrize("table", sorted(path.stem for path in TABLES.glob("*.yaml")))
def test_each_cue_finds_its_examples_and_none_of_its_counter_examples(table):
    faults = []
    for name, cue in load_cues(table).items():
        if not (cue.examples and cue.counter_examples):
            faults.append(f"{name} needs an example and a counter-example")
        faults += [f"{name} misses {text!r}" for text in cue.examples if not cue.regex.search(plain(text))]
        faults += [f"{name} finds {text!r}" for text in cue.counter_examples if cue.regex.search(plain(text))]
    assert faults == []
