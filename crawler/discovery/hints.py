"""Moved to `crawler.clues`. The released names stay importable here."""

from crawler.clues import *  # noqa: F403
