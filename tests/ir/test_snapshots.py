"""The test engine has no folder for snapshots, so a proxy gives its refusal."""

import pytest
from elasticsearch import ApiError
from filelock import FileLock

from ir import snapshots
from ir.analysis.synonyms import apply_synonyms
from ir.engine import explain
from ir.indices import current_index
from ir.reindex import reindex
from tests.support.elastic_stand_ins import refusal, serving
from tests.support.engine_requests import Recorder
from tests.support.installation import fresh_engine

BUSY = refusal(400, "snapshot_in_progress_exception")


@pytest.fixture(scope="module")
def proxied(engine_url):
    with serving(Recorder(upstream=engine_url)) as proxy, fresh_engine(proxy.url) as engine:
        yield proxy, engine


def test_synonyms_and_a_reindex_wait_for_a_snapshot_to_end(proxied, tmp_path):
    proxy, engine = proxied
    proxy.faults += [("POST .*/_close", BUSY), ("DELETE /test", BUSY)] * 2
    assert apply_synonyms(engine, ["bagulho, muamba"])
    assert not apply_synonyms(engine, ["bagulho, muamba"])
    reindex(engine, "articles", rules=None, synonyms=[], lock=FileLock(tmp_path / "lock"))
    left = engine.client.indices.get(index=f"{engine.alias('articles')}-*").body
    assert (proxy.faults, list(left)) == ([], [current_index(engine, "articles")])


def test_a_snapshot_that_never_ends_is_named_and_no_other_refusal_is_waited_for(proxied, monkeypatch):
    proxy, engine = proxied
    name = current_index(engine, "health")
    proxy.faults += [("DELETE", refusal(403, "security_exception")), ("DELETE", BUSY)]
    with pytest.raises(ApiError, match="security_exception"):
        snapshots.delete_indices(engine, [name])
    monkeypatch.setattr(snapshots, "PATIENCE_SECONDS", 0)
    with pytest.raises(ApiError) as raised:
        snapshots.delete_indices(engine, [name])
    assert "still taking a snapshot" in explain(raised.value)
