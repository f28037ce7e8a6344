import pytest

from tests.support.administration import PORTALS, Admin


@pytest.fixture
def desk(newsroom):
    return newsroom


@pytest.fixture
def admin(desk):
    admin = Admin(desk)
    admin.write(PORTALS)
    return admin
