"""The stretch of time that a search covers, as it is written in the page's address."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.utils import timezone

from ir.errors import InputError

ALL_TIME = "all"
PRESETS: dict[str, tuple[str, timedelta | None]] = {
    "24h": ("24 horas", timedelta(hours=24)),
    "7d": ("7 dias", timedelta(days=7)),
    "30d": ("30 dias", timedelta(days=30)),
    "365d": ("1 ano", timedelta(days=365)),
    ALL_TIME: ("Tudo", None),
}
_YEARS = range(1900, 3000)


class CriteriaError(InputError):
    def __init__(self, english: str, portuguese: str) -> None:
        super().__init__(english)
        self.portuguese = portuguese


@dataclass(frozen=True)
class Period:
    """A preset that ends now, or fixed ends. A day given as `until` is included; an instant is not."""

    preset: str | None = ALL_TIME
    since: date | None = None
    until: date | None = None

    @classmethod
    def parse(cls, preset: str, since: str, until: str) -> Period:
        if since or until:
            period = cls(None, _parse_end(since), _parse_end(until))
            start, end = period.bounds(timezone.now())
            if start and end and start >= end:
                raise CriteriaError("since must come before until", "A data inicial vem depois da final.")
            return period
        if preset not in PRESETS:
            raise CriteriaError(f"period must be one of {', '.join(PRESETS)}", "Este período não existe.")
        return cls(preset)

    @classmethod
    def between(cls, start: datetime, end: datetime) -> Period:
        start, end = timezone.localtime(start), timezone.localtime(end)
        if start.time() == end.time() == time():
            return cls(None, start.date(), end.date() - timedelta(days=1))
        return cls(None, start, end)

    def bounds(self, now: datetime) -> tuple[datetime | None, datetime | None]:
        if self.preset:
            length = PRESETS[self.preset][1]
            return (now - length if length else None), None
        return _instant(self.since, days_on=0), _instant(self.until, days_on=1)

    def parameters(self) -> list[tuple[str, str]]:
        if self.preset:
            return [("period", self.preset)]
        return [
            (name, end.isoformat()) for name, end in (("since", self.since), ("until", self.until)) if end
        ]

    @property
    def label(self) -> str:
        if self.preset:
            irregular = {ALL_TIME: "todo o período", "24h": "últimas 24 horas", "365d": "últimos 12 meses"}
            return irregular.get(self.preset, f"últimos {PRESETS[self.preset][0]}")
        since, until = _written(self.since), _written(self.until)
        if not (since and until):
            return f"desde {since}" if since else f"até {until}"
        return since if since == until else f"{since} a {until.removeprefix(since[:11])}"


def _parse_end(text: str) -> date | None:
    if not text:
        return None
    try:
        # In an address, the + of an offset arrives as a space unless it was escaped.
        instant = datetime.fromisoformat(text.replace(" ", "+") if "T" in text else text)
    except ValueError:
        instant = None
    if instant is None or instant.year not in _YEARS:
        raise CriteriaError(
            f"{text[:40]!r} is not a date such as 2026-03-31 or 2026-03-31T14:00:00-03:00",
            f"“{text[:40]}” não é uma data válida.",
        )
    if len(text) <= len("2026-03-31"):
        return instant.date()
    return instant if instant.tzinfo else timezone.make_aware(instant)


def _instant(end: date | None, days_on: int) -> datetime | None:
    if end is None or isinstance(end, datetime):
        return end
    return timezone.make_aware(datetime.combine(end + timedelta(days=days_on), time()))


def _written(end: date | None) -> str:
    if isinstance(end, datetime):
        return f"{timezone.localtime(end):%d/%m/%Y %H:%M}"
    return f"{end:%d/%m/%Y}" if end else ""
