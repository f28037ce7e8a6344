"""Reads dates as machines and as Brazilian pages write them. Day comes before month."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal

from crawler.extract.tables import Tables
from crawler.extract.wording import fold
from ir.article import DatePrecision

Role = Literal["published", "updated", "unlabelled", "mentioned"]

MAX_LINE_CHARS = 300
_MAX_STAMP_CHARS = 100
_FIRST_YEAR, _LAST_YEAR = 1990, 2200  # systems that lack a date write 1970, or year 1 or 9999
_ANY_TIME = datetime(_FIRST_YEAR, 1, 1, tzinfo=UTC)  # for a reading that does not depend on the clock
_MAX_OFFSET = timedelta(hours=14)  # the widest on Earth
# How far before a day its time, its label ("Atualizado em") and the word that governs it may begin.
_TIME_REACH, _LABEL_REACH, _SUBJECT_REACH = 45, 60, 40
# A line of details has few words of other kinds; more, if the date has a label or a field to itself.
_MAX_OTHER_WORDS, _MAX_OTHER_WORDS_IF_MARKED = 2, 6
_LABEL_WITHIN_CHARS = 30
_MAX_CAPITALS_WORDS = 5  # a name and a section; more are a headline, whose words then count for half
_MAX_STOPPED_CHARS, _MAX_STOPPED_CAPITALS = 120, 50  # a longer line with a full stop is a sentence

_TABLES = Tables(__name__)
_MONTHS = {name: n for n, line in enumerate(_TABLES.lists["months"].splitlines(), 1) for name in line.split()}
_WEEKDAYS = ("seg", "ter", "qua", "qui", "sex", "sab", "dom")
_MENTIONS = _TABLES.words("mentions")
_COUNTS, _UNITS, _ZONES = (_TABLES.numbers[name] for name in ("counts", "seconds", "zones"))
_MINUTE, _HOUR = _UNITS["mi"], _UNITS["h"]
_WEEKDAY = _TABLES.part("weekday")
_SPAN = re.compile(_TABLES.part("span"))
_LABEL = re.compile(_TABLES.part("label"))
_DAY = _TABLES.pattern("day")
_TIME_AFTER = _TABLES.pattern("time_after")
_TIME_LATER = _TABLES.pattern("time_later")
_TIME_BEFORE = _TABLES.pattern("time_before")
_AGO = _TABLES.pattern("ago")
_DETAIL_WORD = _TABLES.pattern("detail_word")
OPENING_DATE = re.compile(r"[(\[]?\d\d?[/.]\d\d?[/.]\d{2,4}[\d\s:hàs-]{0,12}?\s?(?:[)\]]|[-–—|] )")
_FILLER = re.compile(rf"(?:\b(?:em|no|na|dia|de|do|as|on|data|feira|{_WEEKDAY})\b|[\W_])*$")
_LOWER_WORD = re.compile(r"(?<![\w@./-])[a-zà-ú]{3,}(?![\w@])")
_UPPER_WORD = re.compile(r"\b[A-ZÀ-Ú]{3,}\b")
_NOTICE = _TABLES.pattern("notice")
_STAMP = _TABLES.pattern("stamp")
_SHORT_YEAR = re.compile(r"(\d [A-Za-z]{3}) (\d\d \d\d?:)")  # RFC 822's "5 Dec 26 14:30"
_YEAR_LAST = re.compile(r"^(?:\w+,? )?([A-Za-z]{3}) +(\d\d?) (\d\d?:[\d:]+(?: \S+)?) (\d{4})$")  # C's asctime
_ZONE_NAME = re.compile(r"\[[\w/+-]+\]$")  # after the offset, as in RFC 9557: "-04:00[America/Manaus]"
_HALF_OF_DAY = re.compile(r"([ap])\.?m\b", re.IGNORECASE)
_OFFSET = _TABLES.pattern("offset")


@dataclass(frozen=True, slots=True)
class Moment:
    when: datetime
    precision: DatePrecision
    role: Role = "unlabelled"
    is_relative: bool = False
    has_year: bool = True
    has_offset: bool = False
    # For a day that was written as midnight in another zone: the instant, in case that was meant.
    literal: datetime | None = None


def read_stamp(value: object, zone: tzinfo, now: datetime) -> Moment | None:
    """A metadata value: ISO 8601 or near it, RFC 2822, a Unix time, or a date as people write it."""
    text = str(value).strip()[:_MAX_STAMP_CHARS] if isinstance(value, str | int) else ""
    if re.fullmatch(r"1[0-9]{9}(?:[0-9]{3})?", text):
        return Moment(datetime.fromtimestamp(int(text[:10]), zone), "minute", has_offset=True)
    text = _YEAR_LAST.sub(r"\2 \1 \4 \3", _ZONE_NAME.sub("", text))
    offset = _offset(text) if ":" in text else None
    if match := _STAMP.fullmatch(text):
        year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
        if match["hour"] or match["rest"] in ("", "Z", "T"):
            if (half := _HALF_OF_DAY.match(match["rest"])) and hour <= 12:
                hour = hour % 12 + 12 * (half[1] in "pP")
            # Systems that keep only the day write it as midnight, in any zone. If that day has
            # not begun here, though, the midnight was meant.
            when = _build(year, month, day, zone)
            if when and not (hour or minute or second) and (when <= now or offset is None):
                literal = when.replace(tzinfo=offset or zone)
                return Moment(when, "day", literal=literal if literal != when else None)
            when = _build(year, month, day, offset or zone, hour, minute, second)
            return Moment(when, "minute", has_offset=offset is not None) if when else None
    found = next((m for m in read_dates(text, offset or zone, now) if m.has_year and not m.is_relative), None)
    if found and offset and found.precision == "minute":
        return Moment(found.when, "minute", has_offset=True)
    return replace(found, when=found.when.replace(tzinfo=zone), role="unlabelled") if found else None


def read_instant(text: str | None, zone: tzinfo) -> datetime | None:
    """A feed's or sitemap's date. A midnight stays as written: only the whole source tells what it means."""
    if not (text := " ".join((text or "")[:_MAX_STAMP_CHARS].split())):
        return None
    is_iso = "T" in text or ":" not in text  # the library would read "2025-12-05-03:00" as three o'clock
    with suppress(ValueError):  # several times as fast, for the tens of thousands in a sitemap
        if is_iso and _FIRST_YEAR <= (when := datetime.fromisoformat(text)).year <= _LAST_YEAR:
            return when.replace(tzinfo=when.tzinfo or zone)
    moment = read_stamp(_SHORT_YEAR.sub(r"\1/\2", text), zone, _ANY_TIME)
    return (moment.literal or moment.when) if moment else None


def read_dates(text: str, zone: tzinfo, now: datetime) -> list[Moment]:
    """Every date in a line, in order, each with the role that the words before it give it."""
    text = " ".join(text[:MAX_LINE_CHARS].split())
    line = fold(text)
    cased = text if len(text) == len(line) else line
    now = now.astimezone(zone)
    moments: list[Moment] = []
    done = 0
    for start, end, moment in sorted(
        [*_absolute(line, zone, now), *_relative(line, now)], key=lambda s: s[0]
    ):
        if start >= done or not moments:
            moments.append(replace(moment, role=_role(line[done:start], cased[done:start])))
            done = end
    return moments


def is_dateline(text: str) -> bool:
    """A line of details with a date in it, as opposed to a sentence that mentions one."""
    return len(text) <= MAX_LINE_CHARS and _is_dateline(text)


@lru_cache(maxsize=2048)  # every field's finder asks about the lines around the headline, on page after page
def _is_dateline(text: str) -> bool:
    line = fold(text)
    if not (_DAY.search(line) or _AGO.search(line)):
        return False
    if _NOTICE.match(line):
        return True
    others = sum(not _DETAIL_WORD.match(fold(word)) for word in _LOWER_WORD.findall(text))
    if len(_UPPER_WORD.findall(text)) > _MAX_CAPITALS_WORDS and not _LABEL.search(line):
        others += sum(not _DETAIL_WORD.match(fold(word)) for word in _UPPER_WORD.findall(text)) // 2
    if text.endswith("."):
        return others == 0 and len(text) < (_MAX_STOPPED_CAPITALS if text.isupper() else _MAX_STOPPED_CHARS)
    is_marked = _LABEL.search(line[:_LABEL_WITHIN_CHARS]) or any(map(_DAY.match, _fields(line)))
    return others <= (_MAX_OTHER_WORDS_IF_MARKED if is_marked else _MAX_OTHER_WORDS)


def _fields(line: str) -> list[str]:
    fields = re.split(r" ?[|•·] ?", line)
    return fields if len(fields) > 2 else fields[1:]


def is_only_a_date(text: str) -> bool:
    return is_dateline(text) and all(_DETAIL_WORD.match(word) for word in re.findall("[a-z]{3,}", fold(text)))


def _absolute(line: str, zone: tzinfo, now: datetime) -> Iterator[tuple[int, int, Moment]]:
    done = 0
    for match in _DAY.finditer(line):
        start, end = match.span()
        if clock := _TIME_AFTER.match(line, end):
            end = clock.end()
        elif clock := _TIME_BEFORE.search(line, min(start, max(done, start - _TIME_REACH)), start):
            start = clock.start()
        elif (later := _TIME_LATER.match(line, end)) and not _LABEL.search(later[0]):
            clock = later
        done = end
        day, has_year = _day(match, zone, now)
        if day is None or (match["d6"] and not has_year and not clock):
            continue
        when, precision = _at(day, clock)
        if match["named"] and not clock and re.match(r" [a-z]", line[end : end + 2]):
            continue  # part of a name or a sentence
        yield (
            start,
            end,
            Moment(when, precision, is_relative=bool(match["named"] or match["weekday"]), has_year=has_year),
        )


def _day(match: re.Match[str], zone: tzinfo, now: datetime) -> tuple[datetime | None, bool]:
    if named := match["named"]:
        then = now - timedelta(days=("hoje", "ontem", "anteontem").index(named))
        return _build(then.year, then.month, then.day, zone), True
    if weekday := match["weekday"]:
        then = now - timedelta(days=(now.weekday() - _WEEKDAYS.index(weekday[:3])) % 7)
        return _build(then.year, then.month, then.day, zone), True
    parts = {name[0]: value for name, value in match.groupdict().items() if value}
    day, month = int(parts["d"]), _MONTHS.get(parts["m"]) or int(parts["m"])
    if "y" not in parts:
        is_past = (month, day) <= (now.month, now.day)
        return _build(now.year - (not is_past), month, day, zone), False
    year = int(parts["y"])
    if year < 100:
        year += 2000 if year < _FIRST_YEAR % 100 else 1900
    if month > 12 and match["d2"]:
        day, month = month, day
    return _build(year, month, day, zone), True


def _at(day: datetime, clock: re.Match[str] | None) -> tuple[datetime, DatePrecision]:
    if clock is None:
        return day, "day"
    hour, minute, second = (int(clock[name] or 0) for name in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    elif clock["late"] and hour < 12:
        hour += 12
    if hour > 23 or minute > 59 or second > 59:
        return day, "day"
    when = day.replace(hour=hour, minute=minute, second=second)
    if clock["offset"]:
        when = when.replace(tzinfo=UTC).astimezone(day.tzinfo)
    return when, "minute" if clock["minute"] else "hour"


def _relative(line: str, now: datetime) -> Iterator[tuple[int, int, Moment]]:
    for match in _AGO.finditer(line):
        seconds, unit = 0.0, _MINUTE
        for count, name in _SPAN.findall(match[0]):
            unit = _UNITS.get(name[:3]) or _UNITS.get(name[:2]) or _UNITS[name[0]]
            seconds += (_COUNTS.get(count) or int(count)) * unit
        if match["minutes"]:
            seconds, unit = seconds + _MINUTE * int(match["minutes"]), _MINUTE
        when = (now.astimezone(UTC) - timedelta(seconds=seconds)).astimezone(now.tzinfo)
        precision: DatePrecision = "minute" if unit <= _MINUTE else "hour" if unit == _HOUR else "day"
        if when.year >= _FIRST_YEAR:
            yield *match.span(), Moment(when.replace(second=0, microsecond=0), precision, is_relative=True)


def _role(before: str, cased: str) -> Role:
    if labels := list(_LABEL.finditer(before[-_LABEL_REACH:])):
        return "updated" if labels[-1]["updated"] else "published"
    before, cased = before[-_SUBJECT_REACH:], cased[-_SUBJECT_REACH:]
    filler = _FILLER.search(before)
    subject = cased[: filler.start()] if filler else cased
    last = subject.rpartition(" ")[2]
    if fold(last) in _MENTIONS:
        return "mentioned"
    is_apart = re.search(r"[-–—|•·,/]", before[len(subject) :]) is not None
    is_word = last.isalpha() and last.islower() and not _DETAIL_WORD.match(fold(last))
    return "mentioned" if is_word and not is_apart and not re.search(r"\bpor\b", before) else "unlabelled"


def _offset(text: str) -> tzinfo | None:
    match = _OFFSET.search(text.partition(" (")[0])
    if match is None:
        return None
    hours = _ZONES[fold(match["name"])] if match["name"] else int(match["hours"])
    shift = timedelta(hours=hours, minutes=int(match["minutes"] or 0))
    return timezone(-shift if match["sign"] == "-" else shift) if shift <= _MAX_OFFSET else None


def _build(year: int, month: int, day: int, zone: tzinfo, *time: int) -> datetime | None:
    if not _FIRST_YEAR <= year <= _LAST_YEAR:
        return None
    hour, minute, second = time or (0, 0, 0)
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None
