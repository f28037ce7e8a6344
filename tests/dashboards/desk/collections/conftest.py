import pytest

from tests.support.collections import Collector


@pytest.fixture
def ana(desk):
    return Collector(desk, desk.analyst)


@pytest.fixture
def chief(desk):
    return Collector(desk, desk.admin)
