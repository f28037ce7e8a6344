"""Moved to `crawler.feeds.entries`. The released names stay importable here."""

from crawler.feeds.entries import *  # noqa: F403
