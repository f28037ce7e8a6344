import json
from pathlib import Path

import pytest

from tests.support.pages import read

CASES = Path(__file__).parent / "cases"
EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("url", ["", "https://exemplo.example/noticia/1"])
@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_saved_page_gives_its_expected_fields(case, url):
    found = read((CASES / case["file"]).read_bytes(), url=url)
    assert found.is_article
    assert found.title == case["title"]
    assert (found.date_publish and found.date_publish.isoformat()) == case["date_publish"]
    assert list(found.authors) == case.get("authors", [])
    assert all(text in found.maintext for text in case["with"])
    assert not any(text in found.maintext for text in case["without"])
