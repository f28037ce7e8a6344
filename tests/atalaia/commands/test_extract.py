import gzip
import json
import os
import subprocess
import sys

import pytest

from tests.support.pages import STORY, TITLE, URL, story


def run(folder, *arguments):
    """With a config folder that does not exist, and an output encoding that cannot hold the text."""
    env = os.environ | {"ATALAIA_CONFIG": str(folder / "none"), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "atalaia", "extract", *map(str, arguments)]
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=False)
    return done, [json.loads(line) for line in done.stdout.splitlines()]


def test_prints_a_line_per_page_in_order(tmp_path):
    page = story("Por Rita Almeida, há 2 horas").encode()
    files = {
        "a.html": page,
        "b.html.gz": gzip.compress(page),
        "empty.html": b"",
        "cut.html.gz": gzip.compress(page)[:100],
        "bomb.html.gz": gzip.compress(b" " * 30_000_000, 1),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    done, rows = run(
        tmp_path, *(tmp_path / name for name in files), "--url", URL, "--fetched-at", "2025-12-05T16:30"
    )
    assert done.returncode == 0, done.stderr
    assert [row["reason"] for row in rows] == [None, None, "empty", "truncated", "too_large"]
    expected = {
        "is_article": True,
        "url": URL,
        "source_domain": "serra.example",
        "title": TITLE,
        "maintext": "\n".join(STORY),
        "authors": ["Rita Almeida"],
        "date_publish": "2025-12-05T14:30:00-03:00",
    }
    assert all({name: row[name] for name in expected} == expected for row in rows[:2])


def test_missing_file_is_named_and_the_others_are_still_read(tmp_path):
    (tmp_path / "a.html").write_text(story(), encoding="utf-8")
    done, rows = run(tmp_path, tmp_path / "gone.html", tmp_path / "a.html")
    assert (done.returncode, [row["title"] for row in rows]) == (2, [TITLE])
    assert "gone.html" in done.stderr


@pytest.mark.parametrize(
    ("option", "value"), [("--url", "serra"), ("--timezone", "Marte/Sul"), ("--selector", "title=h1[[")]
)
def test_bad_option_is_named(tmp_path, option, value):
    done, rows = run(tmp_path, tmp_path / "a.html", option, value)
    assert (done.returncode, rows) == (2, [])
    assert value.rpartition("=")[2] in done.stderr
    assert "Traceback" not in done.stderr
