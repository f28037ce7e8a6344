"""Invented news of Paraná. The same seed always gives the same event."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, replace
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
_SECOND_REPORT_CHANCE = 0.35
_COPY_CHANCE = 0.2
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

    @property
    def path(self) -> str:
        return f"/{self.section}/{'-'.join(re.findall(r'[a-z0-9]+', fold(self.title)))}-{self.number}"


def event_reports(number: int, when: datetime, seed: int = 0) -> list[Report]:
    """One event's first report, and at times another portal's own report and a republished copy."""
    rng = random.Random(f"{seed}/{number}")
    book = _book()
    (script,) = rng.choices(book["scripts"], [script["weight"] for script in book["scripts"]])
    facts = {name: rng.choice(values) for name, values in book["facts"].items()} | {
        "n": str(rng.randint(12, 480)),
        "few": str(rng.randint(2, 9)),
        "age": str(rng.randint(19, 67)),
        "money": f"{rng.randint(2, 95)}.{rng.randint(1, 9)}00",
    }

    def fill(text: str) -> str:
        while "{" in text:
            text = _INNERMOST_BRACES.sub(lambda m: facts.get(m[1]) or rng.choice(m[1].split("|")), text)
        return text

    def write(portal: str, minutes_later: int) -> Report:
        published = (when + timedelta(minutes=minutes_later)).astimezone(DEFAULT_TIMEZONE)
        title, paragraphs = fill(rng.choice(script["titles"])), tuple(map(fill, script["text"]))
        return Report(portal, number, script["section"], title, paragraphs, rng.choice(_DESKS), published)

    first, second, third = rng.sample(PORTALS, 3)
    reports = [write(first, 0)]
    if rng.random() < _SECOND_REPORT_CHANCE:
        reports.append(write(second, rng.randint(2, 20)))
    if rng.random() < _COPY_CHANCE:
        later = reports[0].published + timedelta(minutes=rng.randint(3, 30))
        reports.append(replace(reports[0], portal=third, published=later))
    return reports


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
        ]
    return sorted(articles[:count], key=lambda article: article.timestamp)


@cache
def _book() -> Any:
    return yaml.safe_load(files("atalaia.demo").joinpath("scripts.yaml").read_text(encoding="utf-8"))
