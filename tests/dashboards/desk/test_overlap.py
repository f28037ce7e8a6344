import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from dashboards.desk import overlap
from dashboards.desk.overlap import shared


def test_only_calls_that_overlap_and_agree_share_an_answer(monkeypatch):
    calls, arrived, go = [], threading.Semaphore(0), threading.Event()

    class Watched(dict):
        def setdefault(self, key, value):
            first = super().setdefault(key, value)
            arrived.release()
            return first

    def slow(word):
        calls.append(word)
        go.wait(30)
        return word.upper()

    monkeypatch.setattr(overlap, "_running", Watched())
    with ThreadPoolExecutor(3) as pool:
        answers = pool.map(shared, [slow] * 3, "aab")
        assert all(arrived.acquire(timeout=30) for _ in range(3))
        go.set()
    assert (list(answers), sorted(calls)) == (["A", "A", "B"], ["a", "b"])
    assert (shared(slow, "a"), len(calls)) == ("A", 3)


def test_a_failure_is_raised_and_not_kept():
    answers = iter(["x", "1"])

    def read():
        return int(next(answers))

    with pytest.raises(ValueError, match="'x'"):
        shared(read)
    assert shared(read) == 1
