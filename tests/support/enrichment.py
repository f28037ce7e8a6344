from functools import cache
from pathlib import Path

from ir.enrich.options import EnrichOptions
from ir.enrich.pipeline import enrich
from ir.enrich.rules import load_rules
from tests.support.articles import make_article

ROOT = Path(__file__).resolve().parents[2]


@cache
def shipped_rules():
    text = (ROOT / "config" / "topics.yaml").read_text(encoding="utf-8")
    return load_rules(text, "topics.yaml", EnrichOptions())


def enriched(title, maintext="", rules=None, **fields):
    return enrich(make_article(title=title, maintext=maintext, **fields), rules or shipped_rules())
