from dataclasses import replace
from datetime import timedelta

import pytest

from ir.search.lookup import get_article, get_versions
from ir.versions import LATEST_KEPT, dropped_count
from ir.writer import Arrival
from tests.support.articles import make_article


@pytest.mark.parametrize("start", [1, 7])
def test_a_page_that_always_changes_keeps_its_first_and_latest_texts_when_replayed(engine, writer, start):
    first, fetches = make_article(version=start), LATEST_KEPT + 5
    readings = [
        Arrival(
            replace(first, maintext=f"Lida {n} vezes.", date_modify=first.date_download + timedelta(hours=n))
        )
        for n in range(1, fetches + 1)
    ]
    assert {outcome.result for outcome in writer.write(readings)} == {"created", "versioned"}
    assert {outcome.result for outcome in writer.write(readings)} == {"unchanged"}

    versions = [*get_versions(engine, first.id), get_article(engine, first.id)]
    numbers = [1, *range(5, fetches + 1)]
    assert [(each.version, each.maintext) for each in versions] == [
        (n + start - 1, f"Lida {n} vezes.") for n in numbers
    ]
    assert dropped_count(versions) == 3
