"""Incidents as `atalaia incidents` prints them for a person."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple

from atalaia.terminal import printable
from ir.article import Document
from ir.facts import COUNTS, FIELDS
from ir.incidents.corrections import Correction
from ir.incidents.totals import Totals

_UNITS = dict(zip(COUNTS, ("dead", "injured", "arrested", "kg"), strict=True))
_HEADINGS = ("incidents", "dead", "injured", "arrested", "drugs_kg", "no town", "no day")


def line(incident: Document) -> str:
    """A guess is followed by a question mark."""
    town = _marked(incident, "municipality") or f"({incident['elsewhere'] or 'town unknown'})"
    toll = ", ".join(
        f"{_number(incident[name])}{'?' * (name in incident['guessed'])} {unit}"
        for name, unit in _UNITS.items()
        if incident[name]
    )
    day, reports = _marked(incident, "date") or "day unknown", len(incident["reports"])
    facts = f"{day:11}  {_marked(incident, 'kind'):20}  {town:24}  {toll:22}"
    return printable(f"{incident['id']}  {facts}  [{reports}] {incident['title']}")


def page(incident: Document, alike: Sequence[Document], corrections: Sequence[Correction]) -> str:
    lines = [incident["title"], f"{'id':13} {incident['id']}"]
    for name in FIELDS:
        note = " (corrected)" if name in incident["corrected"] else ""
        note += " (guessed)" if name in incident["guessed"] else ""
        lines.append(f"{name:13} {'unknown' if incident[name] is None else incident[name]}{note}")
        if name in incident["evidence"]:
            lines.append(f"{'':15} “{incident['evidence'][name]}” {incident['sources'][name]}")
        sides = incident["disagreements"].get(name, ())
        lines += (f"{'':15} {side['value']} in {' '.join(side['reports'])}" for side in sides)
    lines += (f"{name:13} {text}" for name, text in _extras(incident) if text)
    for heading, entries in (
        ("Reports", incident["reports"]),
        ("May be the same event", list(map(line, alike))),
        ("Corrections", list(map(correction, corrections))),
    ):
        lines += ["", f"{heading}:", *(f"  {entry}" for entry in entries)] if entries else []
    return "\n".join(map(printable, lines))


def correction(made: Correction) -> str:
    values = " ".join(f"{name}={'' if value is None else value}" for name, value in made.values.items())
    undone = f" (undone by {made.undone_by}, {made.undone_at:%Y-%m-%d %H:%M} UTC)" if made.undone_at else ""
    what = f"{made.action} {' '.join(made.story_ids)} {values}".strip()
    return printable(f"{made.id}  {made.at:%Y-%m-%d %H:%M} UTC  {made.by}: {what}{undone}")


def table(found: Totals, by: str) -> str:
    totals = [(key or "(none)", total) for key, total in found.rows.items()] + [("total", found.total)]
    rows = [(by, _HEADINGS), *((printable(key), tuple(map(_number, astuple(t)))) for key, t in totals)]
    width = max(len(name) for name, _ in rows)
    return "\n".join(name.ljust(width) + "".join(f"{cell:>11}" for cell in cells) for name, cells in rows)


def _extras(incident: Document) -> list[tuple[str, str | None]]:
    listed = [(name, ", ".join(incident[name])) for name in ("regions", "former_ids")]
    return [("elsewhere", incident["elsewhere"]), *listed]


def _marked(incident: Document, name: str) -> str:
    return f"{incident[name]}{'?' * (name in incident['guessed'])}" if incident[name] else ""


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
