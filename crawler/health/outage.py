"""Tells an outage of our own network from the portals' failures alone."""

from __future__ import annotations

from collections.abc import Mapping

from crawler.fetch.errors import NETWORK_CAUSES
from crawler.state.records import PortalRecord

_MIN_HOSTS = 3


def cut_off_hosts(records: Mapping[str, PortalRecord]) -> set[str]:
    """The hosts whose failure is ours: several went quiet, and no host has answered since.

    One that was already failing while others answered keeps its own cause.
    """
    quiet = {host: record for host, record in records.items() if record.cause in NETWORK_CAUSES}
    answers = [record.answered_at for record in records.values() if record.answered_at]
    # An error page is an answer too.
    answers += [r.failing_since for host, r in records.items() if r.failing_since and host not in quiet]
    if answers:
        hosts = {host for host, record in quiet.items() if (record.failing_since or 0) > max(answers)}
    else:
        # With nothing ever heard, only one cause throughout points at us.
        hosts = set(quiet) if len({record.cause for record in records.values()}) == 1 else set()
    return hosts if len(hosts) >= _MIN_HOSTS else set()
