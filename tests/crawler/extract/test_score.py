"""A gate on quality. Every sketch is read rightly as written, so they are scored with help taken away.

That leaves the weights to decide, as on a site unlike any that we have seen.
"""

import re
from collections import Counter
from pathlib import Path

import pytest

from tests.support.sketches import extract_sketch, found_and_expected, read_sketches

SKETCHES = Path(__file__).parent / "sketches"
ARTICLES = read_sketches(SKETCHES / "articles.txt")
OTHERS = read_sketches(SKETCHES / "others.txt")

REMOVALS = {
    "classes": (r"""\s(?:class|id|itemprop)=(?:"[^"]*"|'[^']*'|[^\s>]+)""", ""),
    "metadata": (r"<title>.*?</title>|<meta (?!charset)[^>]*>|<script[^>]*ld\+json.*?</script>", ""),
    "semantic tags": (
        r"<(/?)(?:article|main|header|footer|aside|nav|section|figure|figcaption)\b",
        r"<\1div",
    ),
    "headings": (r"<(/?)h[1-6]\b", r"<\1div"),
}
# How many pages get each field wrong. Lower a figure when it falls; raise one only for a new sketch.
WRONG = {
    "classes": {"authors": 1, "body": 5, "title": 1},
    "metadata": {"accepted": 1, "authors": 3, "body": 1, "date": 4, "reason": 2, "title": 3},
    "semantic tags": {"authors": 1, "body": 3, "date": 2},
    "headings": {"accepted": 2, "body": 7, "date": 1, "reason": 1, "title": 5},
}


@pytest.mark.parametrize("removal", REMOVALS)
def test_wrong_fields_do_not_grow(removal):
    def stripped(sketch):
        return {**sketch, "markup": re.sub(*REMOVALS[removal], sketch["markup"])}

    wrong = [("accepted", name) for name in OTHERS if extract_sketch(stripped(OTHERS[name])).is_article]
    for name, sketch in ARTICLES.items():
        found, expected = found_and_expected(stripped(sketch))
        wrong += [(field, name) for field in expected if found[field] != expected[field]]
    assert Counter(field for field, _ in wrong) == WRONG[removal], sorted(wrong)
