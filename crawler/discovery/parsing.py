"""Moved to `crawler.feeds.parsing`. The released names stay importable here."""

from crawler.feeds.parsing import *  # noqa: F403
