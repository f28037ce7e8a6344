"""Facts as a person types them, such as `dead=2` or `municipality=maringa`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from difflib import get_close_matches
from typing import Any

from ir.enrich.gazetteer import Gazetteer, name_key
from ir.errors import InputError
from ir.facts import FIELDS, KIND_LABELS
from ir.regions import Region, Regions

_IN_PORTUGUESE = dict(
    zip(
        ("tipo", "cidade", "local", "rodovia", "data", "mortos", "feridos", "presos", "kg"),
        FIELDS,
        strict=True,
    )
)
_UNKNOWN = ("", "null", "none")
_MAX_PEOPLE = 100_000
_MAX_KILOS = 1_000_000
_MAX_LOCALITY_CHARS = 120
_FIRST_YEAR = 1900


def read_values(pairs: Iterable[str], gazetteer: Gazetteer, today: date) -> dict[str, Any]:
    """As JSON, by field. An empty value is "unknown"."""
    values: dict[str, Any] = {}
    for pair in pairs:
        typed, equals, text = pair.partition("=")
        name = _IN_PORTUGUESE.get(typed.strip().lower(), typed.strip().lower())
        if not equals or name not in FIELDS:
            raise InputError(f"{pair!r} is not FIELD=VALUE; the fields are {', '.join(FIELDS)}")
        if name in values:
            raise InputError(f"{name} is given twice")
        try:
            values[name] = read_value(name, " ".join(text.split()), gazetteer, today)
        except ValueError as error:
            raise InputError(f"{name}: {error}") from None
    return values


def read_value(name: str, text: str, gazetteer: Gazetteer, today: date) -> Any:
    """Raises ValueError with the cause."""
    readers: dict[str, Callable[[str], Any]] = {
        "municipality": lambda text: read_town(text, gazetteer),
        "locality": _locality,
        "road": read_road,
        "date": lambda text: _past_day(text, today),
    }
    if name in readers:
        return None if text.lower() in _UNKNOWN else readers[name](text)
    text = text or ("" if name == "kind" else "0")
    return read_kind(text) if name == "kind" else _kilos(text) if name == "drugs_kg" else _people(text)


def read_kind(text: str) -> str:
    slugs = {
        name_key(name.replace("_", " ")): slug
        for slug, label in KIND_LABELS.items()
        for name in (slug, label)
    }
    return _one_of(text, slugs, f"kinds ({', '.join(KIND_LABELS)})")


def read_town(text: str, gazetteer: Gazetteer) -> str:
    towns = {key: entry.municipality for key, entry in gazetteer.entries.items()}
    names = {key: town.name for key, town in towns.items()} | {
        town.code: town.name for town in towns.values()
    }
    return _one_of(text, names, f"towns of {gazetteer.state}")


def read_road(text: str) -> str:
    if match := re.fullmatch(r"([A-Z]{2,3})[- ]?([0-9]{3})", text.upper()):
        return f"{match[1]}-{match[2]}"
    raise ValueError(f"{text!r} is not a road; write it like BR-277")


def read_region(text: str, regions: Regions) -> Region:
    names = {
        name_key(name): region.name for region in regions.regions for name in (region.name, *region.aliases)
    }
    name = _one_of(text, names, "regions")
    return next(region for region in regions.regions if region.name == name)


def read_day(text: str) -> date:
    day_first = re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})", text)
    try:
        return date(*map(int, reversed(day_first.groups()))) if day_first else date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a day; write it like 2026-01-31 or 31/01/2026") from None


def _one_of(text: str, by_key: Mapping[str, str], what: str) -> str:
    if (key := name_key(text.replace("_", " "))) in by_key:
        return by_key[key]
    likely = "".join(f"; did you mean {by_key[near]}?" for near in get_close_matches(key, by_key, n=1))
    raise ValueError(f"{text!r} is not one of the {what}{likely}")


def _locality(text: str) -> str:
    if len(text) > _MAX_LOCALITY_CHARS or not text.isprintable():
        raise ValueError(f"it must be plain text of at most {_MAX_LOCALITY_CHARS} characters")
    return text


def _past_day(text: str, today: date) -> str:
    day = read_day(text)
    if day > today or day.year < _FIRST_YEAR:
        raise ValueError(f"{day} is {'in the future' if day > today else 'too long ago'}")
    return day.isoformat()


def _people(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text) or int(text) > _MAX_PEOPLE:
        raise ValueError(f"{text!r} is not a whole number from 0 to {_MAX_PEOPLE}")
    return int(text)


def _kilos(text: str) -> float:
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", text):
        raise ValueError(
            f"{text} can be read two ways; write {text.replace('.', '')} or {text.replace('.', ',')}"
        )
    number = (text.replace(".", "") if re.fullmatch(r"\d+(\.\d{3})+,\d+", text) else text).replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,7}(\.[0-9]{1,6})?", number) or float(number) > _MAX_KILOS:
        raise ValueError(f"{text!r} is not a number of kilograms from 0 to {_MAX_KILOS}, like 41,5")
    return float(number)
