"""Moved to `crawler.site`. The released names stay importable here."""

from crawler.site import *  # noqa: F403
