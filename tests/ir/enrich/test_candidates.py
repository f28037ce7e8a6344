from dataclasses import replace

from ir.enrich.candidates import count_stored
from ir.indices import ensure_indices
from tests.support.installation import fresh_engine


def test_keys_are_counted_in_every_shard(engine_url):
    keys = [f"key{number}" for number in range(12)]
    with fresh_engine(engine_url, create=False) as engine:
        ensure_indices(replace(engine, index=replace(engine.index, shards=3)))
        for key in keys:
            engine.client.index(index=engine.alias("articles"), id=key, body={"link_keys": [key, "common"]})
        engine.client.indices.refresh(index=engine.alias("articles"))
        counts = count_stored(engine, [*keys, "common", "absent"])
    assert (counts.articles, dict(counts.by_key)) == (12, dict.fromkeys(keys, 1) | {"common": 12})
