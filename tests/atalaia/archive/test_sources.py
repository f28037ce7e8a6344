import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atalaia.archive import sources
from atalaia.archive.records import BadRecordError
from atalaia.archive.sources import File, Folder
from ir.errors import InputError

RECORDS = [{"title": "Ação à noite"}, {"title": "São José"}]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def read(folder, data):
    (folder / "input").write_bytes(data)
    return list(File(folder / "input").entries(None))


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode(),
        LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        LINES.encode("cp1252"),
        LINES.encode("utf-16"),
        gzip.compress(LINES.strip().encode(), mtime=0),
        json.dumps(RECORDS).encode(),
        json.dumps(RECORDS, indent=2).encode(),
        json.dumps({"took": 1, "hits": {"hits": RECORDS}}, indent=1).encode(),
    ],
)
def test_the_ways_a_file_is_saved_read_alike(tmp_path, data):
    assert [entry.value for entry in read(tmp_path, data)] == RECORDS


def test_bad_lines_keep_their_numbers_and_spare_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_LINE_CHARS", 10_000)
    entries = read(tmp_path, f"{{\n\n{'x' * 25_000}\n{'[' * 9_000}\n{LINES}".encode())
    assert [e.position for e in entries if isinstance(e.value, BadRecordError)] == [1, 3, 4]
    assert [(e.place[-6:], e.value) for e in entries[3:]] == [("line 5", RECORDS[0]), ("line 6", RECORDS[1])]


def test_a_truncated_gzip_gives_what_it_holds_and_says_so(tmp_path):
    data = gzip.compress("".join(f'{{"n": {n**3}}}\n' for n in range(20_000)).encode())
    *good, last = read(tmp_path, data[: len(data) // 2])
    assert [entry.value for entry in good] == [{"n": n**3} for n in range(len(good))] != []
    assert "cut short" in str(last.value)


def test_a_folder_is_read_in_order_and_carries_on_from_any_position(tmp_path):
    for name in ("2026/12/05/a/1.html.json", "2026/12/05/b/1.html.json", "2026/12/06/a/1.html.json"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(json.dumps({"name": name}, indent=4))
        (tmp_path / name).with_suffix("").write_text("<html>")
    assert Folder(tmp_path).count(None) == 3
    (tmp_path / "2026/12/05/more.jsonl").write_text(LINES, encoding="utf-8")

    entries = list(Folder(tmp_path).entries(None))
    assert [entry.value for entry in entries][1:4] == [{"name": "2026/12/05/b/1.html.json"}, *RECORDS]
    for done, entry in enumerate(entries, 1):
        assert list(Folder(tmp_path).entries(json.loads(json.dumps(entry.position)))) == entries[done:]


@given(st.sampled_from([b"", b"\x1f\x8b", b"\xff\xfe", b"[\n", b'{\n"', b"PK"]), st.binary())
def test_any_bytes_are_read_or_refused(tmp_path_factory, start, rest):
    with suppress(InputError):
        assert all(entry.position > 0 for entry in read(tmp_path_factory.getbasetemp(), start + rest))
