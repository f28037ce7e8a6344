"""What the engine remembers of the portal list, so that what is stored can follow an edit of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from elasticsearch import NotFoundError
from pydantic import BaseModel

from ir.article import Document
from ir.engine import Engine

_KEY = "ledger"


class Listing(BaseModel, frozen=True):
    """What the list says of one portal, and all that it has said before."""

    name: str
    city: str | None = None
    tags: tuple[str, ...] = ()
    former_names: tuple[str, ...] = ()
    former_cities: tuple[str, ...] = ()
    former_tags: tuple[str, ...] = ()
    is_applied: bool = False  # to the stored articles

    def edited(self, name: str, city: str | None, tags: tuple[str, ...]) -> Listing:
        if (name, city, tags) == (self.name, self.city, self.tags):
            return self
        return Listing(
            name=name,
            city=city,
            tags=tags,
            former_names=_without([*self.former_names, self.name], [name]),
            former_cities=_without([*self.former_cities, self.city], [city]),
            former_tags=_without([*self.former_tags, *self.tags], tags),
        )


class Renaming(BaseModel, frozen=True):
    """One edit of the list. Its portals may have traded names."""

    at: datetime
    names: dict[str, str]  # old -> new


class Ledger(BaseModel, frozen=True):
    listings: dict[str, Listing] = {}  # by address; a portal that left the list stays here
    renamings: tuple[Renaming, ...] = ()

    def successors(self) -> dict[str, Listing]:
        """By each name that no portal has any more."""
        held = {listing.name for listing in self.listings.values()}
        return {old: each for each in self.listings.values() for old in each.former_names if old not in held}

    def edited(self, listed: Mapping[str, Listing], now: datetime) -> Ledger:
        """An entry is the same portal as long as its address or its name stays."""
        listings, names = dict(self.listings), {}
        unlisted = {each.name: address for address, each in listings.items() if address not in listed}
        for address, new in listed.items():
            old = listings.get(address) or listings.pop(unlisted.get(new.name, ""), new)
            listings[address] = old.edited(new.name, new.city, new.tags)
            if old.name != new.name:
                names[old.name] = new.name
        renamings = (*self.renamings, Renaming(at=now, names=names)) if names else self.renamings
        return Ledger(listings=listings, renamings=renamings)


@dataclass(frozen=True)
class StoredLedger:
    ledger: Ledger
    condition: Document  # under which it may be replaced: that no other process has done so

    @classmethod
    def read(cls, engine: Engine) -> StoredLedger:
        try:
            reply = engine.client.get(index=engine.alias("portals"), id=_KEY)
        except NotFoundError:
            return cls(Ledger(), {"op_type": "create"})
        condition = {"if_seq_no": reply["_seq_no"], "if_primary_term": reply["_primary_term"]}
        return cls(Ledger.model_validate(reply["_source"][_KEY]), condition)

    def replace(self, engine: Engine, ledger: Ledger) -> None:
        """Raises ConflictError when it has changed since it was read."""
        body = {_KEY: ledger.model_dump(mode="json", exclude_defaults=True)}
        engine.client.index(
            index=engine.alias("portals"), id=_KEY, body=body, require_alias=True, **self.condition
        )


def _without(values: Sequence[str | None], unwanted: Sequence[str | None]) -> tuple[str, ...]:
    return tuple(value for value in dict.fromkeys(values) if value and value not in unwanted)
