import time
from concurrent.futures import ThreadPoolExecutor

from ir.engine import KINDS
from ir.indices import articles_identity, ensure_indices
from tests.support.installation import fresh_engine


def test_commands_that_start_together_share_the_indices_and_can_search_at_once(engine_url):
    def start(pause):
        time.sleep(pause)
        ensure_indices(engine)
        assert engine.client.count(index=[engine.alias(kind) for kind in KINDS])["_shards"]["failed"] == 0
        return articles_identity(engine)

    with fresh_engine(engine_url, create=False) as engine, ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(start, [0, 0, 0.1, 0.3]))) == 1
