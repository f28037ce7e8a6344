"""The adapter against the news-please that is installed."""

from inspect import signature
from unittest.mock import call, create_autospec

import pytest
from newsplease.config import CrawlerConfig
from newsplease.crawler.spiders.recursive_crawler import RecursiveCrawler
from newsplease.helper_classes.parse_crawler import ParseCrawler
from newsplease.helper_classes.url_extractor import UrlExtractor

from crawler.sweep.portal_sweep import Page, PortalSweep
from crawler.sweep.spider import SweepSpider


def test_news_pleases_own_parse_follows_a_pages_links_and_then_counts_it():
    sweep = create_autospec(PortalSweep, instance=True)
    sweep.follow_links.return_value = ["a lead"]
    page = Page(sweep, None, None)
    assert SweepSpider.parse is RecursiveCrawler.parse
    assert list(SweepSpider().parse(page)) == ["a lead", None]
    assert sweep.method_calls == [call.follow_links(page), call.count(page)]


@pytest.mark.parametrize(
    ("part", "theirs"),
    [("parse_crawler", ParseCrawler), ("url_extractor", UrlExtractor), ("config", CrawlerConfig)],
)
def test_each_method_of_the_adapter_takes_the_arguments_of_the_one_it_stands_for(part, theirs):
    spider = SweepSpider()
    ours = spider.config if part == "config" else getattr(spider.helper, part)
    names = [name for name in dir(ours) if not name.startswith("_")]
    assert names
    for name in names:
        taken = list(signature(getattr(ours, name)).parameters)
        given = [each for each in signature(getattr(theirs, name)).parameters if each != "self"]
        assert taken == given[: len(taken)]
