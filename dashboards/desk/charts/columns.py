"""Articles over time. Positions are percentages, so the chart fills any width without stretching its text."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.dateformat import format as format_date

from dashboards.desk.wording import counted
from ir.search.counts import Histogram, Interval

_MAX_TICKS = 8
_COLUMN_SHARE = 0.78
# A lone column would otherwise fill the chart.
_WIDEST_PERCENT = 7
# For each interval: its name, and Django's date formats for the axis and for a column.
_WORDING: dict[Interval, tuple[str, str, str]] = {
    "hour": ("hora", r"G\h", r"d/m \à\s G\h"),
    "day": ("dia", "d/m", "l, d/m/Y"),
    "week": ("semana", "d/m/y", r"\S\e\m\a\n\a \d\e d/m/Y"),
    "month": ("mês", "b/y", r"F \d\e Y"),
    "year": ("ano", "Y", "Y"),
}


@dataclass(frozen=True)
class Column:
    label: str
    url: str
    count: int
    tick: str
    slot_x: float
    slot_width: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        return self.slot_x + self.slot_width / 2

    @property
    def x(self) -> float:
        return self.middle - self.width / 2

    @property
    def y(self) -> float:
        return 100 - self.height


@dataclass(frozen=True)
class ColumnChart:
    unit: str
    top: int
    columns: list[Column]

    @property
    def half(self) -> int:
        return self.top // 2


def column_chart(histogram: Histogram, link: Callable[[datetime, datetime], str]) -> ColumnChart | None:
    bars = histogram.bars
    if not any(bar.count for bar in bars):
        return None
    unit, tick_format, label_format = _WORDING[histogram.interval]
    top = _round_up(max(bar.count for bar in bars))
    slot, step = 100 / len(bars), math.ceil(len(bars) / _MAX_TICKS)
    columns = []
    for place, bar in enumerate(bars):
        start = timezone.localtime(bar.start)
        columns.append(
            Column(
                label=f"{format_date(start, label_format)}: {counted(bar.count, 'notícia', 'notícias')}",
                url=link(bar.start, bar.end),
                count=bar.count,
                tick=format_date(start, tick_format) if place % step == step // 2 else "",
                slot_x=place * slot,
                slot_width=slot,
                width=min(slot * _COLUMN_SHARE, _WIDEST_PERCENT),
                height=max(1.5, 100 * bar.count / top) if bar.count else 0,
            )
        )
    return ColumnChart(unit, top, columns)


def _round_up(count: int) -> int:
    """The next number whose half is round too."""
    magnitude: int = 10 ** (len(str(count)) - 1)
    return next(
        top
        for tenths in (10, 12, 16, 20, 30, 40, 60, 80, 100)
        if (top := magnitude * tenths // 10) >= count and top % 2 == 0
    )
