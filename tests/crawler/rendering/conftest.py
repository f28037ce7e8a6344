import pytest

from crawler.options import CrawlOptions
from crawler.rendering.browser import find_browser
from tests.support.system import unavailable


@pytest.fixture
def browser():
    return find_browser(CrawlOptions()) or unavailable("needs: apt-get install chromium-headless-shell")
