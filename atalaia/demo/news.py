"""Invented news of Paraná. The same seed always gives the same event."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from crawler.portal import DEFAULT_TIMEZONE
from ir.analysis.words import fold
from ir.article import Article

PORTALS = (
    "Gazeta Fictícia",
    "Diário Imaginário",
    "Folha de Mentirinha",
    "Correio Inventado",
    "Rádio Faz de Conta",
)
_DESKS = ("Ana Exemplo", "Bruno Fictício", "Carla Modelo", "Davi Inventado")
_SECOND_REPORT_CHANCE = 0.5
_COPY_CHANCE = 0.2
_FOLLOW_UP_CHANCE = 0.5
_LOOK_ALIKE_CHANCE = 0.2  # of another event of the same kind, in the same town and hour, in the same words
_TELLING_APART = ("district", "street", "road", "age", "shop", "car", "drug")
_WEEKDAYS = (
    "segunda-feira",
    "terça-feira",
    "quarta-feira",
    "quinta-feira",
    "sexta-feira",
    "sábado",
    "domingo",
)
_SATURDAY = 5
_PARTS_OF_THE_DAY = ("madrugada", "manhã", "tarde", "noite")
_INNERMOST_BRACES = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Report:
    portal: str
    number: int
    section: str
    title: str
    paragraphs: tuple[str, ...]
    author: str
    published: datetime
    event: str = ""
    truth: Mapping[str, str] = field(default_factory=dict)  # its incident, as known once this is published

    @property
    def path(self) -> str:
        return f"/{self.section}/{'-'.join(re.findall(r'[a-z0-9]+', fold(self.title)))}-{self.number}"


def event_reports(number: int, when: datetime, seed: int = 0) -> list[Report]:
    """One event's first report, and at times a retelling, a copy, a follow-up and a look-alike event's."""
    rng = random.Random(f"{seed}/{number}")
    book = _book()
    (script,) = rng.choices(book["scripts"], [script["weight"] for script in book["scripts"]])
    when = when.astimezone(DEFAULT_TIMEZONE)
    facts = _facts(rng, when)

    def write(portal: str, later: timedelta, telling: Any, facts: dict[str, str], event: str) -> Report:
        def fill(text: str) -> str:
            while "{" in text:
                text = _INNERMOST_BRACES.sub(lambda m: facts.get(m[1]) or rng.choice(m[1].split("|")), text)
            return text

        title, paragraphs = fill(rng.choice(telling["titles"])), tuple(map(fill, telling["text"]))
        stated = script.get("incident", {}) | telling.get("incident", {})
        truth = {name: fill(str(value)) for name, value in stated.items()}
        truth |= {"municipality": facts["town"], "date": facts["iso_date"]} if truth else {}
        author = rng.choice(_DESKS)
        return Report(
            portal, number, script["section"], title, paragraphs, author, when + later, event, truth
        )

    def minutes(least: int, most: int) -> timedelta:
        return timedelta(minutes=rng.randint(least, most))

    first, second, third, fourth, fifth = rng.sample(PORTALS, 5)
    event = str(number)
    reports = [write(first, timedelta(0), script, facts, event)]
    if rng.random() < _SECOND_REPORT_CHANCE:
        reports.append(write(second, minutes(2, 20), script.get("retold", script), facts, event))
    if rng.random() < _COPY_CHANCE:
        reports.append(replace(reports[0], portal=third, published=when + minutes(3, 30)))
    if "follow_up" in script and rng.random() < _FOLLOW_UP_CHANCE:
        reports.append(write(fourth, minutes(24 * 60, 48 * 60), script["follow_up"], facts, event))
    if "retold" in script and rng.random() < _LOOK_ALIKE_CHANCE:
        alike = _facts(rng, when)
        while any(alike[name] == facts[name] for name in _TELLING_APART):
            alike = _facts(rng, when)
        reports.append(write(fifth, minutes(5, 30), script, alike | {"town": facts["town"]}, f"{event}b"))
    return reports


def _facts(rng: random.Random, told: datetime) -> dict[str, str]:
    facts = {name: rng.choice(values) for name, values in _book()["facts"].items()}
    happened = told - timedelta(minutes=rng.randint(20, 60))
    weekday, ending = _WEEKDAYS[happened.weekday()], "e" if happened.weekday() >= _SATURDAY else "a"
    day = f"{weekday} ({happened.day})"
    is_today = happened.date() == told.date()
    return facts | {
        "other_town": rng.choice([town for town in _book()["facts"]["town"] if town != facts["town"]]),
        "n": str(rng.randint(12, 480)),
        "few": str(rng.randint(2, 9)),
        "age": str(rng.randint(19, 67)),
        "money": f"{rng.randint(2, 95)}.{rng.randint(1, 9)}00",
        "hour": _PARTS_OF_THE_DAY[happened.hour // 6],
        "clock": f"{happened.hour}h{happened.minute // 10}0",
        "date": f"{happened:%d/%m}",
        "iso_date": happened.date().isoformat(),
        "today": f"nest{ending} {day}" if is_today else "ontem",
        "of_day": f"dest{ending} {day}" if is_today else "de ontem",
        "on_day": f"n{'o' if ending == 'e' else 'a'} {day}",
    }


def demo_articles(count: int, now: datetime, seed: int = 0, days: float = 7) -> list[Article]:
    """Articles as if crawled over the last `days`, oldest first and not yet enriched."""
    rng = random.Random(seed)
    articles: list[Article] = []
    while len(articles) < count:
        when = (now - timedelta(hours=rng.uniform(0.6, 24 * days - 1))).replace(second=0, microsecond=0)
        articles += [
            Article(
                url=f"https://portal{PORTALS.index(report.portal) + 1}.example{report.path}",
                portal=report.portal,
                title=report.title,
                maintext="\n\n".join(report.paragraphs),
                authors=(report.author,),
                language="pt",
                date_publish=report.published,
                date_source="meta",
                date_precision="minute",
                date_download=report.published + timedelta(seconds=rng.randint(15, 240)),
            )
            for report in event_reports(len(articles), when, seed)
            if report.published < now - timedelta(minutes=5)
        ]
    return sorted(articles[:count], key=lambda article: article.timestamp)


@cache
def _book() -> Any:
    return yaml.safe_load(files("atalaia.demo").joinpath("scripts.yaml").read_text(encoding="utf-8"))
