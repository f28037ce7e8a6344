"""The options of the parts that run everything else."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from atalaia.schedule import parse_cron

# Told by identity from an interval of two hours that someone set.
_NO_INTERVAL_GIVEN = timedelta(hours=2)


@dataclass(frozen=True, kw_only=True)
class ScheduleOptions:
    # When sweeps start, in local time, under `up` and in the crontab. None when an interval is given.
    cron: str | None = "0 */2 * * *"
    # Between the starts of two sweeps, in place of `cron`.
    interval: timedelta = _NO_INTERVAL_GIVEN

    def __post_init__(self) -> None:
        if self.interval < timedelta(seconds=1):
            raise ValueError("interval must be at least 1s")
        cron = parse_cron(self.cron) if self.cron and self.interval is _NO_INTERVAL_GIVEN else None
        object.__setattr__(self, "cron", cron)


@dataclass(frozen=True, kw_only=True)
class MonitorOptions:
    # Where `up` serves /health and /metrics.
    host: str = "127.0.0.1"
    port: int = 9464

    def __post_init__(self) -> None:
        if not 0 <= self.port < 65536:
            raise ValueError("port must be between 0 and 65535")


@dataclass(frozen=True, kw_only=True)
class LogOptions:
    level: Literal["debug", "info", "warning", "error"] = "info"
    # The form of messages on standard error. The files in the data folder always hold JSON.
    format: Literal["text", "json"] = "text"
