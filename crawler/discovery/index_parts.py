"""Moved to `crawler.feeds.index_parts`. The released names stay importable here."""

from crawler.feeds.index_parts import *  # noqa: F403
