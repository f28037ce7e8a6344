"""A released name for `crawler.extract.date_text.read_instant`."""

from datetime import datetime, tzinfo

from crawler.extract.date_text import read_instant


def parse_stamp(text: str | None, timezone: tzinfo) -> datetime | None:
    return read_instant(text, timezone)
