"""Released names stay importable here."""

from crawler.saving.released import *  # noqa: F403
