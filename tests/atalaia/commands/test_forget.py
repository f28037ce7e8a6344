from datetime import UTC, datetime, timedelta

from atalaia.context import Context
from ir.writer import Arrival
from tests.support.articles import make_article


def test_a_dry_run_lists_what_the_real_one_removes(atalaia):
    old, new = make_article(date_publish=datetime.now(UTC) - timedelta(days=91)), make_article()
    context = Context(atalaia.env)
    with context.engine() as engine:
        context.writer(engine).write([Arrival(old), Arrival(new)])

    for unclear in ((), ("--older-than", "3m")):
        assert atalaia.run("forget", *unclear).returncode == 2
    (line,) = atalaia.run("forget", "--older-than", "90d", "--dry-run").stdout.splitlines()
    assert line.split("\t")[1:] == [old.url, old.title]
    assert len(atalaia.articles()) == 2

    assert atalaia.run("forget", "--older-than", "90d", "--yes").stdout.startswith("Removed 1 article;")
    assert [article.url for article in atalaia.articles()] == [new.url]
