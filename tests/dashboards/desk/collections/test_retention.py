from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from atalaia.commands.forget import forget
from atalaia.context import Context
from atalaia.running.retention import remove_expired
from ir.save_queue import SaveQueue
from tests.support.articles import make_article
from tests.support.collections import ids, saved_ids
from tests.support.subjects import store


def old(name):
    return make_article(
        url=f"https://blog.example/{name}", date_publish=datetime.now(UTC) - timedelta(days=99)
    )


def article_ids(engine):
    return {hit["_id"] for hit in engine.scan("articles", source=False)}


@pytest.fixture
def context(engine, engine_url, tmp_path, monkeypatch):
    environment = {
        "ATALAIA_CONFIG": str(tmp_path / "config"),
        "ATALAIA_DATA": str(tmp_path / "data"),
        "ATALAIA_ENGINE_URL": engine_url,
        "ATALAIA_INDEX_PREFIX": engine.prefix,
    }
    context = Context(environment)
    monkeypatch.setattr(Context, "load", lambda: context)
    return context


def by_setting(context, engine):
    remove_expired(context, replace(engine, index=replace(engine.index, retention=timedelta(days=30))))


def by_command(context, engine):
    forget(older_than="30d", yes=True)


@pytest.mark.parametrize("remove_by_age", [by_setting, by_command])
def test_age_spares_what_analysts_keep_and_naming_it_does_not(ana, context, remove_by_age):
    added, swept, saved, dropped, unseen, loose = map(old, "abcdef")
    store(ana.engine, [added, unseen, loose])
    pk = ana.create(articles=[added])
    request_id = ana.receive(pk, [swept, saved, dropped])
    store(ana.engine, [swept, dropped])
    assert ana.listed(pk) == ids([added, swept, saved, dropped])
    ana.post(f"{pk}/paginas/", remove=1, ids=dropped.id)
    # The saver found this one among the articles, and nobody has opened the collection since.
    SaveQueue(ana.engine).update(request_id, page_ids=[swept.id, saved.id, dropped.id, unseen.id])

    remove_by_age(context, ana.engine)
    assert (article_ids(ana.engine), saved_ids(ana.engine)) == (ids([added, swept, unseen]), {saved.id})

    forget([swept.url])
    assert article_ids(ana.engine) == ids([added, unseen])
    forget(portal=["blog.example"], older_than="30d", yes=True)
    assert article_ids(ana.engine) == saved_ids(ana.engine) == set()
