"""The tables that scripts/build-municipalities writes. Coordinates are from GeoNames (CC BY 4.0)."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ir.errors import InputError

DATA = Path(__file__).parent / "data"
STATES = {
    "AC": "Acre", "AL": "Alagoas", "AM": "Amazonas", "AP": "Amapá", "BA": "Bahia", "CE": "Ceará",
    "DF": "Distrito Federal", "ES": "Espírito Santo", "GO": "Goiás", "MA": "Maranhão", "MG": "Minas Gerais",
    "MS": "Mato Grosso do Sul", "MT": "Mato Grosso", "PA": "Pará", "PB": "Paraíba", "PE": "Pernambuco",
    "PI": "Piauí", "PR": "Paraná", "RJ": "Rio de Janeiro", "RN": "Rio Grande do Norte", "RO": "Rondônia",
    "RR": "Roraima", "RS": "Rio Grande do Sul", "SC": "Santa Catarina", "SE": "Sergipe", "SP": "São Paulo",
    "TO": "Tocantins",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Municipality:
    code: str  # IBGE's, seven digits
    name: str
    lat: float
    lon: float


@cache
def load_municipalities(state: str = "PR") -> Sequence[Municipality]:
    """In alphabetical order."""
    state = state.strip().upper()
    if state not in STATES:
        raise InputError(f"enrich.state: '{state}' is not one of {', '.join(STATES)}")
    table = f"municipalities-{state}.csv"
    if not (DATA / table).exists():
        raise InputError(
            f"enrich.state: there is no table for {state}; run scripts/build-municipalities {state}"
        )
    try:
        return tuple(
            Municipality(code, name, float(lat), float(lon)) for code, name, lat, lon in read_rows(table)
        )
    except ValueError as error:
        raise InputError(f"{DATA / table}: each row must be code,name,lat,lon ({error})") from error


def read_rows(table: str) -> list[list[str]]:
    """The rows of a table in the data folder, without its header."""
    with (DATA / table).open(encoding="utf-8-sig", newline="") as file:
        return [row for row in csv.reader(file) if row][1:]
