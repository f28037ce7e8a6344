"""Which incidents a page shows, as it is written in the page's address."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone

from dashboards.desk import wording
from dashboards.desk.incidents import reviews
from dashboards.desk.periods import ALL_TIME, CriteriaError, Period
from dashboards.desk.runtime import current
from ir.article import Document
from ir.enrich.gazetteer import load_gazetteer
from ir.facts import KIND_LABELS, local_day
from ir.incidents.selection import Selection, reports_matching
from ir.incidents.values import read_kind, read_region, read_road, read_town
from ir.search.request import SearchRequest

# Events have a day and no hour, so a period is a number of days that ends today.
PERIODS: dict[str, tuple[str, int | None]] = {
    "2d": ("Desde ontem", 2),
    "7d": ("7 dias", 7),
    "30d": ("30 dias", 30),
    "365d": ("1 ano", 365),
    ALL_TIME: ("Tudo", None),
}
REVIEWS = {
    "open": "Em aberto",  # any but the confirmed
    "pending": "A revisar",  # the new, and those that came back
    "back": "Voltaram",
    "reviewing": "Em análise",
    "confirmed": "Confirmadas",
}
_HAVING = {"dead": "Com mortos", "injured": "Com feridos", "arrested": "Com presos", "drugs_kg": "Com drogas"}
_LACKING = {"municipality": "Sem município", "date": "Sem dia", "counted_on": "Sem data alguma"}
# By field of Filters, its name in the address. The first four are also the API's.
_LISTS = {
    "kinds": "kind",
    "regions": "region",
    "municipalities": "municipality",
    "roads": "road",
    **{name: name for name in ("within", "outside", "having", "lacking")},
}


@dataclass(frozen=True, kw_only=True)
class Filters:
    text: str = ""
    period: str | None = "7d"  # one of PERIODS, or None for the two days below
    since: date | None = None
    until: date | None = None
    kinds: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()
    municipalities: tuple[str, ...] = ()
    roads: tuple[str, ...] = ()
    within: tuple[str, ...] = ()  # regions, as in `Selection`
    outside: tuple[str, ...] = ()  # groups of regions
    having: tuple[str, ...] = ()
    lacking: tuple[str, ...] = ()
    review: str = ""  # one of REVIEWS
    assignee: str = ""  # a username
    follower: str = ""  # likewise
    changed: datetime | None = None  # first stored, or changed, after this

    @classmethod
    def parse(cls, query: QueryDict) -> Filters:
        """Raises CriteriaError, which the desk shows as a page."""
        regions, gazetteer = current().regions(), load_gazetteer(current().state)

        def each(name: str, read: Callable[[str], str], problem: str) -> tuple[str, ...]:
            values = []
            for text in filter(None, map(str.strip, query.getlist(name))):
                try:
                    values.append(read(text))
                except ValueError as error:
                    raise CriteriaError(f"{name}: {error}", problem.format(f"“{text[:60]}”")) from None
            return tuple(dict.fromkeys(values))

        def region(text: str) -> str:
            return read_region(text, regions).name

        period, since, until = _period(query)
        return cls(
            text=query.get("q", "").strip(),
            period=period,
            since=since,
            until=until,
            kinds=each("kind", read_kind, "Não existe o tipo {}."),
            regions=each("region", region, "Não existe a região {}."),
            municipalities=each(
                "municipality", lambda text: read_town(text, gazetteer), "Não existe o município {}."
            ),
            roads=each("road", read_road, "{} não é uma rodovia. Escreva como em BR-277."),
            within=each("within", region, "Não existe a região {}."),
            outside=each("outside", _of({r.group for r in regions.regions}), "Não existe a divisão {}."),
            having=each("having", _of(_HAVING), "Não existe a quantidade {}."),
            lacking=each("lacking", _of(_LACKING), "Não existe o campo {}."),
            review="".join(each("review", _of(REVIEWS), "Não existe a situação {}.")[-1:]),
            assignee=query.get("assignee", "").replace("\0", ""),
            follower=query.get("follower", "").replace("\0", ""),
            changed=Period.parse(ALL_TIME, query.get("changed", ""), "").bounds(timezone.now())[0],
        )

    def days(self, now: datetime) -> tuple[date | None, date | None]:
        """The first and the last, included."""
        today = local_day(now)
        if self.period is None:
            return self.since, self.until or (self.since and max(self.since, today))
        length = PERIODS[self.period][1]
        return (today - timedelta(days=length - 1), today) if length else (None, None)

    def selection(self, now: datetime) -> Selection:
        """Raises QueryError for a mistake in the words."""
        runtime, (since, until) = current(), self.days(now)
        regions = runtime.regions().regions
        return Selection(
            reports=reports_matching(self.request(), runtime.search.zone, runtime.state),
            kinds=self.kinds,
            municipalities=self.municipalities,
            regions=tuple(region for region in regions if region.name in self.regions),
            roads=self.roads,
            since=since,
            until=until,
            within=tuple(region for region in regions if region.name in self.within),
            outside=tuple(region for region in regions if region.group in self.outside),
            having=self.having,
            lacking=self.lacking,
            clauses=tuple(self._of_review(since, until)),
        )

    def request(self) -> SearchRequest:
        return SearchRequest(text=self.text, regions=current().regions)

    def between(self, since: date | None, until: date | None) -> Filters:
        return replace(self, period=None if since or until else ALL_TIME, since=since, until=until)

    def before(self, now: datetime) -> Filters | None:
        """For the previous period, if this one has a beginning."""
        since, until = self.days(now)
        previous = Selection(since=since, until=until).previous()
        return self.between(previous.since, previous.until) if previous else None

    def parameters(self) -> list[tuple[str, str]]:
        single = {"q": self.text, "period": self.period, "since": self.since, "until": self.until}
        single |= {"review": self.review, "assignee": self.assignee, "follower": self.follower}
        single["changed"] = self.changed and self.changed.isoformat()
        lists = [(name, value) for field, name in _LISTS.items() for value in getattr(self, field)]
        return [(name, str(value)) for name, value in single.items() if value] + lists

    def query_string(self) -> str:
        return urlencode(self.parameters())

    def url(self, page: str = "incidents", more: Sequence[tuple[str, str]] = (), **changes: Any) -> str:
        filters = replace(self, **changes) if changes else self
        return f"{_path(page)}?{urlencode([*filters.parameters(), *more])}"

    def period_label(self, now: datetime) -> str:
        since, until = self.days(now)
        return Period(None, since, until).label if since or until else "todo o período"

    def chips(self) -> Iterator[tuple[str, Filters]]:
        """Each filter but the words and the period, with what is left without it."""
        labels: Mapping[str, Mapping[str, str]] = {
            "kinds": KIND_LABELS,
            "having": _HAVING,
            "lacking": _LACKING,
            "outside": {group: f"Fora de {group}" for group in self.outside},
        }
        for field in _LISTS:
            for value in (values := getattr(self, field)):
                rest: dict[str, Any] = {field: tuple(other for other in values if other != value)}
                yield labels.get(field, {}).get(value, value), replace(self, **rest)
        if self.assignee:
            yield f"Com {self.assignee}", replace(self, assignee="")
        if self.follower:
            yield f"Seguidas por {self.follower}", replace(self, follower="")
        if self.changed:
            yield f"Novas ou alteradas desde {wording.moment(self.changed)}", replace(self, changed=None)
        if self.review:
            yield REVIEWS[self.review], replace(self, review="")

    def describe(self, now: datetime) -> str:
        words = [f"“{self.text}”"] if self.text else []
        return ", ".join([*words, self.period_label(now), *(label for label, _ in self.chips())])

    def _of_review(self, since: date | None, until: date | None) -> Iterator[Document]:
        if self.assignee:
            yield reviews.assigned_to(self.assignee)
        if self.follower:
            yield reviews.followed_by(self.follower)
        if self.changed:
            yield {"range": {"date_changed": {"gt": self.changed.isoformat()}}}
        if self.review == "back":  # asked on every page, and over all time
            yield reviews.came_back()
        elif self.review:
            yield reviews.in_state(self.review, reviews.confirmed(since, until, self.assignee))


@cache
def _path(page: str) -> str:
    """A table of towns has thousands of links."""
    return reverse(page)


def _of(known: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in known:
            raise ValueError(f"{text!r} is not one of {', '.join(known)}")
        return text

    return read


def _period(query: QueryDict) -> tuple[str | None, date | None, date | None]:
    since, until = (query.get(name, "").strip()[: len("2026-03-31")] for name in ("since", "until"))
    if since or until:
        period = Period.parse("", since, until)
        return None, period.since, period.until
    if (preset := query.get("period") or Filters.period) not in PERIODS:
        raise CriteriaError(f"period must be one of {', '.join(PERIODS)}", "Este período não existe.")
    return preset, None, None
