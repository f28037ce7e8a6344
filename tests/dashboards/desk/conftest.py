import pytest

from tests.support.browser import chromium, watched_page
from tests.support.desk import running_desk
from tests.support.installation import fresh_engine
from tests.support.newsroom import stock


@pytest.fixture
def desk(engine, tmp_path):
    with running_desk(engine, tmp_path) as desk:
        yield desk


@pytest.fixture(scope="session")
def stocked_engine(engine_url):
    with fresh_engine(engine_url) as engine:
        stock(engine)
        yield engine


@pytest.fixture
def newsroom(stocked_engine, tmp_path):
    """A desk with a database of its own, over the shared articles of tests.support.newsroom."""
    with running_desk(stocked_engine, tmp_path) as desk:
        yield desk


# Not for the whole session: Playwright's event loop would get in the way of tests that run their own.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, desk):
    with watched_page(browser, desk.url, desk.cookie(desk.analyst)) as page:
        yield page


@pytest.fixture
def admin_page(browser, desk):
    with watched_page(browser, desk.url, desk.cookie(desk.admin)) as page:
        yield page
