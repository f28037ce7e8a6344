"""What is known of one crime or accident: from one article, or fused over all the reports of a story."""

from __future__ import annotations

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any
from zoneinfo import ZoneInfo

KIND_LABELS = {
    "homicidio": "Homicídio",
    "tentativa_homicidio": "Tentativa de homicídio",
    "feminicidio": "Feminicídio",
    "confronto_policial": "Confronto policial",
    "roubo": "Roubo",
    "furto": "Furto",
    "apreensao_drogas": "Apreensão de drogas",
    "contrabando": "Contrabando",
    "apreensao_armas": "Apreensão de armas",
    "acidente_transito": "Acidente de trânsito",
    "incendio": "Incêndio",
    "afogamento": "Afogamento",
    "violencia_domestica": "Violência doméstica",
    "crime_sexual": "Crime sexual",
    "golpe": "Golpe",
    "desaparecimento": "Desaparecimento",
    "outro": "Outro",
}
COUNTS = ("dead", "injured", "arrested", "drugs_kg")
FIELDS = ("kind", "municipality", "locality", "road", "date", *COUNTS)
# How the `rules_version` of articles starts that were tagged before facts were read.
RULES_WITHOUT_FACTS = ("1-", "2-")
CLOCK = ZoneInfo("America/Sao_Paulo")


def local_day(instant: datetime.datetime) -> datetime.date:
    return on_the_clock(instant).date()


def on_the_clock(instant: datetime.datetime) -> datetime.datetime:
    """In Brasília's time. The calendar's first and last years have no room for that."""
    return instant.astimezone(CLOCK) if datetime.MINYEAR < instant.year < datetime.MAXYEAR else instant


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """None is "the text does not tell", and so is a count of 0 without evidence."""

    kind: str
    municipality: str | None = None
    locality: str | None = None
    road: str | None = None
    date: datetime.date | None = None
    dead: int = 0
    injured: int = 0
    arrested: int = 0
    drugs_kg: float = 0.0
    elsewhere: str | None = None  # the scene's town, state or country, when it is outside our state
    follow_up: bool = False  # it tells what came after an event: a burial, an arrest, a death in hospital
    guessed: tuple[str, ...] = ()  # the fields that were inferred and not read, such as the portal's town
    evidence: Mapping[str, str] = field(default_factory=dict)  # field -> the words that said so

    def to_document(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _NAMES} | {
            "date": self.date and self.date.isoformat(),
            "guessed": list(self.guessed),
            "evidence": dict(self.evidence),
        }

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> Facts:
        values = {name: document[name] for name in _NAMES if document.get(name) is not None}
        if "date" in values:
            values["date"] = datetime.date.fromisoformat(values["date"])
        values["guessed"] = tuple(values.get("guessed", ()))
        return cls(**values)


_NAMES = tuple(f.name for f in fields(Facts))
