"""Reads dates as machines and as Brazilian pages write them. Day comes before month."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal

from crawler.extract.wording import fold
from ir.article import DatePrecision

Role = Literal["published", "updated", "unlabelled", "mentioned"]

MAX_LINE_CHARS = 300
_MAX_STAMP_CHARS = 100
_FIRST_YEAR, _LAST_YEAR = 1990, 2200  # systems that lack a date write 1970, or year 1 or 9999
_ANY_TIME = datetime(_FIRST_YEAR, 1, 1, tzinfo=UTC)  # for a reading that does not depend on the clock
_MONTH_NAMES = (
    "janeiro january enero jan ene", "fevereiro february febrero fev feb", "marco march marzo mar",
    "abril april abr apr", "maio mayo mai may", "junho june junio jun", "julho july julio jul",
    "agosto august ago aug", "setembro september septiembre sept set sep", "outubro october octubre out oct",
    "novembro november noviembre nov", "dezembro december diciembre dez dec dic",
)  # fmt: skip
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = rf"(?:{'|'.join(sorted(_MONTHS, key=len, reverse=True))})(?![a-z])"
_WEEKDAY = (
    r"(?:(?:segunda|terca|quarta|quinta|sexta)(?:[- ]feira)?|sabado|domingo|seg|ter|qua|qui|sex|sab|dom)\b"
)
_NOT_A_TIME = r"(?![\d]|\s?h\b|[:h]\d)"
_YEAR = r"(?:19|20)\d\d(?!\d)"
_GAP = r"[\s,./|-]{0,3}"
_DAY = re.compile(
    rf"(?<![\d/])(?<!\d[.:])(?:(?P<y1>{_YEAR})[-/.](?P<m1>\d\d?)[-/.](?P<d1>\d\d?)(?!\d)"
    rf"|(?P<d2>\d\d?)o? ?(?P<sep>[-/.|]|de) ?(?P<m2>\d\d?) ?(?P=sep) ?(?P<y2>{_YEAR}|\d\d{_NOT_A_TIME})"
    rf"|(?P<d7>\d\d) (?P<m7>\d\d) (?P<y7>{_YEAR})"
    rf"|(?P<d6>\d\d?)/(?P<m6>\d\d)(?![\d/])(?: (?P<y6>{_YEAR}))?)"
    rf"|(?<!\d)(?<!\d:)(?P<d3>\d\d?)(?:\.?[o°]|st|nd|rd|th)?{_GAP}(?:de )?(?P<m3>{_MONTH})"
    rf"(?:{_GAP}(?:del? )?(?P<y3>{_YEAR})|(?:[/.-]|\.? de |\.? ['’])(?P<y5>\d\d){_NOT_A_TIME})?"
    rf"|\b(?P<m4>{_MONTH}){_GAP}(?P<d4>\d\d?)(?:st|nd|rd|th)?[\s,/]{{1,3}}(?:de )?(?P<y4>{_YEAR})"
    r"|\b(?P<named>hoje|ontem|anteontem)\b"
    rf"|^(?P<weekday>{_WEEKDAY})(?=\W{{1,3}}(?:as )?\d\d?[:h](?:\d\d)?$)"
)
_CLOCK = (
    r"(?<!\d)(?P<hour>\d\d?)(?:(?: ?: ?|hs?:?| h | ?(?:horas|h) e |\.(?=\d\d(?: ?h|$)))(?P<minute>\d\d)"
    r"(?:(?::|min|m)(?P<second>\d\d)s?)?(?!\d)(?: ?(?:minutos|min|m|horas|hrs?|hs?)\b)?"
    r"| ?(?:horas?|hrs?|hs?)\b(?! atras| de leitura))"
    r"(?: ?(?P<half>[ap])\.?m\b| da (?P<late>tarde|noite))?"
    r"(?:(?:\.\d+)?(?P<offset>z\b| \(?(?:utc|gmt)\b(?! ?[+-])| ?\+00:?00\b))?"
)
_TIME_AFTER = re.compile(
    rf"(?:[\W_]{{0,5}}{_WEEKDAY})?[\W_]{{0,6}}(?:(?:as|at|a|t|hora|horario|a las)[\s:]{{0,2}})?{_CLOCK}"
)
# A section or a byline may stand between the day and its time.
_TIME_LATER = re.compile(
    rf"(?: por [a-z ]{{3,40}} as| ?[|•·/-] ?[a-z ]{{3,25}}[|•·/-]) ?(?=\d\d?[:h]\d\d){_CLOCK}"
)
_TIME_BEFORE = re.compile(rf"{_CLOCK}\W{{0,5}}(?:(?:de|do dia|em) )?(?:{_WEEKDAY}\W{{0,3}})?$")
_UNITS = {
    "s": 1, "mi": 60, "m": 60, "h": 3600, "d": 86400, "sem": 604800, "w": 604800, "me": 2592000,
    "mo": 2592000, "a": 31536000, "y": 31536000,
}  # fmt: skip
_COUNTS = {
    "um": 1, "uma": 1, "an": 1, "dois": 2, "duas": 2, "tres": 3, "quatro": 4, "cinco": 5, "seis": 6,
    "sete": 7, "oito": 8, "nove": 9, "dez": 10, "meia": 0.5, "poucos": 2, "alguns": 2, "poucas": 2,
    "algumas": 2,
}  # fmt: skip
_WEEKDAYS = ("seg", "ter", "qua", "qui", "sex", "sab", "dom")
_SPAN = (
    rf"(\d{{1,3}}|{'|'.join(_COUNTS)}) ?"
    r"(segundos?|seg|minutos?|mins?|horas?|hrs?|hs?|dias?|d|semanas?|sem|mes|meses|anos?|m"
    r"|seconds?|minutes?|hours?|days?|weeks?|months?|years?)(?![a-z])"
)
_SPANS = rf"{_SPAN}(?:(?:,| e)? ?{_SPAN})?"
_AGO = re.compile(
    rf"\b(?:ha|faz|(?<=ad[oa] )a) (?:(?:cerca|mais|menos) de |aproximadamente |quase )?{_SPANS}"
    r"(?:(?<=\dh)(?P<minutes>[0-5]\d)\b)?(?: atras)?"
    rf"|\b{_SPANS} (?:atras|ago)\b"
    r"|\b(?:agora (?:mesmo|ha pouco)|ha (?:instantes|pouco))\b"
)
OPENING_DATE = re.compile(r"[(\[]?\d\d?[/.]\d\d?[/.]\d{2,4}[\d\s:hàs-]{0,12}?\s?(?:[)\]]|[-–—|] )")
_LABEL = re.compile(
    r"(?P<updated>atualiz|modific|editad|alterad|alteracao|revisad|updated)"
    r"|publicad|publicacao|postad|postagem|criad[oa]|criacao|cadastrad|inserid|incluid|enviad[oa]|posted|published"
)
_FILLER = re.compile(rf"(?:\b(?:em|no|na|dia|de|do|as|on|data|feira|{_WEEKDAY})\b|[\W_])*$")
_LOWER_WORD = re.compile(r"(?<![\w@./-])[a-zà-ú]{3,}(?![\w@])")
_UPPER_WORD = re.compile(r"\b[A-ZÀ-Ú]{3,}\b")
_DETAIL_WORDS = re.compile(
    rf"{_MONTH}|{_WEEKDAY}|{_LABEL.pattern}|feira|minut|hora|semana|atras|leitura|coment|curtida"
    r"|visualiz|redacao|admin|ultima|hoje|ontem|anteontem|agora|cerca|nenhum|views|acessos|escrito"
    r"|(?:por|das|dos|mins?|dias?|mes|meses|anos?|uma|sem|para|com|lida|vezes|hours?|days?|weeks?)\b"
)
_NOTICE = re.compile(
    r"(?:est|ess)[ea] (?:post|noticia|materia|entrada|artigo|conteudo) foi (?:publicad|postad)[oa] "
    r"(?:em|n[oa]|por)\b"
)
_STAMP = re.compile(
    r"(\d{4})-?(\d\d)-?(\d\d)(?:(?:[T ]|[A-Z]{3,4})\s?(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)?)?\s*(.*)",
    re.IGNORECASE,
)
_SHORT_YEAR = re.compile(r"(\d [A-Za-z]{3}) (\d\d \d\d?:)")  # RFC 822's "5 Dec 26 14:30"
# Hours from UTC: Brasília's, and those that RFC 822 gives to feeds.
_ZONES = {
    "z": 0,
    "ut": 0,
    "utc": 0,
    "gmt": 0,
    "brt": -3,
    "brst": -2,
    "edt": -4,
    "est": -5,
    "cdt": -5,
    "cst": -6,
    "mdt": -6,
    "mst": -7,
    "pdt": -7,
    "pst": -8,
}
_OFFSET = re.compile(
    rf"(?:(?:^|(?<=[\d ]))({'|'.join(_ZONES)})|(?:^|(?<=[\d tzc]))([+-])(\d\d?):?(\d\d)?)$", re.IGNORECASE
)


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
    offset = _offset(text) if ":" in text else None
    if match := _STAMP.fullmatch(text):
        year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
        if match[4] or not match[7] or match[7] in ("Z", "T"):
            if match[7].lower().startswith("pm") and hour < 12:
                hour += 12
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
    text = _SHORT_YEAR.sub(r"\1/\2", " ".join((text or "")[:_MAX_STAMP_CHARS].split()))
    with suppress(ValueError):  # five times as fast, for the tens of thousands in a sitemap
        if "T" in text and _FIRST_YEAR <= (when := datetime.fromisoformat(text)).year <= _LAST_YEAR:
            return when.replace(tzinfo=when.tzinfo or zone)
    moment = read_stamp(text, zone, _ANY_TIME)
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


@lru_cache(maxsize=64)  # every field's finder asks about the lines around the headline
def _is_dateline(text: str) -> bool:
    line = fold(text)
    if not (_DAY.search(line) or _AGO.search(line)):
        return False
    if _NOTICE.match(line):
        return True
    others = sum(not _DETAIL_WORDS.match(fold(word)) for word in _LOWER_WORD.findall(text))
    if len(_UPPER_WORD.findall(text)) > 5 and not _LABEL.search(line):
        others += sum(not _DETAIL_WORDS.match(fold(word)) for word in _UPPER_WORD.findall(text)) // 2
    if text.endswith("."):
        return others == 0 and len(text) < 120 and (not text.isupper() or len(text) < 50)
    is_own_field = any(_DAY.match(field) for field in _fields(line))
    return others <= 2 or (others <= 6 and (is_own_field or _LABEL.search(line[:30]) is not None))


def _fields(line: str) -> list[str]:
    fields = re.split(r" ?[|•·] ?", line)
    return fields if len(fields) > 2 else fields[1:]


def is_only_a_date(text: str) -> bool:
    return is_dateline(text) and all(
        _DETAIL_WORDS.match(word) for word in re.findall("[a-z]{3,}", fold(text))
    )


def _absolute(line: str, zone: tzinfo, now: datetime) -> Iterator[tuple[int, int, Moment]]:
    done = 0
    for match in _DAY.finditer(line):
        start, end = match.span()
        if clock := _TIME_AFTER.match(line, end):
            end = clock.end()
        elif clock := _TIME_BEFORE.search(line, min(start, max(done, start - 45)), start):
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
        seconds, unit = 0.0, 60
        for count, name in re.findall(_SPAN, match[0]):
            unit = _UNITS.get(name[:3]) or _UNITS.get(name[:2]) or _UNITS[name[0]]
            seconds += (_COUNTS.get(count) or int(count)) * unit
        if match["minutes"]:
            seconds, unit = seconds + 60 * int(match["minutes"]), 60
        when = (now.astimezone(UTC) - timedelta(seconds=seconds)).astimezone(now.tzinfo)
        precision: DatePrecision = "minute" if unit <= 60 else "hour" if unit == 3600 else "day"
        if when.year >= _FIRST_YEAR:
            yield *match.span(), Moment(when.replace(second=0, microsecond=0), precision, is_relative=True)


def _role(before: str, cased: str) -> Role:
    if labels := list(_LABEL.finditer(before[-60:])):
        return "updated" if labels[-1]["updated"] else "published"
    before, cased = before[-40:], cased[-40:]
    filler = _FILLER.search(before)
    subject = cased[: filler.start()] if filler else cased
    last = subject.rpartition(" ")[2]
    if fold(last) in ("ate", "desde", "fato", "ocorrencia", "evento", "quando", "prazo", "nascimento"):
        return "mentioned"
    is_apart = re.search(r"[-–—|•·,/]", before[len(subject) :]) is not None
    is_word = last.isalpha() and last.islower() and not _DETAIL_WORDS.match(fold(last))
    return "mentioned" if is_word and not is_apart and not re.search(r"\bpor\b", before) else "unlabelled"


def _offset(text: str) -> tzinfo | None:
    match = _OFFSET.search(text.partition(" (")[0])
    if match is None:
        return None
    shift = timedelta(hours=_ZONES[fold(match[1])] if match[1] else int(match[3]), minutes=int(match[4] or 0))
    return timezone(-shift if match[2] == "-" else shift) if shift <= timedelta(hours=14) else None


def _build(year: int, month: int, day: int, zone: tzinfo, *time: int) -> datetime | None:
    if not _FIRST_YEAR <= year <= _LAST_YEAR:
        return None
    hour, minute, second = time or (0, 0, 0)
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None
