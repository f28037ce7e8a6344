import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atalaia.archive.sitelists.editing import with_entries, with_keys, without_entry
from atalaia.config.line_changes import taken_back
from atalaia.config.portals import parse_portals
from atalaia.config.saving import ChangedMeanwhileError, replace_text

_ITEMS = [
    "- {host}",
    "- {host}   # {host}",
    "- url: {host}\n  city: Lapa",
    "- URL:   '{host}'\n  # dentro\n  Enabled: sim\n  tags:\n      - a  # {host}",
    "-   url: {host}\n    tags: [a,\n       b]",
    "- {{url: {host}}}",
    "- url: {host}\n  selectors:\n    body: div",
]


@st.composite
def files(draw):
    indent, lines = draw(st.sampled_from(["", "  ", "    "])), ["# topo", "portals:"]
    for number in range(draw(st.integers(1, 4))):
        lines += draw(st.sampled_from([[], [""], ["", f"{indent}# nota"], [f"{indent}-"]]))
        item = draw(st.sampled_from(_ITEMS)).format(host=f"p{number}.example")
        lines += [indent + line for line in item.split("\n")]
    return "\n".join([*lines, "# fim", ""])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(files(), st.integers(0, 3))
def test_any_layout_is_edited_and_keeps_its_comment_lines(text, number):
    before = parse_portals(text, "")
    number %= len(before)
    keys = {"enabled": False, "feeds": ["https://f.example/?a=1"], "selectors": {"title": "#t"}}
    changed, removed = with_keys(text, "", number, keys), without_entry(text, "", number)
    portal = parse_portals(changed, "")[number]
    assert (portal.enabled, portal.feeds, portal.selectors) == (False, tuple(keys["feeds"]), {"title": "#t"})
    assert parse_portals(removed, "") == before[:number] + before[number + 1 :]
    for edited in (changed, removed, with_entries(text, "", [{"url": "https://z.example/", "name": "Z"}])):
        assert [edited.count(note) for note in ("# topo", "# nota", "# fim")] == [1, text.count("# nota"), 1]


def test_an_edit_is_taken_back_unless_its_lines_changed_again():
    assert taken_back("a\nb\nc\n", "a\nB\nc\n", "0\na\nB\nc\nd\n") == "0\na\nb\nc\nd\n"
    assert taken_back("a\nb\nc\n", "a\nB\nc\n", "a\nX\nc\n") is None


def test_a_file_that_changed_meanwhile_is_left_alone(tmp_path):
    (path := tmp_path / "portals.yaml").write_text("- b.example\n", encoding="utf-8")
    with pytest.raises(ChangedMeanwhileError):
        replace_text(path, "- a.example\n", "- c.example\n")
    assert [file.read_text(encoding="utf-8") for file in tmp_path.iterdir()] == ["- b.example\n"]
