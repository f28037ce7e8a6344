from typing import get_args

from crawler.fetch.errors import Cause
from crawler.health.source_causes import SOURCE_CAUSES
from dashboards.desk.collections.outcomes import CAUSES


def test_every_way_that_a_fetch_can_fail_has_words_for_analysts():
    assert set(get_args(Cause)) - SOURCE_CAUSES.keys() <= CAUSES.keys()
