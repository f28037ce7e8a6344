from datetime import timedelta
from unittest.mock import Mock

import pytest

from atalaia.running import supervisor
from atalaia.running.supervisor import Child


@pytest.fixture
def starts(monkeypatch):
    """The seconds at which a child is started, when each of its runs ends well at once."""
    monkeypatch.setattr(supervisor, "_spawn", lambda *_: Mock(returncode=0))
    monkeypatch.setattr(supervisor, "_kill_group", lambda _: None)

    def run(every=None, due=()):
        answers = (now in due for now in range(100))
        child = Child("sweep", ["crawl"], every, is_due=lambda: next(answers))
        return [now for now in range(100) if child.tend({}, now) or child.processes]

    return run


def test_a_sweep_starts_at_once_and_whenever_it_is_due(starts):
    assert starts(due=(0, 40, 70)) == [0, 40, 70]


def test_an_interval_runs_from_start_to_start(starts):
    assert starts(timedelta(seconds=30)) == [0, 30, 60, 90]
    assert starts(timedelta(seconds=30), due=[40]) == [0, 30, 40, 70]
