"""Crawlers on separate hosts, as far as writing goes: each has its own data folder and way to the engine."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from atalaia.context import Context
from ir.engine import EngineOptions, connect
from ir.writer import Arrival
from tests.support.elastic_stand_ins import serving
from tests.support.engine_requests import Recorder
from tests.support.waiting import wait_until


@dataclass
class Crawler(Recorder):
    """The way to the engine, on which a write of articles can be held up."""

    writer: object = None
    pool: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    may_store: threading.Event = field(default_factory=threading.Event)

    def answer(self, request):
        if request.path.endswith("_bulk"):
            self.may_store.wait(60)
        return super().answer(request)

    def write(self, *articles):
        """A future of the results."""
        return self.pool.submit(lambda: [o.result for o in self.writer.write(list(map(Arrival, articles)))])

    def stall(self, *articles):
        """Returns once they are linked; they are not stored until `may_store` is set."""
        self.may_store.clear()
        self.requests.clear()
        writing = self.write(*articles)
        wait_until(lambda: any(request.path.endswith("_bulk") for request in self.requests), 30, 0.01)
        return writing

    def has_had_to_wait(self):
        return sum(request.query.get("op_type") == "create" for request in self.requests) > 1


@contextmanager
def one_of_several(engine, folder):
    context = Context({"ATALAIA_CONFIG": str(folder / "no-config"), "ATALAIA_DATA": str(folder)})
    with (
        serving(Crawler(upstream=engine.address)) as crawler,
        closing(connect(EngineOptions(url=crawler.url), engine.index)) as own,
        crawler.pool,
    ):
        crawler.writer = context.writer(own, is_one_of_several=True)
        crawler.may_store.set()
        try:
            yield crawler
        finally:
            crawler.may_store.set()


def race(slow, first, quick, second):
    """`quick` is given `second` between the linking and the storing of `first` by `slow`."""
    writes = [slow.stall(first), quick.write(second)]
    wait_until(lambda: writes[1].done() or quick.has_had_to_wait(), 30, 0.01)
    slow.may_store.set()
    assert [write.result(30) for write in writes] == [["created"], ["created"]]
