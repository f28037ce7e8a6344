"""Runs the example and the counter-example of every row in `crawler/extract/data/`."""

from importlib.resources import files

import pytest

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.page_kinds import kind_by_heading
from crawler.extract.tables import Tables
from crawler.extract.wording import fold, key

FILES = sorted(path.name.removesuffix(".toml") for path in (files("crawler.extract") / "data").iterdir())
TABLES = {module: Tables(module) for module in FILES}
ROWS = [
    (module, name, row)
    for module, tables in TABLES.items()
    for name in tables.patterns
    for row in tables.rows(name)
]
READS = {None: str, "folded": fold, "key": key}


@pytest.mark.parametrize(("module", "name", "row"), ROWS)
def test_row_finds_its_example_and_spares_its_counter_example(module, name, row):
    tables = TABLES[module]
    fields, prepare = tables.rows(name)[row], READS[tables.patterns[name].get("reads")]
    assert set(fields) == {"pattern", "example", "counter"}
    assert tables.pattern(name, only=row).search(prepare(fields["example"]))
    assert not tables.pattern(name).search(prepare(fields["counter"]))


@pytest.mark.parametrize(
    ("name", "kind"),
    [("pointer", Line.POINTER), ("comments", Line.COMMENTS)]
    + [(name, Line.OTHER) for name in ("pitch", "opening_pitch", "label", "credit")],
)
def test_examples_are_dropped_from_a_story_and_counter_examples_kept(name, kind):
    for fields in TABLES["boilerplate"].rows(name).values():
        assert classify_line(fields["example"], has_link=False) == kind, fields["example"]
        assert classify_line(fields["counter"], has_link=False) == Line.STORY, fields["counter"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("missing", "soft_404"),
        ("blocked", "blocked"),
        ("institutional", "institutional"),
        ("listing_heading", "listing"),
    ],
)
def test_examples_refuse_a_page_and_counter_examples_do_not(name, reason):
    for fields in TABLES["page_kinds"].rows(name).values():
        assert kind_by_heading(fields["example"]) == reason, fields["example"]
        assert kind_by_heading(fields["counter"]) is None, fields["counter"]
