"""Moved to `crawler.state.habits`. The released names stay importable here."""

from crawler.state.habits import *  # noqa: F403
